"""Small pieces of English for the terminal."""

from collections.abc import Sequence
from textwrap import TextWrapper

from moutons.scorer.board import Cell, Edge

WIDTH = 100


def section(title: str, lines: Sequence[str]) -> str:
    """A title over indented lines, or nothing if there are none."""
    wrapper = TextWrapper(WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
    return "\n".join([title, *map(wrapper.fill, lines)]) if lines else ""


def at(place: Cell | Edge) -> str:
    """A tile as "2,3", or one of its sides as "2,3 east"."""
    return f"{place[0]},{place[1]}" + (f" {place[2].noun}" if len(place) == 3 else "")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if abs(count) == 1 else "s")


def listed(words: Sequence[str]) -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} and {words[-1]}"


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
