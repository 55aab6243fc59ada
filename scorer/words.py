"""Text that is English as it stands, and can be said again in another language.

A template may hold `[for the terminal|for the page]`, where the page has a picture to point at in place of rows,
columns and notation. `[for the terminal]` alone is left out of the page.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # a face has words of its own
    from moutons.scorer.board.board import Cell, Edge

Translate = Callable[[str, str, int], str]  # as gettext's ngettext: from a singular, its plural and a count

MAX_NAME = 250  # characters of a name that are printed
# Control characters, line separators, what reorders a line, and the bytes of a name that are no letter.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def english(one: str, many: str, n: int) -> str:
    return one if abs(n) == 1 else many


class Text(str):
    """An English string that keeps its template and values, which may be texts too, to be translated later."""

    template: tuple[str, str, int]
    values: Mapping[str, object]


def template(text: str) -> str:
    """Marks a template for the catalogue, where `gettext` is given its values only later."""
    return text


def gettext(text: str, /, **values: object) -> Text:
    """A translatable text, with these values in its braces. A path among them is made printable."""
    return ngettext(text, text, 1, **values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> Text:
    """A translatable text with a plural. The count is its value `n`, unless another is given."""
    values = {"n": n} | {name: printable(each) if isinstance(each, PurePath) else each for name, each in values.items()}
    text = Text(_variant(english(one, many, n), on_page=False).format_map(values))
    text.template, text.values = (one, many, n), values
    return text


def translated(text: object, translate: Translate, on_page: bool = False) -> str:
    """A `Text` in another language. Anything else, such as a player's name, stays as it is."""
    if not isinstance(text, Text):
        return str(text)
    values = {name: translated(value, translate, on_page) for name, value in text.values.items()}
    return _variant(translate(*text.template), on_page).format_map(values)


@lru_cache(maxsize=1024)
def _variant(text: str, on_page: bool) -> str:
    return re.sub(r"\[([^]|]*)\|?([^]]*)]", r"\2" if on_page else r"\1", text)


def joined(separator: str, parts: Iterable[str]) -> Text:
    """The parts joined into one text, each still translatable."""
    values = {f"part{number}": part for number, part in enumerate(parts)}
    pattern = separator.join(f"{{{name}}}" for name in values)
    return gettext(pattern, **values)


def escaped(text: str) -> str:
    """The text, with an escape such as \\x1b for each character that a terminal would obey, or could not show."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def printable(name: object, limit: int = MAX_NAME) -> str:
    """A name from outside, such as a file's, made safe to print: escaped, and cut in the middle if it is long."""
    text = escaped(str(name))
    return text if len(text) <= limit else f"{text[: limit // 2 - 2]}...{text[2 - limit // 2 :]}"


def quoted(value: object) -> str:
    """What someone typed, to be cited in a message."""
    return printable(repr(value), 48)


def listed(parts: Sequence[str]) -> str:
    """The parts as "a, b and c"."""
    return gettext("{others} and {last}", others=joined(", ", parts[:-1]), last=parts[-1]) if parts[1:] else parts[0]


NOUNS = {
    str(noun): noun
    for noun in (
        *(
            gettext("red"),
            gettext("blue"),
            gettext("yellow"),
            gettext("black"),
            gettext("village"),
            gettext("forest"),
            gettext("pond"),
        ),
        *(gettext("shepherd"), gettext("wolf"), gettext("hunter"), gettext("fisherman"), gettext("warden")),
        *(gettext("water"), gettext("fish")),
    )
} | {"?": gettext("unknown character")}
SIDE_NAMES = (gettext("[north|top]"), gettext("[east|right]"), gettext("[south|bottom]"), gettext("[west|left]"))


def flocks_named(player: str) -> Text:
    """A player by their colours, such as "red+blue"."""
    return joined("+", [NOUNS[colour] for colour in player.split("+")])


def at(place: "Cell | Edge") -> str:
    """A tile as "2,3", or one of its sides as "2,3 east"."""
    cell = f"{place[0]},{place[1]}"
    return joined(" ", [cell, SIDE_NAMES[place[2]]]) if len(place) == 3 else cell


def sheep(n: int) -> Text:
    return ngettext("{n} sheep", "{n} sheep", n)


def fish(n: int) -> Text:
    return ngettext("{n} fish", "{n} fish", n)


def points(n: int) -> Text:
    return ngettext("{n} point", "{n} points", n)


_REASONS = {
    str(reason): reason
    for reason in (
        *(
            gettext("No such file or directory"),
            gettext("Permission denied"),
            gettext("Is a directory"),
            gettext("Not a directory"),
        ),
        *(gettext("No space left on device"), gettext("Read-only file system"), gettext("it is read-only")),
    )
}


def reason_of(error: Exception) -> str:
    """The system's message for an error, translatable if it is a common one."""
    reason = getattr(error, "strerror", None) or str(error)
    return _REASONS.get(reason, reason)
