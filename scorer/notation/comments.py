"""The comments of an exported game, besides its set-up: that it is provisional, its adjustments, and its note."""

import re
from collections.abc import Iterator

from moutons.scorer.notation.text import BoardError, numbered_lines
from moutons.scorer.setup import COLOUR_NAMES, Adjustment, SetupError
from moutons.scorer.words import gettext

_COLOUR = "|".join(sorted(COLOUR_NAMES, reverse=True))
_PROVISIONAL = re.compile(r"\s*#\s*(provisional|provisoire)\s*:", re.IGNORECASE)
_ADJUSTMENT = re.compile(rf"\s*#\s*(?:adjustment|ajustement)\s*:?\s*((?:\+?(?:{_COLOUR})\b)+)(.*)", re.IGNORECASE)
_POINTS = re.compile(r"[\s:,]*(?:\+|([-\u2212\u2013]))\s*([0-9]{1,9})\b[\s:,]*(.*)")
_NOTE = "# game note: "


def comments(adjustments: tuple[Adjustment, ...], note: str = "") -> Iterator[str]:
    for each in adjustments:
        yield f"# adjustment: {each.player} {each.points:+} {each.reason}".rstrip()
    yield from (_NOTE + line for line in note.splitlines())


def holds_players_words(line: str) -> bool:
    """Whether a line holds a note or a reason, which is never a set-up, whatever it says."""
    return bool(line.startswith(_NOTE) or _ADJUSTMENT.match(line))


def is_provisional(text: str | bytes) -> bool:
    return any(_PROVISIONAL.match(line) for _, line in numbered_lines(text))


def read_adjustments(text: str | bytes) -> Iterator[Adjustment]:
    """Raises `BoardError`."""
    for number, line in numbered_lines(text):
        if found := _ADJUSTMENT.match(line):
            expected = gettext("an adjustment such as {example}", example="# adjustment: red -3 late")
            if not (points := _POINTS.match(found[2])):
                raise BoardError(expected, number)
            try:
                yield Adjustment(found[1], int(points[2]) * (-1 if points[1] else 1), points[3])
            except SetupError:
                raise BoardError(expected, number) from None
