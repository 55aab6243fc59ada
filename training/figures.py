"""What stands on our drawn tiles. Each figure is drawn about the origin, in units of a tile."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from training.brush import Array, Brush, Rng, any_angle, blob, box, oval, rgb
from training.inks import PEN, WHITE, Inks

_SKIN = rgb(226, 170, 130)
_COATS = {
    "shepherd": rgb(170, 110, 70),
    "hunter": rgb(176, 140, 60),
    "fisherman": rgb(236, 200, 50),
    "warden": rgb(36, 60, 130),
}


def sheep(brush: Brush, colour: str, inks: Inks) -> None:
    pattern = inks.wool_pattern[colour]
    brush.fill(oval(0, 0.02, 0.15, 0.1), inks.ground[colour] * 0.62)
    for x, y in ((-0.1, 0.085), (0.06, 0.095), (-0.11, -0.08), (0.13, 0.075), (0.13, -0.075)):
        brush.fill(oval(x, y, 0.026, 0.02), PEN)
    brush.fill(oval(-0.015, 0, 0.14, 0.098), PEN)
    brush.fill(oval(-0.015, 0, 0.128, 0.086), inks.wool[colour])
    if colour in "BK":
        for x, reach in ((-0.085, 0.06), (-0.025, 0.08), (0.035, 0.072)):
            brush.fill(box(x, 0, 0.011 if colour == "B" else 0.007, reach), pattern)
    else:
        spot = box if colour == "Y" else oval
        for x, y in ((-0.1, 0), (-0.06, 0.043), (-0.06, -0.043), (-0.02, 0), (0.02, 0.047), (0.02, -0.047), (0.06, 0)):
            brush.fill(spot(x, y, 0.018, 0.018), pattern)
    brush.fill(oval(0.135, 0, 0.056, 0.052), WHITE, PEN)
    for y in (-0.02, 0.02):
        brush.fill(oval(0.15, y, 0.006), PEN)


def fence(rng: Rng, brush: Brush, path: Array, inks: Inks) -> None:
    brush.line(path + 0.018, inks.fence * 0.3 + 50, 0.03)
    for start, end in pairwise(path):
        rail = np.array([start, end]) + rng.normal(0, 0.007, (2, 2))
        brush.line(rail, inks.fence * 0.35, 0.04)
        brush.line(rail, inks.fence * rng.uniform(0.8, 1.1), 0.022)
    for post in path[::2]:
        brush.at(post, any_angle(rng)).fill(box(0, 0, 0.027, 0.024), inks.fence * 1.25, inks.fence * 0.3)


def house(rng: Rng, brush: Brush, inks: Inks) -> None:
    width, depth = rng.uniform(0.12, 0.2), rng.uniform(0.1, 0.14)
    brush.fill(box(0, 0.03, width + 0.02, depth + 0.02), inks.ground["V"] * 0.7, PEN)
    brush.fill(box(0, 0, width, depth), inks.roof * rng.uniform(0.9, 1.08), PEN)
    for x in np.arange(-width + 0.06, width, 0.06):
        brush.line([(x, -depth), (x, depth)], inks.roof * 0.55, 0.005)
    for y in np.arange(-depth + 0.07, depth, 0.07):
        brush.line([(-width, y), (width, y)], inks.roof * 0.55, 0.005)


def bush(rng: Rng, brush: Brush, inks: Inks) -> None:
    brush.fill(blob(rng, 0, 0, rng.uniform(0.05, 0.1)), inks.bush, inks.bush * 0.4)


def trough(brush: Brush, inks: Inks) -> None:
    brush.fill(box(0, 0, 0.09, 0.055), inks.ground["V"] * 0.92, PEN)
    brush.fill(box(0, 0, 0.055, 0.022), inks.ground["V"] * 0.7, PEN)


def fountain(rng: Rng, brush: Brush, inks: Inks) -> None:
    brush.fill(blob(rng, 0, 0, 0.25), rgb(96, 112, 196), PEN)
    brush.fill(oval(0, 0, 0.19), inks.ground["V"] * 0.85, PEN)
    brush.fill(oval(0, 0, 0.115), rgb(112, 140, 232), PEN)


def fish(brush: Brush) -> None:
    scales = rgb(235, 150, 110)
    brush.fill([(-0.04, 0), (-0.1, 0.035), (-0.1, -0.035)], scales, PEN)
    brush.fill(oval(0, 0, 0.06, 0.028), scales, PEN)


def wolf(brush: Brush) -> None:
    fur = rgb(120, 120, 128)
    for side in (-1, 1):
        brush.fill([(side * 0.17, -0.02), (side * 0.18, -0.25), (side * 0.03, -0.12)], fur * 0.7, PEN)
    brush.fill([(-0.19, -0.05), (-0.08, -0.15), (0.08, -0.15), (0.19, -0.05), (0.05, 0.22), (-0.05, 0.22)], fur, PEN)
    for side in (-1, 1):
        brush.fill(oval(side * 0.07, -0.03, 0.03, 0.018), rgb(250, 215, 60), PEN)
    brush.fill(oval(0, 0.19, 0.035, 0.028), PEN)


def person(brush: Brush, trade: str) -> None:
    """A shepherd, hunter, fisherman or warden, seen from above with a crook, gun, rod or staff."""
    coat = _COATS[trade]
    brush.fill(oval(0, 0.03, 0.16, 0.11), coat, PEN)
    brush.line([(0.13, 0.16), (0.19, -0.22)], rgb(110, 62, 30), 0.025)
    brush.fill(oval(0, -0.06, 0.07), _SKIN, PEN)
    brush.fill(oval(0, -0.015, 0.085, 0.065), coat * 0.6, PEN)
