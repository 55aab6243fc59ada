"""The names of `output.py` that serve.py, calibrate.py and invitation.py still import."""

from moutons.cli.output import echo as tell
from moutons.cli.output import localize as spoken
from moutons.cli.output import message_of as words_of
from moutons.cli.output import warn

__all__ = ["spoken", "tell", "warn", "words_of"]
