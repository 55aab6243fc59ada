"""Imagines the same tiles in other photos: other lamps, lenses and inks. One photo must stand for them all."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from moutons.calibration.examples import Example
from moutons.vision.geometry import SQUARE, Array
from moutons.vision.tiles.crops import side_zones
from moutons.vision.tiles.signatures import SIZE

Rng = np.random.Generator
_WARMER = np.array([-0.3, -0.05, 0.1])
_ZONES = side_zones()
_SLOPES = np.dstack(np.meshgrid(*[np.linspace(-1, 1, SIZE, dtype=np.float32)] * 2))


def another_photo(rng: Rng, examples: Sequence[Example], pond_share: float = 0) -> tuple[Array, list[str]]:
    """The crops of the examples as one other photo might show them, and their sides, for some are repainted."""
    slip, blur = rng.uniform(0.01, 0.04), rng.choice([0.3, rng.uniform(0.3, 1.0), rng.uniform(0.8, 1.9)])
    inks = rng.uniform(1 - rng.choice([0.05, 0.2, 0.35]), 1.05, 3)
    unevenness, grain = rng.choice([0.01, 0.02, 0.06]), rng.choice([0.002, 0.005, 0.012, 0.022])
    camera, gamma, flare = _any_camera(rng), np.exp(rng.normal(0, 0.13)), rng.normal(0.01, 0.015, 3)
    crops, faces = [], []
    for example in examples:
        crop, sides = _recut(rng, example.picture, slip), example.sides
        if "V" in sides and rng.random() < 0.35:
            crop = _with_bare_yards(rng, crop, sides)
        if rng.random() < 0.5:
            crop = _redrawn(rng, crop)
        if "F" in sides and rng.random() < 0.25:
            crop, sides = _all_one_side(crop, sides, int(rng.choice([n for n in range(4) if sides[n] == "F"])))
        elif rng.random() < 0.15:
            crop, sides = _all_one_side(crop, sides, int(rng.integers(4)))
        glare = np.quantile(crop[::4, ::4], 0.05) / 255
        if rng.random() < pond_share * (1 - 3 * glare):  # clean paint on a glared tile would mislead
            crop, sides = _with_pond(rng, crop, sides)
        if sides in ("FFFF", "PPPP"):
            crop = _with_character(rng, crop)
        # Ink absorbs light, so fading it lowers the power to which the paper's white is dimmed.
        crop = (crop / np.float32(255) + 0.01) ** (gamma * inks * rng.normal(1, unevenness, 3)).astype(np.float32)
        if rng.random() < 0.25:  # cameras drain the colour from what is dark
            grey = crop.mean(axis=2, keepdims=True)
            crop = crop + (grey - crop) * (1.4 - 3 * grey).clip(0, 1) * rng.uniform(0.3, 0.9)
        crop = cv2.transform(cv2.GaussianBlur(_lit(rng, crop), (0, 0), blur), camera)
        crops.append(crop + flare + _speckle(rng) * grain)
        faces.append(sides)
    return (np.stack(crops) * 255).clip(0, 255).astype(np.uint8), faces


def another_crop(rng: Rng, picture: Array) -> Array:
    """The same for one light-corrected picture: only what the correction would leave of another photo's light."""
    gammas = np.exp(rng.normal(0, 0.12) + rng.normal(0, 0.05, 3))
    crop: Array = (_recut(rng, picture, 0.02) / np.float32(255) + 0.01) ** gammas
    if rng.random() < 0.4:
        crop = _unevenly_glared(rng, crop)
    saturation, cast = rng.uniform(0.75, 1.15), np.exp(_WARMER * rng.normal(0, 0.2) + rng.normal(0, 0.06))
    crop = cv2.transform(crop, np.diag(cast) @ (saturation * np.eye(3) + (1 - saturation) / 3))
    crop = cv2.GaussianBlur(crop, (0, 0), rng.choice([0.3, rng.uniform(0.3, 1.3)]))
    crop = crop + _speckle(rng) * rng.uniform(0, 0.015)
    return np.asarray(crop * 255).clip(0, 255).astype(np.uint8)


def _recut(rng: Rng, picture: Array, slip: float) -> Array:
    """Cut out again, with corners that are off by about `slip` of a tile."""
    corners = (SQUARE + rng.normal(0, slip, 2) + rng.normal(0, slip / 2, (4, 2))) * SIZE + (len(picture) - 1) / 2
    upright = (SQUARE + 0.5) * SIZE - 0.5
    to_crop = cv2.getPerspectiveTransform(corners.astype(np.float32), upright.astype(np.float32))
    return cv2.warpPerspective(picture, to_crop, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)


def _redrawn(rng: Rng, crop: Array) -> Array:
    """As another face might be: its sheep and roofs elsewhere, larger or smaller, on a smoother ground."""
    nudges = np.pad(rng.normal(0, 0.07 * SIZE, (3, 3, 2)), ((1, 1), (1, 1), (0, 0))).astype(np.float32)
    where = (_SLOPES + 1) * (SIZE - 1) / 2 + cv2.resize(nudges, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC)
    crop = cv2.remap(crop, where[..., 0], where[..., 1], cv2.INTER_NEAREST, borderMode=cv2.BORDER_REFLECT)
    return cv2.bilateralFilter(crop, 7, rng.uniform(10, 70), 3)


