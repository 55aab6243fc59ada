"""Takes the room's light out of the crops: the lamp's colour, shadows, and the veil of glare.

Nearly every tile has black outlines and a sheep's white head, so each carries its own black and white references.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Matrix, Picture, Pictures, Values
from moutons.vision.geometry import centres, pairwise_distances
from moutons.vision.tiles import tuning

_RIM = 4  # pixels left out at a crop's edge, where the seam and the table show


@dataclass(frozen=True)
class Light:
    """The light on one tile. Its black and white are what is left once the lamp's colour is divided out."""

    lamp: Values  # its blue, green and red
    black: float
    white: float

    @property
    def glare(self) -> float:
        """How far the black is lifted towards the white, from 0 to 1."""
        return self.black / self.white

    def undo(self, picture: Picture) -> Picture:
        """The picture with the lamp's colour divided out, and its contrast stretched from black to white."""
        gain = 235 / max(self.white - self.black, tuning.MIN_CONTRAST * self.white)
        (blue, green, red), lift = gain / self.lamp, 8 - gain * self.black
        return cv2.transform(picture, np.array([[blue, 0, 0, lift], [0, green, 0, lift], [0, 0, red, lift]]))


def find_light(crops: Pictures, cells: Sequence[Cell]) -> list[Light]:
    """Estimate each crop's light, from its own extremes and those of the tiles near it."""
    inner = crops[:, _RIM:-_RIM, _RIM:-_RIM].reshape(len(crops), -1, 3)
    ranked = np.sort(inner.transpose(0, 2, 1), kind="stable")
    darkest, brightest = (ranked[..., int(share * inner.shape[1])] + 1.0 for share in tuning.BLACK_AND_WHITE)
    distances = pairwise_distances(centres(cells), centres(cells))
    # A tile whose three channels all span a wide range has a white to go by.
    # One that is mostly dark is a forest, whose brightest pixels are only a wolf's.
    lightness = ranked[..., inner.shape[1] // 2].mean(axis=1) / brightest.max(axis=1)
    contrast = (brightest - darkest).min(axis=1) / brightest.max(axis=1)
    trust = (contrast * np.minimum(lightness / tuning.DARK_TILE, 1)) ** tuning.TRUST_POWER + 1e-4

    tints = np.log(brightest / brightest.mean(axis=1, keepdims=True))
    lamp = np.exp(_local_mean(tints, trust, distances / tuning.LAMP_REACH))
    black, white = (darkest / lamp).min(axis=1), (brightest / lamp).max(axis=1)
    white = np.maximum(
        white, tuning.MIN_WHITE * _local_mean(white[:, None], trust, distances / tuning.SHADOW_REACH)[:, 0]
    )
    return [Light(*figures) for figures in zip(lamp, black.tolist(), white.tolist(), strict=True)]


def _local_mean(values: Matrix, trust: Values, distances: Matrix) -> Matrix:
    """For each tile, the mean of the values, weighted by trust and nearness."""
    weights = trust / (1 + distances**2) ** 2
    return np.asarray(weights @ values / weights.sum(axis=1, keepdims=True))
