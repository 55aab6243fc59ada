"""Faces that nobody has seen, painted over known tiles: ponds, other villages and forests, and characters."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Protocol

import cv2
import numpy as np

from moutons.vision.tiles.crops import side_zones
from training.brush import CENTRE, MIDDLES, Array, Brush, Rng, any_angle, blended, grain, pick
from training.layouts import Tile

_SPOTS = ((-0.19, 0.12), (0.19, 0.12), (0, 0.25))  # in a side's own frame: along it, and inwards


class Artist(Protocol):
    """Draws one edition in one style. Grounds are whole tiles; the rest is about the origin, one unit across."""

    def ground(self, terrain: str, size: int) -> Array: ...
    def shore(self, picture: Array, inland: Array) -> Array: ...
    def fish(self, brush: Brush) -> None: ...
    def plant(self, brush: Brush) -> None: ...
    def house(self, brush: Brush) -> None: ...
    def character(self, brush: Brush, name: str) -> None: ...


def pond_tiles(rng: Rng, artist: Artist, deck: Sequence[Tile], count: int) -> list[Tile]:
    """Tiles of the deck with one terrain flooded."""
    mixed = [tile for tile in deck if len(set(tile.sides)) > 1]
    # Fresh paint on a tile that was photographed under glare would not be lit like the rest of it.
    clean = sorted(mixed, key=lambda tile: np.quantile(tile.picture[::4, ::4], 0.03))[: len(mixed) * 3 // 4]
    chosen = [pick(rng, clean) for _ in range(count)]
    return [repainted(rng, artist, tile, pick(rng, tile.sides), "P") for tile in chosen]


def whole_tile(rng: Rng, artist: Artist, terrain: str, size: int, character: str) -> Tile:
    """A tile that is all water or all forest. With nobody on it, water may hold fish."""
    brush = Brush.over(artist.ground(terrain, size))
    if character:
        artist.character(brush.at(rng.normal(CENTRE, 0.03), any_angle(rng), rng.uniform(0.45, 0.95)), character)
        return Tile(brush.picture, terrain * 4, f":{character}")
    fish = pick(rng, [0, int(rng.integers(1, 6))])
    _draw_fish_and_plants(rng, artist, brush, range(4), fish)
    return Tile(brush.picture, terrain * 4, f":fish={fish}")


def repainted(rng: Rng, artist: Artist, tile: Tile, old: str, new: str) -> Tile:
    """The tile with its sides of one terrain drawn anew, as pond, village or forest."""
    size, sides = len(tile.picture), [side for side in range(4) if tile.sides[side] == old]
    brush, marks = Brush.over(artist.ground(new, size)), tile.marks
    inland = inland_of(rng, sides, size)
    if new == "P":
        fish = int(rng.integers(min(2 + len(sides), 4) + 1))
        _draw_fish_and_plants(rng, artist, brush, sides, fish)
        marks = f":fish={fish}"
    elif new == "V":
        for side in sides:
            for spot in rng.permutation(_SPOTS)[: rng.integers(1, 4)]:
                artist.house(_facing(brush, side).at(spot, rng.normal(0, 0.3), rng.uniform(0.2, 0.34)))
    picture = blended(brush.picture, tile.picture, inland * size + 0.5)
    return Tile(artist.shore(picture, inland) if new == "P" else picture, tile.sides.replace(old, new), marks)


def inland_of(rng: Rng, sides: Sequence[int], size: int) -> Array:
    """How far each pixel lies outside these sides, in tiles, with a rounded and wavy border. Inside, it is negative."""
    ours = np.isin(side_zones(size), sides).astype(np.uint8)
    outside, inside = (cv2.distanceTransform(mask, cv2.DIST_L2, 3).clip(0, size) for mask in (1 - ours, ours))
    smooth = cv2.blur((outside - inside) / size, (size // 8, size // 8))
    return np.asarray(smooth - 0.02 + grain(rng, (size, size), size / 6) * rng.uniform(0.003, 0.018))


def _draw_fish_and_plants(rng: Rng, artist: Artist, brush: Brush, sides: Sequence[int], fish: int) -> None:
    spots = [(side, spot) for side in sides for spot in _SPOTS]
    for number, place in enumerate(rng.permutation(len(spots))[: fish + rng.integers(2)]):
        side, spot = spots[place]
        there = _facing(brush, side).at(rng.normal(spot, 0.015), any_angle(rng), rng.uniform(0.16, 0.28))
        (artist.fish if number < fish else artist.plant)(there)


def _facing(brush: Brush, side: int) -> Brush:
    return brush.at(MIDDLES[side], side * math.pi / 2)
