"""A made-up expansion in flat inks and pen outlines. The side templates may be tuned on it."""

from __future__ import annotations

import numpy as np

from training import figures
from training.brush import Array, Brush, Rng, any_colour, blended, blob, box, mottled, oval, pick, plain, rgb
from training.inks import PEN, REAL_INKS


class Comic:
    def __init__(self, rng: Rng) -> None:
        self.rng = rng
        pale, deep = ((0.15, 0.5), (0.75, 0.97)), ((0.4, 0.85), (0.55, 0.92))
        self.inks = {
            "P": any_colour(rng, (0.47, 0.65), *pick(rng, [pale, deep])),
            "F": any_colour(rng, (0.38, 0.57), (0.55, 0.9), (0.22, 0.42)),
            "V": any_colour(rng, (0.07, 0.13), (0.2, 0.5), (0.72, 0.92)),
        }
        self.roof = any_colour(rng, (-0.02, 0.07), (0.55, 0.85), (0.6, 0.92))
        self.bank = pick(rng, [rgb(225, 205, 150), rgb(130, 90, 50), rgb(70, 130, 60), REAL_INKS.fence, PEN])
        self.bank_width = rng.uniform(0.008, 0.04)
        self.scales = [any_colour(rng, saturation=(0.1, 1), value=(0.4, 1)) for _ in range(rng.integers(1, 4))]
        self.girth, self.stripes = rng.uniform(0.13, 0.33), int(rng.integers(4))
        self.waves, self.foam = pick(rng, [0, 8, 25]), pick(rng, [self.inks["P"] * 0.7, self.inks["P"] * 0.4 + 150])

    def ground(self, terrain: str, size: int) -> Array:
        rng, ink = self.rng, self.inks[terrain]
        brush = Brush.over(mottled(rng, size, ink, 0.015))
        for x, y in rng.random(({"P": self.waves, "F": 60, "V": 12}[terrain], 2)):
            if terrain == "P":
                brush.line([(x + step * 0.03, y + 0.015 * (step % 2)) for step in range(5)], self.foam, 0.01)
            else:
                radius = rng.uniform(0.06, 0.13) if terrain == "F" else 0.015
                brush.fill(blob(rng, x, y, radius, 0.12), ink * rng.uniform(0.8, 1.25), ink * 0.5)
        return brush.picture

    def shore(self, picture: Array, inland: Array) -> Array:
        for ink, width in ((PEN, self.bank_width + 0.006), (self.bank, self.bank_width)):
            picture = blended(picture, plain(len(picture), ink), (width - np.abs(inland)) * len(picture))
        return picture

    def fish(self, brush: Brush) -> None:
        ink = pick(self.rng, self.scales)
        brush.fill([(-0.2, 0), (-0.55, 0.24), (-0.45, 0), (-0.55, -0.24)], ink * 0.8, PEN)
        brush.fill([(-0.1, 0), (-0.1, -self.girth - 0.14), (0.25, 0)], ink * 0.8, PEN)
        brush.fill(oval(0.1, 0, 0.38, self.girth), ink, PEN)
        for x in np.arange(self.stripes) * 0.14 - 0.1:
            brush.line([(x, -self.girth * 0.8), (x, self.girth * 0.8)], 255 - ink, 0.05)
        brush.fill(oval(0.33, -0.03, 0.06), rgb(245, 245, 245), PEN)

    def plant(self, brush: Brush) -> None:
        brush.fill([(0, 0), *oval(0, 0, 0.42)[2:]], any_colour(self.rng, (0.22, 0.38), (0.5, 0.8), (0.5, 0.8)), PEN)
        if self.rng.random() < 0.5:
            brush.fill(blob(self.rng, -0.1, 0, 0.18, 0.4), rgb(250, 215, 225), PEN)

    def house(self, brush: Brush) -> None:
        brush.fill(box(0, 0.2, 0.42, 0.25), rgb(236, 226, 200), PEN)
        brush.fill([(-0.55, 0.15), (-0.4, -0.4), (0.4, -0.4), (0.55, 0.15)], self.roof, PEN)
        for y in (-0.22, -0.04):
            brush.line([(-0.44, y), (0.44, y)], self.roof * 0.55, 0.02)
        brush.fill(box(0.1, 0.33, 0.07, 0.11), rgb(100, 60, 30))

    def character(self, brush: Brush, name: str) -> None:
        rng = self.rng
        if name == "wolf":
            fur = any_colour(rng, (0.03, 0.12), (0, 0.4), (0.2, 0.85))
            for x in (-0.28, -0.16, 0.08, 0.2):
                brush.fill(box(x, 0.25, 0.04, 0.15), fur * 0.8, PEN)
            brush.fill([(-0.3, 0), (-0.52, -0.25), (-0.46, 0.1)], fur, PEN)
            brush.fill(oval(-0.05, 0.05, 0.33, 0.18), fur, PEN)
            figures.wolf(brush.at((0.22, -0.12), 0, 1.3))
            return
        if name != "hunter" and rng.random() < 0.6:
            brush.fill(oval(0, 0.1, 0.52, 0.24), any_colour(rng, (0, 0.12), (0.4, 0.9), (0.4, 0.9)), PEN)
        coat = any_colour(rng, saturation=(0.3, 0.9), value=(0.3, 0.95))
        for x in (-0.1, 0.1):
            brush.fill(box(x, 0.33, 0.07, 0.14), coat * 0.5, PEN)
        brush.fill(oval(0, 0.05, 0.24, 0.25), coat, PEN)
        brush.line([(-0.2, 0.15), (0.48, -0.3)], rgb(90, 55, 30), 0.04)
        brush.fill(oval(0, -0.25, 0.16), rgb(235, 180, 145), PEN)
        brush.fill(oval(0, -0.38, 0.25, 0.08), any_colour(rng), PEN)
