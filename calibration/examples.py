"""Tiles whose faces are known, cut out of a photo to learn from."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from moutons.scorer.board import Cell
from moutons.vision.crops import SIZE, cut_out
from moutons.vision.geometry import Array
from moutons.vision.loading import load_photo
from moutons.vision.photo import Photo

MARGIN = 1 / 6  # of a tile, kept around it so that it can be cut again a little askew


@dataclass(frozen=True)
class Example:
    cell: Cell
    sides: str
    picture: Array  # in the photo's own light, with its margin

    @classmethod
    def cut(cls, photo: Photo, cell: Cell, corners: Array, sides: str) -> Example:
        return cls(cell, sides, cut_out(photo, corners, round(SIZE * (1 + 2 * MARGIN)), MARGIN))


def labelled_examples(file: Path) -> list[Example]:
    """The tiles of a photo whose label, a JSON file beside it, lists `tiles` as a scan does."""
    photo, label = load_photo(file), json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    return [
        Example.cut(photo, (tile["row"], tile["col"]), np.array(tile["corners"]), tile["face"][:4])
        for tile in label["tiles"]
    ]
