"""The warnings about a photo."""

from __future__ import annotations

from collections.abc import Sequence

from moutons.scorer import Remark
from moutons.scorer.board import Cell

TEXTS = {
    "cut-off": "The layout goes on past the edge of the photo. Step back and take it again.",
    "covered": "A hand or an object hides some tiles. Move it away and take the photo again.",
    "glare": "Glare washes out some tiles. Move to one side, or turn off the flash.",
    "blur": "The photo is blurred. Hold still, add some light, and take it again.",
    "too-small": "The tiles are too small in this photo. Come closer, or send the full-size photo.",
    "apart": "Some tiles close to the layout are out of line with it, and were left out. Push them in, or away.",
    "unfamiliar": "This does not look like La guerre des moutons. If it is another edition, teach its tiles first.",
    "recognised": "Some characters or fish were recognised from the tiles that you taught. Correct any that is wrong.",
    "unclear": "Too many tiles are unclear to vouch for this score. Take the photo again, from above, in good light.",
}


def photo_warning(kind: str, cells: Sequence[Cell] = (), serious: bool = True) -> Remark:
    row, col = cells[0] if cells else (None, None)
    return Remark(kind, row, col, TEXTS[kind], {"cells": [list(cell) for cell in cells], "serious": serious})


def cells_of(warning: Remark) -> list[Cell]:
    clashing = [seam["neighbour"] for seam in warning.values.get("seams", [])]
    return [(row, col) for row, col in warning.values.get("cells", [(warning.row, warning.col), *clashing])]
