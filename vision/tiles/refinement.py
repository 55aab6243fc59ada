"""Slides or shrinks crops that match badly: corners can be a tenth of a tile off, and cut in a strip of table."""

from collections.abc import Mapping

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import STEPS
from moutons.vision.arrays import Pictures, Quad, Values
from moutons.vision.geometry import DIAGONALS, SQUARE, project, square_to
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles import tuning
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.crops import Crops, cut_crops, cut_out
from moutons.vision.tiles.editions import in_built_in_inks, recoloured
from moutons.vision.tiles.side_matching import plain_misfits
from moutons.vision.tiles.signatures import SIZE, signatures

_STEP = 4  # pixels of a crop
_MOVES = np.array([*STEPS, *DIAGONALS]) * _STEP


def best_crops(photo: Photo, quads: Mapping[Cell, Quad], catalogue: Catalogue, crops: Crops | None = None) -> Crops:
    """Cut out the tiles, unless their `crops` are given, and slide the worst crops if that makes them match."""
    crops = crops or cut_crops(photo, quads)
    editions, misfits = _misfits(crops, catalogue)
    worst, poor = misfits.max(axis=1), tuning.POOR_MISFIT * np.median(misfits)
    numbers = [number for number in np.argsort(-worst)[: tuning.MAX_SLID].tolist() if worst[number] > poor]
    if not numbers:
        return crops

    def slid(number: int) -> Pictures:
        wide = crops.lights[number].undo(cut_out(photo, quads[crops.cells[number]], SIZE + 2 * _STEP, _STEP / SIZE))
        tries = np.stack([wide[top : top + SIZE, left : left + SIZE] for top, left in _MOVES + _STEP])
        return tries if editions[number] < 0 else recoloured(tries, catalogue.transforms[editions[number]])

    afters = plain_misfits(signatures(np.concatenate(list(map(slid, numbers)))), catalogue.sides)
    moved = {}
    for number, after in zip(numbers, np.split(afters, len(numbers)), strict=True):
        cell, best = crops.cells[number], after.sum(axis=1).argmin()
        # Only a move that cures the tile is taken, or an unknown one would wander until it passed for something.
        if after[best].max() < poor and after[best].sum() < tuning.BETTER_MISFIT * misfits[number].sum():
            moved[cell] = project(square_to(quads[cell]), SQUARE + _MOVES[best, ::-1] / SIZE)
    return crops.recut(photo, moved)


def best_fitting_quads(photo: Photo, quads: Mapping[Cell, Quad], catalogue: Catalogue) -> dict[Cell, Quad]:
    """The corners at the size that matches best. The grid network takes a narrow gap between tiles for part of them."""

    def scaled(scale: float) -> dict[Cell, Quad]:
        return {cell: project(square_to(quad), SQUARE * scale) for cell, quad in quads.items()}

    def misfit(scale: float) -> float:
        """The mean misfit, divided by the scale, since smaller must be clearly better."""
        return float(_misfits(cut_crops(photo, scaled(scale)), catalogue)[1].mean()) / scale

    return scaled(min(tuning.LOOSE_SCALES, key=misfit))


def _misfits(crops: Crops, catalogue: Catalogue) -> tuple[Values, Values]:
    """Each tile's edition, and its sides' misfits in that."""
    editions, found = in_built_in_inks(crops.corrected, crops.signatures, catalogue.transforms, catalogue.sides)
    return editions, plain_misfits(found, catalogue.sides)
