"""A board that is lined up with spaces, where a blank stands for an empty cell."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

_TILE_WIDTH = 4  # letters
_TOLERANCE = 2  # by which the tiles of one column may be out of line


def with_dots(rows: Sequence[str]) -> list[str]:
    """The rows as they look: with a "." wherever one is blank and another has a tile."""
    words = [list(re.finditer(r"\S+", row.expandtabs())) for row in rows]
    columns: list[int] = []
    for start in sorted({word.start() for row in words for word in row}):
        if not columns or start - columns[-1] > _TOLERANCE:
            columns.append(start)
    dotted = []
    for row in words:
        cells, end = [], 0
        for word in row:
            blanks = bisect_right(columns, word.start() - _TILE_WIDTH) - bisect_left(columns, end)
            cells += [*"." * blanks, word[0]]
            end = max(word.end(), word.start() + _TILE_WIDTH)
        dotted.append(" ".join(cells))
    return dotted
