"""This photo's own colours, of its tiles and of its table: a second witness beside the grid network."""

import cv2
import numpy as np

from moutons.vision.arrays import Map, Picture, Points, Values
from moutons.vision.geometry import sample, squared_distances
from moutons.vision.grid import tuning
from moutons.vision.grid.network import PITCH

_FLARE = 4  # of 255, so that black has a tint
_HOLE = np.ones((PITCH * 3 // 4 + 1,) * 2, np.uint8)  # a cell and a half, at half size


def tile_colours(picture: Picture, area: Map) -> Map:
    """A map of the log-odds that a colour is one of the tiles', and not of the table around them."""
    size = area.shape[1] * 2, area.shape[0] * 2
    colours = light_and_tint(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
    steps = (colours - (2.5, -1.5, -1.5)) / (3.1, 3, 3) * tuning.COLOUR_BINS
    bins = np.ravel_multi_index(tuple(steps.astype(int).transpose(2, 0, 1)), tuning.COLOUR_BINS, mode="clip")

    tiled = cv2.resize(area, size)
    near = cv2.dilate((tiled > 0.5).astype(np.uint8), np.ones((3 * PITCH // 2,) * 2, np.uint8)) > 0
    # What looks like a hole may be a plain tile, and must not vouch for its own colour as the table's.
    near &= cv2.morphologyEx((tiled > 0.5).astype(np.uint8), cv2.MORPH_CLOSE, _HOLE) == 0
    tiles = _blurred_histogram(bins[tiled > tuning.SURELY_TILE])
    table = _blurred_histogram(bins[near & (tiled < tuning.SURELY_TABLE)])
    odds = np.log(tiles / table).clip(*tuning.COLOUR_ODDS)[bins]
    return np.asarray(cv2.resize(odds, area.shape[::-1], interpolation=cv2.INTER_AREA))


def unlike_the_table(picture: Picture, points: Points) -> Values:
    """For some empty cells, each given as points in the view, the share that is unlike the table anywhere else."""
    pixels = sample(cv2.blur(picture, (3, 3)), points).reshape(-1, 3).astype(np.float32)
    colours = (light_and_tint(pixels) * tuning.COLOUR_WEIGHTS).astype(np.float32)
    middles = points.mean(axis=1)
    apart = squared_distances(middles, middles) > (tuning.ELSEWHERE * PITCH) ** 2
    elsewhere = apart.repeat(points.shape[1], axis=0).repeat(points.shape[1], axis=1)
    alike = elsewhere & (squared_distances(colours, colours) < tuning.SAME_COLOUR**2)
    others = points.shape[1] * apart.sum(axis=1).repeat(points.shape[1])
    rare = alike.sum(axis=1, dtype=np.uint16) < tuning.RARE_COLOUR * others
    if rare.any():
        # The photographer's own shadow is often the only one on the table.
        totals = (pixels + _FLARE).sum(axis=1)
        tints, darker = 3 * (pixels + _FLARE) / totals[:, None], np.log(totals / totals[rare, None])
        shaded = (squared_distances(tints[rare], tints) < tuning.SAME_TINT**2) & (darker > 0) & (darker < tuning.SHADOW)
        rare[rare] = (shaded & elsewhere[rare]).sum(axis=1) < tuning.SHADED_TABLE * others[rare]
    return np.asarray(rare.reshape(points.shape[:2]).mean(axis=1))


def light_and_tint(pixels: Picture) -> Picture:
    """In logs, so that a shadow changes the first value alone."""
    blue, green, red = np.moveaxis(np.log(pixels + np.float32(12)), -1, 0)
    return np.stack([(blue + green + red) / 3, red - green, blue - green], axis=-1)


def _blurred_histogram(bins: Values) -> Values:
    shares = (np.bincount(bins, minlength=np.prod(tuning.COLOUR_BINS)) / max(len(bins), 1)).reshape(tuning.COLOUR_BINS)
    for axis, leak in enumerate(tuning.COLOUR_LEAKS):
        shares = (1 - 2 * leak) * shares + leak * (np.roll(shares, 1, axis) + np.roll(shares, -1, axis))
    return np.asarray(shares.ravel() + 1e-5, np.float32)
