"""Finds where the photograph itself ends. An app may have set it beside anything: a bar, a blurred copy, a picture."""

from typing import NamedTuple

import cv2
import numpy as np

from moutons.vision.arrays import Picture, Points, Quads, Values
from moutons.vision.geometry import inside
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import Settings

_SAMPLES = 200  # pixels of each row or column
_AROUND = [*range(-9, -2), *range(3, 10)]  # pixels, to the rows that a seam must stand out from


class Frame(NamedTuple):
    top_left: Points
    bottom_right: Points

    def holds(self, points: Points) -> Values:
        return inside(points - self.top_left, self.bottom_right - self.top_left)


def frame_of(photo: Photo, tiles: Quads, settings: Settings) -> Frame:
    """The part of the photo that these tiles lie in."""
    middles, limits = tiles.mean(axis=1), []
    down, across = (max(1, length // _SAMPLES) for length in photo.pixels.shape[:2])
    columns = cv2.transpose(photo.pixels[::down])
    for axis, rows in enumerate((columns, photo.pixels.take(range(0, len(columns), across), axis=1))):
        seams, length = _seams(rows, settings) * photo.size[axis], photo.size[axis]
        before, after = seams < middles[:, axis].min(), seams > middles[:, axis].max()
        limits.append((seams[before].max(initial=0), seams[after].min(initial=length)))
    return Frame(*np.array(limits).T)


def _seams(rows: Picture, settings: Settings) -> Values:
    """Where, from 0 to 1, nearly every pixel differs from the row before. No real edge is so sharp and so level."""
    blue, green, red = cv2.split(cv2.absdiff(rows[2:], rows[:-2]))
    # NumPy sorts 32 bits ten times as fast as 16.
    steps = np.sort(cv2.add(cv2.add(blue, green), red).astype(np.int32))[:, rows.shape[1] // 5]
    around = np.max([np.roll(steps, away) for away in _AROUND], axis=0)
    return (np.flatnonzero(steps > settings.seam[0] + settings.seam[1] * around) + 1) / len(rows)
