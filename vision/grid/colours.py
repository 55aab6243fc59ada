"""Tells tiles from table by this photo's own colours, as a second opinion beside the grid network's."""

import cv2
import numpy as np

from moutons.vision.arrays import Map, Picture, Points, Values
from moutons.vision.geometry import sample, squared_distances
from moutons.vision.grid.network import PITCH
from moutons.vision.settings import Settings

_FLARE = 12  # of 255, so that black has a tint
_RANGES = (2.5, 3.1), (-1.5, 3), (-1.5, 3)  # the least and the span of the light, and of the two tints
_BINS = 10, 36, 36
_ENOUGH_TABLE = (PITCH // 2) ** 2 // 2  # pixels: half a cell
_SECTORS = 8
_MAX_COMPARED = 400  # points of the table, against which each is compared
_HOLE = np.ones((PITCH * 3 // 4 + 1,) * 2, np.uint8)  # a cell and a half, at half size


def tile_colours(picture: Picture, area: Map, hidden: Map, settings: Settings) -> Map:
    """A map of the log-odds that a colour is one of the tiles', and not of the table around them."""
    size = area.shape[1] * 2, area.shape[0] * 2
    colours = light_and_tint(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
    bins = np.zeros(size[::-1], np.intp)
    for values, (low, span), count in zip(colours, _RANGES, _BINS, strict=True):
        bins = bins * count + ((values - low) * (count / span)).clip(0, count - 1).astype(np.intp)

    tiled = cv2.resize(area, size)
    near = cv2.dilate((tiled > 0.5).astype(np.uint8), np.ones((3 * PITCH // 2,) * 2, np.uint8)) > 0
    # What looks like a hole may be a plain tile, and so its colour must not count as the table's.
    sure = tiled > 1 - settings.sure_area
    near &= cv2.morphologyEx(sure.astype(np.uint8), cv2.MORPH_CLOSE, _HOLE) == 0
    covered = cv2.resize(hidden[..., 0], size) > settings.suspected  # a cover must not vouch for its own colour
    shown = cv2.resize(hidden.sum(axis=2), size) < settings.hidden
    near &= shown & ~covered
    tiles, table = bins[shown & sure], bins[near & (tiled < settings.sure_area)]
    # With next to no table in view, the network is less sure of it, and its colours are less well known.
    if len(table) < _ENOUGH_TABLE:
        table = bins[near & (tiled < 0.5)]
    trust = min(1, len(table) / _ENOUGH_TABLE)
    odds = (trust * np.log(_histogram(tiles) / _histogram(table)).clip(*settings.colour_odds)).take(bins)
    odds[covered] = odds[covered].clip(max=0)  # nor does its colour make it a tile
    return np.asarray(cv2.resize(odds, area.shape[::-1], interpolation=cv2.INTER_AREA))


def strangeness(picture: Picture, points: Points, table: Values, sure: Values, settings: Settings) -> Values:
    """How unlike each cell is to the table on most sides of the layout, against 1 for a cell that is as usual.

    `points` are in the view, by cell and point. Those that may be `table` are compared by colour and grain with those
    of them that are `sure` to be. A cell with nothing to compare has 1.
    """
    if not sure.any():
        return np.ones(len(points))
    grey = cv2.log(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) + _FLARE)
    grain = cv2.blur(cv2.absdiff(grey, cv2.blur(grey, (3, 3))), (5, 5))
    colours = light_and_tint(sample(cv2.blur(picture, (3, 3)), points)[table].astype(np.float32))
    looks = np.vstack([colours, np.log(sample(grain, points)[table] + 0.008)]).T * np.array(
        settings.look_weights, np.float32
    )
    # A sheet or a border is like itself for some way round, and so each sector has one vote.
    others = np.flatnonzero(sure[table])[:: 1 + sure.sum() // _MAX_COMPARED]
    angles = np.angle((points[table][others] - points.mean(axis=(0, 1))) @ (1, 1j))
    starts = np.unique(np.sort(angles) // (2 * np.pi / _SECTORS), return_index=True)[1]
    distances = np.minimum.reduceat(squared_distances(looks, looks[others[angles.argsort()]]), starts, axis=1)
    nearest = np.full(table.shape, np.inf)
    nearest[table] = np.sqrt(np.sort(distances)[:, len(starts) // 2])
    unlike = np.sort(nearest)[np.arange(len(table)), table.sum(axis=1) * 2 // 5]
    return np.where(table.any(axis=1), unlike / (np.median(unlike[sure.any(axis=1)]) + settings.same_look), 1)


def light_and_tint(pixels: Picture) -> Values:
    """Lightness and two tints, along a new first axis. They are logs, so a shadow changes the lightness alone."""
    blue, green, red = (np.log(channel + np.float32(_FLARE)) for channel in np.moveaxis(pixels, -1, 0))
    return np.stack([(blue + green + red) / 3, red - green, blue - green])


def _histogram(bins: Values) -> Values:
    counts = np.bincount(bins, minlength=np.prod(_BINS))
    return np.asarray(counts / max(len(bins), 1) + 1e-5, np.float32)
