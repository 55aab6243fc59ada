"""Tiles of made-up other games, so that the grid model learns what a tile is and not what a sheep is."""

from __future__ import annotations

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
    blob,
    box,
    curve,
    grain,
    log_uniform,
    mottled,
    pick,
    scatter,
)
from training.layouts import Tile


@dataclass(frozen=True)
class _Country:
    """One game's look. Its sides are meadow (m), town (t), road (r) and water (w)."""

    meadow: Array  # textures, larger than a tile
    town: Array
    wall: Array  # colours
    road: Array
    water: Array
    roof: Array
    wall_width: float
    road_width: float
    wobble: float


def country_deck(rng: Rng, count: int, size: int) -> list[Tile]:
    """Towns, roads and rivers that run on across the seams."""
    natural = rng.random() < 0.7
    meadow = any_colour(rng, (0.16, 0.36) if natural else (0, 1), (0.3, 0.9), (0.4, 0.9))
    town = any_colour(rng, (0, 0.14) if natural else (0, 1), (0.05, 0.7), (0.5, 1))
    roof = any_colour(rng, (-0.03, 0.08) if natural else (0, 1), (0.3, 0.9), (0.4, 0.9))
    country = _Country(
        meadow=_texture(rng, size, meadow, [meadow * 0.72, meadow * 1.18], log_uniform(rng, 5, 900)),
        town=_texture(rng, size, town, [town * 0.55, roof, town * 1.2, roof * 0.7], log_uniform(rng, 100, 2500)),
        wall=pick(rng, [town * rng.uniform(0.2, 1.1), any_colour(rng, saturation=(0, 0.3))]),
        road=any_colour(rng, saturation=(0, pick(rng, [0.2, 0.2, 1])), value=(0.7, 1)),
        water=any_colour(rng, (0.5, 0.7), (0.15, 0.7), (0.6, 1)),
        roof=roof,
        wall_width=rng.uniform(0.015, 0.08),
        road_width=rng.uniform(0.025, 0.075),
        wobble=rng.uniform(0.004, 0.035),
    )
    weights = np.array([rng.uniform(0.6, 2), rng.uniform(0.5, 1.2), pick(rng, [0, 0.5, 0.8, 1]), pick(rng, [0, 0.2])])
    faces = ["".join(rng.choice(list("mtrw"), 4, p=weights / weights.sum())) for _ in range(count)]
    return [Tile(_draw_country(rng, sides, size, country), sides) for sides in faces]


def map_deck(rng: Rng, count: int, size: int) -> list[Tile]:
    """Pieces of a random map, with an emblem here and there. Any side goes with any other."""
    colours = [any_colour(rng, value=(0.25, 1)) for _ in range(4)]
    sea, land = (
        _texture(rng, size, colour, [colour * 0.4, colours[2], colours[3]], log_uniform(rng, 10, 600))
        for colour in colours[:2]
    )
    coast, pen = rng.uniform(-0.2, 1), any_colour(rng, value=(0, 0.5))
    inland = np.pad(np.ones((size * 3 // 4,) * 2, np.float32), (size - size * 3 // 4 + 1) // 2)[:size, :size]
    islands = cv2.blur(inland, (size // 4,) * 2) * 3 - 3 if rng.random() < 0.4 else 0 * inland
    emblems = rng.random()
    deck = []
    for _ in range(count):
        picture = _cut(rng, sea, size)
        mask = (grain(rng, picture.shape, size * rng.uniform(0.3, 1)) + islands > coast).astype(np.uint8)
        cv2.copyTo(_cut(rng, land, size), mask, picture)
        picture[cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > 0] = pen
        if rng.random() < emblems:
            _draw_buildings(rng, Brush.over(picture), colours, pen)
        deck.append(Tile(picture, "mmmm"))
    return deck


def _texture(rng: Rng, size: int, colour: Array, specks: list[Array], count: float) -> Array:
    picture = mottled(rng, size * 3, colour, rng.uniform(0, 0.07))
    return scatter(rng, picture, int(count), specks, size * rng.uniform(0.01, 0.045))


def _cut(rng: Rng, texture: Array, size: int) -> Array:
    top, left = rng.integers(len(texture) - size, size=2)
    return texture[top : top + size, left : left + size].copy()


def _draw_country(rng: Rng, sides: str, size: int, country: _Country) -> Array:
    brush = Brush.over(_cut(rng, country.meadow, size))
    for letter, colour, width in (("w", country.water, 0.15), ("r", country.road, country.road_width)):
        ends = [MIDDLES[side] for side in range(4) if sides[side] == letter]
        for start, end in [(ends[0], ends[1])] if len(ends) == 2 else [(end, CENTRE) for end in ends]:
            path = curve(rng, start, CENTRE + rng.normal(0, 0.08, 2), end, country.wobble)
            brush.line(path, colour * 0.45, width + 0.02)
            brush.line(path, colour, width)
    towns = [side for side in range(4) if sides[side] == "t"]
    for town in [towns] if towns and rng.random() < 0.75 else [[side] for side in towns]:
        _draw_town(rng, brush, town, country)
    if len(towns) < 2 and rng.random() < 0.35:
        _draw_buildings(rng, brush, [country.roof, country.wall, country.road], country.roof * 0.4)
    return brush.picture


def _draw_town(rng: Rng, brush: Brush, sides: list[int], country: _Country) -> None:
    outline, walls = [], []
    for side, following in zip(sides, sides[1:] + sides[:1], strict=True):
        outline.append(CORNERS[[side, (side + 1) % 4]])
        if (side + 1) % 4 != following:
            pull = CENTRE + rng.normal(0, 0.07, 2)
            walls.append(curve(rng, CORNERS[(side + 1) % 4], pull, CORNERS[following], 0.018))
            outline.append(walls[-1])
    brush.cover(np.vstack(outline), _cut(rng, country.town, len(brush.picture)))
    for wall in walls:
        brush.line(wall, country.wall, country.wall_width)
        for x, y in wall[2:-1:2]:
            brush.fill(blob(rng, x, y, country.wall_width * 0.7), country.roof)
    if len(sides) > 1 and rng.random() < 0.35:
        brush.at(MIDDLES[sides[0]] + rng.normal(0, 0.1, 2)).fill(box(0, 0, 0.06, 0.07), country.water * 0.7, (255,) * 3)


def _draw_buildings(rng: Rng, brush: Brush, colours: list[Array], pen: Array) -> None:
    angle = pick(rng, [0, any_angle(rng)])
    for _ in range(rng.integers(2, 6)):
        walls = box(0, 0, *rng.uniform(0.03, 0.14, 2))
        brush.at(CENTRE + rng.normal(0, 0.08, 2), angle).fill(walls, pick(rng, colours), pen)
