"""Tells a title above a board from a mistyped first row, which must never be skipped."""

import re

from moutons.scorer.board.terrain import Terrain

_LETTERS = frozenset(terrain.value for terrain in Terrain)


def is_title(words: list[str]) -> bool:
    """Whether a line of these words is plainly not a row of tiles. In doubt it is a row, and gets an error."""
    heads = [word.partition(":")[0] for word in words]
    if "." in words or any(_holds_a_tile(word) for word in words) or not _count_other_letters("".join(heads)):
        return False
    near_misses = sum(map(_is_near_miss, heads))
    return 2 * near_misses < len(words) and not all(_is_near_miss(head) or _is_code(head) for head in heads)


def _holds_a_tile(word: str) -> bool:
    """Whether it has four terrain letters in a row, or a mark after a colon."""
    return bool(re.search(r"[rbykvfp]{4}|:(\?|shepherd|wolf|hunter|fish|warden)", word, re.IGNORECASE))


def _count_other_letters(text: str) -> int:
    return sum(letter not in _LETTERS for letter in text.upper())


def _is_near_miss(head: str) -> bool:
    """Whether it is a tile but for one letter that is wrong, missing or spare."""
    return 3 <= len(head) <= 5 and _count_other_letters(head) <= 1


def _is_code(head: str) -> bool:
    """Whether it could be a tile in other letters, such as JJNN: four characters that are no name and no year."""
    return len(head) == 4 and head.isalnum() and not head.istitle() and not head.isdigit()
