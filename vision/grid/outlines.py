"""Tells objects from glare and blur.

Paper is as white as glare, and a hand as smooth as blur. But objects have an outline, while those fade by degrees.
"""

from collections.abc import Collection

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import STEPS
from moutons.vision.arrays import Map, lightest
from moutons.vision.geometry import beside, grid_points, project, sample, square_to
from moutons.vision.grid import tuning
from moutons.vision.grid.detection import Grid
from moutons.vision.grid.network import PITCH

# The strips inside and outside a tile's east side, each in thirds. They keep clear of where the seam may lie.
_STRIPS = np.array(
    [
        [[(out, along) for along in third for out in strip] for third in np.linspace(-0.36, 0.36, 15).reshape(3, 5)]
        for strip in ((0.38, 0.41, 0.44), (0.59, 0.62, 0.65))
    ]
)


def stops_at_a_seam(grid: Grid, cell: Cell) -> bool:
    """Whether an empty cell's white runs right up to a tile that is plainly darker. A tile there would show too."""
    to_view, tiles = np.linalg.inv(grid.view.to_photo), grid.tiles

    def paleness(of: Cell, points: Map) -> Map:
        pixels = sample(grid.view.picture, project(to_view @ square_to(grid.cells[of].corners), points))
        return np.asarray(pixels.min(axis=-1), float)

    white = np.median(paleness(cell, grid_points(0.4, 7)))
    for (down, right), other in zip(STEPS, beside(cell), strict=True):
        if other in tiles and cell not in tiles:
            theirs, ours = white - paleness(other, -_STRIPS @ np.array([[right, down], [-down, right]])).mean(axis=-1)
            if ((theirs > tuning.EDGE_STEP) & (ours < tuning.EDGE_SPILL * theirs)).all():
                return True
    return False


def has_outline(grid: Grid, patch: Collection[Cell], lost: Collection[Cell]) -> bool:
    """Whether the tiles' detail comes back all at once around the smooth part of a patch."""
    finer, coarser = (cv2.GaussianBlur(grid.view.picture.astype(np.float32), (0, 0), s) for s in tuning.SCALES[:2])
    detail = cv2.dilate(lightest(np.abs(finer - coarser)) / np.sqrt(coarser.mean(axis=2) + 1), _square(3))
    own, clear = _mask(grid, patch), _mask(grid, grid.tiles.keys() - set(lost))
    if not clear.any():
        return False
    usual = np.median(detail[clear > 0])
    smooth = cv2.morphologyEx((detail < tuning.SMOOTH * usual).astype(np.uint8), cv2.MORPH_OPEN, _square(5))
    labels = cv2.connectedComponents(smooth)[1]
    inside = labels[(own > 0) & (smooth > 0)]
    if not inside.size:
        return False
    distances = cv2.distanceTransform((labels != np.bincount(inside).argmax()).astype(np.uint8), cv2.DIST_L2, 3)
    near = (cv2.dilate(own, _square(PITCH + 1)) > 0) & (own + clear > 0)
    rim = detail[near & (np.abs(distances - 2.5) < 1)]
    return bool(rim.size and np.median(rim) > tuning.OUTLINE * usual)


def _mask(grid: Grid, cells: Collection[Cell]) -> Map:
    to_view = np.linalg.inv(grid.view.to_photo)
    quads = [project(to_view, grid.cells[cell].corners).round().astype(np.int32) for cell in cells]
    return cv2.fillPoly(np.zeros(grid.view.picture.shape[:2], np.uint8), quads, (1,))


def _square(size: int) -> Map:
    return np.ones((size, size), np.uint8)
