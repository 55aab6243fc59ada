"""Things that lie about a game, or on it. Each is drawn about the origin, in units of a tile."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from training import figures
from training.brush import Array, Brush, Rng, any_angle, any_colour, blob, box, curve, log_uniform, oval, pick, rgb
from training.inks import REAL_INKS

Thing = Callable[[Rng, Brush], None]


def hand(rng: Rng, brush: Brush) -> None:
    skin = pick(rng, [rgb(232, 185, 160), rgb(205, 150, 115), rgb(150, 100, 70), rgb(90, 58, 42)])
    skin = skin * rng.uniform(0.8, 1.08)
    limbs = [(np.array([(0, 1.2), (0, 9)]), 1.25), (np.array([(0, 0.7), (0, 1.2)]), 1.7)]
    for finger in range(5):
        root = np.array([(finger - 2) * 0.36, 0.5 if finger else 1.2])
        heading = (finger - 2) * rng.uniform(0.05, 0.3) - 0.5 * (finger == 0)
        tip = root + np.array([np.sin(heading), -np.cos(heading)]) * rng.uniform(0.8, 2)
        limbs.append((np.array([root, tip]), 0.38))
    for shade, share in ((0.72, 1), (0.9, 0.8), (1, 0.5)):
        for path, width in limbs:
            brush.line(path, skin * shade, width * share)
    if rng.random() < 0.5:
        brush.fill(box(0, 7, 0.85, 4), any_colour(rng))


def cup(rng: Rng, brush: Brush) -> None:
    radius, colour = log_uniform(rng, 0.4, 1.7), any_colour(rng)
    brush.fill(oval(0, rng.uniform(0, 0.6) * radius, radius * 0.9), colour * 0.7)
    brush.fill(oval(0, 0, radius), colour)
    brush.fill(oval(0, 0, radius * rng.uniform(0.6, 0.9)), any_colour(rng))


def paper(rng: Rng, brush: Brush) -> None:
    """A leaflet, a score pad or a phone."""
    width, height = rng.uniform(0.7, 2.2), rng.uniform(1, 3)
    colour = pick(rng, [any_colour(rng, saturation=(0, 0.15), value=(0.75, 1)), any_colour(rng)])
    brush.fill(box(0, 0, width, height), colour, colour * 0.6)
    if rng.random() < 0.7:
        for y in np.arange(0.2 - height, height - 0.2, rng.uniform(0.12, 0.4)):
            brush.line([(0.2 - width, y), (width * rng.uniform(0.3, 0.9), y)], colour * 0.45, 0.03)


def note(rng: Rng, brush: Brush) -> None:
    """A sheet with a few lines of writing, or none."""
    width, height = rng.uniform(0.8, 3, 2)
    brush.fill(box(0, 0, width, height), any_colour(rng, saturation=(0, pick(rng, [0.05, 0.5])), value=(0.65, 1)))
    ink, size = any_colour(rng, value=(0, 0.6)), rng.uniform(0.05, 0.14)
    for y in np.arange(0.4 - height, rng.uniform(-height, height - 0.3), size * rng.uniform(3, 5)):
        for x in np.arange(0.4 - width, rng.uniform(0, width - 0.3), size * 2):
            brush.line(rng.uniform(-size, size, (4, 2)) + np.array([x, y]), ink, size / 4)


def lid(rng: Rng, brush: Brush) -> None:
    """A box lid or a score track: as colourful as the tiles, and often in their very colours."""
    width, height = rng.uniform(1.2, 3, 2)
    colours = pick(rng, [[any_colour(rng) for _ in range(5)], [*REAL_INKS.ground.values(), REAL_INKS.roof]])
    brush.fill(box(0, 0, width, height), pick(rng, colours))
    brush.fill(box(0, 0, width - 0.15, height - 0.15), pick(rng, colours))
    inside = np.array([width, height]) - 0.5
    for _ in range(rng.integers(0, 7)):
        start, pull, end = rng.uniform(-inside, inside, (3, 2))
        brush.line(curve(rng, start, pull, end, 0.04), pick(rng, colours) * 0.8, log_uniform(rng, 0.04, 0.5))
    for _ in range(rng.integers(4, 40)):
        shape = pick(rng, [blob(rng, 0, 0, rng.uniform(0.05, 0.4)), box(0, 0, *rng.uniform(0.05, 0.35, 2))])
        brush.at(rng.uniform(-inside, inside), any_angle(rng)).fill(shape, pick(rng, colours), (30, 30, 30))
    for _ in range(pick(rng, [0, 0, 3])):
        place = brush.at(rng.uniform(-inside, inside) * 0.7, any_angle(rng), rng.uniform(1, 4))
        figures.sheep(place, pick(rng, "RBYK"), REAL_INKS)


def pencil(rng: Rng, brush: Brush) -> None:
    ends = np.array([(-1.0, 0), (1.0, 0)]) * rng.uniform(1, 2)
    brush.line(ends, any_colour(rng), rng.uniform(0.15, 0.35))


THINGS: list[Thing] = [hand, cup, paper, lid, lid, pencil]
COVERS: list[Thing] = [hand, hand, hand, cup, paper, pencil]


def pawn(rng: Rng, brush: Brush, colour: Array, lean: Array) -> None:
    """A wooden figure of another game, standing `lean` away from its foot."""
    shape = oval(0, 0, 1)[::2] * np.resize([1, pick(rng, [0.6, 1])], 12)[:, None] * rng.uniform(0.14, 0.27)
    brush.fill(shape + rng.normal(0, 0.06, 2), colour * 0.2)
    for height in (0, 0.33, 0.66):
        brush.fill(shape + lean * height, colour * 0.6)
    brush.fill(shape + lean, colour)
