"""Runs the small neural network that detects square tiles of any game. It never tells what they show."""

from __future__ import annotations

import threading
from dataclasses import dataclass, fields
from functools import cached_property
from importlib import resources

import cv2
import numpy as np

from moutons.vision.arrays import Map, Matrix, Picture, Points, Values, sigmoid
from moutons.vision.geometry import resizing, sample

PITCH = 32  # the width of a tile, in pixels, at which the network sees best; it copes from 16 to 58
_STRIDE = 4
_MAX_GAIN = 2.5  # times that a dim picture is brightened, to come within what the network was trained on
_PROBABILITY_MAPS = 8
_TO_MAP = resizing(1 / _STRIDE)
_SMALL = 256  # pixels. Such pictures have a copy of the network to themselves, and so never wait for a large one.


class Network:
    """One copy of a network that ships. It keeps its input between calls, so it serves one thread at a time."""

    def __init__(self, name: str) -> None:
        self._name, self._lock = name, threading.Lock()

    def run(self, values: Values) -> Matrix:
        with self._lock:
            self._net.setInput(values)
            return np.array(self._net.forward())

    @cached_property
    def _net(self) -> cv2.dnn.Net:
        # From memory, since OpenCV cannot open a path with accents on Windows.
        weights = (resources.files("moutons.vision") / "data" / self._name).read_bytes()
        return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


_FOR_SMALL, _FOR_LARGE = Network("grid.onnx"), Network("grid.onnx")


@dataclass(frozen=True)
class Maps:
    """The network's output for a picture, at a quarter of its size. The first five run from 0 to 1."""

    area: Map  # a tile lies here
    seam: Map  # a tile's edge
    centre: Map
    corner: Map
    hidden: Map  # four values: neither tile nor table shows, for a thing, for glare, for blur, or for a border
    scale: Map  # the log of the tile's width over PITCH
    twist: Map  # two values: the direction of four times the tile's angle, so that its four turns are alike
    squash: Map  # two values: how much perspective flattens the tile, and twice the direction

    @staticmethod
    def at(layer: Map, points: Points) -> Values:
        """Sample one of the maps at points given in the picture's pixels."""
        return sample(layer, points / _STRIDE + _TO_MAP[:2, 2])

    def averaged_with(self, upside_down: Maps) -> Maps:
        """The mean of these maps and those of the same picture upside down. A half turn changes none of the values."""
        pairs = ((getattr(self, each.name), getattr(upside_down, each.name)) for each in fields(self))
        return Maps(*((ours + theirs[::-1, ::-1]) / 2 for ours, theirs in pairs))

    def centres(self, least: float) -> Points:
        """The peaks of the centre map, in the picture's pixels."""
        smooth = cv2.GaussianBlur(self.centre, (3, 3), 0.6)
        rows, cols = np.nonzero((smooth == cv2.dilate(smooth, np.ones((3, 3), np.uint8))) & (smooth > least))
        padded, top = cv2.copyMakeBorder(smooth, 1, 1, 1, 1, cv2.BORDER_REPLICATE), smooth[rows, cols]
        x = cols + _peak_offset(padded[rows + 1, cols], top, padded[rows + 1, cols + 2])
        y = rows + _peak_offset(padded[rows, cols + 1], top, padded[rows + 2, cols + 1])
        return np.asarray((np.column_stack([x, y]) - _TO_MAP[:2, 2]) * _STRIDE)

    def angles(self, points: Points) -> Values:
        """How the tile at each point is turned, clockwise, within an eighth of a turn either way."""
        cos, sin = self.at(self.twist, points).T
        return np.asarray(np.arctan2(sin, cos) / 4)

    def axes(self, points: Points) -> Matrix:
        """For the tile at each point, the 2 by 2 matrix whose columns run along two of its sides, clockwise."""
        straight = PITCH * np.exp(self.at(self.scale, points) + 1j * self.angles(points))
        squash = self.at(self.squash, points).clip(-0.5, 0.5) @ np.array([1, 1j])
        mirror = squash * straight.conj()
        sides = np.stack([straight + mirror, 1j * (straight - mirror)], axis=-1)
        return np.stack([sides.real, sides.imag], axis=-2)


def predict_maps(picture: Picture) -> Maps:
    height, width = picture.shape[:2]
    output = (_FOR_SMALL if max(height, width) <= _SMALL else _FOR_LARGE).run(_input_blob(picture))
    layers = output[0, :, : -(-height // _STRIDE), : -(-width // _STRIDE)].copy()
    area, seam, centre, corner, *hidden = chances(layers[:_PROBABILITY_MAPS])
    scale, *shape = layers[_PROBABILITY_MAPS:]
    return Maps(area, seam, centre, corner, cv2.merge(hidden), scale, cv2.merge(shape[:2]), cv2.merge(shape[2:]))


def chances(odds: Values) -> Values:
    """The chances of a network's log-odds, which may be large enough to overflow."""
    return sigmoid(odds.clip(-20, 20))


def _input_blob(picture: Picture) -> Values:
    """The network's input: scaled to about -2 to 2, padded with zeros, and each 2 by 2 block as 12 channels."""
    height, width = picture.shape[:2]
    framed = cv2.copyMakeBorder(picture, 1, 1 + -height % 32, 1, 1 + -width % 32, cv2.BORDER_REPLICATE)
    blocks = framed.reshape(len(framed) // 2, 2, -1, 2, 3).transpose(4, 1, 3, 0, 2).astype(np.float32, order="C")
    # Dim photos are brightened, as the eye would.
    levels = np.bincount(picture[::4, ::4, 1:].ravel()).cumsum()
    blocks *= min(max(215 / (int(levels.searchsorted(0.98 * levels[-1])) + 1), 1), _MAX_GAIN) / 64
    blocks -= 2
    blocks[:, 0, :, 0] = blocks[:, 1, :, -1] = blocks[:, :, 0, :, 0] = blocks[:, :, 1, :, -1] = 0
    return blocks.reshape(1, 12, *blocks.shape[3:])


def _peak_offset(before: Values, top: Values, after: Values) -> Values:
    """The sub-pixel offset of a peak, by the parabola through three samples."""
    return np.asarray(0.5 * (after - before) / np.maximum(2 * top - before - after, 1e-6))
