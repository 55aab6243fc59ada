"""Tiles whose faces are known, cut out of a photo to learn from."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from moutons.calibration.cases.case import Case
from moutons.scorer import parse_face
from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Picture
from moutons.vision.photo.loading import load_photo
from moutons.vision.tiles.crops import cut_out
from moutons.vision.tiles.signatures import SIZE

MARGIN = 1 / 6  # of a tile, kept around it so that it can be cut again a little askew
WITH_MARGIN = round(SIZE * (1 + 2 * MARGIN))


@dataclass(frozen=True)
class LabelledCrop:
    cell: Cell
    sides: str
    picture: Picture  # in the photo's own light, with its margin


def labelled_examples(file: Path) -> list[LabelledCrop]:
    """The tiles of a photo whose label, a JSON file beside it, lists `tiles` as a scan does."""
    photo, label = load_photo(file), json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    return [
        LabelledCrop(
            (tile["row"], tile["col"]),
            parse_face(tile["face"][:4]).letters,
            cut_out(photo, np.array(tile["corners"]), WITH_MARGIN, MARGIN),
        )
        for tile in label["tiles"]
    ]


def examples_in(case: Case) -> list[list[LabelledCrop]]:
    """A test case's confirmed tiles, by the photo that shows them whole and best, since each has its own light."""
    photos = []
    for number, jpeg in enumerate(case.photos):
        photo = load_photo(jpeg)
        photos.append(
            [
                LabelledCrop(cell, tile.face.letters, cut_out(photo, np.array(tile.corners), WITH_MARGIN, MARGIN))
                for cell, tile in case.tiles.items()
                if tile.face and tile.photo == number and not (tile.clipped or tile.hidden)
            ]
        )
    return [examples for examples in photos if examples]
