"""The entry point. Each command is a module with `add_options(parser)` and `run(args)`.

A command's module imports OpenCV or Flask inside `run`, so that the other commands start at once.
"""

import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence

from moutons.cli import backup, calibrate, games, restore, scan, score, serve, streams
from moutons.cli.libraries import advice_for
from moutons.cli.options import UsageError, add_language_option, language_in
from moutons.cli.output import echo, localize, localize_error, set_language, warn
from moutons.cli.parser import Parser, translated_argparse
from moutons.scorer.words import gettext, reason_of

COMMANDS = {
    "serve": (serve, gettext("serve the page and show its QR code (the default command)")),
    "scan": (scan, gettext("read and score photos of the table")),
    "score": (score, gettext("score boards written in the notation")),
    "calibrate": (calibrate, gettext("learn the tiles of your own box from a photo and its board")),
    "games": (games, gettext("list the stored games")),
    "backup": (backup, gettext("save all the games and the box as one file")),
    "restore": (restore, gettext("bring the games and the box back from a backup")),
}
DEFAULT_COMMAND = "serve"


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. The status is 0 when done, 1 if some input could not be read, and 2 for wrong usage."""
    words = list(sys.argv[1:] if argv is None else argv)
    if "numpy" not in sys.modules:  # its idle threads would spin, and starve OpenCV's
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if argv is None:  # the process is ours, and what is still alive at its end need not be searched for cycles
        atexit.register(gc.freeze)
    streams.prepare()
    set_language(language_in(words))
    try:
        with translated_argparse(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="PIL")  # of odd EXIF, or of a size that we have checked
            return _run(words)
    except SystemExit as stop:  # the help has been printed, or what is wrong
        return 2 if stop.code else 0
    except KeyboardInterrupt:
        warn("")
        warn(gettext("Stopped."))
        return 130
    except ImportError as error:
        warn(advice_for(error))
    except streams.OutputError as error:
        if not error.broken_pipe:
            warn(gettext("Cannot print the result ({reason}). Send it elsewhere.", reason=reason_of(error.cause)))
    finally:
        set_language(None)
    return 1


def _run(words: list[str]) -> int:
    parser = Parser(prog="moutons", description=localize(gettext("Scores La guerre des moutons from a photo.")))
    parser.add_argument("--version", action="store_true", help=localize(gettext("print the version and exit")))
    add_language_option(parser)
    subparsers = parser.add_subparsers(dest="command", metavar=localize(gettext("COMMAND")))
    for name, (command, text) in COMMANDS.items():
        summary = localize(text)
        description = summary[0].upper() + summary[1:].partition(" (")[0] + "."
        subparser = subparsers.add_parser(name, help=summary, description=description)
        command.add_options(subparser)
        add_language_option(subparser)

    args = parser.parse_args(_with_command(words))
    if args.version:
        from importlib.metadata import version

        echo(f"moutons {version('moutons')}")
        return 0
    try:
        status: int = COMMANDS[args.command][0].run(args)
    except UsageError as error:
        subparser = subparsers.choices[args.command]
        subparser.error(localize_error(error))
    return status


def _with_command(words: list[str]) -> list[str]:
    """The arguments with the default command first, unless they name another or ask about Moutons itself."""
    rest = words[2:] if words[:1] == ["--lang"] else words[1:] if words and words[0].startswith("--lang=") else words
    if not rest or (rest[0].startswith("-") and rest[0] not in ("-h", "--help", "--version")):
        return [DEFAULT_COMMAND, *words]
    return words


if __name__ == "__main__":
    sys.exit(main())
