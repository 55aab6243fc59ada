"""Goes over a rectified view cell by cell: where exactly would its tile lie, and is there one?"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from moutons.scorer.board import Cell
from moutons.vision.geometry import SQUARE, Array, around, centres, inside, project, spread
from moutons.vision.grid.colours import oddities, tile_colours
from moutons.vision.grid.rectification import RectifiedView

_INTERIOR = spread(0.33, 5)
_SLACK = 0.45  # how far a tile may lie from where its neighbours put it, in tiles
_SUREST = 7  # log-odds: the model is never trusted beyond what a cell's colours and sides could overturn
_DRIFT_REACH = 0.9  # tiles drift together over about this distance


@dataclass(frozen=True)
class GridCell:
    """One cell of the lattice."""

    corners: Array  # in the photo
    odds: float  # the log-odds that a tile of the layout lies here
    in_frame: float  # the share of it that the photo shows
    cover: float  # the share of it that lies under a hand or an object
    odd: float  # if it is empty, the share that does not look like the rest of the table
    askew: float  # how badly its tile sits: 1 is about the worst seen in a real layout

    @property
    def covered(self) -> bool:
        return self.cover > (0.15 if self.odds > 0 else 0.35) and self.in_frame > 0.5

    @property
    def may_be_hidden(self) -> bool:
        return (self.cover > 0.12 or self.odd > 0.5) and self.in_frame > 0.5

    @property
    def in_sight(self) -> bool:
        return self.in_frame == 1 and not (self.covered if self.odds > 0 else self.may_be_hidden)

    @property
    def holds_tile(self) -> bool:
        return self.odds > 0 and self.in_frame > 0.5


def measure_cells(view: RectifiedView, size: tuple[int, int]) -> dict[Cell, GridCell]:
    """Every cell within two of a tile of the view's lattice. `size` is the photo's."""
    near = {cell for seen in view.lattice.cells for cell in around(seen)}
    cells = sorted({cell for seen in near for cell in around(seen)})
    to_photo, maps = view.lattice.to_photo, view.maps
    to_view = np.linalg.inv(view.to_photo) @ to_photo
    middles, slips = _placed(cells, view)

    at_middles = project(to_view, middles)
    centre = maps.at(maps.centre, at_middles)
    twists = _twists(view, to_view, middles) * (centre > 0.3)
    cos, sin = np.cos(twists), np.sin(twists)
    quads = middles[:, None] + SQUARE @ np.array([[cos, sin], [-sin, cos]]).transpose(2, 0, 1)

    interiors = middles[:, None] + _INTERIOR
    points = project(to_view, interiors)
    in_frame = inside(project(to_photo, interiors), size)
    seen = in_frame & inside(points, view.picture.shape[1::-1])
    area, cover, colours = (
        (maps.at(layer, points) * seen).sum(axis=1) / np.maximum(seen.sum(axis=1), 1)
        for layer in (maps.area, maps.cover, tile_colours(view))
    )
    by_model = _log_odds(area) + _log_odds(centre / 0.85) * in_frame.all(axis=1)
    odds = by_model.clip(-_SUREST, _SUREST) + colours
    odd, empty = np.zeros(len(cells)), (odds < 0) & seen.all(axis=1)
    if empty.any():
        odd[empty] = oddities(view, points[empty, ::2])
    askew = np.maximum(slips / 0.2, np.abs(twists) / np.radians(8))
    corners, shown = project(to_photo, quads), in_frame.mean(axis=1)
    return {
        cell: GridCell(corners[n], float(odds[n]), float(shown[n]), float(cover[n]), float(odd[n]), float(askew[n]))
        for n, cell in enumerate(cells)
    }


def _placed(cells: list[Cell], view: RectifiedView) -> tuple[Array, Array]:
    """Each cell's centre on the lattice, and how far that is from where its neighbours would put it."""
    ideal = centres(cells)
    detections = project(np.linalg.inv(view.lattice.to_photo), view.detections.centres)
    apart = np.linalg.norm(ideal[:, None] - ideal, axis=2)
    closeness = np.exp(-0.5 * (apart / _DRIFT_REACH) ** 2) * (apart > 0)
    if not len(detections):
        return ideal, np.zeros(len(cells))
    expected = ideal
    for _ in range(2):
        distances = np.linalg.norm(expected[:, None] - detections, axis=2)
        nearest, found = distances.argmin(axis=1), distances.min(axis=1) < _SLACK
        weights = closeness * (distances.min(axis=1) < _SLACK / 1.5) * view.detections.crispness[nearest] ** 2
        expected = ideal + weights @ (detections[nearest] - ideal) / (weights.sum(axis=1, keepdims=True) + 0.05)
    middles = np.where(found[:, None], detections[nearest], expected)
    return middles, np.linalg.norm(middles - expected, axis=1)


def _twists(view: RectifiedView, to_view: Array, middles: Array) -> Array:
    """How far each tile is turned from the lattice, in radians."""
    here, east = project(to_view, middles), project(to_view, middles + np.array([0.5, 0]))
    lattice_angles = np.arctan2(*(east - here).T[::-1])
    return np.asarray((view.maps.angles(here) - lattice_angles + np.pi / 4) % (np.pi / 2) - np.pi / 4)


def chance(odds: float) -> float:
    return float(1 / (1 + np.exp(-odds)))


def _log_odds(share: Array) -> Array:
    share = share.clip(0.01, 0.99)
    return np.asarray(np.log(share / (1 - share)))
