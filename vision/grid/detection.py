"""Finds the layout's square tiles in a photo, whatever the game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike

from moutons.scorer.board import Cell
from moutons.vision.errors import PhotoError
from moutons.vision.geometry import Array, areas, beside, centres, edge_lengths, inside, project, shift, square_to
from moutons.vision.grid import layout
from moutons.vision.grid.cells import GridCell, chance, measure_cells
from moutons.vision.grid.lattice import Lattice
from moutons.vision.grid.rectification import RectifiedView, rectify, with_flipped_pass
from moutons.vision.grid.search import best_view
from moutons.vision.photo.pixels import Photo

_QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
_DOUBTFUL = 5  # log-odds, either way
_UNTHINKABLE = -7  # those that no match of a cell's sides could overturn


@dataclass(frozen=True)
class Grid:
    """Rows and columns start at 0, and north is towards the top of the photo."""

    size: tuple[int, int]  # of the photo
    view: RectifiedView
    spots: Mapping[Cell, GridCell]  # the tiles, and the cells around them

    @property
    def to_photo(self) -> Array:
        return self.view.lattice.to_photo

    @cached_property
    def tiles(self) -> dict[Cell, GridCell]:
        return {cell: spot for cell, spot in self.spots.items() if spot.holds_tile}

    @property
    def candidates(self) -> dict[Cell, GridCell]:
        """The tiles, and the cells beside them that might hold one."""
        near = {other for cell in self.tiles for other in (cell, *beside(cell))}
        return {
            c: spot
            for c, spot in self.spots.items()
            if c in near and (spot.odds > _UNTHINKABLE or spot.may_be_hidden) and spot.in_frame > 0.5
        }

    @property
    def cut_off(self) -> list[Cell]:
        return layout.cut_off(self.tiles, self.spots, self.view, self.size)

    @property
    def apart(self) -> list[Cell]:
        return layout.apart(self.tiles, self.view)

    def to_json(self) -> dict[str, Any]:
        tiles = [
            {"row": row, "col": col, "confidence": round(chance(s.odds), 3), "corners": s.corners.round(1).tolist()}
            for (row, col), s in self.tiles.items()
        ]
        return {"tiles": tiles}


def find_grid(photo: Photo, corners: ArrayLike | None = None) -> Grid:
    """The grid that the model finds, or the one that grows from the four corners of one tile."""
    view = best_view(photo) if corners is None else rectify(photo, _one_tile(corners, photo.size), anchored=True)
    if view is not None:
        view = _north_up(view)
        spots = measure_cells(view, photo.size)
        if any(abs(spot.odds) < _DOUBTFUL and spot.in_frame > 0.5 for spot in spots.values()):
            view = with_flipped_pass(view)
            spots = measure_cells(view, photo.size)
        grid = Grid(photo.size, view, layout.without_strays(spots))
        if len(grid.tiles) >= 2:
            return _from_zero(grid)
    if corners is not None:
        raise PhotoError("no-tiles", "no-grid", "No layout was found around those corners. Try another tile.")
    advice = "Photograph the whole layout from above, or give the four corners of one tile."
    raise PhotoError("no-tiles", "no-grid", f"No tiles were found. {advice}")


def _one_tile(corners: ArrayLike, size: tuple[int, int]) -> Lattice:
    quad = np.asarray(corners, float)
    if quad.shape == (4, 2) and np.isfinite(quad).all() and inside(quad.mean(axis=0), size):
        quad = quad[np.argsort(np.arctan2(*(quad - quad.mean(axis=0)).T[::-1]))]
        if cv2.isContourConvex(quad.astype(np.float32)) and areas(quad) > max(50, 0.2 * edge_lengths(quad).max() ** 2):
            # Four corners placed by hand say too little about the perspective, so only their mean shape is kept.
            to_photo = square_to(quad)
            east, south = (quad[1] + quad[2] - quad[0] - quad[3]) / 2, (quad[2] + quad[3] - quad[0] - quad[1]) / 2
            return Lattice(np.vstack([np.column_stack([east, south, project(to_photo, (0, 0))]), (0, 0, 1)]), [(0, 0)])
    text = f"Those are not the corners of a tile. Give four points around one, within {size[0]}x{size[1]} pixels."
    raise PhotoError("unreadable", "bad-corners", text)


def _north_up(view: RectifiedView) -> RectifiedView:
    def leaning(turn: Array) -> float:
        middle = project(turn.T, centres(view.lattice.cells).mean(axis=0))
        foot, head = project(view.lattice.to_photo @ turn, middle + np.array([[0, 0.5], [0, -0.5]]))
        return float((head - foot)[1] / np.linalg.norm(head - foot))

    return _renumbered(view, min((np.linalg.matrix_power(_QUARTER_TURN, turns) for turns in range(4)), key=leaning))


def _from_zero(grid: Grid) -> Grid:
    top, left = (min(axis) for axis in zip(*grid.tiles, strict=True))
    spots = {(row - top, col - left): spot for (row, col), spot in grid.spots.items()}
    return replace(grid, view=_renumbered(grid.view, shift(left, top)), spots=spots)


def _renumbered(view: RectifiedView, new_to_old: Array) -> RectifiedView:
    cells = [(round(y), round(x)) for x, y in project(np.linalg.inv(new_to_old), centres(view.lattice.cells))]
    return replace(view, lattice=replace(view.lattice, to_photo=view.lattice.to_photo @ new_to_old, cells=cells))
