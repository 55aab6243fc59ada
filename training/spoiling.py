"""What hides a part of a picture once it is taken. Each gives the new picture, and how much of each pixel is lost."""

from __future__ import annotations

import math

import cv2
import numpy as np
from numpy.typing import ArrayLike

from training.brush import Array, Rng, any_angle, any_colour, blended, log_uniform, pick, project, shift, turn, zoom

Spoilt = tuple[Array, Array]


def smudged(rng: Rng, picture: Array, place: ArrayLike, radius: float, pitch: float) -> Spoilt:
    """Blur around one place, as behind a fingerprint on the lens. Lengths are in pixels, and `pitch` is a tile's."""
    share, blur = (halo(rng, picture, place, radius) * rng.uniform(1.3, 2)).clip(0, 1), log_uniform(rng, 0.035, 0.3)
    smeared = cv2.GaussianBlur(picture, (0, 0), pitch * blur, sigmaY=pitch * blur * rng.uniform(0.7, 1.4))
    return blended(picture, smeared, share), _step(share, 0.6, 0.85) * _step(blur, 0.05, 0.08)


def burnt(rng: Rng, picture: Array, place: ArrayLike, radius: float) -> Spoilt:
    """Add a lamp's reflection around one place, often so bright that its middle is pure white."""
    glare = halo(rng, picture, place, radius) * rng.uniform(0.6, 1.8)
    if rng.random() < 0.3:  # light adds up, and the sensor clips it
        picture = cv2.add(picture, cv2.merge([(glare * 255).clip(0, 255).astype(np.uint8)] * 3))
        return picture, _step(glare, 0.6, 0.8)
    lamp = any_colour(rng, pick(rng, [(0.08, 0.15), (0.55, 0.65)]), (0, 0.1), (0.9, 1))
    return blended(picture, np.full_like(picture, lamp), glare), _step(glare, 0.7, 0.88)


def fingered(rng: Rng, picture: Array, place: ArrayLike, radius: float) -> Spoilt:
    """Add something just before the lens, and so far out of focus."""
    share = halo(rng, picture, place, radius) * rng.uniform(1, 1.6)
    skin = any_colour(rng, (-0.03, 0.09), (0.2, 0.8), (0.05, 0.9))
    return blended(picture, np.full_like(picture, pick(rng, [skin, any_colour(rng)])), share), _step(share, 0.6, 0.85)


def bordered(rng: Rng, picture: Array, outwards: float, distance: float, black: bool = False) -> Spoilt:
    """Paint over all that lies beyond a line, as a camera's or an app's border does. The line is in polar form."""
    height, width = picture.shape[:2]
    y, x = np.ogrid[:height, :width]
    beyond = ((x * math.cos(outwards) + y * math.sin(outwards)) - distance + 0.5).clip(0, 1).astype(np.float32)
    grey = np.full(3, pick(rng, [0, 0, 255, 255, rng.uniform(0, 255)]))
    border = np.full_like(picture, 0 if black else pick(rng, [grey, grey, grey, any_colour(rng)]))
    if not black and rng.random() < 0.4:
        words: Array = np.zeros((width, width), np.uint8)
        text = "".join(map(chr, rng.integers(32, 91, rng.integers(6, 30))))
        cv2.putText(words, text, (int(rng.integers(width // 2)), width // 12), 0, width / 700, (255,), 1 + width // 600)
        words = cv2.warpPerspective(words, turn(outwards - math.pi / 2) @ shift(0, distance), (width, height))
        border = blended(border, 255 - border, words / 255)
    return blended(picture, border, beyond), beyond


def halo(rng: Rng, picture: Array, place: ArrayLike, radius: float) -> Array:
    """An oval that fades from 1 at its middle to a half at about `radius`."""
    step = max(2, len(picture) // 200)
    pixels = np.dstack(np.meshgrid(*(np.arange(step / 2 - 0.5, length, step) for length in picture.shape[1::-1])))
    to_oval = zoom(1 / radius, rng.uniform(0.7, 1.4) / radius) @ turn(any_angle(rng)) @ shift(*-np.asarray(place))
    fading = 0.5 ** (np.linalg.norm(project(to_oval, pixels), axis=2) ** rng.uniform(2, 6))
    return np.asarray(cv2.resize(fading.astype(np.float32), picture.shape[1::-1]))


def _step(values: ArrayLike, low: float, high: float) -> Array:
    return np.asarray(np.clip((np.asarray(values) - low) / (high - low), 0, 1), np.float32)
