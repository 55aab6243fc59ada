"""What may lie in a pond, each kind drawn at random within a unit of the origin."""

from __future__ import annotations

import math

import numpy as np

from training.brush import Array, Brush, Rng, any_angle, any_colour, blob, box, oval, pick
from training.inks import PEN, WHITE


def fish(rng: Rng, brush: Brush, bend: float = 0) -> None:
    """A fish from the side or from above. One `rng` gives one kind, whatever its `bend`."""
    warm, anything = ((-0.04, 0.16), (0.5, 1), (0.7, 1)), ((0, 1), (0, 1), (0.15, 1))
    scales = any_colour(rng, *pick(rng, [warm, anything, anything]))
    fins, marks = (pick(rng, [scales * 0.7, scales, any_colour(rng), PEN, WHITE]) for _ in range(2))
    pen, depth, tail = pick(rng, [PEN, PEN, scales * 0.5, None]), rng.uniform(0.15, 0.62), rng.uniform(0.15, 0.5)
    waist, widest = rng.uniform(-0.65, -0.3), rng.uniform(0, 0.5)

    def fill(points: Array | list[tuple[float, float]], colour: Array, outline: Array | None = None) -> None:
        x, y = np.asarray(points).T
        brush.fill(np.column_stack([x, y + bend * (x**2 - 0.3)]), colour, outline)

    fill([(waist + 0.15, 0), (-1, tail), (rng.uniform(-1, -0.7), 0), (-1, -tail)], pick(rng, [fins, scales]), pen)
    for side in (-1, 1):
        start, height = rng.uniform(-0.2, 0.5), depth + pick(rng, [0, rng.uniform(0.1, 0.35)])
        fill([(start + 0.3, 0), (start - 0.3, side * height), (start - 0.4, 0)], fins, pen)
    along = np.linspace(waist, 1, 16)
    widths = np.sin(np.interp(along, (waist, widest, 1), (0.2, math.pi / 2, math.pi - 0.1))) ** rng.uniform(0.5, 1.1)
    back, belly = (np.column_stack([along, side * depth * widths]) for side in (-1, 1))
    fill(np.vstack([back, belly[::-1]]), scales, pen)
    if rng.random() < 0.35:
        fill(np.vstack([belly * (1, 0.1), belly[::-1] * (1, 0.9)]), (scales + WHITE) / 2)
    striped, width = rng.random() < 0.6, rng.uniform(0.04, 0.11)
    for n in rng.permutation([3, 6, 9, 11])[: pick(rng, [0, 0, 2, 3, 4])]:
        x, reach = belly[n] * (1, 0.9)
        fill(box(x, 0, width, reach) if striped else oval(x, rng.uniform(-1, 1) * reach / 2, 0.13), marks)
    fill(oval(0.68, -depth / 5, rng.uniform(0.04, 0.14)), pick(rng, [WHITE, PEN]), PEN)


def other(rng: Rng, brush: Brush) -> None:
    """Something that is no fish."""
    pick(rng, [_lily, _lily, _flower, _reeds, _legged, _legged, _legged, _duck, _stones])(rng, brush)


def person(rng: Rng, brush: Brush) -> None:
    """Someone with thin limbs, perhaps with a rod, on a boat or an islet."""
    skin = any_colour(rng, (0.03, 0.1), (0.15, 0.6), (0.4, 1))
    shirt, trousers, base = (any_colour(rng) for _ in range(3))
    thickness, pen = rng.uniform(0.05, 0.16), pick(rng, [PEN, None])
    if rng.random() < 0.5:
        brush.fill(oval(0, rng.uniform(0.4, 0.85), rng.uniform(0.3, 0.95), rng.uniform(0.1, 0.3)), base, pen)
    for side in (-1, 1):
        foot, hand = rng.uniform((0, 0.6), (0.5, 0.9)) * (side, 1), rng.uniform((0.2, -0.8), (0.8, 0.2)) * (side, 1)
        brush.line(np.array([(side * 0.08, 0.1), foot]), pick(rng, [trousers, skin]), thickness * 1.2)
        brush.line(np.array([(0, -0.4), hand]), pick(rng, [shirt, skin]), thickness)
        brush.fill(foot + oval(0, 0, 0.14, 0.08), pick(rng, [PEN, base]))
    brush.fill(oval(0, 0.15, 0.2), trousers, pen)
    brush.fill(oval(0, -0.2, rng.uniform(0.14, 0.35), 0.35), shirt, pen)
    brush.fill(oval(0, -0.7, rng.uniform(0.12, 0.25)), skin, pen)
    if rng.random() < 0.6:
        tip = rng.uniform(-0.95, 0.95, 2)
        brush.line([hand, tip], PEN, 0.03)
        brush.fill(tip + oval(0, 0, rng.uniform(0.01, 0.1)), any_colour(rng))


