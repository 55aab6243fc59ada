"""Pond tiles of made-up boxes as photos show them, with all that lies on each: what the pond models learn from."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from moutons.vision.tiles.crops import side_zones
from moutons.vision.tiles.light import find_light
from moutons.vision.tiles.signatures import SIZE
from moutons.vision.tiles.things import CROP_SIZE, MAP_SIZE
from training import camera, pond_life
from training.brush import (
    CENTRE,
    Array,
    Brush,
    Rng,
    any_angle,
    any_colour,
    blended,
    grain,
    log_uniform,
    pick,
    plain,
    project,
    shaded,
    shift,
    turn,
    zoom,
)
from training.comic_art import Comic
from training.expansion import inland_of
from training.inks import PEN
from training.plain_art import draw_figure, water_ground
from training.sprites import Sprite

TILE_SIZE, _ROWS = 96, 4  # pixels; tiles each way in a photo
_MURKY = 0.62  # share of the light that is glare, from which a fish may be missed
_FAINTEST = 45  # distance in colour from the water, that a kind of thing must have


class Drawings(NamedTuple):
    """What boxes are made from."""

    lands: Sequence[Array]  # tiles with no pond
    fish: Sequence[Sprite]
    others: Sequence[Sprite]


class Lesson(NamedTuple):
    crop: Array  # light-corrected
    maps: Array  # water, figure and murk, from 0 to 255
    things: Array  # a row each: x and y from 0 to 1, length, the two values of its axis, its kind, and 1 for a fish


@dataclass(frozen=True)
class _Kind:
    poses: list[Sprite]
    length: float
    opacity: float
    is_fish: bool


class _Box:
    """One made-up expansion."""

    def __init__(self, rng: Rng, drawings: Drawings) -> None:
        self.rng, self.drawings = rng, drawings
        ground, comic = water_ground(rng, 0.06), Comic(rng) if rng.random() < 0.25 else None
        self.waters = [comic.ground("P", TILE_SIZE) if comic else ground.painted(rng, TILE_SIZE) for _ in range(6)]
        self.shores = [
            (pick(rng, [PEN, any_colour(rng), any_colour(rng, (0.05, 0.35), (0.1, 0.8), (0.3, 1))]), width)
            for width in sorted(rng.uniform(0.003, pick(rng, [0.03, 0.06]), rng.integers(3)), reverse=True)
        ]
        self.rough, self.closest = pick(rng, [0, 0, 0.008, 0.02]), pick(rng, [0.45, 0.6, 0.8, 1])
        length = log_uniform(rng, 0.14, 0.32)
        self.kinds = [self._kind(length, True) for _ in range(pick(rng, [1, 2, 3]))]
        self.kinds += [self._kind(length, False) for _ in range(pick(rng, [1, 2, 3]))]

    def tile(self) -> tuple[Array, Array, list[tuple[float, ...]]]:
        """A tile's picture, its three masks, and its things."""
        rng, masks = self.rng, np.zeros((TILE_SIZE, TILE_SIZE, 3), np.uint8)
        land = np.rot90(pick(rng, self.drawings.lands), int(rng.integers(4)))[:: pick(rng, [1, -1])].copy()
        if not (sides := rng.permutation(4)[: rng.choice(5, p=[0.1, 0.3, 0.3, 0.14, 0.16])].tolist()):
            return land, masks, []
        inland = inland_of(rng, sides, TILE_SIZE) + rng.uniform(-0.03, 0.05)
        inland += self.rough * grain(rng, land.shape, 4)
        picture = blended(np.rot90(pick(rng, self.waters), int(rng.integers(4))).copy(), land, inland * TILE_SIZE + 0.5)
        for colour, width in self.shores:
            bank = shaded(plain(TILE_SIZE, colour), 1 + 8 * self.rough * grain(rng, land.shape, 3))
            picture = blended(picture, bank, (width - np.abs(inland)) * TILE_SIZE + 0.5)
        masks[inland < 0, 0], brush = 255, Brush.over(picture)
        room = np.isin(side_zones(TILE_SIZE), sides) & (inland < -0.06)
        count = rng.poisson(pick(rng, [0.7, 1, 1.8]) * (0.7 + len(sides) / 2))
        if rng.random() < (0.6 if len(sides) == 4 else 0.03):
            place = rng.normal(CENTRE, 0.04 if len(sides) == 4 else 0.2)
            figure, there = self._figure(), brush.at(place, any_angle(rng), rng.uniform(0.52, 0.98))
            figure.paint(there)
            where, pixels = figure.layer(there)
            masks[..., 1][where] = pixels[..., 3]
            masks[..., 1] = cv2.dilate(masks[..., 1], np.ones((3, 3), np.uint8))
            room &= cv2.dilate(masks[..., 1], np.ones((pick(rng, [3, 11, 15]),) * 2, np.uint8)) < 100
            count = pick(rng, [0, 0, 1, 2])
        return picture, masks, self._stock(brush, room, count)

    def _stock(self, brush: Brush, room: Array, count: int) -> list[tuple[float, ...]]:
        rng, things = self.rng, list[tuple[float, ...]]()
        spots = (np.argwhere(np.pad(room[8:-8, 8:-8], 8))[:, ::-1] + 0.5) / TILE_SIZE
        for x, y in spots[rng.integers(len(spots), size=4 * count)].tolist() if len(spots) else []:
            kind = self.kinds[number := int(len(self.kinds) * rng.random() ** 1.3)]
            length = kind.length * rng.uniform(0.72, 1.2)
            near = (math.dist((x, y), each[:2]) < self.closest * (length + each[2]) / 2 for each in things)
            if len(things) < count and not any(near):
                there = brush.at((x, y), any_angle(rng), length)
                there = Brush(there.picture, there.to_pixels @ zoom(1, pick(rng, [1, -1]) * rng.uniform(0.9, 1.1)))
                (sprite := pick(rng, kind.poses)).paint(there, kind.opacity)
                moments = cv2.moments(sprite.layer(there)[1][..., 3])
                axis = np.array([moments["mu20"] - moments["mu02"], 2 * moments["mu11"]])
                things.append((x, y, length, *axis / (moments["mu20"] + moments["mu02"] + 1), number, kind.is_fish))
        return things

    def _kind(self, length: float, is_fish: bool) -> _Kind:
        rng, water = self.rng, self.waters[0].mean(axis=(0, 1))
        while True:
            if rng.random() < (0.2 if is_fish else 0.4):
                poses = [pick(rng, self.drawings.fish if is_fish else self.drawings.others)]
                poses = [poses[0].recoloured(np.eye(3)[rng.permutation(3)] * rng.uniform(0.6, 1.4, 3))]
            else:
                seed, bends = rng.integers(2**32), [0, 0.2, -0.35][: pick(rng, [1, 1, 3])]
                draws = [partial(pond_life.fish, bend=each) for each in bends] if is_fish else [pond_life.other]
                poses = [Sprite.drawn(np.random.default_rng(seed), draw) for draw in draws]
            opacity = pick(rng, [1, 1, 1, rng.uniform(0.55, 1)])
            pixels = poses[0].pixels.reshape(-1, 4)
            distances = np.linalg.norm(pixels[:, :3] - water * pixels[:, 3:] / 255, axis=1)
            if poses[0].ink > 0.13 and opacity * distances.sum() * 255 / pixels[:, 3].sum() > _FAINTEST:
                return _Kind(poses, min(0.36, length * rng.uniform(0.8, 1.25)), opacity, is_fish)

    def _figure(self) -> Sprite:
        rng, kind = self.rng, self.rng.random()
        if kind < 0.25:
            return pick(rng, self.drawings.others)
        if kind < 0.4:
            return Sprite.drawn(rng, lambda own, brush: Comic(own).character(brush.at((0, 0), 0, 1.8), "warden"))
        return Sprite.drawn(rng, draw_figure if kind < 0.55 else pond_life.person)