def _with_bare_yards(rng: Rng, crop: Array, sides: str) -> Array:
    """The few villages that have been seen are crowded with roofs. Others may show more of their sand."""
    village = np.isin(_ZONES, [side for side in range(4) if sides[side] == "V"])
    pixels = crop[village]
    sand = np.median(pixels[pixels[:, 1] >= np.quantile(pixels[:, 1], 0.8)], axis=0) * rng.normal(1, 0.05, 3)
    depth = (1 - np.abs(_SLOPES).max(axis=2)) / 2 + cv2.resize(rng.normal(0, 0.05, (5, 5)), (SIZE, SIZE))
    bare = village & (depth < rng.uniform(0.08, 0.2))
    return np.where(bare[..., None], sand.clip(0, 255).astype(np.uint8), crop)


def _all_one_side(crop: Array, sides: str, side: int) -> tuple[Array, str]:
    """A face such as all forest, which the light correction treats differently and few photos show."""
    whole = crop.copy()
    for other in range(4):
        np.copyto(whole, np.rot90(crop, side - other), where=np.equal(_ZONES, other)[..., None])
    return whole, sides[side] * 4


def _with_pond(rng: Rng, crop: Array, sides: str) -> tuple[Array, str]:
    """Paint some sides as ponds: pale blue as they are described, or else any colour in which water is drawn."""
    low, high = ((188, 0.25, 205), (212, 0.55, 245)) if rng.random() < 0.5 else ((170, 0.2, 150), (245, 0.85, 245))
    hsv = rng.uniform(low, high, (1, 1, 3)).astype(np.float32)
    ripples = cv2.resize(rng.normal(1, rng.uniform(0.01, 0.05), (12, 6)), (SIZE, SIZE))
    water = (ripples[..., None] * cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)).clip(0, 255).astype(np.uint8)
    for _ in range(rng.integers(6)):
        fish = (tuple(rng.uniform(4, SIZE - 4, 2)), (rng.uniform(5, 9), 3.0), rng.uniform(0, 180))
        cv2.ellipse(water, fish, rng.uniform(40, 240, 3).tolist(), cv2.FILLED)
        cv2.ellipse(water, fish, (water[0, 0] * 0.4).tolist())
    flooded = rng.permutation(4)[: rng.integers(1, 5)]
    crop = np.where(np.isin(_ZONES, flooded)[..., None], water, crop)
    return crop, "".join("P" if side in flooded else letter for side, letter in enumerate(sides))


def _with_character(rng: Rng, crop: Array) -> Array:
    """Nobody has seen a wolf, hunter, fisherman or warden, so any blobs of any size stand in for them."""
    crop, size = crop.copy(), rng.uniform(0.1, 0.3) * SIZE
    for _ in range(rng.integers(2, 7)):
        blob = (tuple(rng.normal(SIZE / 2, size / 3, 2)), tuple(rng.uniform(0.5, 1.6, 2) * size), rng.uniform(0, 180))
        cv2.ellipse(crop, blob, (rng.uniform(50, 200) + rng.normal(0, 35, 3)).tolist(), cv2.FILLED)
        cv2.ellipse(crop, blob, (25, 25, 25))
    return crop


def _lit(rng: Rng, crop: Array) -> Array:
    """Perhaps under glare, and perhaps with the edge of a shadow across it."""
    if rng.random() < (0.7 if crop.mean() < 0.3 else 0.4):  # glare changes a dark forest most
        veil = rng.uniform(0, 0.55) * (1 - crop.min()) * (1 + _SLOPES @ rng.normal(0, 0.25, 2))
        veil = veil * (1 + _speckle(rng)[..., 0] * rng.uniform(0, 0.12))  # cardboard glitters
        sheen = 0.85 + _WARMER * rng.normal(0, 0.2) + rng.normal(0, 0.035, 3)
        crop = crop + veil.clip(0, 0.8)[..., None] * (sheen - crop)
    if rng.random() < 0.2:
        crop = crop * (1 - rng.uniform(0, 0.5) * (_SLOPES @ rng.normal(0, 1, 2) + 0.4).clip(0, 1))[..., None]
    return crop.astype(np.float32)


def _unevenly_glared(rng: Rng, crop: Array) -> Array:
    """The correction takes off the least glare on a tile, and leaves the rest."""
    veil = _SLOPES @ rng.normal(0, 0.16, 2)
    veil = (veil - veil.min()) * (1 + _speckle(rng)[..., 0] * rng.uniform(0, 0.15))
    return np.asarray(crop + veil.clip(0, 0.75)[..., None] * (rng.normal(0.92, 0.04, 3) - crop))


def _any_camera(rng: Rng) -> Array:
    """The colour matrix of a lamp and a camera: a cast, more or less saturation, and hues a little off."""
    saturation, hue = rng.uniform(0.65, 1.2), rng.normal(0, 0.06)
    turn, _ = cv2.Rodrigues(np.full(3, hue / np.sqrt(3)))
    cast = np.exp(_WARMER * rng.normal(0.3, 0.6) + rng.normal(0, 0.04, 3))
    return np.asarray(
        np.diag(cast / cast.max() * rng.uniform(0.45, 1.3)) @ turn @ (saturation * np.eye(3) + (1 - saturation) / 3)
    )


def _speckle(rng: Rng) -> Array:
    """Sensor noise, as it is left by compression: in clumps, and more in lightness than in colour."""
    size = rng.integers(SIZE // 2, SIZE)
    noise = rng.standard_normal((size, size, 1), np.float32) + rng.standard_normal((size, size, 3), np.float32) / 2
    return cv2.resize(noise, (SIZE, SIZE))
