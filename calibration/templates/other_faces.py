"""Augments faces with what no photo shows: known ones rearranged, other villages and forests, ponds, characters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from moutons.calibration.templates import sketches
from moutons.calibration.templates.sketches import SLOPES, Rng
from moutons.vision.arrays import Colour, Picture
from moutons.vision.tiles.crops import side_zones
from moutons.vision.tiles.signatures import SIZE

_ZONES = side_zones()
_WITH_PONDS = 0.5  # the share of photos that show the expansion
_NEW_VILLAGES, _NEW_FORESTS = 0.03, 0.06  # the shares of the tiles that get a sketched one


@dataclass(frozen=True)
class Expansion:
    """What the ponds of one photo share. Their colour sways the light correction of the tiles around them."""

    share: float  # of the tiles
    water: Colour

    @classmethod
    def any(cls, rng: Rng, pond_share: float) -> Expansion:
        return cls(pond_share / _WITH_PONDS if rng.random() < _WITH_PONDS else 0, sketches.water_colour(rng))


def augmented_face(rng: Rng, crop: Picture, sides: str, expansion: Expansion) -> tuple[Picture, str]:
    """A crop randomly warped or repainted, with the sides that it then has."""
    # Fresh paint on a glared tile would mislead, and a glared forest made any smoother would pass for water.
    clean = rng.random() > 4 * (np.quantile(crop[::4, ::4], 0.05) / 255 - 0.08)
    if "V" in sides and rng.random() < 0.35:
        crop = _with_bare_yards(rng, crop, sides)
    if rng.random() < 0.5:
        crop = _redrawn(rng, crop, smooth=clean or "F" not in sides)
    if "F" in sides and clean and rng.random() < 0.4:
        crop, sides = all_one_side(crop, sides, int(rng.choice(_sides_of("F", sides))))
    elif "F" not in sides and rng.random() < 0.15:
        crop, sides = all_one_side(crop, sides, int(rng.integers(4)))
    if clean and rng.random() < expansion.share:
        crop, sides = _with_pond(rng, crop, sides, expansion.water)
    elif clean and rng.random() < _NEW_VILLAGES:
        crop, sides = _repainted(crop, sides, rng.choice(list(sides)), "V", sketches.village(rng))
    elif clean and rng.random() < _NEW_FORESTS:
        crop, sides = _repainted(crop, sides, rng.choice(list(sides)), "F", canopy := sketches.forest(rng))
        if rng.random() < 0.3:
            crop, sides = canopy, "FFFF"
    if sides == "FFFF" or (sides == "PPPP" and rng.random() < 0.6):
        crop = sketches.with_character(rng, crop)
    return crop, sides


def _sides_of(terrain: str, sides: str) -> Sequence[int]:
    return [side for side in range(4) if sides[side] == terrain]


def _repainted(crop: Picture, sides: str, old: str, new: str, sketch: Picture) -> tuple[Picture, str]:
    return np.where(np.isin(_ZONES, _sides_of(old, sides))[..., None], sketch, crop), sides.replace(old, new)


def _with_pond(rng: Rng, crop: Picture, sides: str, water: Colour) -> tuple[Picture, str]:
    flooded = rng.permutation(4)[: rng.choice([1, 2, 3, 4], p=[0.45, 0.27, 0.1, 0.18])]
    inside = np.isin(_ZONES, flooded).astype(np.float32)
    wetness = cv2.GaussianBlur(inside, (0, 0), 3) + sketches.noise(rng, 7, 7) * 0.04 + rng.normal(0, 0.06)
    crop = np.where(wetness[..., None] > 0.5, sketches.pond(rng, water), crop)
    crop[np.abs(wetness - 0.5) < rng.uniform(0, 0.25)] = sketches.shore_colour(rng)
    return crop, "".join("P" if side in flooded else letter for side, letter in enumerate(sides))


def _redrawn(rng: Rng, crop: Picture, smooth: bool) -> Picture:
    """The crop warped as another face might be: sheep and roofs moved and resized, on a smoother ground."""
    nudges = np.pad(rng.normal(0, 0.07 * SIZE, (3, 3, 2)), ((1, 1), (1, 1), (0, 0))).astype(np.float32)
    where = (SLOPES + 1) * (SIZE - 1) / 2 + cv2.resize(nudges, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC)
    crop = cv2.remap(crop, where[..., 0], where[..., 1], cv2.INTER_NEAREST, borderMode=cv2.BORDER_REFLECT)
    return cv2.bilateralFilter(crop, 7, rng.uniform(10, 70), 3) if smooth else crop


def _with_bare_yards(rng: Rng, crop: Picture, sides: str) -> Picture:
    """The crop with sand along its village sides. The few villages seen are crowded, and others may not be."""
    village = np.isin(_ZONES, _sides_of("V", sides))
    pixels = crop[village]
    sand = np.median(pixels[pixels[:, 1] >= np.quantile(pixels[:, 1], 0.8)], axis=0) * rng.normal(1, 0.05, 3)
    depth = (1 - np.abs(SLOPES).max(axis=2)) / 2 + cv2.resize(rng.normal(0, 0.05, (5, 5)), (SIZE, SIZE))
    bare = village & (depth < rng.uniform(0.08, 0.2))
    return np.where(bare[..., None], sand.clip(0, 255).astype(np.uint8), crop)


def all_one_side(crop: Picture, sides: str, side: int) -> tuple[Picture, str]:
    """A face made of one side four times, such as all forest.

    The light correction treats such a face differently, and few photos show one.
    """
    whole, zones = crop.copy(), side_zones(len(crop))
    for other in range(4):
        np.copyto(whole, np.rot90(crop, side - other), where=np.equal(zones, other)[..., None])
    return whole, sides[side] * 4
