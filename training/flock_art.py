"""Our own drawings of the game's faces: the real layout and colours, none of the publisher's pictures."""

from __future__ import annotations

import math

import numpy as np

from training import figures
from training.brush import (
    CENTRE,
    CORNERS,
    MIDDLES,
    Array,
    Brush,
    Rng,
    any_angle,
    blob,
    curve,
    mottled,
    oval,
    pick,
    scatter,
)
from training.inks import PEN, Inks, any_inks
from training.layouts import Tile

FIELDS = "RBYK"


def flock_deck(rng: Rng, count: int, size: int) -> list[Tile]:
    """Random faces in one random edition's inks."""
    inks = any_inks(rng)
    weights = np.array([1, 1, 1, 1, rng.uniform(0.4, 1), rng.uniform(0.4, 1.2), pick(rng, [0, 0.8])])
    deck = []
    for _ in range(count):
        a, b, c, d = rng.choice(list("RBYKVFP"), 4, p=weights / weights.sum())
        sides = pick(rng, [a + a + a + a, a + a + a + b, a + a + b + b, a + a + b + c, a + a + b + c, a + b + c + d])
        character = pick(rng, {"FFFF": ["wolf", "hunter", ""], "PPPP": ["fisherman", "warden"]}.get(sides, [""]))
        if len(set(sides)) == 1 and a in FIELDS and rng.random() < 0.3:
            character = "shepherd"
        deck.append(Tile(draw_face(rng, sides, size, inks, character, fish=int(rng.integers(3))), sides))
    return deck


def draw_face(
    rng: Rng, sides: str, size: int, inks: Inks, character: str = "", fish: int = 0, water: Array | None = None
) -> Array:
    """Draw one face. `water` is a picture of the tile's size to cut its ponds from, instead of the usual ones."""

    def ground(terrain: str) -> Array:
        return water.copy() if terrain == "P" and water is not None else _ground(rng, terrain, size, inks)

    brush = Brush.over(ground(sides[0]))
    borders = _borders(rng, sides)
    for side, terrain in sorted(enumerate(sides), key=lambda pair: pair[1] == "F"):
        if terrain != sides[0] or (terrain == "F" and len(set(sides)) > 1):
            outline = np.vstack([borders[side], borders[(side + 1) % 4][::-1]])
            brush.cover(outline, ground(terrain))
    for corner, border in enumerate(borders):
        pair = {sides[corner], sides[corner - 1]}
        if len(pair) == 2:
            _draw_border(rng, brush, border, pair, inks)
    for side, terrain in enumerate(sides):
        inwards = brush.at(MIDDLES[side], side * math.pi / 2)
        if terrain in FIELDS:
            _draw_field(rng, inwards, terrain, inks, roomy=terrain in (sides[side - 1], sides[(side + 1) % 4]))
        elif terrain == "V":
            _draw_village(rng, inwards, inks)
    _draw_marks(rng, brush, sides, inks, character, fish)
    return brush.picture


def _borders(rng: Rng, sides: str) -> list[Array]:
    """The path from each corner to where the terrains meet."""
    hub = CENTRE + rng.normal(0, 0.035, 2)
    for side, terrain in enumerate(sides):
        if sides.count(terrain) == 1:
            hub = hub + (MIDDLES[side] - CENTRE) * rng.uniform(-0.15, 0.15)
    return [curve(rng, corner, (corner + hub) / 2 + rng.normal(0, 0.04, 2), hub, 0.012, 6) for corner in CORNERS]


def _ground(rng: Rng, terrain: str, size: int, inks: Inks) -> Array:
    colour = inks.ground[terrain] + rng.normal(0, 9 if terrain in "KV" else 3, 3)
    picture = mottled(rng, size, colour, 0.09 if terrain == "F" else 0.02)
    if terrain == "F":
        scatter(rng, picture, 70, [colour * 0.65, colour * 1.3, colour * 0.85], size / 45)
    elif terrain == "P":
        scatter(rng, picture, 16, [colour * 1.12, colour * 0.9], size / 60)
    return picture


def _draw_border(rng: Rng, brush: Brush, path: Array, terrains: set[str], inks: Inks) -> None:
    if "F" in terrains:
        for x, y in path[1:]:
            brush.fill(blob(rng, x, y, rng.uniform(0.04, 0.09), 0.3), inks.ground["F"] * rng.uniform(0.85, 1.2))
    elif "P" in terrains:
        brush.line(path, inks.ground["V"] * 0.75, 0.025)
    else:
        inset = path.copy()
        inset[0] += (path[1] - path[0]) * rng.uniform(0.2, 0.5)
        figures.fence(rng, brush, inset, inks)


def _draw_field(rng: Rng, brush: Brush, colour: str, inks: Inks, roomy: bool) -> None:
    for _ in range(rng.integers(1, 5)):
        speck = pick(rng, [inks.wool[colour], inks.wool_pattern[colour], np.full(3, 150.0)])
        brush.fill(oval(rng.uniform(-0.28, 0.28), rng.uniform(0.04, 0.2), 0.014), speck, PEN * 0.5 + speck * 0.5)
    place = rng.normal(0, 0.06 if roomy else 0.025), rng.uniform(0.14, 0.26 if roomy else 0.21)
    heading = rng.normal(0, 0.6 if roomy else 0.3) + pick(rng, [0, math.pi])
    figures.sheep(brush.at(place, heading, rng.uniform(0.95, 1.1)), colour, inks)


def _draw_village(rng: Rng, brush: Brush, inks: Inks) -> None:
    side = pick(rng, [-1, 1])
    if rng.random() < 0.6:
        figures.trough(brush.at((side * 0.24, 0.1), rng.normal(0, 0.4), 0.9), inks)
    if rng.random() < 0.6:
        figures.bush(rng, brush.at((-side * 0.25, 0.12)), inks)
    tilt = pick(rng, [0, 0, rng.normal(0, 0.5)])
    figures.house(rng, brush.at((rng.normal(0, 0.05), rng.uniform(0.16, 0.32)), tilt), inks)


def _draw_marks(rng: Rng, brush: Brush, sides: str, inks: Inks, character: str, fish: int) -> None:
    middle = brush.at(CENTRE, any_angle(rng))
    if character == "wolf":
        figures.wolf(middle)
    elif character:
        figures.person(middle, character)
    elif sides == "VVVV":
        figures.fountain(rng, middle, inks)
    shores = [side for side, terrain in enumerate(sides) if terrain == "P"]
    for number in range(fish if shores else 0):
        side, rank = shores[number % len(shores)], number // len(shores)
        place = (0.12 * (-1) ** rank, 0.11 + 0.07 * rank)
        figures.fish(brush.at(MIDDLES[side], side * math.pi / 2).at(place, rng.normal(0, 0.3)))
