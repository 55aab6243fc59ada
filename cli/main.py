"""The entry point. Each command is a module with `add_options(parser)` and `run(args)`.

A command's module imports OpenCV or Flask inside `run`, so that the other commands start at once.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from moutons.cli import calibrate, scan, score, serve
from moutons.cli.options import UsageError

COMMANDS = {
    "serve": (serve, "serve the page and show its QR code (the default command)"),
    "scan": (scan, "read and score photos of the table"),
    "score": (score, "score boards written in the notation"),
    "calibrate": (calibrate, "learn the tiles of your own box from a photo and its board"),
}
DEFAULT_COMMAND = "serve"


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. The status is 0 when done, 1 if some input could not be read, and 2 for wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a file name may hold letters that the console lacks
    parser = argparse.ArgumentParser(prog="moutons", description="Scores La guerre des moutons from a photo.")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (command, summary) in COMMANDS.items():
        description = summary[0].upper() + summary[1:].partition(" (")[0] + "."
        command.add_options(subparsers.add_parser(name, help=summary, description=description))

    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, DEFAULT_COMMAND)
    try:
        args = parser.parse_args(words)
        try:
            status: int = COMMANDS[args.command][0].run(args)
        except UsageError as error:
            subparsers.choices[args.command].error(str(error))
    except SystemExit as stop:  # argparse has printed the help, or what is wrong
        return 2 if stop.code else 0
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as in `moutons scan ... | head`; Python would complain again as it flushes
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


if __name__ == "__main__":
    sys.exit(main())
