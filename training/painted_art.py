"""A made-up expansion in washes and dabs of paint, with no outlines.

It is held out: nothing may be trained or fitted on it, so that it shows how unseen artwork is read. Only the settings
for fish were tuned on it.
"""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import ArrayLike

from training.brush import Array, Brush, Rng, any_colour, blended, grain, oval, pick, plain, rgb, shaded

_PAPER = rgb(240, 238, 228)


class Painted:
    def __init__(self, rng: Rng) -> None:
        self.rng = rng
        self.washes = {
            "P": [any_colour(rng, (0.45, 0.66), (0.15, 0.75), (0.6, 0.97)) for _ in range(2)],
            "F": [any_colour(rng, (0.33, 0.58), (0.5, 0.95), (0.18, 0.45)) for _ in range(2)],
            "V": [any_colour(rng, (0.06, 0.14), (0.12, 0.5), (0.65, 0.95)) for _ in range(2)],
        }
        self.tiling = any_colour(rng, (-0.02, 0.08), (0.45, 0.85), (0.55, 0.9))
        self.species = pick(rng, [(-0.03, 0.13), (0.5, 0.7), (0, 1)])
        self.caustics = pick(rng, [0, 0.35, 0.7])
        self.beach = pick(rng, [_PAPER, rgb(200, 180, 120), rgb(120, 120, 115), rgb(90, 120, 50)])

    def ground(self, terrain: str, size: int) -> Array:
        rng, shape, (first, second) = self.rng, (size, size), self.washes[terrain]
        picture = blended(plain(size, first), plain(size, second), 0.5 + 0.3 * grain(rng, shape, size / 2))
        if terrain == "P":
            net = np.exp(-((grain(rng, shape, size / 5, size / 9) / 0.15) ** 2))
            picture = blended(picture, plain(size, _PAPER), net * self.caustics)
        elif terrain == "F":
            relief = np.abs(grain(rng, shape, size / 9))
            picture = shaded(picture, 1 + 0.9 * (relief - np.roll(relief, size // 60, axis=(0, 1))).clip(-0.5, 0.6))
        return shaded(picture, 1 + 0.03 * grain(rng, shape, 2))

    def shore(self, picture: Array, inland: Array) -> Array:
        pebbles = 1 + 0.15 * grain(self.rng, picture.shape, len(picture) / 30)
        shallows = blended(picture, plain(len(picture), _PAPER), 0.4 * np.exp(inland.clip(max=0) / 0.05) * (inland < 0))
        return blended(shallows, shaded(plain(len(picture), self.beach), pebbles), 1.5 - np.abs(inland) / 0.025)

    def fish(self, brush: Brush) -> None:
        paint, along = any_colour(self.rng, self.species, (0.2, 0.95), (0.3, 1)), np.linspace(-0.55, 0.5, 14)
        spine = self.rng.uniform(-0.15, 0.15) * np.sin(along * 5)
        widths = np.interp(along, (-0.55, -0.33, 0.2, 0.5), (0.2, 0.04, self.rng.uniform(0.13, 0.24), 0.05))
        body = np.vstack([np.column_stack([along, spine + widths]), np.column_stack([along, spine - widths])[::-1]])
        self._dab(brush, body, paint)
        for place in self.rng.integers(5, 12, 2):
            self._dab(brush, oval(along[place], spine[place], 0.08), pick(self.rng, [_PAPER, paint * 0.4]))

    def plant(self, brush: Brush) -> None:
        for lean in self.rng.normal(0, 0.25, 6):
            brush.line(
                [(lean / 3, 0.4), (lean, -0.45)], any_colour(self.rng, (0.15, 0.35), (0.5, 0.9), (0.3, 0.7)), 0.07
            )

    def house(self, brush: Brush) -> None:
        self._dab(brush, [(-0.4, -0.3), (0.62, -0.3), (0.62, 0.52), (-0.4, 0.52)], self.washes["V"][0] * 0.55)
        for way, light in ((-1, 1.1), (1, 0.75)):
            self._dab(brush, [(-0.5, 0), (0.5, 0), (0.5, 0.4 * way), (-0.5, 0.4 * way)], self.tiling * light)

    def character(self, brush: Brush, name: str) -> None:
        """Paint a portrait that fills its frame."""
        rng = self.rng
        if name == "wolf":
            fur = any_colour(rng, (0.55, 1.1), (0, 0.3), (0.3, 0.9))
            for angle in rng.uniform(0, 2 * np.pi, 16):
                self._dab(brush.at((0, 0), angle), [(0, -0.2), (0.52, 0), (0, 0.2)], fur * rng.uniform(0.7, 1.15))
            self._dab(brush, oval(0, 0.16, 0.13, 0.22), _PAPER)
            self._dab(brush, oval(0, 0.3, 0.09, 0.06), rgb(170, 30, 40))
        else:
            self._dab(brush, oval(0, 0.28, 0.46, 0.24), any_colour(rng, saturation=(0.3, 0.9), value=(0.3, 0.9)))
            self._dab(brush, oval(0, -0.08, 0.24, 0.28), any_colour(rng, (0.03, 0.08), (0.25, 0.55), (0.6, 0.98)))
            self._dab(brush, [(-0.4, -0.2), (0, -0.52), (0.4, -0.2)], any_colour(rng))
        for x in (-0.11, 0.11):
            self._dab(brush, oval(x, -0.08, 0.035), rgb(50, 40, 30))

    def _dab(self, brush: Brush, shape: ArrayLike, paint: Array) -> None:
        wet = np.zeros(brush.picture.shape[:2], np.uint8)
        Brush(wet, brush.to_pixels).fill(shape, 255)
        cover = cv2.blur(wet, (3, 3)) / np.float32(255) * (0.9 + 0.08 * grain(self.rng, wet.shape, 9))
        brush.picture[:] = blended(brush.picture, plain(len(wet), paint), cover)