def lessons_of_a_box(seed: tuple[int, int], drawings: Drawings, photos: int = 2) -> list[Lesson]:
    rng = np.random.default_rng(seed)
    box = _Box(rng, drawings)
    return [lesson for _ in range(photos) for lesson in _photographed(rng, box)]


def _photographed(rng: Rng, box: _Box) -> list[Lesson]:
    pitch, cells = TILE_SIZE + pick(rng, [0, 1, 1, 2, 5]), [divmod(n, _ROWS) for n in range(_ROWS**2)]
    picture = plain(_ROWS * pitch + 16, any_colour(rng, saturation=(0, 0.7)))
    masks, stocks = np.zeros_like(picture), []
    for row, col in cells:
        where = np.s_[8 + row * pitch :, 8 + col * pitch :]
        picture[where][:TILE_SIZE, :TILE_SIZE], masks[where][:TILE_SIZE, :TILE_SIZE], stock = box.tile()
        stocks.append(np.array(stock, np.float32).reshape(-1, 7))
    picture, veil = _glared(rng, camera.lit(rng, picture, 0.5))
    masks[..., 2] = masks[..., 0] * ((veil - _MURKY) * 8 + 0.5).clip(0, 1)
    picture = _captured(rng, picture)

    slip, crops, lessons = rng.uniform(0.005, 0.03), [], []
    for (row, col), things in zip(cells, stocks, strict=True):
        askew = (
            shift(*rng.normal(0.5, slip, 2)) @ turn(rng.normal(0, slip)) @ zoom(rng.normal(1, slip)) @ shift(-0.5, -0.5)
        )
        to_tile = askew @ zoom(1 / TILE_SIZE) @ shift(-7.5 - col * pitch, -7.5 - row * pitch)
        crops.append(_cut(picture, to_tile, CROP_SIZE))
        if len(things):
            things[:, :2] = project(askew, things[:, :2])
        lessons.append(Lesson(crops[-1], _cut(masks, to_tile, MAP_SIZE), things))
    small = np.stack([cv2.resize(crop, (SIZE, SIZE), interpolation=cv2.INTER_AREA) for crop in crops])
    lights = find_light(small, cells)
    return [each._replace(crop=light.undo(each.crop)) for each, light in zip(lessons, lights, strict=True)]


