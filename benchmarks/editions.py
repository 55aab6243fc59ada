"""Boxes that the built-in templates have never seen: other inks, and ponds painted on the real tiles."""

from __future__ import annotations

import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from benchmarks.fresh import TILE_SIZE, Painter
from benchmarks.labels import label_of
from moutons.vision.tiles.crops import side_zones
from training import figures
from training.brush import MIDDLES, Array, Brush, Rng, mottled, pick, rgb, scatter
from training.layouts import Tile

_GREY = np.full((3, 3), 1 / 3)
PONDS = {
    "pale blue": rgb(150, 200, 230),
    "turquoise": rgb(60, 190, 195),
    "deep blue": rgb(40, 90, 190),
    "slate": rgb(95, 125, 150),
    "lavender": rgb(170, 165, 225),
}


def _hue_turn(degrees: float) -> Array:
    return np.asarray(cv2.Rodrigues(np.full(3, np.radians(degrees) / np.sqrt(3)))[0])


PALETTES = {
    "hues turned back 40°": np.column_stack([_hue_turn(40), np.zeros(3)]),
    "red and blue swapped": np.column_stack([np.eye(3)[::-1], np.zeros(3)]),
    "pale, hues turned on 70°": np.column_stack(
        [0.75 * _hue_turn(-70) @ (0.8 * np.eye(3) + 0.2 * _GREY), np.full(3, 55)]
    ),
}


def reprinted(palette: Array, share: float = 1) -> Painter:
    """A painter that recolours the tiles. With a `share` below 1, the table mixes two editions."""

    def paint(rng: Rng, deck: list[Tile]) -> list[Tile]:
        return [replace(t, picture=cv2.transform(t.picture, palette)) if rng.random() < share else t for t in deck]

    return paint


def two_editions(first: Array, second: Array) -> Painter:
    """A painter that puts half of the tiles in each palette, and none in the built-in inks."""

    def paint(rng: Rng, deck: list[Tile]) -> list[Tile]:
        return [replace(tile, picture=cv2.transform(tile.picture, pick(rng, [first, second]))) for tile in deck]

    return paint


def ink_by_ink(seed: int) -> Painter:
    """A painter that moves each hue its own way, by up to 60°, so that no one transform undoes it."""
    knots = np.random.default_rng(seed).uniform(-30, 30, 6)
    hues = np.arange(256)
    table = ((hues + np.interp(hues, np.arange(6) * 30, knots, period=180)) % 180).astype(np.uint8)

    def printed(picture: Array) -> Array:
        hsv = cv2.cvtColor(picture, cv2.COLOR_BGR2HSV)
        hsv[..., 0] = cv2.LUT(hsv[..., 0], table)
        return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)

    return lambda _, deck: [replace(tile, picture=printed(tile.picture)) for tile in deck]


def recoloured(photo: Path, palette: Array, folder: Path) -> Path:
    """A labelled photo whose tiles are in other inks, on the same table."""
    picture, copy = np.asarray(cv2.imread(str(photo))), folder / photo.name
    tiles = np.zeros(picture.shape[:2], np.uint8)
    for tile in label_of(photo)["tiles"]:
        cv2.fillConvexPoly(tiles, np.array(tile["corners"], np.int32), (1,))
    cv2.imwrite(str(copy), cv2.copyTo(cv2.transform(picture, palette), tiles, picture))
    shutil.copyfile(photo.with_suffix(".json"), copy.with_suffix(".json"))
    return copy


def with_ponds(water: Array) -> Painter:
    """A painter that adds the same expansion every time: twenty more tiles, each with one field flooded."""

    def paint(_: Rng, deck: list[Tile]) -> list[Tile]:
        rng = np.random.default_rng(0)
        clean = [tile for tile in deck if len(set(tile.sides)) > 1 and np.quantile(tile.picture, 0.03) < 45]
        return deck + [_flooded(rng, clean[number], water) for number in rng.permutation(len(clean))[:20]]

    return paint


def _flooded(rng: Rng, tile: Tile, water: Array) -> Tile:
    terrain, fish = pick(rng, tile.sides), int(rng.integers(3))
    shores = [side for side in range(4) if tile.sides[side] == terrain]
    pond = Brush.over(scatter(rng, mottled(rng, TILE_SIZE, water, 0.03), 30, [water * 1.15, water * 0.85], 3))
    for number in range(fish):
        figures.fish(pond.at(MIDDLES[shores[0]], shores[0] * np.pi / 2).at((0.24 * number - 0.12, 0.14)))
    picture = np.where(np.isin(side_zones(TILE_SIZE), shores)[..., None], pond.picture, tile.picture)
    return Tile(picture, tile.sides.replace(terrain, "P"), f":fish={fish}")
