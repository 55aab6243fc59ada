"""What the commands print, in the language of whoever reads it.

`--lang` decides. Without it a terminal gets the system's language, and a pipe or a file gets English.
"""

import json
import sys
from contextlib import suppress
from functools import cache
from typing import Any, TextIO

from moutons.cli import streams
from moutons.scorer.words import escaped, joined, printable, translated
from moutons.translations import LANGUAGES, translator
from moutons.translations.system import system_language

_language: str | None = None
_system_language = cache(system_language)


def set_language(language: str | None) -> None:
    """Print in this language from now on; with None, in each stream's default."""
    global _language
    _language = language
    _system_language.cache_clear()


def language_of(stream: TextIO | None) -> str:
    language = _language or (_system_language() if streams.is_terminal(stream) else None)
    return language if language is not None and language in LANGUAGES else LANGUAGES[0]


def localize(text: object) -> str:
    """The text in the language of standard output."""
    return _localize_for(sys.stdout, text)


def echo(text: str) -> None:
    """Print a result. Raises `OutputError`."""
    streams.write(sys.stdout, localize(text) + "\n")


def echo_json(fields: dict[str, Any]) -> None:
    echo(json.dumps(fields))


def warn(text: str | Exception, about: object = None) -> None:
    """Print progress or an error to standard error, if that is open. `about` is the name of the file concerned."""
    if about is not None:
        text = joined(": ", [printable(about), message_of(text)])
    with suppress(streams.OutputError):
        streams.write(sys.stderr, "".join(escaped(line) + "\n" for line in localize_error(text).split("\n")))


def localize_error(text: str | Exception) -> str:
    """The text in the language of standard error."""
    return _localize_for(sys.stderr, message_of(text))


def message_of(text: str | Exception) -> str:
    """An error's message, still translatable, which `str` would make plain English."""
    return text if isinstance(text, str) else text.args[0]


def _localize_for(stream: TextIO | None, text: object) -> str:
    return translated(text, translator(language_of(stream)))
