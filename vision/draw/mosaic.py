"""One straightened picture of a table that several photos make, with each tile from the photo that saw it best."""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Picture, Quad
from moutons.vision.draw.edges import VOID, blanked
from moutons.vision.geometry import SQUARE, inside, project, square_to
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.scan import Scan, Tile
from moutons.vision.inference.table import Table
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.crops import cut_out, past_the_edge

_MAX_TILE_WIDTH, _MAX_SIDE = 160, 2400  # pixels


@dataclass(frozen=True)
class Mosaic:
    """The layout of that picture, with a margin of one cell. Cells are named by their ids."""

    table: Table

    @cached_property
    def _extent(self) -> tuple[range, range]:
        cells = (cell for layer in self.table.layers for cell in layer.placed.cells)
        rows, cols = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*cells, strict=True))
        return rows, cols

    @property
    def pitch(self) -> int:
        """A cell's width, in pixels."""
        return min(_MAX_TILE_WIDTH, _MAX_SIDE // max(map(len, self._extent)))

    @property
    def size(self) -> tuple[int, int]:
        rows, cols = self._extent
        return len(cols) * self.pitch, len(rows) * self.pitch

    @cached_property
    def name(self) -> str:
        """A hash that changes with the picture."""
        sources = [(cell, self.table.layer_at(cell).photo, each.holds_tile) for cell, each in self.table.cells.items()]
        return hashlib.sha256(repr(([layer.photo for layer in self.table.layers], sources)).encode()).hexdigest()[:16]

    def corners(self, cell: Cell) -> Quad:
        rows, cols = self._extent
        return np.asarray((SQUARE + np.array([cell[1] - cols.start, cell[0] - rows.start]) + 0.5) * self.pitch - 0.5)

    def showing(self, scan: Scan) -> Scan:
        """The scan, with its tiles' corners and fish in this picture."""
        return replace(scan, tiles=tuple(_moved(t, self.corners(scan.origin.of((t.row, t.col)))) for t in scan.tiles))

    def draw(self, photo_of: Callable[[Layer], Photo]) -> Photo:
        """Draw the picture. The bare table is dimmed, since each photo has its own light."""
        (rows, cols), pitch = self._extent, self.pitch
        picture = np.empty((*self.size[::-1], 3), np.uint8)
        by_layer = defaultdict(list)
        for cell in ((row, col) for row in rows for col in cols):
            by_layer[id(self.table.layer_at(cell))].append(cell)
        for layer in (each for each in self.table.layers if id(each) in by_layer):
            photo = photo_of(layer)
            for cell in by_layer[id(layer)]:
                top, left = (cell[0] - rows.start) * pitch, (cell[1] - cols.start) * pitch
                picture[top : top + pitch, left : left + pitch] = self._square(photo, layer, cell)
        return Photo(picture, self.size)

    def _square(self, photo: Photo, layer: Layer, cell: Cell) -> Picture:
        quad = layer.placed.corners(cell)
        square = cut_out(photo, quad, self.pitch)
        if not inside(quad, photo.size).all():
            square = blanked(square, past_the_edge(photo, quad, self.pitch, 0))
        observed = (layer.placed if layer.layout else self.table).cells.get(cell)
        if observed and (observed.holds_tile or not observed.in_sight):
            return square
        return cv2.addWeighted(square, 0.3, np.full_like(square, VOID), 0.7, 0)


def _moved(tile: Tile, corners: Quad) -> Tile:
    move = square_to(corners) @ np.linalg.inv(square_to(np.array(tile.corners)))
    fish = tile.fish and tuple(map(tuple, project(move, tile.fish).round(1).tolist()))
    return replace(tile, corners=tuple(map(tuple, corners.tolist())), fish=fish)
