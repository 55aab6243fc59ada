"""Homographies and quadrilaterals. Points are (x, y); on the lattice, the tile of a cell is centred on (col, row)."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import ArrayLike

from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import STEPS
from moutons.vision.arrays import Distances, Homographies, Homography, Map, Matrix, Picture, Points, Quad, Quads, Values

SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])  # north-west first, then clockwise
DIAGONALS = ((-1, -1), (-1, 1), (1, 1), (1, -1))


def beside(cell: Cell, steps: Iterable[Cell] = STEPS) -> list[Cell]:
    """The cells one step away: north, east, south and west, by default."""
    row, col = cell
    return [(row + down, col + right) for down, right in steps]


def around(cell: Cell) -> list[Cell]:
    """The eight cells that surround this one."""
    return beside(cell, STEPS + DIAGONALS)


def centres(cells: Iterable[Cell]) -> Points:
    return np.array([(col, row) for row, col in cells], float).reshape(-1, 2)


def project(homography: Homography, points: ArrayLike) -> Points:
    points = np.asarray(points, float)
    if not points.size:
        return points
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2), homography).reshape(points.shape)


def project_each(homographies: Homographies, points: Points) -> Points:
    """Project the same points through each of several homographies."""
    x, y, scale = np.moveaxis(homographies @ np.vstack([points.T, np.ones(len(points))]), -2, 0)
    return np.stack([x / scale, y / scale], axis=-1)


def shift(x: float, y: float) -> Homography:
    return np.array([[1.0, 0, x], [0, 1, y], [0, 0, 1]])


def resizing(x: float, y: float | None = None) -> Homography:
    """The homography of `cv2.resize` by these factors. It keeps the picture's edge in place, not a pixel's centre."""
    y = x if y is None else y
    return np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])


def window(low: ArrayLike, pitch: float) -> Homography:
    """The homography from a picture's pixels to the lattice, given its top left corner and its pixels a tile."""
    (x, y), step = np.asarray(low).tolist(), 1 / pitch
    return np.array([[step, 0, x + step / 2], [0, step, y + step / 2], [0, 0, 1]])


def square_to(quad: Quad) -> Homography:
    """The homography from the unit square to these corners."""
    return cv2.getPerspectiveTransform(SQUARE.astype(np.float32), quad.astype(np.float32))


def edge_lengths(quads: Quads) -> Values:
    return np.asarray(np.linalg.norm(quads - np.roll(quads, 1, axis=-2), axis=-1))


def areas(quads: Quads) -> Values:
    """Each quadrilateral's signed area: positive when its corners run clockwise on the screen."""
    a, b = quads[..., 2, :] - quads[..., 0, :], quads[..., 3, :] - quads[..., 1, :]
    return np.asarray((a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]) / 2)


def inside(points: Points, size: tuple[int, int] | Points) -> Values:
    """Which points lie in a picture of this width and height."""
    x, y = points[..., 0], points[..., 1]
    return np.asarray((x >= -0.5) & (y >= -0.5) & (x <= size[0] - 0.5) & (y <= size[1] - 0.5))


def sample(picture: Picture | Map, points: Points) -> Values:
    """The picture's values at any array of points, interpolated. Outside, it is as at its nearest edge."""
    shape = points.shape[:-1] + picture.shape[2:]
    if not points.size:
        return np.zeros(shape, picture.dtype)
    where = points.astype(np.float32).reshape(len(points), -1, 2)
    return cv2.remap(picture, where[..., 0], where[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE).reshape(shape)


def grid_points(reach: float, count: int) -> Points:
    """A grid of `count` by `count` points over the square from -reach to reach."""
    steps = np.linspace(-reach, reach, count)
    return np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2)


def pairwise_distances(points: Points, others: Points) -> Matrix:
    """The distance from each point to each of the others."""
    return np.asarray(np.sqrt((points[:, :1] - others[:, 0]) ** 2 + (points[:, 1:] - others[:, 1]) ** 2))


def squared_distances(points: Matrix, others: Matrix) -> Distances:
    """The squared distance from each row to each row of the others. Never 0, so that it can be divided by."""
    distances = (-2 * points) @ others.T
    distances += np.einsum("ij,ij->i", points, points)[:, None]
    distances += np.einsum("ij,ij->i", others, others)
    return np.asarray(np.maximum(distances, 1e-3, out=distances))
