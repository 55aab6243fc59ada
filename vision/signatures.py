"""The colour signature of a side: how much of each colour lies where its sheep stands, and along its edge.

It ignores where in those two zones a colour lies, so it suits faces that were never seen, in any turn or mirror.
"""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from moutons.vision.crops import SIZE
from moutons.vision.geometry import Array

_HUES = 14
_SATURATIONS = (0.0, 0.22, 0.6)
_LIGHTNESSES = (0.15, 0.5, 0.85)
_GREYS = (0.08, 0.3, 0.55, 0.85)
_BITS = 5  # of each channel


def signatures(crops: Array) -> Array:
    """For light-corrected crops, an array of tiles by sides by values. Each signature has a length of 1."""
    table, zones = _colour_table(), _zones()
    levels = (crops.reshape(len(crops), -1, 3) >> (8 - _BITS)).astype(np.intp)
    colours = (levels[..., 0] << 2 * _BITS) | (levels[..., 1] << _BITS) | levels[..., 2]
    shares = np.stack([zones @ table.take(tile, axis=0) for tile in colours])
    # Under the square root, a few pixels of a rare colour count for as much as many more of a common one.
    return np.asarray(np.sqrt(shares / 2).reshape(len(crops), 4, -1))


@cache
def _zones() -> Array:
    """The weight of each pixel in each side's two zones. They fade out before the fences on the diagonals."""
    depth, along = (np.indices((SIZE, SIZE)) + 0.5) / SIZE
    from_diagonal = 0.5 - np.abs(along - 0.5) - depth
    sheep = np.clip(from_diagonal / 0.12, 0, 1) * np.clip((depth - 0.04) / 0.08, 0, 1)
    edge = np.clip((from_diagonal - 0.05) / 0.1, 0, 1) * np.clip(1 - np.abs(depth - 0.075) / 0.06, 0, 1)
    zones = [np.rot90(zone / zone.sum(), -side).ravel() for side in range(4) for zone in (sheep, edge)]
    return np.array(zones, np.float32)


@cache
def _colour_table() -> Array:
    """For each colour, its shares in the bins. A colour is shared between neighbouring bins, so none is a cliff."""
    levels = (np.arange(2**_BITS, dtype=np.float32) + 0.5) / 2**_BITS
    colours = np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1).reshape(-1, 1, 3)
    degrees, chroma, value = cv2.cvtColor(colours, cv2.COLOR_BGR2HSV)[:, 0].T
    saturation = _between(chroma * value / (value + 0.15), _SATURATIONS)
    hue = _between(degrees * _HUES / 360, tuple(range(_HUES + 1)))
    hue[:, 0] += hue[:, _HUES]
    tinted = np.einsum("ch,cs,cl->chsl", hue[:, :_HUES], saturation[:, 1:], _between(value, _LIGHTNESSES))
    return np.hstack([saturation[:, :1] * _between(value, _GREYS), tinted.reshape(len(colours), -1)])


def _between(values: Array, knots: tuple[float, ...]) -> Array:
    """Each value's share in the two knots on either side of it."""
    return np.column_stack([np.interp(values, knots, peak) for peak in np.eye(len(knots))]).astype(np.float32)
