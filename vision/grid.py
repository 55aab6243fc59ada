"""Finds the layout's square tiles in a photo, whatever the game."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from moutons.scorer.board import Cell
from moutons.vision.errors import PhotoError
from moutons.vision.geometry import SQUARE, Array, areas, around, centres, groups, project, shift, square_to
from moutons.vision.grid_model import look_at
from moutons.vision.lattice import Lattice, Sightings, find_lattices
from moutons.vision.photo import Photo
from moutons.vision.survey import Spot, survey
from moutons.vision.view import View, straighten

# The long sides of the first look. Most tables show in the first group; the second is for tiny tiles.
_SIZES = ((512, 256, 128, 64), (960,))
_MOST_VIEWS = 3
_CONVINCING = 0.55  # the weight a cell of a lattice that needs no second opinion
_FAINTEST = 0.15  # and that of one which is no lattice at all
_QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])


@dataclass(frozen=True)
class Grid:
    """Rows and columns start at 0, and north is towards the top of the photo."""

    to_photo: Array  # from the lattice
    spots: Mapping[Cell, Spot]  # the tiles, and the cells around them
    view: View

    @property
    def tiles(self) -> dict[Cell, Spot]:
        return {cell: spot for cell, spot in self.spots.items() if _holds_tile(spot)}


def find_grid(photo: Photo, corners: ArrayLike | None = None) -> Grid:
    """The grid that the model finds, or the one that grows from the four corners of one tile."""
    view = _best_view(photo) if corners is None else straighten(photo, _one_tile(corners))
    if view is not None:
        view = _north_up(view)
        grid = Grid(view.lattice.to_photo, _without_strays(survey(view, photo.size)), view)
        if len(grid.tiles) >= 2:
            return _from_zero(grid)
    advice = "Photograph the whole layout from above, or give the four corners of one tile."
    raise PhotoError("no-tiles", "no-grid", f"No tiles were found. {advice}")


def _best_view(photo: Photo) -> View | None:
    views: list[View] = []
    for sizes in _SIZES:
        views += _views(photo, sizes, views)
        if views and _crispness(max(views, key=_worth)) > _CONVINCING and len(max(views, key=_worth).lattice.cells) > 3:
            break
    return max((view for view in views if _crispness(view) > _FAINTEST), key=_worth, default=None)


def _views(photo: Photo, sizes: tuple[int, ...], earlier: list[View]) -> list[View]:
    """A second look at each lattice of the first look that could be the layout's."""
    views: list[View] = []
    for lattice in sorted(_first_look(photo, sizes), key=lambda lattice: -lattice.weight):
        known = earlier + views
        if len(views) == _MOST_VIEWS or lattice.weight < max([0.1, *(0.2 * _worth(view) for view in known)]):
            break
        if all(lattice.agrees_with(view.lattice) < 0.6 for view in known) and (view := straighten(photo, lattice)):
            views.append(view)
    return views


def _first_look(photo: Photo, sizes: tuple[int, ...]) -> Iterator[Lattice]:
    for size in sizes:
        picture = photo.resized(size)
        yield from find_lattices(Sightings.on(look_at(picture), np.linalg.inv(photo.onto(picture))))


def _worth(view: View) -> float:
    return view.lattice.weight


def _crispness(view: View) -> float:
    return view.lattice.weight / len(view.lattice.cells)


def _one_tile(corners: ArrayLike) -> Lattice:
    quad = np.asarray(corners, float)
    quad = quad[np.argsort(np.arctan2(*(quad - quad.mean(axis=0)).T[::-1]))]
    return Lattice(square_to(quad), [(0, 0)])


def _north_up(view: View) -> View:
    to_photo, middles = view.lattice.to_photo, centres(view.lattice.cells)
    ways = []
    for turns in range(4):
        turn = np.linalg.matrix_power(_QUARTER_TURN, turns)
        places = project(turn.T, middles)
        foot, head = project(to_photo @ turn, places.mean(axis=0) + np.array([[0, 0.5], [0, -0.5]]))
        cells = [(round(y), round(x)) for x, y in places]
        ways.append(
            ((head - foot)[1] / math.dist(head, foot), replace(view.lattice, to_photo=to_photo @ turn, cells=cells))
        )
    return replace(view, lattice=min(ways, key=lambda way: way[0])[1])


def _holds_tile(spot: Spot) -> bool:
    return spot.odds > 0 and spot.in_frame > 0.5


def _without_strays(spots: dict[Cell, Spot]) -> dict[Cell, Spot]:
    parts = groups(cell for cell, spot in spots.items() if _holds_tile(spot))
    for part in parts[1:]:
        if len(part) == 1:
            spots[part[0]] = replace(spots[part[0]], odds=-1)
    return spots


def _from_zero(grid: Grid) -> Grid:
    top, left = (min(axis) for axis in zip(*grid.tiles, strict=True))
    spots = {(row - top, col - left): spot for (row, col), spot in grid.spots.items()}
    return replace(grid, to_photo=grid.to_photo @ shift(left, top), spots=spots)
