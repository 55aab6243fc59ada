"""A table as a camera sees it, built up from the surface to whatever lies on top."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from training import clutter
from training.brush import (
    CORNERS,
    Array,
    Brush,
    Rng,
    any_angle,
    any_colour,
    blended,
    box,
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
from training.layouts import Tile
from training.surfaces import SPAN

SQUARE = CORNERS - 0.5


@dataclass(frozen=True)
class Cardboard:
    """How one box's tiles are cut and worn, and how neatly they were laid. Lengths are in tiles."""

    untidiness: float
    gap: float
    rim: Array
    rim_strength: float
    rounding: float
    glared: float  # the share of tiles that mirror the lamp

    @classmethod
    def any(cls, rng: Rng) -> Cardboard:
        untidiness = log_uniform(rng, 0.003, 0.036)
        return cls(
            untidiness=untidiness,
            gap=pick(rng, [-0.01, -0.005, 0, 0.005, 0.015, rng.uniform(0, 0.05)]) + untidiness * 0.5,
            rim=any_colour(rng, saturation=(0, 0.25), value=pick(rng, [(0, 0.25), (0, 0.25), (0.7, 1)])),
            rim_strength=pick(rng, [rng.uniform(0, 0.15), rng.uniform(0.1, 0.4), rng.uniform(0.2, 0.8)]),
            rounding=pick(rng, [0, 0, 0.01, rng.uniform(0, 0.06)]),
            glared=pick(rng, [0, 0.04, 0.15]),
        )


