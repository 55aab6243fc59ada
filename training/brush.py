"""Drawing in units of a tile, and the random colours and grain that all the artwork shares. Pictures are BGR."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Rng = np.random.Generator
T = TypeVar("T")

CORNERS = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])  # side i runs from corner i to corner i + 1
MIDDLES = (CORNERS + np.roll(CORNERS, -1, axis=0)) / 2
CENTRE = np.array([0.5, 0.5])
_CIRCLE = np.array([[math.cos(a), math.sin(a)] for a in np.linspace(0, 2 * math.pi, 24, endpoint=False)])
_SUBPIXEL_BITS = 3


@dataclass(frozen=True)
class Brush:
    """Paints on a picture through a homography, so that a figure is described once and drawn anywhere."""

    picture: Array
    to_pixels: Array

    @classmethod
    def over(cls, picture: Array) -> Brush:
        """A brush for which the picture is one unit wide."""
        return cls(picture, shift(-0.5, -0.5) @ zoom(picture.shape[1]))

    def at(self, place: ArrayLike, angle: float = 0, scale: float = 1) -> Brush:
        return Brush(self.picture, self.to_pixels @ shift(*np.asarray(place)) @ turn(angle) @ zoom(scale))

    def fill(self, points: ArrayLike, colour: ArrayLike, outline: ArrayLike | None = None) -> None:
        path = self._path(points)
        cv2.fillPoly(self.picture, path, _ink(colour), cv2.LINE_AA, _SUBPIXEL_BITS)
        if outline is not None:
            cv2.polylines(self.picture, path, True, _ink(outline), 1, cv2.LINE_AA, _SUBPIXEL_BITS)

    def line(self, points: ArrayLike, colour: ArrayLike, width: float) -> None:
        start = np.asarray(points)[0]
        ends = project(self.to_pixels, [start, start + np.array([width, 0])])
        thickness = int(np.clip(math.dist(*ends), 1, 400))
        cv2.polylines(self.picture, self._path(points), False, _ink(colour), thickness, cv2.LINE_AA, _SUBPIXEL_BITS)

    def cover(self, points: ArrayLike, texture: Array) -> None:
        """Fill a polygon with the same part of another picture."""
        mask = np.zeros(self.picture.shape[:2], np.uint8)
        cv2.fillPoly(mask, self._path(points), (1,), cv2.LINE_8, _SUBPIXEL_BITS)
        cv2.copyTo(texture, mask, self.picture)

    def _path(self, points: ArrayLike) -> list[Array]:
        pixels = np.clip(project(self.to_pixels, points), -2e4, 2e4)
        return [np.rint(pixels * 2**_SUBPIXEL_BITS).astype(np.int32)]


def _ink(colour: ArrayLike) -> list[float]:
    return [min(max(value, 0.0), 255.0) for value in np.ravel(colour).tolist()]


def project(homography: Array, points: ArrayLike) -> Array:
    points = np.asarray(points, float)
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2), homography).reshape(points.shape)


def shift(x: float, y: float) -> Array:
    return np.array([[1.0, 0, x], [0, 1, y], [0, 0, 1]])


def turn(angle: float) -> Array:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def zoom(x: float, y: float | None = None) -> Array:
    return np.array([[x, 0, 0], [0, x if y is None else y, 0], [0, 0, 1.0]])


def oval(x: float, y: float, width: float, height: float | None = None) -> Array:
    """An ellipse, by its centre and half axes."""
    return np.asarray(_CIRCLE * (width, height or width) + (x, y))


def box(x: float, y: float, width: float, height: float) -> Array:
    """A rectangle, by its centre and half sides."""
    return np.asarray((CORNERS * 2 - 1) * (width, height) + (x, y))


def blob(rng: Rng, x: float, y: float, radius: float, roughness: float = 0.2) -> Array:
    return np.asarray(_CIRCLE * radius * rng.uniform(1 - roughness, 1 + roughness, (len(_CIRCLE), 1)) + (x, y))


def curve(rng: Rng, start: Array, pull: Array, end: Array, wobble: float, steps: int = 9) -> Array:
    """A shaky quadratic curve that keeps its two ends."""
    t = np.linspace(0, 1, steps)[:, None]
    smooth = (1 - t) ** 2 * start + 2 * t * (1 - t) * pull + t**2 * end
    return np.asarray(smooth + rng.normal(0, wobble, (steps, 2)) * np.sin(t * math.pi).clip(0) ** 0.5)


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def any_angle(rng: Rng) -> float:
    return rng.uniform(0, 2 * math.pi)


def rgb(red: float, green: float, blue: float) -> Array:
    return np.array([blue, green, red], float)


def any_colour(
    rng: Rng,
    hue: tuple[float, float] = (0, 1),
    saturation: tuple[float, float] = (0, 1),
    value: tuple[float, float] = (0.08, 1),
) -> Array:
    return 255 * rgb(*colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value)))


def grain(rng: Rng, shape: Sequence[int], across: float, down: float | None = None) -> Array:
    """Smooth noise of about unit spread, whose specks are `across` by `down` pixels."""
    height, width = shape[:2]
    coarse = rng.standard_normal((int(height / (down or across)) + 2, int(width / across) + 2), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def plain(size: int, colour: ArrayLike) -> Array:
    return cv2.rectangle(np.empty((size, size, 3), np.uint8), (0, 0), (size, size), _ink(colour), cv2.FILLED)


def shaded(picture: Array, gain: Array) -> Array:
    return cv2.multiply(picture, cv2.merge([gain.astype(np.float32)] * 3), dtype=cv2.CV_8U)


def mottled(rng: Rng, size: int, colour: Array, strength: float) -> Array:
    shape = (size, size)
    return shaded(plain(size, colour), 1 + strength * (grain(rng, shape, size / 3) + grain(rng, shape, size / 30)))


def blended(under: Array, over: Array, share: Array) -> Array:
    share = share.clip(0, 1).astype(np.float32)
    return cv2.blendLinear(under, over, 1 - share, share)


def scatter(rng: Rng, picture: Array, count: int, colours: Sequence[Array], radius: float) -> Array:
    """Sprinkle dots and dashes of up to `radius` pixels."""
    inks = [_ink(colour) for colour in colours]
    starts = rng.integers(0, picture.shape[1::-1], (count, 2))
    ends = starts + rng.normal(0, radius, (count, 2)).astype(int) * rng.integers(0, 2, (count, 1))
    widths = rng.uniform(1, 1.5 + 1.5 * radius, count).astype(int)
    for i, (start, end, width) in enumerate(zip(starts.tolist(), ends.tolist(), widths.tolist(), strict=True)):
        cv2.line(picture, start, end, inks[i % len(inks)], width)
    return picture
