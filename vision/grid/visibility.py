"""Finds the cells that are lost in glare or blur. They look like no tile, and that does not make them bare table."""

from collections.abc import Iterable
from enum import Enum
from itertools import compress

import cv2
import numpy as np

from moutons.scorer.board import Cell, groups_of
from moutons.scorer.terrain import STEPS
from moutons.vision.arrays import Picture, Values
from moutons.vision.geometry import around, beside, project, sample, spread, square_to
from moutons.vision.grid import tuning
from moutons.vision.grid.colours import light_and_tint
from moutons.vision.grid.detection import Grid

_SQUARE = spread(0.5, 13)
_INNER = np.abs(_SQUARE).max(axis=1) < 0.45
_STRIPS = [_INNER & (_SQUARE @ (right, down) > 0.2) for down, right in STEPS]  # along each side


class Loss(str, Enum):
    GLARE = "glare"
    BLUR = "blur"


def lost_cells(grid: Grid) -> dict[Cell, Loss]:
    """Among the tiles, and the cells that a patch of glare or blur joins to them."""
    cells = [cell for cell, measured in grid.cells.items() if measured.in_frame > 0.5]
    to_view = np.linalg.inv(grid.view.to_photo)
    points = np.array([project(to_view @ square_to(grid.cells[cell].corners), _SQUARE) for cell in cells])
    tiles = np.array([cell in grid.tiles for cell in cells])
    sharp, soft, smooth = (cv2.GaussianBlur(grid.view.picture.astype(np.float32), (0, 0), s) for s in tuning.SCALES)
    pixels, means = sample(sharp, points), sample(smooth, points)
    fine, coarse = _detail(pixels, sample(soft, points), tiles), _detail(sample(soft, points), means, tiles)
    unlike, odds = np.array([(grid.cells[cell].unlike_table, grid.cells[cell].odds) for cell in cells]).T

    white = max(np.median(np.quantile(pixels[tiles].max(axis=2), 0.98, axis=1)), tuning.LEAST_WHITE)
    burnt = _pale(pixels[:, _INNER], white, 0.5, tuning.BURNT) & (fine < tuning.BURNT_DETAIL)
    veiled = {
        beside(cells[number])[side]
        for side, strip in enumerate(_STRIPS)
        for number in np.flatnonzero(tiles & _pale(pixels[:, strip], white, 0.1, tuning.VEILED))
    }
    # White paper is as white as glare, but leaves the tile beside it as it is.
    starts = burnt & (tiles | np.array([cell in veiled for cell in cells]))
    glared = _grown(compress(cells, starts), compress(cells, burnt & (unlike > tuning.LOST_COLOURS)))

    blurred = (fine < tuning.BLURRED_DETAIL) & (fine < tuning.BLURRED_RATIO * coarse) & ~burnt
    suspect = blurred & ((unlike > tuning.LOST_COLOURS) | (odds > tuning.MIN_CANDIDATE_ODDS))
    # A hand or a cup is as smooth, but blurred tiles keep their patches of colour.
    mottled = light_and_tint(means[:, _INNER])[..., 1:].std(axis=1).sum(axis=1) > tuning.MOTTLED
    telling = set(
        compress(
            cells, suspect & mottled & (odds > tuning.MIN_CANDIDATE_ODDS) & (fine < tuning.SURELY_BLURRED * coarse)
        )
    )
    # The network takes both for a hand, and at its rim glare passes for blur.
    covered = {cell for cell in cells if grid.cells[cell].covered}
    smeared: list[Cell] = []
    for patch in groups_of(list(compress(cells, suspect))):
        whole = _grown(patch, covered)
        if telling.intersection(patch) or (covered.isdisjoint(whole) and grid.tiles.keys() & patch):
            smeared += whole
    return dict.fromkeys(smeared, Loss.BLUR) | dict.fromkeys(_grown(glared, {*covered, *smeared}), Loss.GLARE)


def _detail(finer: Picture, coarser: Picture, tiles: Values) -> Values:
    """Each cell's strongest detail between two scales, against 1 for this photo's clearer tiles."""
    peaks = np.quantile(np.abs(finer - coarser).max(axis=2), 0.9, axis=1) / np.sqrt(
        coarser.mean(axis=(1, 2)) + 1
    )  # a shadow takes some away
    return np.asarray(peaks / (np.quantile(peaks[tiles], 0.6) + 1e-3))


def _pale(pixels: Picture, white: float, share: float, limits: tuple[float, float]) -> Values:
    """The cells whose pixels, but for the darkest `share`, are nearly as white as the tiles' own white."""
    darkest, lightest = pixels.min(axis=2), pixels.max(axis=2)
    light, saturation = np.quantile(darkest, share, axis=1) / white, np.median(1 - darkest / (lightest + 1), axis=1)
    return np.asarray((light > limits[0]) & (saturation < limits[1]))


def _grown(starts: Iterable[Cell], joining: Iterable[Cell]) -> list[Cell]:
    patch, others = list(starts), set(joining)
    for cell in patch:  # the list grows as the patch spreads
        patch += [other for other in around(cell) if other in others and other not in patch]
    return patch
