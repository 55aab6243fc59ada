"""Rough sketches, a crop in size, of artwork that we have never seen. Only their colours and busyness count."""

from __future__ import annotations

import cv2
import numpy as np

from moutons.vision.arrays import Colour, Map, Picture, Points
from moutons.vision.tiles.signatures import SIZE

Rng = np.random.Generator
Hsv = tuple[float, float, float]  # degrees, and two shares
SLOPES = np.dstack(np.meshgrid(*[np.linspace(-1, 1, SIZE, dtype=np.float32)] * 2))  # x and y, from -1 to 1
_PEN = (28.0, 24.0, 26.0)
_FINE = 2  # shapes are drawn this much larger and then shrunk, so that a pen line is as thin as in print


def water_colour(rng: Rng) -> Colour:
    """A random colour of water: pale blue, as the ponds are described, or any other in which water is drawn."""
    pale, any_water = ((185, 0.2, 0.75), (215, 0.55, 0.97)), ((162, 0.14, 0.55), (242, 0.85, 0.97))
    deep = ((180, 0.4, 0.52), (225, 0.85, 0.78))  # the hardest to tell from forest, so it needs the most examples
    return _colour(rng, *[pale, deep, any_water, any_water][rng.integers(4)])


def shore_colour(rng: Rng) -> Colour:
    """A random colour of sand, earth, reeds or a pen line."""
    ranges = [((30, 0.1, 0.7), (55, 0.5, 0.95)), ((0, 0.3, 0.1), (140, 0.8, 0.65))]
    return _colour(rng, *ranges[rng.integers(2)])


def pond(rng: Rng, water: Colour) -> Picture:
    """Water with ripples, and up to three fish or plants a side."""
    picture = _ground(rng, water * rng.normal(1, 0.03, 3), rng.uniform(0, 0.09))
    foam = (water * 0.65 if rng.random() < 0.4 else water * 0.4 + 145).tolist()
    for start in rng.integers(SIZE * _FINE, size=(rng.choice([0, 0, 12, 35]), 2)):
        cv2.line(
            picture, start.tolist(), (start + rng.integers((4, -3), (20, 4))).tolist(), foam, int(rng.integers(1, 3))
        )
    outlined, length = rng.random() < 0.75, rng.uniform(0.13, 0.3)
    for _ in range(4):
        picture = np.ascontiguousarray(np.rot90(picture))
        for spot in rng.permutation([(0.3, 0.13), (0.5, 0.22), (0.7, 0.13)])[: rng.choice([0, 1, 1, 2, 3])]:
            ink = water * rng.uniform(0.6, 1.4) if rng.random() < 0.25 else _any_ink(rng)
            _fish_or_plant(rng, picture, spot + rng.normal(0, 0.035, 2), length * rng.uniform(0.8, 1.2), ink, outlined)
    return _shrunk(picture)


def forest(rng: Rng) -> Picture:
    """A dark canopy, from green to the known teal."""
    leaves = _colour(rng, (130, 0.5, 0.2), (205, 0.92, 0.4))
    picture, outlined = _ground(rng, leaves, rng.uniform(0.03, 0.2)), rng.random() < 0.3
    for place in rng.random((rng.integers(40), 2)):
        _patch(rng, picture, place, rng.uniform(0.1, 0.28, 2), leaves * rng.uniform(0.7, 1.35), outlined)
    return _shrunk(picture)


def village(rng: Rng) -> Picture:
    """Red or brown roofs and pale walls, on sand."""
    picture = _ground(rng, _colour(rng, (22, 0.15, 0.68), (48, 0.52, 0.95)), 0.03)
    roof, pen = _colour(rng, (-8, 0.5, 0.55), (28, 0.88, 0.93)), rng.random() < 0.7
    for place in rng.uniform(0.08, 0.92, (rng.integers(6, 16), 2)) * SIZE * _FINE:
        size, angle = rng.uniform(0.13, 0.33, 2) * SIZE * _FINE, rng.uniform(0, 180)
        wall = _colour(rng, (20, 0, 0.45), (50, 0.3, 0.95))
        for slip, ink in ((rng.normal(0, 4, 2), wall), (0, roof * rng.uniform(0.75, 1.1))):
            corners = cv2.boxPoints((tuple(place + slip), tuple(size), angle)).astype(np.int32)
            cv2.fillConvexPoly(picture, corners, ink.tolist())
            cv2.polylines(picture, [corners], True, _PEN if pen else (ink * 0.7).tolist())
    return _shrunk(picture)


def with_character(rng: Rng, crop: Picture) -> Picture:
    """The crop with blobs on up to most of it. They stand in for the characters, of which we have no picture."""
    picture = cv2.resize(crop, None, fx=_FINE, fy=_FINE, interpolation=cv2.INTER_NEAREST)
    size, outlined = rng.uniform(0.12, 0.42), rng.random() < 0.7
    coat = _colour(rng, (0, 0, 0.25), (45, 0.45, 0.97))  # fur or skin
    for number in range(rng.integers(3, 9)):
        ink = coat * rng.uniform(0.8, 1.1) if rng.random() < 0.5 else _any_ink(rng)
        axes = rng.uniform(0.8, 1.9, 2) * size / (1 + number / 4)
        _patch(rng, picture, rng.normal(0.5, size / 3 if number else 0.03, 2), axes, ink, outlined)
    return _shrunk(picture)


def noise(rng: Rng, rows: int, cols: int) -> Map:
    """Smooth noise of about unit spread, with so many specks down and across a crop."""
    return cv2.resize(rng.standard_normal((rows, cols), np.float32), (SIZE, SIZE), interpolation=cv2.INTER_CUBIC)


def _ground(rng: Rng, colour: Colour, roughness: float) -> Picture:
    shade = 1 + roughness * noise(rng, *rng.integers(3, (28, 12))) + 0.03 * noise(rng, 3, 3)
    return cv2.resize((shade[..., None] * colour).clip(0, 255).astype(np.uint8), None, fx=_FINE, fy=_FINE)


def _fish_or_plant(rng: Rng, picture: Picture, place: Points, length: float, ink: Colour, outlined: bool) -> None:
    """Draw a fish or a plant: a body with a few marks on it."""
    _patch(rng, picture, place, length * np.array([1, rng.uniform(0.3, 0.85)]), ink, outlined)
    mark = np.array(_PEN) if rng.random() < 0.4 else _any_ink(rng)
    for _ in range(rng.integers(4)):
        _patch(rng, picture, rng.normal(place, length / 5), length * rng.uniform(0.05, (0.5, 0.2)), mark, False)


def _patch(rng: Rng, picture: Picture, place: Points, axes: Points, ink: Colour, outlined: bool) -> None:
    shape = (tuple(place * len(picture)), tuple(axes * len(picture)), rng.uniform(0, 180))
    cv2.ellipse(picture, shape, ink.tolist(), cv2.FILLED)
    if outlined:
        cv2.ellipse(picture, shape, _PEN, int(rng.integers(1, 3)))


def _shrunk(picture: Picture) -> Picture:
    return cv2.resize(picture, (SIZE, SIZE), interpolation=cv2.INTER_AREA)


def _any_ink(rng: Rng) -> Colour:
    """A random colour, warm more often than not, as fish and clothes are."""
    return _colour(rng, (-20, 0.05, 0.35), (65 if rng.random() < 0.4 else 340, 1, 1))


def _colour(rng: Rng, low: Hsv, high: Hsv) -> Colour:
    hsv = rng.uniform(low, high, (1, 1, 3)).astype(np.float32) % np.float32(360)
    return np.asarray(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0] * 255.0, float)
