"""What is wrong with a photo, where, and what to do about it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from moutons.scorer import Remark
from moutons.scorer.board import Cell
from moutons.vision.grid import Grid

TEXTS = {
    "cut-off": "The layout goes on past the edge of the photo. Step back and take it again.",
    "covered": "A hand or an object hides some tiles. Move it away and take the photo again.",
    "glare": "Glare washes out some tiles. Move to one side, or turn off the flash.",
    "blur": "The photo is blurred. Hold still, add some light, and take it again.",
    "too-small": "The tiles are too small in this photo. Come closer, or send the full-size photo.",
    "apart": "Some tiles close to the layout are out of line with it, and were left out. Push them into place, or away.",
    "unfamiliar": "This does not look like La guerre des moutons. If it is another edition, teach its tiles first.",
    "unclear": "Too many tiles are unclear to vouch for this score. Take the photo again, from above and in good light.",
}


def flaw(kind: str, cells: Sequence[Cell] = (), serious: bool = True) -> Remark:
    """A serious flaw could hide anything. The harm of the others shows in each tile's confidence."""
    row, col = cells[0] if cells else (None, None)
    return Remark(kind, row, col, TEXTS[kind], {"cells": [list(cell) for cell in cells], "serious": serious})
