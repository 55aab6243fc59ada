"""Drawn tables with a place that the photo does not show, or with a second layout."""

import cv2
import numpy as np

from moutons.scorer import Board, score
from tests.tables import jpeg_of, laid, sample_board
from training import surfaces
from training.brush import blended
from training.samples import draw_tiles

BOARD = sample_board()
OUTER = [cell for cell in BOARD if None in BOARD.around(cell)]
DECISIVE = max(
    OUTER, key=lambda cell: sum(score(BOARD).points.values()) - sum(score(BOARD.without(cell)).points.values())
)


def spoilt(cause, place, radius=0.75, surface=surfaces.wood):
    """The photo, with a patch of a tile's size lost about `place`, and each tile's corners."""
    table, corners = laid(BOARD, fill=0.55, surface=surface)
    width = np.linalg.norm(corners[2, 2][0] - corners[2, 2][1])
    middle = cv2.perspectiveTransform(np.array([[place[::-1]]], float), table.view)[0, 0]
    distances = np.linalg.norm(np.dstack(np.meshgrid(*map(np.arange, table.size))) - middle, axis=2) / width
    over = cv2.GaussianBlur(table.picture, (0, 0), width / 5) if cause == "blur" else np.full_like(table.picture, 255)
    return jpeg_of(blended(table.picture, over, 1.5 * 0.5 ** ((distances / radius) ** 3))), corners


def with_another_layout(scale):
    """The photo, and the board of the other layout, whose tiles are `scale` times as large as ours."""
    other = Board(
        {cell: face for cell, face in sample_board("full-table").items() if 1 <= cell[0] <= 3 and 2 <= cell[1] <= 4}
    )
    table, _ = laid(BOARD, fill=0.42, size=(1800, 1350))
    table.view = table.view @ np.array([[0.97, -0.25, 6.2], [0.25, 0.97, -1], [0, 0, 1]]) @ np.diag([scale] * 2 + [1])
    table.lay(draw_tiles(table.rng, other))
    return jpeg_of(table.picture), other.turned(0)
