"""Augments crops as other photos would show them: other lamps, lenses and inks. One photo must stand for all."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from moutons.calibration.templates.examples import LabelledCrop
from moutons.calibration.templates.other_faces import Expansion, augmented_face
from moutons.calibration.templates.sketches import SLOPES, Rng
from moutons.vision.arrays import Matrix, Picture, Pictures
from moutons.vision.geometry import SQUARE
from moutons.vision.tiles.signatures import SIZE

_WARMER = np.array([-0.3, -0.05, 0.1])


def augmented_photo(rng: Rng, examples: Sequence[LabelledCrop], pond_share: float) -> tuple[Pictures, list[str]]:
    """The crops of the examples as one other photo might show them, and their sides, for some are repainted."""
    slip, blur = rng.uniform(0.01, 0.04), rng.choice([0.3, rng.uniform(0.3, 1.0), rng.uniform(0.8, 1.9)])
    inks = rng.uniform(1 - rng.choice([0.05, 0.2, 0.35]), 1.05, 3)
    unevenness, grain = rng.choice([0.01, 0.02, 0.06]), rng.choice([0.002, 0.005, 0.012, 0.022])
    camera, gamma, flare = _any_camera(rng), np.exp(rng.normal(0, 0.13)), rng.normal(0.01, 0.015, 3)
    expansion = Expansion.any(rng, pond_share)
    crops, faces = [], []
    for example in examples:
        crop, sides = augmented_face(rng, _recut(rng, example.picture, slip), example.sides, expansion)
        # Ink absorbs light, so fading it lowers the power to which the paper's white is dimmed.
        crop = (crop / np.float32(255) + 0.01) ** (gamma * inks * rng.normal(1, unevenness, 3)).astype(np.float32)
        if rng.random() < 0.25:  # cameras drain the colour from what is dark
            grey = crop.mean(axis=2, keepdims=True)
            crop = crop + (grey - crop) * (1.4 - 3 * grey).clip(0, 1) * rng.uniform(0.3, 0.9)
        crop = cv2.transform(cv2.GaussianBlur(_lit(rng, crop), (0, 0), blur), camera)
        crops.append(crop + flare + _speckle(rng) * grain)
        faces.append(sides)
    return (np.stack(crops) * 255).clip(0, 255).astype(np.uint8), faces


def augmented_crop(rng: Rng, picture: Picture) -> Picture:
    """One light-corrected picture, augmented with only what the correction would leave of another photo's light."""
    gammas = np.exp(rng.normal(0, 0.12) + rng.normal(0, 0.05, 3))
    crop: Picture = (_recut(rng, picture, 0.02) / np.float32(255) + 0.01) ** gammas
    if rng.random() < 0.4:
        crop = _unevenly_glared(rng, crop)
    saturation, cast = rng.uniform(0.75, 1.15), np.exp(_WARMER * rng.normal(0, 0.2) + rng.normal(0, 0.06))
    crop = cv2.transform(crop, np.diag(cast) @ (saturation * np.eye(3) + (1 - saturation) / 3))
    crop = cv2.GaussianBlur(crop, (0, 0), rng.choice([0.3, rng.uniform(0.3, 1.3)]))
    crop = crop + _speckle(rng) * rng.uniform(0, 0.015)
    return np.asarray(crop * 255).clip(0, 255).astype(np.uint8)


def _recut(rng: Rng, picture: Picture, slip: float) -> Picture:
    """The picture cut out again, with corners that are off by about `slip` of a tile."""
    corners = (SQUARE + rng.normal(0, slip, 2) + rng.normal(0, slip / 2, (4, 2))) * SIZE + (len(picture) - 1) / 2
    upright = (SQUARE + 0.5) * SIZE - 0.5
    to_crop = cv2.getPerspectiveTransform(corners.astype(np.float32), upright.astype(np.float32))
    return cv2.warpPerspective(picture, to_crop, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)


def _lit(rng: Rng, crop: Picture) -> Picture:
    """The crop, perhaps under glare, and perhaps with the edge of a shadow across it."""
    if rng.random() < (0.7 if crop.mean() < 0.3 else 0.4):  # glare changes a dark forest most
        veil = rng.uniform(0, 0.55) * (1 - crop.min()) * (1 + SLOPES @ rng.normal(0, 0.25, 2))
        veil = veil * (1 + _speckle(rng)[..., 0] * rng.uniform(0, 0.12))  # cardboard glitters
        sheen = 0.85 + _WARMER * rng.normal(0, 0.2) + rng.normal(0, 0.035, 3)
        crop = crop + veil.clip(0, 0.8)[..., None] * (sheen - crop)
    if rng.random() < 0.2:
        crop = crop * (1 - rng.uniform(0, 0.5) * (SLOPES @ rng.normal(0, 1, 2) + 0.4).clip(0, 1))[..., None]
    return crop.astype(np.float32)


def _unevenly_glared(rng: Rng, crop: Picture) -> Picture:
    """The crop under a slope of glare: the correction takes off the least glare on a tile, and leaves the rest."""
    veil = SLOPES @ rng.normal(0, 0.16, 2)
    veil = (veil - veil.min()) * (1 + _speckle(rng)[..., 0] * rng.uniform(0, 0.15))
    return np.asarray(crop + veil.clip(0, 0.75)[..., None] * (rng.normal(0.92, 0.04, 3) - crop))


def _any_camera(rng: Rng) -> Matrix:
    """The colour matrix of a lamp and a camera: a cast, more or less saturation, and hues a little off."""
    saturation, hue = rng.uniform(0.65, 1.2), rng.normal(0, 0.06)
    turn, _ = cv2.Rodrigues(np.full(3, hue / np.sqrt(3)))
    cast = np.exp(_WARMER * rng.normal(0.3, 0.6) + rng.normal(0, 0.04, 3))
    return np.asarray(
        np.diag(cast / cast.max() * rng.uniform(0.45, 1.3)) @ turn @ (saturation * np.eye(3) + (1 - saturation) / 3)
    )


def _speckle(rng: Rng) -> Picture:
    """Sensor noise, as it is left by compression: in clumps, and more in lightness than in colour."""
    size = rng.integers(SIZE // 2, SIZE)
    noise = rng.standard_normal((size, size, 1), np.float32) + rng.standard_normal((size, size, 3), np.float32) / 2
    return cv2.resize(noise, (SIZE, SIZE))
