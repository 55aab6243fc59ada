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
from moutons.vision.grid.cells import GridCell
from moutons.vision.grid.frame import frame_of
from moutons.vision.grid.joining import renumbered
from moutons.vision.grid.lattice import Lattice
from moutons.vision.grid.layout import Measured, SideReader, measure_layout
from moutons.vision.grid.rectification import RectifiedView, with_flipped_pass
from moutons.vision.grid.search import best_view, view_from
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import DEFAULTS, Settings

_QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])


@dataclass(frozen=True)
class Grid:
    """A layout with its cells measured. Rows and columns start at 0, and north is towards the top of the photo."""

    size: tuple[int, int]  # of the photo
    view: RectifiedView
    layout: Measured
    area: Map | None  # where in the whole photo tiles seem to lie; None if the players pointed one out

    @property
    def to_photo(self) -> Homography:
        return self.view.lattice.to_photo

    @property
    def settings(self) -> Settings:
        return self.view.settings

    @property
    def cells(self) -> Mapping[Cell, GridCell]:
        return self.layout.cells

    @cached_property
    def tiles(self) -> dict[Cell, GridCell]:
        return {cell: self.cells[cell] for cell in self.layout.tiles}

    @cached_property
    def candidates(self) -> dict[Cell, GridCell]:
        """The tiles, the loose ones that may belong, and the cells beside the layout that are not shown to be bare."""
        near = {other for cell in self.tiles for other in (cell, *beside(cell))}
        near.update(cell for join in self.layout.joins for cell in join[0].cells)
        cells = ((cell, self.cells[cell]) for cell in sorted(near & self.cells.keys()))
        open_ = ((cell, each) for cell, each in cells if each.odds > self.settings.bare_odds or not each.shows_table)
        return {cell: each for cell, each in open_ if each.in_frame or inside(each.corners, self.size).all()}

    def to_json(self) -> dict[str, Any]:
        tiles = [
            {"row": row, "col": col, "confidence": round(t.presence, 3), "corners": t.corners.round(1).tolist()}
            for (row, col), t in self.tiles.items()
        ]
        return {"tiles": tiles}


def find_grid(
    photo: Photo, corners: ArrayLike | None = None, read: SideReader | None = None, settings: Settings = DEFAULTS
) -> Grid:
    """The grid that the network finds, or the one that grows from the four corners of one tile."""
    if corners is None:
        view, area = best_view(photo, settings)
    else:
        view, area = view_from(photo, _one_tile(corners, photo.size), settings), None
    if view is not None:
        view, frame = _north_up(view), frame_of(photo, view.lattice.quads, settings)
        layout = measure_layout(view, frame, read)
        if any(abs(each.odds) < settings.doubtful_odds and not each.hidden for each in layout.cells.values()):
            view = with_flipped_pass(view)
            layout = measure_layout(view, frame, read)
        if len(layout.tiles) >= 2:
            return _from_zero(Grid(photo.size, view, layout, area))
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

    def moved(cell: Cell) -> Cell:
        return cell[0] - top, cell[1] - left

    cells, tiles, joins, aside = grid.layout
    cells, joins = {moved(cell): each for cell, each in cells.items()}, [renumbered(join, moved) for join in joins]
    layout = Measured(cells, list(map(moved, tiles)), joins, aside)
    return replace(grid, view=_renumbered(grid.view, shift(left, top)), layout=layout)


def _renumbered(view: RectifiedView, new_to_old: Homography) -> RectifiedView:
    cells = [(round(y), round(x)) for x, y in project(np.linalg.inv(new_to_old), centres(view.lattice.cells))]
    return replace(view, lattice=replace(view.lattice, to_photo=view.lattice.to_photo @ new_to_old, cells=cells))
