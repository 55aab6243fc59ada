"""Finds the cells and sides that are lost in glare or blur. They look like no tile, but are not bare table."""

from collections.abc import Iterable
from enum import Enum
from functools import cache
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from moutons.scorer.board.board import Cell, groups_of
from moutons.scorer.board.terrain import STEPS
from moutons.vision.arrays import Values, darkest, lightest, quantiles
from moutons.vision.geometry import around, beside, grid_points, project_each, sample, square_to
from moutons.vision.grid import tuning
from moutons.vision.grid.colours import light_and_tint
from moutons.vision.grid.detection import Grid
from moutons.vision.grid.outlines import has_outline, stops_at_a_seam

_SQUARE = grid_points(0.5, 13)
_INNER = np.abs(_SQUARE).max(axis=1) < 0.45
# For each side, the points where its sheep stands.
_ZONES = [_INNER & (_SQUARE @ (across, down) > np.abs(_SQUARE @ (down, across)) + 0.1) for down, across in STEPS]


class Loss(str, Enum):
    GLARE = "glare"
    BLUR = "blur"


class Losses(NamedTuple):
    """What the photo fails to show."""

    cells: dict[Cell, Loss]  # among the tiles, and the cells that a patch joins to them
    sides: dict[Cell, tuple[bool, ...]]  # of the other tiles: a patch seldom ends at a seam
    covered: set[Cell]  # by a hand or an object


def find_losses(grid: Grid) -> Losses:
    stats = _CellStatistics(grid)
    # The network takes both for a hand, and at its rim glare passes for blur.
    covered = {cell for cell in stats.cells if grid.cells[cell].covered}
    blurred = stats.blurred(covered)
    lost = dict.fromkeys(blurred, Loss.BLUR) | dict.fromkeys(_flood(stats.glared(), {*covered, *blurred}), Loss.GLARE)
    covered -= lost.keys()
    for patch in groups_of(list(lost)):
        # Open water is as smooth as a hand, and has an outline too.
        maybe_object = any(lost[cell] is Loss.GLARE or grid.cells[cell].covered for cell in patch)
        if maybe_object and has_outline(grid, patch, lost):
            covered.update(patch)
    lost = {cell: loss for cell, loss in lost.items() if cell not in covered}

    smooth = [cell for cell in (*blurred, *covered) if lost.get(cell) is not Loss.GLARE]
    hiding = np.array([[other in smooth for other in beside(cell)] for cell in stats.cells])
    burnt = np.column_stack([stats.pale(zone, 0.5, tuning.BURNT) for zone in _ZONES])
    if hiding.any():
        hiding &= np.column_stack([stats.detail(0, zone) for zone in _ZONES]) < tuning.BLURRED_DETAIL
    sides = burnt | hiding
    by_cell = zip(stats.cells, map(tuple, sides.tolist()), strict=True)
    return Losses(lost, {cell: flags for cell, flags in by_cell if any(flags) and cell in grid.tiles}, covered)


class _CellStatistics:
    """Brightness and detail of each cell that is in frame. Each array has one row for each."""

    def __init__(self, grid: Grid) -> None:
        self.cells = [cell for cell, measured in grid.cells.items() if measured.in_frame > 0.5]
        measures, to_view = [grid.cells[cell] for cell in self.cells], np.linalg.inv(grid.view.to_photo)
        points = project_each(to_view @ np.array([square_to(each.corners) for each in measures]), _SQUARE)
        picture = grid.view.picture.astype(np.float32)
        # The coarsest costs more than the others together, and few photos need it.
        self._smoothed = cache(lambda scale: sample(cv2.GaussianBlur(picture, (0, 0), tuning.SCALES[scale]), points))
        self._darkest, self._lightest = darkest(self._smoothed(0)), lightest(self._smoothed(0))
        self._tiles = np.array([each.holds_tile for each in measures])
        self._odd = np.array([each.unlike_table > tuning.LOST_COLOURS for each in measures])
        self._maybe = np.array([each.odds > tuning.MIN_CANDIDATE_ODDS for each in measures])
        whites = quantiles(self._lightest[self._tiles], 0.98)
        self._white = max(float(np.median(whites)), tuning.MIN_WHITE)
        self._fine = self.detail(0)
        white = self.pale(_INNER, 0.5, tuning.BURNT) & (self._fine < tuning.BURNT_DETAIL)
        self._burnt = np.array([w and not stops_at_a_seam(grid, c) for c, w in zip(self.cells, white, strict=True)])

    def detail(self, scale: int, zone: Values | slice = slice(None)) -> Values:
        """The strongest detail between one scale and the next, against 1 for this photo's clearer tiles."""
        finer, coarser = self._smoothed(scale)[:, zone], self._smoothed(scale + 1)[:, zone]
        peaks = quantiles(lightest(np.abs(finer - coarser)), 0.9)
        peaks /= np.sqrt(coarser.mean(axis=(1, 2)) + 1)  # a shadow takes some away
        return np.asarray(peaks / (quantiles(peaks[self._tiles], 0.6) + 1e-3))

    def pale(self, zone: Values, share: float, limits: tuple[float, float]) -> Values:
        """Whether all but the darkest `share` of a zone is nearly as white as the tiles' own white."""
        low, high = self._darkest[:, zone], self._lightest[:, zone]
        light, saturation = quantiles(low, share), quantiles(1 - low / (high + 1), 0.5)
        return np.asarray((light > limits[0] * self._white) & (saturation < limits[1]))

    def glared(self) -> list[Cell]:
        """The cells that are burnt white, in patches that touch the layout."""
        veiled = {
            beside(cell)[side]
            for side, zone in enumerate(_ZONES)
            for cell in compress(self.cells, self._tiles & self.pale(zone, 0.1, tuning.VEILED))
        }
        starts = self._burnt & (self._tiles | self._maybe | np.array([cell in veiled for cell in self.cells]))
        return _flood(compress(self.cells, starts), compress(self.cells, self._burnt & self._odd))

    def blurred(self, covered: set[Cell]) -> list[Cell]:
        """The cells lost in blur. A hand or a cup is as smooth, but blurred tiles keep their colours, or their mean."""
        washed_out = self.pale(_INNER, 0.5, tuning.VEILED)  # glare takes detail away too
        smooth = (self._fine < tuning.BLURRED_DETAIL) & ~washed_out & (self._odd | self._maybe)
        if not smooth.any():
            return []
        coarse = self.detail(1)
        suspect = smooth & (self._fine < tuning.BLURRED_RATIO * coarse)
        tints = np.dstack(list(light_and_tint(self._smoothed(2)[:, _INNER])[1:]))
        usual = np.abs(tints.mean(axis=1) - np.median(tints[self._tiles], axis=(0, 1))).sum(axis=1) < tuning.MOTTLED
        coloured = usual | (tints.std(axis=1).sum(axis=1) > tuning.MOTTLED)
        surely = suspect & coloured & self._maybe & (self._fine < tuning.SURELY_BLURRED * coarse)
        found: list[Cell] = []
        for patch in groups_of(list(compress(self.cells, suspect))):
            whole, own = _flood(patch, covered), [self.cells.index(cell) for cell in patch]
            if surely[own].any() or (covered.isdisjoint(whole) and self._tiles[own].any()):
                found += whole
        return found


def _flood(starts: Iterable[Cell], joining: Iterable[Cell]) -> list[Cell]:
    """Flood fill from `starts`, through the cells of `joining`."""
    patch, others = list(starts), set(joining)
    for cell in patch:  # the list grows as the patch spreads
        patch += [other for other in around(cell) if other in others and other not in patch]
    return patch
