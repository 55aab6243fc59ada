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

_asked: str | None = None
_system_language = cache(system_language)


def speak(language: str | None) -> None:
    global _asked
    _asked = language
    _system_language.cache_clear()


def language_of(stream: TextIO | None) -> str:
    language = _asked or (_system_language() if streams.is_terminal(stream) else None)
    return language if language is not None and language in LANGUAGES else LANGUAGES[0]


def spoken(text: object) -> str:
    """For standard output."""
    return _for(sys.stdout, text)


def tell(text: str) -> None:
    """A result. Raises `OutputError`."""
    streams.write(sys.stdout, spoken(text) + "\n")


def tell_json(fields: dict[str, Any]) -> None:
    tell(json.dumps(fields))


def warn(text: str | Exception, about: object = None) -> None:
    """Progress or trouble, which the work can do without if it cannot be shown."""
    if about is not None:
        text = joined(": ", [printable(about), words_of(text)])
    with suppress(streams.OutputError):
        streams.write(sys.stderr, "".join(escaped(line) + "\n" for line in for_errors(text).split("\n")))


def for_errors(text: str | Exception) -> str:
    return _for(sys.stderr, words_of(text))


def words_of(text: str | Exception) -> str:
    """`str` would give an error's words as plain English."""
    return text if isinstance(text, str) else text.args[0]


def _for(stream: TextIO | None, text: object) -> str:
    return translated(text, translator(language_of(stream)))
