"""Finds the layout's square tiles in a photo, whatever the game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike

from moutons.scorer.board.board import Cell
from moutons.scorer.words import gettext
from moutons.vision.arrays import Homography, Map
from moutons.vision.errors import PhotoError, bad_corners
from moutons.vision.geometry import areas, beside, centres, edge_lengths, inside, project, shift, square_to
from moutons.vision.grid import layout, tuning
from moutons.vision.grid.cells import GridCell, measure_cells, sigmoid
from moutons.vision.grid.lattice import Lattice
from moutons.vision.grid.rectification import RectifiedView, rectify, with_flipped_pass
from moutons.vision.grid.search import best_view
from moutons.vision.photo.pixels import Photo

_QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])


@dataclass(frozen=True)
class Grid:
    """A lattice with its cells measured. Rows and columns start at 0, and north is towards the top of the photo."""

    size: tuple[int, int]  # of the photo
    view: RectifiedView
    cells: Mapping[Cell, GridCell]  # the tiles, and the cells around them
    area: Map | None  # where in the whole photo tiles seem to lie; None if the players pointed one out

    @property
    def to_photo(self) -> Homography:
        return self.view.lattice.to_photo

    @cached_property
    def tiles(self) -> dict[Cell, GridCell]:
        return {cell: measured for cell, measured in self.cells.items() if measured.holds_tile}

    @cached_property
    def near(self) -> set[Cell]:
        """The tiles, and the cells beside them."""
        return {other for cell in self.tiles for other in (cell, *beside(cell))}

    @property
    def candidates(self) -> dict[Cell, GridCell]:
        """The tiles, and the cells beside them that might hold one."""
        return {cell: each for cell, each in self.cells.items() if cell in self.near and each.may_hold_tile}

    @property
    def cut_off(self) -> list[Cell]:
        return layout.cut_off(self.tiles, self.cells, self.view, self.size)

    @property
    def apart(self) -> list[Cell]:
        return layout.apart(self.tiles, self.view)

    def to_json(self) -> dict[str, Any]:
        tiles = [
            {"row": row, "col": col, "confidence": round(sigmoid(t.odds), 3), "corners": t.corners.round(1).tolist()}
            for (row, col), t in self.tiles.items()
        ]
        return {"tiles": tiles}


def find_grid(photo: Photo, corners: ArrayLike | None = None) -> Grid:
    """The grid that the network finds, or the one that grows from the four corners of one tile."""
    view, area = best_view(photo) if corners is None else (rectify(photo, _one_tile(corners, photo.size), True), None)
    if view is not None:
        view = _north_up(view)
        cells = measure_cells(view, photo.size)
        if any(abs(measured.odds) < tuning.DOUBTFUL_ODDS and measured.in_frame > 0.5 for measured in cells.values()):
            view = with_flipped_pass(view)
            cells = measure_cells(view, photo.size)
        grid = Grid(photo.size, view, layout.without_strays(cells), area)
        if len(grid.tiles) >= 2:
            return _from_zero(grid)
    if corners is not None:
        raise PhotoError("no-tiles", "no-grid", gettext("No layout was found around those corners. Try another tile."))
    text = gettext("No tiles were found. Photograph the whole layout from above, or give the four corners of one tile.")
    raise PhotoError("no-tiles", "no-grid", text)


def _one_tile(corners: ArrayLike, size: tuple[int, int]) -> Lattice:
    """A lattice of the one tile whose corners the players gave. Raises `PhotoError` if they outline no tile."""
    quad = np.asarray(corners, float)
    if quad.shape == (4, 2) and np.isfinite(quad).all() and inside(quad.mean(axis=0), size):
        quad = quad[np.argsort(np.arctan2(*(quad - quad.mean(axis=0)).T[::-1]))]
        if cv2.isContourConvex(quad.astype(np.float32)) and areas(quad) > max(50, 0.2 * edge_lengths(quad).max() ** 2):
            # Four corners placed by hand say too little about the perspective, so only their mean shape is kept.
            to_photo = square_to(quad)
            east, south = (quad[1] + quad[2] - quad[0] - quad[3]) / 2, (quad[2] + quad[3] - quad[0] - quad[1]) / 2
            return Lattice(np.vstack([np.column_stack([east, south, project(to_photo, (0, 0))]), (0, 0, 1)]), [(0, 0)])
    raise bad_corners(size)


def _north_up(view: RectifiedView) -> RectifiedView:
    def leaning(turn: Homography) -> float:
        middle = project(turn.T, centres(view.lattice.cells).mean(axis=0))
        foot, head = project(view.lattice.to_photo @ turn, middle + np.array([[0, 0.5], [0, -0.5]]))
        return float((head - foot)[1] / np.linalg.norm(head - foot))

    return _renumbered(view, min((np.linalg.matrix_power(_QUARTER_TURN, turns) for turns in range(4)), key=leaning))


def _from_zero(grid: Grid) -> Grid:
    """The grid, renumbered so that its first row and column are 0."""
    top, left = (min(axis) for axis in zip(*grid.tiles, strict=True))
    cells = {(row - top, col - left): measured for (row, col), measured in grid.cells.items()}
    return replace(grid, view=_renumbered(grid.view, shift(left, top)), cells=cells)


def _renumbered(view: RectifiedView, new_to_old: Homography) -> RectifiedView:
    cells = [(round(y), round(x)) for x, y in project(np.linalg.inv(new_to_old), centres(view.lattice.cells))]
    return replace(view, lattice=replace(view.lattice, to_photo=view.lattice.to_photo @ new_to_old, cells=cells))
