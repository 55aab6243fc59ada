"""What may befall a finished picture. A border is given its height; the others a place, and a tile's width."""

import math

import cv2
import numpy as np

from training import camera, spoiling, surfaces
from training.brush import Array, Brush, Rng, any_colour, blended, log_uniform, pick


def no_border(_: Rng, picture: Array, _height: int) -> Array:
    return picture[:0]


def bar(rng: Rng, picture: Array, height: int) -> Array:
    return spoiling.bordered(rng, np.zeros((height, *picture.shape[1:]), np.uint8), math.pi / 2, -1)[0]


def blurred_copy(_: Rng, picture: Array, height: int) -> Array:
    small = cv2.GaussianBlur(cv2.resize(picture, (64, 48), interpolation=cv2.INTER_AREA), (0, 0), 2)
    return cv2.resize(small[32:], (picture.shape[1], height), interpolation=cv2.INTER_CUBIC)


def another_picture(rng: Rng, picture: Array, height: int) -> Array:
    return cv2.resize(pick(rng, surfaces.SURFACES)(rng, 512), (picture.shape[1],) * 2)[:height]


def fingered(rng: Rng, picture: Array, place: Array, width: float) -> Array:
    return spoiling.fingered(rng, picture, place, width * rng.uniform(1, 2.5))[0]


def sharpened(rng: Rng, picture: Array, _: Array, width: float) -> Array:
    return camera.sharpened(picture, rng.uniform(1, 3), width * log_uniform(rng, 0.015, 0.06))


def shaken(rng: Rng, picture: Array, _: Array, width: float) -> Array:
    return cv2.GaussianBlur(picture, (0, 0), width * rng.uniform(0.03, 0.1))


def pixelated(rng: Rng, picture: Array, place: Array, width: float) -> Array:
    scale = 1 / (width * rng.uniform(0.25, 0.6))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    blocks = cv2.resize(small, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    return blended(picture, blocks, spoiling.halo(rng, picture, place, width * rng.uniform(0.9, 1.8)) > 0.5)


def scribbled(rng: Rng, picture: Array, place: Array, width: float) -> Array:
    Brush(picture, np.eye(3)).line(
        rng.normal(place, width * 0.5, (14, 2)), any_colour(rng), width * rng.uniform(0.15, 0.4)
    )
    return picture


def shadowed(rng: Rng, picture: Array, place: Array, width: float) -> Array:
    shade = spoiling.halo(rng, picture, place, width * rng.uniform(1, 2.5)) * 1.6
    return blended(picture, (picture * rng.uniform(0, 0.06)).astype(np.uint8), shade)


def captioned(rng: Rng, picture: Array, place: Array, width: float) -> Array:
    """A dark band with words, as a chat app lays one across a photo."""
    reach, row = round(width * rng.uniform(0.4, 0.9)), round(place[1])
    picture[max(0, row - reach) : row + reach] //= rng.integers(3, 9, dtype=np.uint8)
    cv2.putText(picture, "who won? " * 9, (0, row + reach // 3), 0, reach / 30, (255, 255, 255), 1 + reach // 14)
    return picture


def rounded(rng: Rng, picture: Array, place: Array, width: float) -> Array:
    """The photo as a round portrait, whose rim stops short of the place."""
    middle, pixels = np.array(picture.shape[1::-1]) / 2, np.dstack(np.meshgrid(*map(np.arange, picture.shape[1::-1])))
    radius = max(2.5 * width, math.dist(place, middle) - width * rng.uniform(0.1, 0.8))
    outside = (np.linalg.norm(pixels - middle, axis=2) - radius) / (width * log_uniform(rng, 0.02, 0.6))
    return blended(picture, np.full_like(picture, any_colour(rng)), outside.clip(0, 1))


def lit(rng: Rng, picture: Array, place: Array, width: float) -> Array:
    """A patch of coloured light, as through a glass of syrup."""
    tinted = (picture * (np.array(any_colour(rng, (0, 1), (0.6, 1), (0.9, 1))) / 255)).astype(np.uint8)
    return blended(picture, tinted, spoiling.halo(rng, picture, place, width * rng.uniform(0.8, 2)) * 1.3)


def stamped(rng: Rng, picture: Array, place: Array, width: float) -> Array:
    """A camera's date, in large figures."""
    corner, height = (place + width * np.array([-2, 0.3])).astype(int).tolist(), width * rng.uniform(0.5, 1)
    cv2.putText(picture, "24.12 20:15", corner, 0, height / 22, np.array(any_colour(rng)).tolist(), int(height / 6))
    return picture


def banded(rng: Rng, picture: Array, _: Array, width: float) -> Array:
    """The dark bands that a flickering lamp leaves."""
    waves = np.sin(np.arange(len(picture)) / (width * rng.uniform(0.15, 0.8)))
    return np.asarray(picture * (1 - rng.uniform(0.2, 0.45) * (1 + waves))[:, None, None], np.uint8)


def magnified(rng: Rng, picture: Array, place: Array, width: float) -> Array:
    """As through the foot of a glass."""
    pixels = np.dstack(np.meshgrid(*map(np.arange, picture.shape[1::-1])))
    pull = spoiling.halo(rng, picture, place, width * rng.uniform(0.6, 1.4)) * rng.uniform(0.3, 0.8)
    return cv2.remap(picture, (pixels + (place - pixels) * pull[..., None]).astype(np.float32), None, cv2.INTER_LINEAR)


def crushed(rng: Rng, picture: Array, _: Array, _width: float) -> Array:
    """Saved at the worst quality."""
    return np.asarray(
        cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(2, 8))])[1], 1)
    )