def _glared(rng: Rng, picture: Array) -> tuple[Array, Array]:
    """The picture under a few reflections, and the share of the light that they are."""
    veil: Array = np.zeros((48, 48), np.float32)
    for _ in range(pick(rng, [0, 0, 1, 2, 4])):
        spot = np.zeros_like(veil)
        cv2.ellipse(spot, (tuple(rng.uniform(0, 48, 2)), tuple(rng.uniform(3, 22, 2)), rng.uniform(0, 180)), (1,), -1)
        veil = np.maximum(veil, cv2.GaussianBlur(spot, (0, 0), rng.uniform(0.5, 3)) * rng.uniform(0.2, 1.2))
    veil = cv2.resize(veil.clip(0, 1), picture.shape[1::-1])
    return blended(picture, plain(len(picture), rng.uniform(225, 255, 3)), veil), veil


def _captured(rng: Rng, picture: Array) -> Array:
    scale = np.array([1, rng.uniform(0.7, 1)]) * log_uniform(rng, 0.42, 1)
    small = cv2.resize(picture, None, fx=scale[0], fy=scale[1], interpolation=cv2.INTER_AREA)
    saturation = rng.uniform(0.7, 1.15)
    small = cv2.transform(small, saturation * np.eye(3) + (1 - saturation) / 3)
    small = camera.tinted(small, rng.uniform(-0.5, 1.1), rng.uniform(0.5, 1.15))
    small = camera.captured(rng, small, log_uniform(rng, 0.3, 1.2), rng.uniform(0, 5), int(rng.integers(65, 98)))
    small = camera.sharpened(small, rng.uniform(0, 1), 1) if rng.random() < 0.2 else small
    return cv2.resize(small, picture.shape[1::-1])


def _cut(picture: Array, to_tile: Array, size: int) -> Array:
    doubled = cv2.warpAffine(picture, (shift(-0.5, -0.5) @ zoom(2 * size) @ to_tile)[:2], (2 * size, 2 * size))
    return cv2.resize(doubled, (size, size), interpolation=cv2.INTER_AREA)
