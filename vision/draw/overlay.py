"""Draws what was read onto the photo."""

from collections.abc import Mapping

import cv2
import numpy as np
from numpy.typing import ArrayLike

from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Picture, Points, Quad
from moutons.vision.geometry import edge_lengths, project
from moutons.vision.inference.scan import Scan, Tile
from moutons.vision.photo.pixels import Photo

Colour = tuple[int, int, int]  # blue, green, red

WHITE, BLACK, AMBER = (255, 255, 255), (20, 20, 20), (0, 170, 255)
_COLOURS: dict[str, Colour] = {
    "red": (60, 40, 225),
    "blue": (220, 110, 20),
    "yellow": (0, 215, 255),
    "black": BLACK,
    "village": (150, 200, 240),
    "forest": (70, 90, 10),
    "pond": (245, 220, 160),
}
_MIN_CONFIDENCE = 0.9
_RING = 0.14 * np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(20) * np.pi / 10])  # round a fish


class Canvas:
    """A copy of the photo to draw on. Points are in the full-size photo, and widths in tiles."""

    def __init__(self, photo: Photo, quads: ArrayLike) -> None:
        self.picture = photo.pixels.copy()
        self._onto = photo.onto(self.picture)
        self._tile = float(np.median(edge_lengths(project(self._onto, quads)))) if np.size(quads) else 100

    def line(self, points: ArrayLike, colour: Colour, width: float, closed: bool = False) -> None:
        path = project(self._onto, points).round().astype(np.int32)
        cv2.polylines(self.picture, [path], closed, colour, max(1, round(width * self._tile)), cv2.LINE_AA)

    def badge(self, point: ArrayLike, text: str, colour: Colour, height: float) -> None:
        x, y = project(self._onto, point).round().astype(int).tolist()
        scale, font = height * self._tile / 30, cv2.FONT_HERSHEY_SIMPLEX
        stroke = max(1, round(2 * scale))
        (across, down), _ = cv2.getTextSize(text, font, scale, stroke)
        reach = max(across - down, 0) // 2
        for shade, width in ((WHITE, 1.7), (colour, 1.5)):
            cv2.line(self.picture, (x - reach, y), (x + reach, y), shade, max(1, round(width * down)), cv2.LINE_AA)
        ink = BLACK if colour[1] > 150 else WHITE
        cv2.putText(self.picture, text, (x - across // 2, y + down // 2), font, scale, ink, stroke, cv2.LINE_AA)


def draw_overlay(photo: Photo, scan: Scan) -> Picture:
    """The photo with each side's letter, each fish, each colour's best enclosure and points, and doubts in amber."""
    tiles = {(tile.row, tile.col): tile for tile in scan.tiles}
    canvas = Canvas(photo, [tile.corners for tile in scan.tiles])
    for tile in scan.tiles:
        _draw_tile(canvas, tile)
    best = [verdict for verdict in scan.score.enclosures if verdict.best]
    for verdict in best:
        fences = [(tiles[r, c].corners[n], np.mean(tiles[r, c].corners, axis=0)) for r, c, n in verdict.fences()]
        for colour, width in ((WHITE, 0.09), (_COLOURS[verdict.colour], 0.05)):
            for fence in fences:
                canvas.line(fence, colour, width)
    for verdict in best:
        row, col, side = verdict.sides[len(verdict.sides) // 2]
        place = _edge(tiles[row, col], side).mean(axis=0)
        canvas.badge(place, str(verdict.sheep + verdict.fish), _COLOURS[verdict.colour], 0.36)
    for question in scan.questions:
        if question.row is not None and question.col is not None and (question.row, question.col) in tiles:
            canvas.badge(np.mean(tiles[question.row, question.col].corners, axis=0), "?", AMBER, 0.3)
    return canvas.picture


def draw_grid(photo: Photo, quads: Mapping[Cell, Quad]) -> Picture:
    """The photo with each tile's outline, row and column."""
    canvas = Canvas(photo, list(quads.values()))
    for (row, col), quad in quads.items():
        canvas.line(quad, WHITE, 0.025, closed=True)
        canvas.badge(quad.mean(axis=0), f"{row},{col}", BLACK, 0.18)
    return canvas.picture


def _draw_tile(canvas: Canvas, tile: Tile) -> None:
    sure = tile.confidence >= _MIN_CONFIDENCE
    canvas.line(tile.corners, WHITE if sure else AMBER, 0.012 if sure else 0.05, closed=True)
    middle = np.mean(tile.corners, axis=0)
    for fish in tile.fish or ():
        ring = fish + _RING * edge_lengths(np.array(tile.corners)).mean()
        canvas.line(ring, AMBER if None in tile.face.fish else WHITE, 0.025, closed=True)
    for side, terrain in enumerate(tile.face.sides):
        canvas.badge(0.22 * middle + 0.78 * _edge(tile, side).mean(axis=0), terrain.value, _COLOURS[terrain.noun], 0.11)


def _edge(tile: Tile, side: int) -> Points:
    return np.array([tile.corners[side], tile.corners[(side + 1) % 4]])
