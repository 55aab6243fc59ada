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

# The templates, and every picture that a family has taught, were corrected with these.
_BLACK_AND_WHITE = 0.02, 0.985  # quantiles of a crop, so that specks do not count
_LAMP_REACH, _SHADOW_REACH = 4.0, 1.2  # tiles
_DARK_TILE = 0.55  # median over white, below which a tile says less of the lamp
_MIN_WHITE, _MIN_CONTRAST = 0.8, 0.25  # shares of the neighbours' white, since a forest has none; and of its own
_RIM = 4  # pixels left out at a crop's edge, where the seam and the table show


@dataclass(frozen=True)
class Light:
    """The light on one tile. Its black and white are what is left once the lamp's colour is divided out."""

    lamp: Values  # its blue, green and red
    black: float
    white: float
    tint: float = 0  # how far those two are from grey, together, as a share of the white
    harsh: bool = False  # whether the photo was sharpened, which is undone too

    @property
    def glare(self) -> float:
        """How far the black is lifted towards the white, from 0 to 1."""
        return self.black / self.white

    def undo(self, picture: Picture) -> Picture:
        """The picture with the lamp's colour divided out, and its contrast stretched from black to white."""
        picture = cv2.GaussianBlur(picture, (0, 0), 1) if self.harsh else picture
        gain = 235 / max(self.white - self.black, _MIN_CONTRAST * self.white)
        (blue, green, red), lift = gain / self.lamp, 8 - gain * self.black
        return cv2.transform(picture, np.array([[blue, 0, 0, lift], [0, green, 0, lift], [0, 0, red, lift]]))


def find_light(crops: Pictures, cells: Sequence[Cell]) -> list[Light]:
    """Estimate each crop's light, from its own extremes and those of the tiles near it."""
    inner = crops[:, _RIM:-_RIM, _RIM:-_RIM].reshape(len(crops), -1, 3)
    ranked = np.sort(inner.transpose(0, 2, 1), kind="stable")
    darkest, brightest = (ranked[..., int(share * inner.shape[1])] + 1.0 for share in _BLACK_AND_WHITE)
    distances = pairwise_distances(centres(cells), centres(cells))
    # A tile whose three channels all span a wide range has a white to go by.
    # One that is mostly dark is a forest, whose brightest pixels are only a wolf's.
    lightness = ranked[..., inner.shape[1] // 2].mean(axis=1) / brightest.max(axis=1)
    contrast = (brightest - darkest).min(axis=1) / brightest.max(axis=1)
    trust = (contrast * np.minimum(lightness / _DARK_TILE, 1)) ** 3 + 1e-4

    tints = np.log(brightest / brightest.mean(axis=1, keepdims=True))
    lamp = np.exp(_local_mean(tints, trust, distances / _LAMP_REACH))
    black, white = (darkest / lamp).min(axis=1), (brightest / lamp).max(axis=1)
    white = np.maximum(white, _MIN_WHITE * _local_mean(white[:, None], trust, distances / _SHADOW_REACH)[:, 0])
    tint = (np.ptp(darkest / lamp, axis=1) + np.ptp(brightest / lamp, axis=1)) / white
    return [Light(*figures) for figures in zip(lamp, black.tolist(), white.tolist(), tint.tolist(), strict=True)]


def _local_mean(values: Matrix, trust: Values, distances: Matrix) -> Matrix:
    """For each tile, the mean of the values, weighted by trust and nearness."""
    weights = trust / (1 + distances**2) ** 2
    return np.asarray(weights @ values / weights.sum(axis=1, keepdims=True))
