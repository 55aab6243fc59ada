"""The colours in which our own drawings of the game's tiles are printed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from training.brush import Array, Rng, any_colour, rgb

PEN = rgb(28, 22, 26)
WHITE = rgb(205, 205, 225)


@dataclass(frozen=True)
class Inks:
    ground: dict[str, Array]  # by the terrain's letter
    wool: dict[str, Array]
    wool_pattern: dict[str, Array]
    fence: Array
    roof: Array
    bush: Array

    def recoloured(self, change: Callable[[Array], Array]) -> Inks:
        ground, wool, pattern = (
            {letter: change(colour) for letter, colour in colours.items()}
            for colours in (self.ground, self.wool, self.wool_pattern)
        )
        return Inks(ground, wool, pattern, change(self.fence), change(self.roof), change(self.bush))


# Measured on a photo of the 2002 edition, but for the pond, which is known from descriptions alone.
REAL_INKS = Inks(
    ground={
        "R": rgb(149, 172, 144),
        "B": rgb(151, 175, 44),
        "Y": rgb(178, 183, 48),
        "K": rgb(104, 169, 114),
        "V": rgb(218, 188, 135),
        "F": rgb(12, 62, 82),
        "P": rgb(150, 200, 230),
    },
    wool={"R": rgb(222, 62, 104), "B": rgb(47, 136, 205), "Y": rgb(222, 138, 48), "K": rgb(34, 34, 38)},
    wool_pattern={"R": rgb(135, 22, 48), "B": rgb(152, 196, 236), "Y": rgb(218, 202, 178), "K": WHITE},
    fence=rgb(150, 36, 34),
    roof=rgb(222, 83, 42),
    bush=rgb(36, 112, 122),
)


def any_inks(rng: Rng) -> Inks:
    """The real inks, a reprint of them, or another palette altogether."""
    kind = rng.random()
    if kind < 0.15:
        return REAL_INKS.recoloured(lambda _: any_colour(rng, saturation=(0.1, 1), value=(0.15, 1)))
    drift, fade = (8, 0.1) if kind < 0.7 else (28, 0.35)
    paleness = rng.uniform(0, fade)
    return REAL_INKS.recoloured(lambda ink: np.clip(ink + (235 - ink) * paleness + rng.normal(0, drift, 3), 0, 255))
