"""Tiles with little or nothing on them, such as open water, so that the grid model does not take them for holes."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from training.brush import (
    CENTRE,
    CORNERS,
    MIDDLES,
    Array,
    Brush,
    Rng,
    any_angle,
    any_colour,
    blended,
    blob,
    box,
    curve,
    grain,
    log_uniform,
    mottled,
    oval,
    pick,
    plain,
    scatter,
    shaded,
)
from training.flock_art import draw_face
from training.inks import PEN, any_inks
from training.layouts import Tile

_Pattern = Callable[[Rng, Array, Array], Array]


@dataclass(frozen=True)
class Ground:
    """How one terrain of one box is painted."""

    colour: Array
    accent: Array
    pattern: _Pattern
    mottling: float
    slope: float  # of its brightness across a tile
    vignette: float

    @classmethod
    def any(cls, rng: Rng, colour: Array, patterns: list[_Pattern]) -> Ground:
        darker, lighter = colour * rng.uniform(0.45, 0.9), colour + (255 - colour) * rng.uniform(0.15, 0.8)
        return cls(
            colour=colour,
            accent=pick(rng, [darker, lighter]) + rng.normal(0, 10, 3),
            pattern=pick(rng, patterns),
            mottling=pick(rng, [0, rng.uniform(0, 0.03), rng.uniform(0, 0.09)]),
            slope=pick(rng, [0, 0, rng.uniform(0, 0.3)]),
            vignette=pick(rng, [0, 0, rng.uniform(-0.25, 0.35)]),
        )

    def painted(self, rng: Rng, size: int) -> Array:
        picture = self.pattern(rng, mottled(rng, size, self.colour + rng.normal(0, 2, 3), self.mottling), self.accent)
        y, x = np.indices((size, size), np.float32) / size - 0.5
        angle = any_angle(rng)
        across = x * math.cos(angle) + y * math.sin(angle)
        return shaded(picture, 1 + self.slope * across - self.vignette * 2 * (x * x + y * y))


def water_ground(rng: Rng, odd_share: float = 0.2) -> Ground:
    """Random water. A share of it has any colour at all."""
    colour = any_colour(rng, value=(0.15, 1)) if rng.random() < odd_share else _any_water(rng)
    return Ground.any(rng, colour, [_bare, _bare, _ripples, _ripples, _specks, _clouds])


def pond_deck(rng: Rng, count: int, size: int) -> list[Tile]:
    """Our game with a made-up expansion: much water, open or not, and large figures on tiles of one terrain."""
    inks = any_inks(rng)
    water = water_ground(rng)
    shore, shore_width = any_colour(rng, (0.07, 0.35), (0.1, 0.7), (0.4, 1)), pick(rng, [0, rng.uniform(0.02, 0.09)])
    weights = np.array([1, 1, 1, 1, rng.uniform(0.4, 1), rng.uniform(0.4, 1.2), rng.uniform(1, 3)])
    shoal, peopled = pick(rng, [0, 0.3, 0.7, 1.5]), rng.uniform(0.1, 0.7)
    deck = []
    for _ in range(count):
        a, b, c = rng.choice(list("RBYKVFP"), 3, p=weights / weights.sum())
        sides = pick(rng, [a * 4, a * 3 + b, a * 2 + b * 2, a * 2 + b + c, a + b + "P" + c, "PPPP"])
        pond = water.painted(rng, size)
        brush = Brush.over(draw_face(rng, sides, size, inks, water=pond))
        if "P" in sides and shore_width:
            _draw_shore(brush.picture, (brush.picture == pond).all(axis=2), shore, shore_width)
        for side in (side for side in range(4) if sides[side] == "P"):
            inwards = brush.at(MIDDLES[side], side * math.pi / 2)
            for _ in range(min(3, rng.poisson(shoal))):
                place = rng.uniform((-0.2, 0.08), (0.2, 0.3))
                _draw_fish(rng, inwards.at(place, any_angle(rng), rng.uniform(0.06, 0.15)))
        if len(set(sides)) == 1 and rng.random() < peopled:
            draw_figure(rng, brush.at(rng.normal(CENTRE, 0.04), any_angle(rng), rng.uniform(0.22, 0.46)))
        deck.append(Tile(brush.picture, sides))
    return deck


def terrain_deck(rng: Rng, count: int, size: int) -> list[Tile]:
    """Squares of one terrain each, as in games of dominoes. Some sides ask for the same terrain, most for nothing."""
    colours = [_any_water(rng), *(any_colour(rng, saturation=(0.1, 1), value=(0.12, 1)) for _ in range(6))]
    patterns: list[_Pattern] = [_bare, _bare, _ripples, _specks, _specks, _clouds, _treetops, _treetops]
    grounds = [Ground.any(rng, colour, patterns) for colour in colours[: rng.integers(4, 8)]]
    peopled, fringed, clinging = rng.uniform(0.1, 0.6), pick(rng, [0, 0, 0.3, 0.8]), rng.uniform(0, 0.45)
    deck = []
    for terrain in rng.choice(len(grounds), count, p=rng.dirichlet(np.full(len(grounds), 4))):
        ground = grounds[terrain]
        brush = Brush.over(ground.painted(rng, size))
        for side in np.flatnonzero(rng.random(4) < fringed):
            fringe = curve(rng, CORNERS[side - 1], MIDDLES[side - 1], CORNERS[side], 0.015)
            brush.line(fringe, ground.accent, rng.uniform(0.03, 0.1))
        if rng.random() < peopled:
            draw_figure(rng, brush.at(rng.normal(CENTRE, 0.07), any_angle(rng), rng.uniform(0.15, 0.44)))
        for _ in range(pick(rng, [0, 0, 0, 1, 3])):
            small = brush.at(rng.uniform(0.12, 0.88, 2), any_angle(rng), rng.uniform(0.04, 0.12))
            pick(rng, [_draw_fish, draw_figure])(rng, small)
        deck.append(Tile(brush.picture, "".join(str(terrain) if rng.random() < clinging else "m" for _ in range(4))))
    return deck


def with_plain_tiles(rng: Rng, deck: list[Tile]) -> list[Tile]:
    """The deck with some faces painted over, so that a plain tile turns up among busy ones with no shore."""
    colours = [_any_water(rng), pick(rng, [_any_water(rng), any_colour(rng)])]
    grounds = [Ground.any(rng, colour, [_bare, _bare, _bare, _ripples, _specks, _clouds]) for colour in colours]
    share = rng.uniform(0.05, 0.25)
    return [
        Tile(pick(rng, grounds).painted(rng, len(tile.picture)), tile.sides) if rng.random() < share else tile
        for tile in deck
    ]


def _any_water(rng: Rng) -> Array:
    return any_colour(rng, (0.44, 0.68), (0.12, 1), (0.45, 1))


def _bare(_rng: Rng, picture: Array, _accent: Array) -> Array:
    return picture


def _ripples(rng: Rng, picture: Array, accent: Array) -> Array:
    brush = Brush.over(picture).at(CENTRE, pick(rng, [0, any_angle(rng)]))
    length, width = log_uniform(rng, 0.05, 0.4), rng.uniform(0.008, 0.03)
    along = np.linspace(-1, 1, 12)
    wave = np.column_stack([along * length, np.cos(along * rng.uniform(1.5, 9)) * rng.uniform(0.005, 0.03)])
    for place in rng.uniform(-0.55, 0.55, (rng.integers(3, 22), 2)):
        brush.line(wave + place, accent, width)
    return picture


def _specks(rng: Rng, picture: Array, accent: Array) -> Array:
    return scatter(rng, picture, int(log_uniform(rng, 4, 200)), [accent, accent * 0.8], len(picture) / 50)


def _clouds(rng: Rng, picture: Array, accent: Array) -> Array:
    size = len(picture)
    share = grain(rng, picture.shape, size / rng.uniform(2, 7), size / rng.uniform(3, 16))
    return blended(picture, plain(size, accent), share * rng.uniform(0.2, 0.9))


def _treetops(rng: Rng, picture: Array, accent: Array) -> Array:
    """Draw trees, rocks or bales, lit from one side."""
    brush, radius = Brush.over(picture), rng.uniform(0.06, 0.14)
    for x, y in rng.uniform(0.08, 0.92, (rng.integers(5, 30), 2)):
        for shade, share in ((0.35, 1), (0.7, 0.75), (1.1, 0.4)):
            lift = radius * (1 - share) / 2
            brush.fill(blob(rng, x - lift, y - lift, radius * share), accent * shade)
    return picture


def _draw_shore(picture: Array, wet: Array, colour: Array, width: float) -> None:
    land = cv2.morphologyEx((~wet).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    picture[wet & (cv2.distanceTransform(1 - land, cv2.DIST_L2, 3) < width * len(picture))] = colour


def _draw_fish(rng: Rng, brush: Brush) -> None:
    """Draw a random fish, two units long."""
    scales, fins = (any_colour(rng, value=(0.4, 1)) for _ in range(2))
    depth, pen = rng.uniform(0.25, 0.6), pick(rng, [PEN, PEN, scales * 0.5])
    brush.fill([(-0.4, 0), (-1.1, depth), (-0.9, 0), (-1.1, -depth)], fins, pen)
    brush.fill([(0.4, 0), (-0.2, depth * 1.5), (-0.2, -depth * 1.5)], fins, pen)
    brush.fill(oval(0.15, 0, 0.8, depth), scales, pen)
    for x in (-0.2, 0.1, 0.4)[: rng.integers(4)]:
        brush.fill(box(x, 0, 0.06, depth * 0.8), fins)
    brush.fill(oval(0.65, 0, 0.1), (255,) * 3, pen)


def draw_figure(rng: Rng, brush: Brush) -> None:
    """Draw random shapes, two units wide, that stand for anything on a tile: a person, a boat or a house."""
    colours = [any_colour(rng, value=(0.2, 1)) for _ in range(rng.integers(2, 6))]
    pen = pick(rng, [PEN, PEN, None])
    for radius in np.sort(rng.uniform(0.1, 0.5, rng.integers(4, 14)))[::-1] * pick(rng, [1, 1.6]):
        shape = pick(
            rng, [blob(rng, 0, 0, 1), oval(0, 0, 1, rng.uniform(0.4, 1)), box(0, 0, 0.8, rng.uniform(0.2, 0.8))]
        )
        brush.at(rng.uniform(radius - 1, 1 - radius, 2), any_angle(rng), radius).fill(shape, pick(rng, colours), pen)
    if rng.random() < 0.4:
        brush.line(rng.uniform(-1, 1, (3, 2)), pick(rng, colours) * 0.5, 0.05)
