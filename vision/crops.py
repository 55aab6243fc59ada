"""Cuts each tile out of the photo, square and north up."""

from __future__ import annotations

import cv2
import numpy as np

from moutons.vision.geometry import Array, areas, resizing, shift, square_to
from moutons.vision.photo import Photo

SIZE = 48  # pixels a tile, for matching


def cut_out(photo: Photo, quad: Array, size: int = SIZE, margin: float = 0) -> Array:
    """The tile with these corners, and `margin` tiles of its surroundings."""
    span = 1 + 2 * margin
    to_photo = square_to(quad) @ shift(-span / 2, -span / 2) @ np.diag([span / size, span / size, 1]) @ shift(0.5, 0.5)
    detail = 1.4 * size / span / np.sqrt(abs(areas(quad)) + 1)
    large = photo.warped(to_photo @ resizing(0.5), (2 * size, 2 * size), detail)
    return cv2.resize(large, (size, size), interpolation=cv2.INTER_AREA)


def side_zones(size: int = SIZE) -> Array:
    """For each pixel of a crop, the side that it is nearest to: 0 for north, then clockwise."""
    y, x = np.indices((size, size)) + 0.5
    return np.asarray(np.argmin([y, size - x, size - y, x], axis=0))
