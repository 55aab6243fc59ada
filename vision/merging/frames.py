"""Goes once through a video, and keeps the sharpest frame of each short step of the camera."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np

from moutons.vision.arrays import Map

if TYPE_CHECKING:  # its decoder is loaded only for a video
    from moutons.vision.photo.video import Frame, Video

_LOOKS, _GLANCE_SIDE, _MAX_STILLS = 15, 640, 120  # frames looked at each second; their pixels; those that are kept
_STEP, _LONGEST_STEP = 0.1, 1.5  # share of the frame, or else seconds, in which one is kept

Progress = Callable[[float], object]  # is told the share that is done


class Still(NamedTuple):
    """A frame of a video, kept as a JPEG, since a long sweep has over a hundred."""

    frame: int
    sharpness: float
    jpeg: bytes
    size: tuple[int, int]


def stills_of(video: "Video", progress: Progress) -> list[Still]:
    stills = []
    for sharpness, frame in _sharpest(video):
        photo = frame.photo()
        stills.append(Still(frame.number, sharpness, photo.jpeg, photo.size))
        progress(frame.seconds / (video.seconds or 1))
    return stills


def _sharpest(video: "Video") -> Iterator[tuple[float, "Frame"]]:
    flow, shortest = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST), video.seconds / _MAX_STILLS
    best: tuple[float, Frame] | None = None
    last: Map | None = None
    looked, began, travel = -1, 0.0, np.zeros(1)
    for frame in video.frames:
        if looked == (looked := round(frame.seconds * _LOOKS)):
            continue
        glance = frame.glance(_GLANCE_SIDE)
        small = cv2.resize(glance, (128, 128), interpolation=cv2.INTER_AREA)
        if last is not None:
            travel = travel + flow.calc(last, small, np.empty(0, np.float32))[::8, ::8] * glance.shape[::-1] / (
                128 * min(glance.shape)
            )
        moved, waited = np.quantile(np.linalg.norm(travel, axis=-1), 0.75), frame.seconds - began
        if best and waited >= shortest and (moved > _STEP or waited > _LONGEST_STEP):
            yield best
            best, began, travel = None, frame.seconds, np.zeros(1)
        sharpness, last = _sharpness(glance), small
        if best is None or sharpness > best[0]:
            best = sharpness, frame
    if best:
        yield best


def _sharpness(glance: Map) -> float:
    """A frame's sharpness in the direction in which it is least, since a moving camera smears one way."""
    bends = (cv2.Sobel(glance, cv2.CV_16S, *orders, ksize=1) for orders in ((2, 0), (0, 2)))
    return float(min(cv2.norm(bend, cv2.NORM_L2) for bend in bends))
