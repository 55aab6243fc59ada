"""Translates and prints the installer's messages. It parses the commands' catalogue itself: Babel is not there yet."""

import json
import re
import runpy
import sys
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

_TRANSLATIONS = Path(__file__).resolve().parents[1] / "translations"
_STRINGS = r'((?:\s*".*")+)'
_catalogue: dict[str, str] = {}


def choose_language(arguments: list[str]) -> None:
    """Loads the catalogue for `--lang`, else for the system's language in a terminal, else English."""
    words = [part for word in arguments for part in word.split("=", 1)]
    asked = [language for option, language in pairwise(words) if option == "--lang"]
    if not asked and is_terminal():
        asked = [runpy.run_path(str(_TRANSLATIONS / "system.py"))["system_language"]()]
    _catalogue.clear()
    with suppress(OSError, IndexError, ValueError):
        entries = (_TRANSLATIONS / f"{asked[-1]}-commands.po").read_text(encoding="utf-8")
        pairs = re.findall(rf"^msgid{_STRINGS}\s*msgstr{_STRINGS}", entries, re.MULTILINE)
        _catalogue.update({_unquote(english): _unquote(other) for english, other in pairs})


def gettext(text: str, /, **values: object) -> str:
    return _catalogue.get(text, text).format_map(values)


def is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def warn(text: str, end: str = "\n") -> None:
    """Prints on standard error, since standard output may be a command's JSON."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(text, end=end, file=sys.stderr, flush=True)


def _unquote(strings: str) -> str:
    return "".join(json.loads(line) for line in strings.strip().splitlines())