class Table:
    """A table being drawn. `view` maps it, in tiles, to the picture. A cell's tile is centred on (col, row)."""

    def __init__(self, rng: Rng, size: tuple[int, int], view: Array, surface: Array, cardboard: Cardboard) -> None:
        self.rng, self.size, self.view, self.cardboard = rng, size, view, cardboard
        self.picture = self._spread(surface)
        self.quads: list[Array] = []  # the corners of every tile in sight, loose ones too
        self.covered = np.zeros(size[::-1], np.uint8)  # where something shows that is neither table nor tile

    def add_mat(self, surface: Array, distance: float) -> None:
        """Lay another surface from `distance` tiles off the origin. Tiles may lie on it, so it counts as table."""
        brush = Brush(self.picture, self.view).at((0, 0), any_angle(self.rng))
        brush.cover(box(distance + 3, 0, 3, 8), self._spread(surface))

    def add_thing(self, thing: clutter.Thing, place: Array, angle: float | None = None) -> None:
        """Put something down, on top of whatever lies there."""
        before = self.picture.copy()
        thing(self.rng, Brush(self.picture, self.view).at(place, any_angle(self.rng) if angle is None else angle))
        self.covered[cv2.cvtColor(cv2.absdiff(before, self.picture), cv2.COLOR_BGR2GRAY) > 0] = 255

    def napkin(self, surface: Array) -> clutter.Thing:
        """A piece of another surface, as a thing: a napkin, a book or a sleeve."""
        return lambda rng, brush: brush.cover(box(0, 0, *rng.uniform(0.7, 2.5, 2)), self._spread(surface))

    def add_pawns(self, cells: Collection[Cell], share: float) -> None:
        rng = self.rng
        colours = [any_colour(rng, saturation=(0.7, 1), value=(0.05, 1)) for _ in range(4)]
        lean = rng.normal(0, pick(rng, [0.05, 0.12, 0.25]), 2)
        for row, col in cells:
            if rng.random() < share:
                brush = Brush(self.picture, self.view).at(rng.normal((col, row), 0.22))
                clutter.pawn(rng, brush, pick(rng, colours), lean)

    def lay(self, layout: Mapping[Cell, Tile], moves: Mapping[Cell, Array] | None = None) -> dict[Cell, Array]:
        """Lay the game, and return each tile's corners in the picture. Tiles that `moves` displaces lie on top."""
        rng, untidiness, moves = self.rng, self.cardboard.untidiness, moves or {}
        row_drift, col_drift = rng.normal(0, untidiness * 0.9, (2, 64))
        places = {}
        for row, col in layout:
            x, y = rng.normal((col + row_drift[row % 64], row + col_drift[col % 64]), untidiness * 0.6)
            place = shift(x, y) @ turn(rng.normal(0, untidiness)) @ zoom(1 - self.cardboard.gap)
            places[row, col] = self.view @ moves.get((row, col), np.eye(3)) @ place
        self._put([(places[cell], layout[cell]) for cell in sorted(layout, key=moves.__contains__)])
        return {cell: project(place, SQUARE) for cell, place in places.items()}

    def add_pile(self, tiles: list[Tile], place: Array, angle: float) -> None:
        """Put down one loose tile, or several on top of each other. Only the top one counts as in sight."""
        in_sight = len(self.quads)
        for tile in tiles:
            del self.quads[in_sight:]
            place, angle = self.rng.normal(place, 0.05), self.rng.normal(angle, 0.08)
            self._put([(self.view @ shift(*place) @ turn(angle), tile)])

    def _spread(self, surface: Array) -> Array:
        rng = self.rng
        angle = pick(rng, [0, rng.normal(0, 0.05), any_angle(rng), any_angle(rng)])
        scale = SPAN / len(surface) * rng.uniform(0.85, 1.2)
        to_picture = self.view @ turn(angle) @ shift(*rng.uniform(-SPAN / 2 - 2, -SPAN / 2 + 2, 2)) @ zoom(scale)
        return cv2.warpPerspective(surface, to_picture, self.size, borderMode=cv2.BORDER_REFLECT)

    def _put(self, tiles: list[tuple[Array, Tile]]) -> None:
        rng, cut = self.rng, self.cardboard.rounding
        tiles = [(place, tile) for place, tile in tiles if self._in_sight(place)]
        outline = np.stack([SQUARE + (np.roll(SQUARE, way, axis=0) - SQUARE) * cut for way in (1, -1)], 1)
        outline = outline.reshape(-1, 2)
        shadow, thickness = rng.normal(0, 0.025, 2), rng.normal(0, pick(rng, [0, 0.02, 0.03]), 2)
        darkness, core = rng.uniform(0.35, 1), any_colour(rng, (0.05, 0.15), (0, 0.4), (0.15, 0.85))
        dimmed = cv2.convertScaleAbs(self.picture, alpha=darkness)
        mask = np.zeros_like(self.covered)
        for place, _ in tiles:
            Brush(mask, place).fill(outline + shadow, 255)
        cv2.copyTo(dimmed, mask, self.picture)
        for place, _ in tiles if thickness.any() else []:
            Brush(self.picture, place).fill(outline + thickness, core)
        for place, tile in tiles:
            self._paste(self._worn(tile.picture), place, outline)
            Brush(self.covered, place).fill(outline, 0)
            self.quads.append(project(place, SQUARE))

    def _in_sight(self, place: Array) -> bool:
        quad = project(place, SQUARE)
        in_front = place[2, 2] > 0.25 * self.view[2, 2]
        return bool(in_front and (quad.max(axis=0) > 1).all() and (quad.min(axis=0) < np.array(self.size) - 1).all())

    def _worn(self, picture: Array) -> Array:
        rng, cardboard, size = self.rng, self.cardboard, len(picture)
        rimmed = picture.copy()
        corners = (CORNERS * (size - 1)).astype(int).tolist()
        for side in np.flatnonzero(rng.random(4) < 0.8):
            cv2.line(rimmed, corners[side], corners[side - 1], cardboard.rim.tolist(), max(1, size // 50))
        strength, gain = min(1, cardboard.rim_strength * rng.uniform(0.4, 1.5)), rng.normal(1, 0.025)
        picture = cv2.addWeighted(picture, (1 - strength) * gain, rimmed, strength * gain, 0)
        if rng.random() < cardboard.glared:
            veil = rng.uniform(0.2, 0.65) + 0.15 * grain(rng, picture.shape, size)
            sheen = shaded(
                plain(size, any_colour(rng, (0.5, 0.8), (0, 0.3), (0.8, 1))),
                1 + rng.uniform(0, 0.2) * grain(rng, picture.shape, size / 30),
            )
            picture = blended(picture, sheen, veil.clip(0, 0.85))
        return picture

    def _paste(self, picture: Array, place: Array, outline: Array) -> None:
        quad = project(place, SQUARE)
        left, top = np.maximum(quad.min(axis=0), 0).astype(int)
        right, bottom = np.minimum(quad.max(axis=0) + 2, self.size).astype(int)
        width = round(max(math.dist(quad[0], quad[1]), math.dist(quad[1], quad[2]))) + 1
        if len(picture) > 1.4 * width:
            picture = cv2.resize(picture, (width, width), interpolation=cv2.INTER_AREA)
        local = shift(-left, -top) @ place
        to_patch = local @ shift(-0.5, -0.5) @ zoom(1 / len(picture)) @ shift(0.5, 0.5)
        patch = cv2.warpPerspective(picture, to_patch, (right - left, bottom - top), borderMode=cv2.BORDER_REPLICATE)
        Brush(self.picture[top:bottom, left:right], local).cover(outline, patch)


def spot_beside(rng: Rng, cells: Collection[Cell], clearance: float) -> Array:
    """A place on the table at least `clearance` tiles from the centre of every cell, and not much further."""
    centres = np.array([(col, row) for row, col in cells], float)
    angle = any_angle(rng)
    place, step = centres[rng.integers(len(centres))], 0.2 * np.array([math.cos(angle), math.sin(angle)])
    while np.linalg.norm(centres - place, axis=1).min() < clearance:
        place = place + step
    return np.asarray(place)
