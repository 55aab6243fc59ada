"""What is wrong with a photo, where, and what to do about it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from moutons.scorer import Board, Remark
from moutons.scorer.board import Cell
from moutons.vision.errors import PhotoError
from moutons.vision.geometry import Array, beside, edge_lengths
from moutons.vision.grid.detection import Grid
from moutons.vision.inference.reading import Reading
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.crops import Crops
from moutons.vision.tiles.side_matching import Matches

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
ABOUT_INKS = ("unfamiliar",)

_LEAST_COLOUR = 8  # of 255; compression leaves a little in a grey photo
_FEW, _CRISP_FOR_FEW, _CRISP = 12, 0.55, 0.42
GLARE = 0.45
# Each pair is where we warn, and where sides begin to be misread.
_SHARPNESS = (0.27, 0.18)
_PIXELS = (32, 18)  # along a tile's shortest side


def flaw(kind: str, cells: Sequence[Cell] = (), serious: bool = True) -> Remark:
    """A serious flaw could hide anything. The harm of the others shows in each tile's confidence."""
    row, col = cells[0] if cells else (None, None)
    return Remark(kind, row, col, TEXTS[kind], {"cells": [list(cell) for cell in cells], "serious": serious})


def require_colour(photo: Photo) -> None:
    pixels = photo.pixels[::8, ::8].astype(np.int16)
    if np.abs(pixels[..., 1:] - pixels[..., :1]).max() < _LEAST_COLOUR:
        text = "This photo is black and white, and the flocks are told apart by colour. Send a colour photo."
        raise PhotoError("no-tiles", "grey", text)


def require_game(grid: Grid, reading: Reading) -> None:
    """Faint squares that are not even ours are windows, books or a floor, and no game at all."""
    faint = grid.view.lattice.crispness < (_CRISP_FOR_FEW if len(grid.tiles) < _FEW else _CRISP)
    if not any(place.holds_tile for place in reading.places.values()) or (
        faint and any(warning.kind in ABOUT_INKS for warning in reading.warnings)
    ):
        text = "This does not look like La guerre des moutons. Photograph the whole layout from above."
        raise PhotoError("no-tiles", "no-grid", text)


def photo_flaws(photo: Photo, grid: Grid, crops: Crops) -> Iterator[Remark]:
    tiles = grid.tiles
    near = {other for cell in tiles for other in (cell, *beside(cell))}
    covered = [cell for cell, spot in grid.spots.items() if cell in near and spot.covered]
    for kind, cells in (("cut-off", grid.cut_off), ("covered", covered), ("apart", grid.apart)):
        if cells:
            yield flaw(kind, cells)

    numbers = [number for number, cell in enumerate(crops.cells) if cell in tiles]
    if glared := [crops.cells[number] for number in numbers if crops.lights[number].glare > GLARE]:
        yield flaw("glare", glared, serious=False)
    scale = photo.pixels.shape[1] / photo.size[0]
    pixels = {cell: edge_lengths(spot.corners).min() * scale for cell, spot in tiles.items()}
    sharpness = {crops.cells[number]: _sharpness(crops.corrected[number]) for number in numbers}
    for kind, figures, (poor, bad) in (("too-small", pixels, _PIXELS), ("blur", sharpness, _SHARPNESS)):
        worst_third = float(np.quantile(list(figures.values()), 1 / 3))
        if worst_third < poor:
            yield flaw(
                kind, sorted((c for c in figures if figures[c] < poor), key=figures.__getitem__), worst_third < bad
            )
            break  # small tiles look blurred too


def ink_flaws(reading: Reading, matches: Matches) -> Iterator[Remark]:
    """Our game's sides are near the templates, or at least clearly nearest to one, and facing sides agree."""
    tiles = np.array([place.holds_tile and place.in_sight for place in reading.places.values()])
    best = {
        cell: place.evidence.argmax(axis=1)
        for cell, place in reading.places.items()
        if place.holds_tile and place.in_sight
    }
    clashes = [
        best[c][side] != best[other][side + 2]
        for c in best
        for side, other in enumerate(beside(c)[:2])
        if other in best
    ]
    strange = matches.strange[tiles]
    if strange.sum() > 2 + 0.18 * strange.size or sum(clashes) > 3 + 0.12 * len(clashes):
        yield flaw("unfamiliar")


def recognitions(reading: Reading, board: Board) -> Iterator[Remark]:
    """Nothing can check a lesson about fish, so the players are always shown where one was used."""
    places = {
        cell: reading.places[cell] for cell, face in board.items() if face.letters == "FFFF" or face.division.ponds
    }
    cells = [c for c, place in places.items() if board[c] == place.recognised and not (place.answer or place.marks)]
    if cells:
        yield flaw("recognised", cells, serious=False)


def _sharpness(crop: Array) -> float:
    """The mean step from pixel to pixel over the crop's contrast, in the direction in which it is least."""
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)[5:-5, 5:-5].astype(np.float32)
    return float(min(np.abs(np.diff(grey, axis=axis)).mean() for axis in (0, 1)) / (grey.std() + 1))