def _green(rng: Rng) -> Array:
    return any_colour(rng, (0.17, 0.42), (0.4, 1), (0.25, 0.9))


def _lily(rng: Rng, brush: Brush) -> None:
    brush.fill([(0, 0), *oval(0, 0, 0.9, rng.uniform(0.55, 0.9))[2:]], _green(rng), pick(rng, [PEN, None]))
    if rng.random() < 0.5:
        _flower(rng, brush.at(rng.normal(0, 0.2, 2), 0, rng.uniform(0.3, 0.7)))


def _flower(rng: Rng, brush: Brush) -> None:
    petals, pen = any_colour(rng, (0.75, 1.17), (0, 0.9), (0.8, 1)), pick(rng, [PEN, None])
    for angle in np.linspace(0, 2 * math.pi, rng.integers(5, 10), endpoint=False):
        brush.at((0, 0), angle).fill(oval(0.5, 0, 0.45, 0.25), petals, pen)
    brush.fill(oval(0, 0, 0.25), any_colour(rng, (0.08, 0.17), (0.6, 1), (0.7, 1)))


def _reeds(rng: Rng, brush: Brush) -> None:
    colour = _green(rng)
    for lean in rng.normal(0, 0.45, rng.integers(4, 9)).clip(-0.9, 0.9):
        brush.line([(lean / 3, 0.8), (lean, -0.8)], colour * rng.uniform(0.7, 1.2), 0.14)


def _legged(rng: Rng, brush: Brush) -> None:
    """A frog, a turtle, a crab or a beetle."""
    body = pick(rng, [_green(rng), _green(rng), any_colour(rng)])
    legs, reach, pen = body * rng.uniform(0.6, 1.3), rng.uniform(0.65, 1), pick(rng, [PEN, None])
    for angle in np.array([0.7, -0.7, 2.4, -2.4]) + rng.normal(0, 0.25, 4):
        brush.at((0, 0), angle).line([(0, 0), (0.55, rng.normal(0, 0.15)), (reach, 0)], legs, rng.uniform(0.12, 0.25))
    brush.fill(oval(0.7, 0, 0.25, 0.22), legs, pen)
    brush.fill(oval(0, 0, rng.uniform(0.5, 0.75), rng.uniform(0.3, 0.6)), body, pen)


def _duck(rng: Rng, brush: Brush) -> None:
    feathers = any_colour(rng, (0.05, 0.17), (0, 0.9), (0.5, 1))
    brush.fill(oval(-0.1, 0.3, 0.8, 0.48), feathers, PEN)
    brush.fill(oval(0.8, -0.4, 0.2, 0.1), any_colour(rng, (0, 0.12), (0.8, 1), (0.9, 1)), PEN)
    brush.fill(oval(0.35, -0.45, 0.36), pick(rng, [feathers, _green(rng)]), PEN)


def _stones(rng: Rng, brush: Brush) -> None:
    colour = any_colour(rng, (0.03, 0.15), (0, 0.5), (0.25, 0.8))
    for _ in range(rng.integers(1, 3)):
        brush.at(rng.normal(0, 0.15, 2), any_angle(rng)).fill(blob(rng, 0, 0, 0.6), colour * rng.uniform(0.8, 1.2), PEN)
