"""Where the camera stands, and what the room's light and the sensor do to its picture."""

from __future__ import annotations

import math

import cv2
import numpy as np
from numpy.typing import ArrayLike

from training.brush import Array, Rng, any_angle, grain, pick, project, shaded, shift, turn, zoom


def viewpoint(tilt: float, distance: float, heading: float, roll: float = 0, about: ArrayLike = (0, 0)) -> Array:
    """The homography from the table to the picture, which is centred on `about`, a tile there one unit wide."""
    leaning = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]])
    return np.asarray(turn(roll) @ leaning @ turn(heading) @ shift(*-np.asarray(about)))


def framed(view: Array, points: Array, size: tuple[int, int], fill: float) -> Array:
    """The view, zoomed and centred so that the points take up `fill` of a picture of this width and height."""
    seen = project(view, points)
    low, high = seen.min(axis=0), seen.max(axis=0)
    scale = fill * float(np.min(size / (high - low)))
    return np.asarray(shift(size[0] / 2, size[1] / 2) @ zoom(scale) @ shift(*-(low + high) / 2) @ view)


def lit(rng: Rng, picture: Array, harshness: float) -> Array:
    """Add uneven light, the photographer's shadow and a lamp's reflection. `harshness` runs from 0 to 1."""
    small = (64, 64)
    gain = np.exp(grain(rng, small, rng.uniform(30, 90)) * rng.uniform(0, 0.25) * harshness)
    if rng.random() < 0.45:
        gain *= 1 - _patch(rng, rng.uniform(10, 32), rng.uniform(0.4, 2)) * rng.uniform(0.25, 0.65) * harshness
    picture = shaded(picture, cv2.resize(gain, picture.shape[1::-1]))
    if rng.random() < 0.4:
        glare = _patch(rng, rng.uniform(4, 22), rng.uniform(2, 5)) * rng.uniform(0.15, 0.7) * harshness
        picture = 255 - shaded(255 - picture, 1 - cv2.resize(glare, picture.shape[1::-1]))
    return picture


def tinted(picture: Array, warmth: float, exposure: float = 1) -> Array:
    """Add the cast of a lamp that the camera did not correct: a warmth of 1 is strong tungsten, -1 open shade."""
    return cv2.transform(picture, np.diag(np.exp(np.array([-0.42, -0.08, 0.1]) * warmth) * exposure))


def captured(rng: Rng, picture: Array, blur: float, noise: float, quality: int) -> Array:
    """Add the lens's blur, the sensor's noise and JPEG compression."""
    picture = cv2.GaussianBlur(picture, (0, 0), blur, sigmaY=blur * rng.uniform(0.7, 1.3))
    if noise:
        picture = cv2.add(picture, rng.standard_normal(picture.shape, np.float32) * noise, dtype=cv2.CV_8U)
    _, file = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(file, cv2.IMREAD_COLOR))


def sharpened(picture: Array, amount: float, radius: float) -> Array:
    """Add the unsharp mask of a phone or an app. The radius is in pixels."""
    return cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), radius), -amount, 0)


def _patch(rng: Rng, size: float, softness: float) -> Array:
    mask = np.zeros((64, 64), np.float32)
    outline = (tuple(rng.uniform(0, 64, 2)), (size, size * pick(rng, [1, 2, 3])), math.degrees(any_angle(rng)))
    cv2.ellipse(mask, outline, (1,), cv2.FILLED)
    return cv2.GaussianBlur(mask, (0, 0), softness)
