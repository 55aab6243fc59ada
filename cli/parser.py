"""argparse, with its own messages translated."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from moutons.cli import streams
from moutons.cli.output import echo, language_of, warn
from moutons.scorer.words import printable, template
from moutons.translations import translator

_MAX_MESSAGE = 800  # characters, since argparse repeats the arguments that it does not know
# For the catalogue: those of argparse's messages that our commands can bring out.
_MESSAGES = (
    template("usage: "),
    template("positional arguments"),
    template("options"),
    template("show this help message and exit"),
    template("%(prog)s: error: %(message)s\n"),
    template("argument %(argument_name)s: %(message)s"),
    template("unrecognized arguments: %s"),
    template("the following arguments are required: %s"),
    template("expected one argument"),
    template("invalid choice: %(value)r (choose from %(choices)s)"),
    template("invalid %(type)s value: %(value)r"),
    template("ambiguous option: %(option)s could match %(matches)s"),
    template("ignored explicit argument %r"),
)


class Parser(argparse.ArgumentParser):
    """A parser that prints as the commands do. argparse's own is silent when its help cannot be written."""

    def print_help(self, file: object = None) -> None:
        echo(self.format_help().rstrip("\n"))

    def error(self, message: str) -> NoReturn:
        message = printable(message, _MAX_MESSAGE)
        line = _translate("%(prog)s: error: %(message)s\n") % {
            "prog": self.prog,
            "message": message,
        }
        warn(self.format_usage() + line.rstrip("\n"))
        sys.exit(2)


@contextmanager
def translated_argparse() -> Iterator[None]:
    """Give argparse our catalogue, since Python ships none for it."""
    module: Any = argparse
    before, module._ = module._, _translate
    try:
        yield
    finally:
        module._ = before


def _translate(text: str) -> str:
    """One of argparse's messages, in the system's language only if both output streams are terminals."""
    stream = sys.stdout if streams.is_terminal(sys.stderr) else sys.stderr
    return translator(language_of(stream))(text, text, 1) if text in _MESSAGES else text
