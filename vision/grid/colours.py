"""This photo's own colours, of its tiles and of its table: a second witness beside the grid model."""

from __future__ import annotations

import cv2
import numpy as np

from moutons.vision.geometry import Array, sample, squared_distances
from moutons.vision.grid.network import PITCH
from moutons.vision.grid.rectification import RectifiedView

_BINS = (10, 36, 36)  # lightness, and two ratios of channels
_SAME_COLOUR = 0.13  # in logs of ratios
_ELSEWHERE = 2.5  # cells: further than a cup or a hand reaches


def tile_colours(view: RectifiedView) -> Array:
    """A map of the log-odds that a colour is one of the tiles', and not of the table around them."""
    area = view.maps.area
    size = area.shape[1] * 2, area.shape[0] * 2
    colours = _light_and_tint(cv2.resize(view.picture, size, interpolation=cv2.INTER_AREA))
    steps = (colours - (2.5, -1.5, -1.5)) / (3.1, 3, 3) * _BINS
    bins = np.ravel_multi_index(tuple(steps.astype(int).transpose(2, 0, 1)), _BINS, mode="clip")

    tiled = cv2.resize(area, size)
    near = cv2.dilate((tiled > 0.5).astype(np.uint8), np.ones((3 * PITCH // 2,) * 2, np.uint8)) > 0
    tiles, table = (_blurred_histogram(bins[where]) for where in (tiled > 0.8, near & (tiled < 0.1)))
    odds = np.log(tiles / table).clip(-3, 3)[bins]
    return np.asarray(cv2.resize(odds, area.shape[::-1], interpolation=cv2.INTER_AREA))


def oddities(view: RectifiedView, points: Array) -> Array:
    """For some empty cells, each given as points in the view, the share that is unlike the table anywhere else."""
    colours = _light_and_tint(sample(cv2.blur(view.picture, (3, 3)), points)).reshape(-1, 3) * (0.25, 1, 1)
    places = np.repeat(points.mean(axis=1), points.shape[1], axis=0)
    elsewhere = squared_distances(places, places) > (_ELSEWHERE * PITCH) ** 2
    alike = (elsewhere & (squared_distances(colours, colours) < _SAME_COLOUR**2)).sum(axis=1)
    return np.asarray((alike < 0.01 * elsewhere.sum(axis=1)).reshape(points.shape[:2]).mean(axis=1))


def _light_and_tint(pixels: Array) -> Array:
    """In logs, so that a shadow changes the first value alone."""
    blue, green, red = np.moveaxis(np.log(pixels + np.float32(12)), -1, 0)
    return np.stack([(blue + green + red) / 3, red - green, blue - green], axis=-1)


def _blurred_histogram(bins: Array) -> Array:
    shares = (np.bincount(bins, minlength=np.prod(_BINS)) / max(len(bins), 1)).reshape(_BINS)
    for axis, leak in enumerate((0.25, 0.12, 0.12)):  # shadows move the lightness most
        shares = (1 - 2 * leak) * shares + leak * (np.roll(shares, 1, axis) + np.roll(shares, -1, axis))
    return np.asarray(shares.ravel() + 1e-5, np.float32)
