"""Tells tiles from table by this photo's own colours, as a second opinion beside the grid network's."""

import cv2
import numpy as np

from moutons.vision.arrays import Map, Matrix, Picture, Points, Values
from moutons.vision.geometry import pairwise_distances, sample, squared_distances
from moutons.vision.grid import tuning
from moutons.vision.grid.network import PITCH

_FLARE = 4  # of 255, so that black has a tint
_RANGES = (2.5, 3.1), (-1.5, 3), (-1.5, 3)  # the least and the span of the light, and of the two tints
_HOLE = np.ones((PITCH * 3 // 4 + 1,) * 2, np.uint8)  # a cell and a half, at half size


def tile_colours(picture: Picture, area: Map) -> Map:
    """A map of the log-odds that a colour is one of the tiles', and not of the table around them."""
    size = area.shape[1] * 2, area.shape[0] * 2
    colours = light_and_tint(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
    bins = np.zeros(size[::-1], np.intp)
    for values, (low, span), count in zip(colours, _RANGES, tuning.COLOUR_BINS, strict=True):
        bins = bins * count + ((values - low) * (count / span)).clip(0, count - 1).astype(np.intp)

    tiled = cv2.resize(area, size)
    near = cv2.dilate((tiled > 0.5).astype(np.uint8), np.ones((3 * PITCH // 2,) * 2, np.uint8)) > 0
    # What looks like a hole may be a plain tile, and so its colour must not count as the table's.
    near &= cv2.morphologyEx((tiled > 0.5).astype(np.uint8), cv2.MORPH_CLOSE, _HOLE) == 0
    tiles = _blurred_histogram(bins[tiled > tuning.SURELY_TILE])
    table = _blurred_histogram(bins[near & (tiled < tuning.SURELY_TABLE)])
    odds = np.log(tiles / table).clip(*tuning.COLOUR_ODDS).take(bins)
    return np.asarray(cv2.resize(odds, area.shape[::-1], interpolation=cv2.INTER_AREA))


def unlike_the_table(picture: Picture, points: Points) -> Values:
    """For each empty cell, given as points in the view, the share that is unlike the table anywhere else."""
    pixels = sample(cv2.blur(picture, (3, 3)), points).reshape(-1, 3).astype(np.float32)
    colours = (light_and_tint(pixels).T * tuning.COLOUR_WEIGHTS).astype(np.float32)
    middles, each = points.mean(axis=1), points.shape[1]
    apart = (pairwise_distances(middles, middles) > tuning.ELSEWHERE * PITCH).repeat(each, axis=1)  # by cell and point
    alike = _within(colours, tuning.SAME_COLOUR).reshape(len(points), each, -1).sum(axis=1, dtype=np.uint8)
    others = apart.sum(axis=0) * each
    rare = (alike * apart).sum(axis=0, dtype=np.uint16) < tuning.RARE_COLOUR * others
    if rare.any():
        # The photographer's own shadow is often the only one on the table.
        totals = (pixels + _FLARE).sum(axis=1)
        tints, darker = 3 * (pixels + _FLARE) / totals[:, None], np.log(totals / totals[rare, None])
        shaded = (squared_distances(tints[rare], tints) < tuning.SAME_TINT**2) & (darker > 0) & (darker < tuning.SHADOW)
        rare[rare] = (shaded & apart[np.flatnonzero(rare) // each]).sum(axis=1) < tuning.SHADED_TABLE * others[rare]
    return np.asarray(rare.reshape(points.shape[:2]).mean(axis=1))


def light_and_tint(pixels: Picture) -> Values:
    """Lightness and two tints, along a new first axis. They are logs, so a shadow changes the lightness alone."""
    blue, green, red = (np.log(channel + np.float32(12)) for channel in np.moveaxis(pixels, -1, 0))
    return np.stack([(blue + green + red) / 3, red - green, blue - green])


def _within(colours: Matrix, reach: float) -> Matrix:
    """For each pair of colours, whether they are within `reach`. One product gives all the squared distances."""
    squares, ones = (colours**2).sum(axis=1), np.ones(len(colours), colours.dtype)
    distances = np.column_stack([-2 * colours, squares, ones]) @ np.vstack([colours.T, ones, squares])
    return np.asarray(distances < reach**2)


def _blurred_histogram(bins: Values) -> Values:
    shares = (np.bincount(bins, minlength=np.prod(tuning.COLOUR_BINS)) / max(len(bins), 1)).reshape(tuning.COLOUR_BINS)
    for axis, leak in enumerate(tuning.COLOUR_LEAKS):
        shares = (1 - 2 * leak) * shares + leak * (np.roll(shares, 1, axis) + np.roll(shares, -1, axis))
    return np.asarray(shares.ravel() + 1e-5, np.float32)
