"""A made-up expansion in the manner of a woodcut, with three fish of its own.

Nothing may be trained, fitted or tuned on it, so that it shows how fish are found on artwork that nobody has seen.
"""

from __future__ import annotations

import numpy as np

from training.brush import Array, Brush, Rng, any_colour, blended, grain, oval, plain, rgb, shaded
from training.comic_art import Comic
from training.inks import PEN, WHITE


class Woodcut(Comic):
    """Hatched water, and a shore of stones."""

    def ground(self, terrain: str, size: int) -> Array:
        if terrain != "P":
            return super().ground(terrain, size)
        down, across = np.indices((size, size)) / size
        waves = np.sin(70 * down + 1.5 * np.sin(19 * across) + grain(self.rng, (size, size), size / 3))
        return shaded(plain(size, self.inks["P"]), 1 + 0.1 * np.tanh(3 * waves))

    def shore(self, picture: Array, inland: Array) -> Array:
        stones = shaded(plain(len(picture), rgb(150, 145, 135)), 1 + 0.3 * np.sign(grain(self.rng, picture.shape, 9)))
        return blended(picture, stones, (0.028 - np.abs(inland)) * len(picture))


def koi(rng: Rng, brush: Brush) -> None:
    brush.fill([(-0.3, 0), (-0.9, 0.5), (-0.75, 0), (-1, -0.3)], WHITE, PEN)
    brush.fill([(1, 0), (0.6, 0.33), (0, 0.3), (-0.5, 0.05), (0, -0.33), (0.6, -0.33)], WHITE, PEN)
    patches = any_colour(rng, (-0.02, 0.08), (0.8, 1), (0.8, 1))
    for x, y in ((0.65, 0.05), (0.1, -0.1)):
        brush.fill(oval(x, y, 0.24, 0.2), patches)


def pike(rng: Rng, brush: Brush) -> None:
    back = any_colour(rng, (0.1, 0.3), (0.5, 0.9), (0.3, 0.6))
    outline = [(1, 0.03), (0.4, 0.2), (-0.4, 0.17), (-0.55, 0.38), (-0.65, 0.06), (-1, 0.3), (-0.88, 0)]
    brush.fill([*outline, *((x, -y) for x, y in outline[::-1])], back, PEN)
    for x in (-0.3, 0, 0.3):
        brush.fill(oval(x, 0, 0.07), rgb(230, 220, 140))


def bream(rng: Rng, brush: Brush) -> None:
    scales = any_colour(rng, (0.8, 1.15), (0.4, 0.9), (0.7, 1))
    brush.fill([(-0.4, 0), (-1, 0.45), (-1, -0.45)], scales * 0.6, PEN)
    brush.fill([(1, 0), (0.35, 0.6), (-0.1, 0.7), (-0.6, 0), (-0.1, -0.75), (0.35, -0.6)], scales, PEN)
    brush.line([(0.45, -0.4), (0.35, 0), (0.45, 0.4)], PEN, 0.06)
    brush.fill(oval(0.68, -0.08, 0.1), WHITE, PEN)
