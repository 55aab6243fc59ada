"""Slides or shrinks crops that match badly: corners can be a tenth of a tile off, and cut in a strip of table."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from moutons.scorer.board import Cell
from moutons.scorer.terrain import STEPS
from moutons.vision.geometry import DIAGONALS, SQUARE, Array, project, square_to
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.crops import Crops, cut_crops, cut_out
from moutons.vision.tiles.side_matching import plain_misfits
from moutons.vision.tiles.signatures import SIZE, signatures
from moutons.vision.tiles.templates import SideTemplates

_STEP = 4  # pixels of a crop
_MOVES = np.array([*STEPS, *DIAGONALS]) * _STEP
_POOR = 1.7  # times the photo's usual misfit, on a tile's worst side
_BETTER = 0.88  # a move must bring the misfits down to this share
_MOST_TILES = 8
_SHARES = (1.0, 0.94, 0.88)


def best_crops(photo: Photo, quads: Mapping[Cell, Array], templates: SideTemplates) -> Crops:
    crops = cut_crops(photo, quads)
    misfits = plain_misfits(crops.signatures, templates)
    worst, poor = misfits.max(axis=1), _POOR * np.median(misfits)
    moved = {}
    for number in np.argsort(-worst)[:_MOST_TILES].tolist():
        if worst[number] > poor:
            cell = crops.cells[number]
            wide = crops.lights[number].undo(cut_out(photo, quads[cell], SIZE + 2 * _STEP, _STEP / SIZE))
            slid = np.stack([wide[top : top + SIZE, left : left + SIZE] for top, left in _MOVES + _STEP])
            after = plain_misfits(signatures(slid), templates)
            best = after.sum(axis=1).argmin()
            # Only a move that cures the tile is taken, or an odd one would wander until it passed for something.
            if after[best].max() < poor and after[best].sum() < _BETTER * misfits[number].sum():
                moved[cell] = project(square_to(quads[cell]), SQUARE + _MOVES[best, ::-1] / SIZE)
    return crops.recut(photo, moved)


def best_fitting_quads(photo: Photo, quads: Mapping[Cell, Array], templates: SideTemplates) -> dict[Cell, Array]:
    """The corners at the size that matches best. The grid model takes a narrow gap between tiles for part of them."""

    def misfit(sized: dict[Cell, Array]) -> float:
        return float(plain_misfits(cut_crops(photo, sized).signatures, templates).mean())

    tries = {share: {c: project(square_to(quad), SQUARE * share) for c, quad in quads.items()} for share in _SHARES}
    return tries[min(tries, key=lambda share: misfit(tries[share]) / share)]  # smaller must be clearly better
