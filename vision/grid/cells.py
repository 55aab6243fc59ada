"""Measures a rectified view cell by cell: where exactly its tile would lie, and whether there is one."""

from dataclasses import dataclass

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Homography, Points, Quad, Values
from moutons.vision.geometry import SQUARE, around, centres, grid_points, inside, pairwise_distances, project
from moutons.vision.grid import tuning
from moutons.vision.grid.colours import unlike_the_table
from moutons.vision.grid.rectification import RectifiedView

_INTERIOR = grid_points(0.33, 5)


@dataclass(frozen=True)
class GridCell:
    """What was measured at one cell of the lattice."""

    corners: Quad  # in the photo
    odds: float  # the log-odds that a tile of the layout lies here
    in_frame: float  # the share of it that the photo shows
    cover: float  # the share of it that lies under a hand or an object
    unlike_table: float  # if it is empty, the share that does not look like the rest of the table
    askew: float  # how badly its tile sits: 1 is about the worst in a real layout

    @property
    def covered(self) -> bool:
        return self.cover > (tuning.COVERED_TILE if self.odds > 0 else tuning.COVERED_TABLE) and self.in_frame > 0.5

    @property
    def may_be_hidden(self) -> bool:
        return self.in_frame > 0.5 and (self.cover > tuning.HIDING_COVER or self.unlike_table > tuning.HIDING_COLOURS)

    @property
    def in_sight(self) -> bool:
        return self.in_frame == 1 and not (self.covered if self.odds > 0 else self.may_be_hidden)

    @property
    def holds_tile(self) -> bool:
        return self.odds > 0 and self.in_frame > 0.5

    @property
    def may_hold_tile(self) -> bool:
        least = tuning.MIN_CANDIDATE_ODDS if self.in_frame == 1 else tuning.MIN_CUT_ODDS
        return self.may_be_hidden or (self.odds > least and self.in_frame > 0.5)


def measure_cells(view: RectifiedView, size: tuple[int, int]) -> dict[Cell, GridCell]:
    """Measure every cell within two of a tile of the view's lattice. `size` is the photo's."""
    near = {other for cell in view.lattice.cells for other in around(cell)}
    cells = sorted({other for cell in near for other in around(cell)})
    to_photo, maps = view.lattice.to_photo, view.maps
    to_view = np.linalg.inv(view.to_photo) @ to_photo
    middles, slips = _snapped_centres(cells, view)

    at_middles = project(to_view, middles)
    centre = maps.at(maps.centre, at_middles)
    twists = _twists(view, to_view, middles) * (centre > tuning.MIN_TWIST_PEAK)
    cos, sin = np.cos(twists), np.sin(twists)
    quads = middles[:, None] + SQUARE @ np.array([[cos, sin], [-sin, cos]]).transpose(2, 0, 1)

    interiors = middles[:, None] + _INTERIOR
    points = project(to_view, interiors)
    in_frame = inside(project(to_photo, interiors), size)
    visible = in_frame & inside(points, view.picture.shape[1::-1])
    area, cover, colours = (
        (maps.at(layer, points) * visible).sum(axis=1) / np.maximum(visible.sum(axis=1), 1)
        for layer in (maps.area, maps.cover, view.colours)
    )
    by_network = _log_odds(area) + _log_odds(centre / tuning.FULL_PEAK) * in_frame.all(axis=1)
    odds = by_network.clip(-tuning.MAX_NETWORK_ODDS, tuning.MAX_NETWORK_ODDS) + colours
    unlike_table, empty = np.zeros(len(cells)), (odds < 0) & visible.all(axis=1)
    if empty.any():
        unlike_table[empty] = unlike_the_table(view.picture, points[empty, ::2])
    askew = np.maximum(slips / tuning.WORST_SLIP, np.abs(twists) / tuning.WORST_TWIST)
    corners, shown = project(to_photo, quads), in_frame.mean(axis=1)
    measures = np.column_stack([odds, shown, cover, unlike_table, askew]).tolist()
    return {cell: GridCell(corners[n], *measures[n]) for n, cell in enumerate(cells)}


def _snapped_centres(cells: list[Cell], view: RectifiedView) -> tuple[Points, Values]:
    """Each cell's centre on the lattice, and how far that is from where its neighbours would put it."""
    ideal = centres(cells)
    detections = project(np.linalg.inv(view.lattice.to_photo), view.detections.centres)
    apart = pairwise_distances(ideal, ideal)
    closeness = np.exp(-0.5 * (apart / tuning.DRIFT_REACH) ** 2) * (apart > 0)
    if not len(detections):
        return ideal, np.zeros(len(cells))
    expected = ideal
    for _ in range(2):
        distances = pairwise_distances(expected, detections)
        nearest, found = distances.argmin(axis=1), distances.min(axis=1) < tuning.SNAP_REACH
        weights = closeness * (distances.min(axis=1) < tuning.DRIFT_OFFSET) * view.detections.crispness[nearest] ** 2
        expected = ideal + weights @ (detections[nearest] - ideal) / (weights.sum(axis=1)[:, None] + tuning.DRIFT_PRIOR)
    middles = np.where(found[:, None], detections[nearest], expected)
    return middles, np.linalg.norm(middles - expected, axis=1)


def _twists(view: RectifiedView, to_view: Homography, middles: Points) -> Values:
    """How far each tile is turned from the lattice, in radians."""
    here, east = project(to_view, middles), project(to_view, middles + np.array([0.5, 0]))
    lattice_angles = np.arctan2(*(east - here).T[::-1])
    return np.asarray((view.maps.angles(here) - lattice_angles + np.pi / 4) % (np.pi / 2) - np.pi / 4)


def sigmoid(odds: float) -> float:
    return float(1 / (1 + np.exp(-odds)))


def _log_odds(share: Values) -> Values:
    share = share.clip(0.01, 0.99)
    return np.asarray(np.log(share / (1 - share)))
