"""The grid model's training set: small views of random tables, each with its target maps."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.geometry import beside
from training import camera, clutter, spoiling, untidy
from training.brush import Array, Rng, any_angle, any_colour, log_uniform, pick, plain, project, shift, turn, zoom
from training.flock_art import flock_deck
from training.layouts import Tile, every_way_up, play
from training.other_art import country_deck, map_deck
from training.plain_art import pond_deck, terrain_deck, with_plain_tiles
from training.surfaces import SURFACES, dyed_cloth
from training.table import SQUARE, Cardboard, Table, spot_beside

SIZE = 256
STRIDE = 4  # pixels of the picture to one of the maps
PITCH = 32  # pixels a tile in a rectified view
LESSONS_A_DECK = 20
_OVERSAMPLING = 2
# A view is sometimes rectified on the fences, or on half tiles. The model must not play along.
_FALSE_LATTICES = [*[zoom(2**0.5) @ turn(math.pi / 4)] * 2, zoom(2), zoom(2, 1), zoom(1.5), zoom(1.4, 1)]

# The order of the maps; moutons.vision.grid.network says what each means.
AREA, SEAM, CENTRE, CORNER, COVER, GLARE, BLUR, BORDER, SCALE, TWIST_COS, TWIST_SIN, SQUASH_COS, SQUASH_SIN = range(13)
CHANCES = SCALE  # the first maps are probabilities, the others measure the tile under the pixel


def lessons_of_a_deck(seed: tuple[int, int], drawings: Sequence[clutter.Thing] = ()) -> tuple[Array, Array]:
    """Pictures and maps of several games played with one freshly drawn box. The `drawings` join the clutter."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    artist = pick(rng, [flock_deck] * 6 + [country_deck, pond_deck, terrain_deck] * 3 + [map_deck])
    faces = artist(rng, 40, 128)
    deck = _small_deck(with_plain_tiles(rng, faces) if rng.random() < 0.35 else faces)
    surfaces = [pick(rng, SURFACES)(rng, 512) for _ in range(LESSONS_A_DECK // 2)]
    # A table that is white or black must not pass for glare or for a border.
    surfaces += [_lookalike_cloth(rng, deck), _lookalike_cloth(rng, deck), _bare_table(rng)]
    things = [*clutter.THINGS, *clutter.COVERS, clutter.note, clutter.note]
    things += [pick(rng, drawings) for _ in range(8 if drawings else 0)]
    pawns = 0.6 if artist in (country_deck, map_deck) else 0.1
    pictures, targets = [], []
    for _ in range(LESSONS_A_DECK):
        block = rng.random() < (0.5 if artist is terrain_deck else 0.04)
        layout = _any_block(rng, deck) if block else _any_game(rng, deck)
        table = _any_table(rng, deck, layout, surfaces, things, pawns)
        lesson = _Lesson(_photograph(rng, table), maps_of(table))
        if table.quads:
            lesson.spoil(rng, table)
            lesson.frame(rng, table, tightly=rng.random() < (0.6 if block else 0.05))
        pictures.append(lesson.picture)
        targets.append(lesson.maps)
    return np.stack(pictures), np.stack(targets)


@dataclass
class _Lesson:
    picture: Array
    maps: Array

    def spoil(self, rng: Rng, table: Table) -> None:
        """Now and then add blur, glare or a finger. They fall on bare table too, or they would be signs of tiles."""
        if rng.random() > 0.3:
            return
        pitch = float(np.median([math.dist(*quad[:2]) for quad in table.quads])) / _OVERSAMPLING
        place = rng.normal(pick(rng, table.quads).mean(axis=0) / _OVERSAMPLING, pitch).clip(20, SIZE - 20)
        radius, cause = pitch * log_uniform(rng, 0.5, 2.4), pick(rng, [GLARE] * 5 + [BLUR] * 5 + [COVER])
        if cause == BLUR:
            picture, lost = spoiling.smudged(rng, self.picture, place, radius * pick(rng, [1] * 6 + [9]), pitch)
            # Blurred table is still table: a tile would leave its colours.
            lost *= cv2.resize(cv2.dilate(self.maps[..., AREA].astype(np.float32), np.ones((3, 3))), (SIZE, SIZE))
        else:
            picture, lost = (spoiling.burnt if cause == GLARE else spoiling.fingered)(rng, self.picture, place, radius)
        self._hide(cause, picture, lost)

    def frame(self, rng: Rng, table: Table, tightly: bool) -> None:
        """Now and then end the photo, through the layout or just past it. A strip of table is no row of tiles."""
        corners = np.reshape(table.quads, (-1, 2)).clip(0, SIZE * _OVERSAMPLING) / _OVERSAMPLING
        lean = rng.normal(0, 0.02) if tightly else pick(rng, [any_angle(rng), rng.normal(0, 0.05)])
        for side in np.flatnonzero(rng.random(4) < (0.9 if tightly else 0.13)):
            angle = side * math.pi / 2 + lean
            past = rng.uniform(-0.2, 0.3) if tightly else pick(rng, [rng.uniform(-3, 0), rng.uniform(-1, 1.5)])
            edge = (corners @ (math.cos(angle), math.sin(angle))).max() + PITCH * past
            picture, lost = spoiling.bordered(rng, self.picture, angle, edge, black=tightly or rng.random() < 0.3)
            self._hide(BORDER, picture, lost, first=AREA)

    def _hide(self, cause: int, picture: Array, lost: Array, first: int = COVER) -> None:
        lost = cv2.resize(lost, self.maps.shape[1::-1], interpolation=cv2.INTER_AREA)
        self.picture = picture
        self.maps[..., first:CHANCES] *= 1 - lost[..., None]
        self.maps[..., cause] += lost


def _small_deck(faces: list[Tile]) -> list[Tile]:
    small = [Tile(cv2.resize(t.picture, (64, 64), interpolation=cv2.INTER_AREA), t.sides) for t in faces]
    return every_way_up(small)


def _lookalike_cloth(rng: Rng, deck: list[Tile]) -> Array:
    """A cloth of nearly a tile's colour, so that a colour alone never makes a hole a tile."""
    colour = np.median(pick(rng, deck).picture, axis=(0, 1))
    return dyed_cloth(rng, 512, colour * rng.uniform(0.65, 1.2) + rng.normal(0, 14, 3))


def _bare_table(rng: Rng) -> Array:
    colour = any_colour(rng, saturation=(0, 0.06), value=pick(rng, [(0.85, 1), (0.85, 1), (0.02, 0.2)]))
    return pick(rng, [dyed_cloth(rng, 512, colour), plain(512, colour * 1.2)])


def _any_game(rng: Rng, deck: list[Tile]) -> dict[Cell, Tile]:
    return play(rng, deck, round(pick(rng, [log_uniform(rng, 2, 40), rng.uniform(20, 70), rng.uniform(30, 80)])))


def _any_block(rng: Rng, deck: list[Tile]) -> dict[Cell, Tile]:
    """A layout that is a full rectangle, whose straight edges do not give its tiles away."""
    rows, cols = rng.integers(3, 9, size=2)
    return {(row, col): pick(rng, deck) for row in range(rows) for col in range(cols)}


def _any_table(
    rng: Rng,
    deck: list[Tile],
    layout: dict[Cell, Tile],
    surfaces: list[Array],
    things: list[clutter.Thing],
    pawns: float,
) -> Table:
    outer = [cell for cell in layout if not layout.keys() >= set(beside(cell))]
    row, col = pick(rng, pick(rng, [outer, list(layout)])) if len(outer) < len(layout) * 0.9 else pick(rng, outer)
    size = SIZE * _OVERSAMPLING
    # From close by, one plain tile must not pass for several with faint seams.
    closeness = rng.uniform(1.8, 3.2) if rng.random() < 0.04 else 1
    view = shift(size / 2, size / 2) @ zoom(_OVERSAMPLING * closeness) @ _any_view(rng)
    view = view @ shift(*rng.normal((-col, -row), 0.8))
    table = Table(rng, (size, size), view / view[2, 2], pick(rng, surfaces), Cardboard.any(rng))
    if rng.random() < 0.1:
        table.add_mat(pick(rng, surfaces), rng.uniform(0, 2))
    for _ in range(pick(rng, [0, 0, 0, 1, 2, 4])):
        table.add_thing(pick(rng, things), spot_beside(rng, layout, rng.uniform(2, 4.5)))
    if rng.random() < 0.05:
        return table
    for _ in range(pick(rng, [0, 0, 1, 3])):
        pile = [pick(rng, deck) for _ in range(pick(rng, [1, 1, 4]))]
        table.add_pile(pile, spot_beside(rng, layout, rng.uniform(1.1, 2.5)), any_angle(rng))
    holes = pick(rng, [0.01, 0.04, 0.12])
    laid = {cell: tile for cell, tile in layout.items() if rng.random() > holes} or layout
    way = pick(rng, untidy.WAYS) if rng.random() < 0.4 else None
    near = [cell for cell in laid if math.dist(cell, (row, col)) < 3.5] or list(laid)
    moves = way(rng, laid) if way else {}
    while way is untidy.knocked and moves.keys().isdisjoint(near) and len(moves) < 8 and len(laid) > 16:
        moves |= way(rng, laid)
    table.lay(laid, moves)
    if rng.random() < pawns:
        table.add_pawns(layout, rng.uniform(0.03, 0.35))
    if rng.random() < 0.3:
        thing = table.napkin(pick(rng, SURFACES)(rng, 256)) if rng.random() < 0.2 else pick(rng, things)
        place = spot_beside(rng, near, rng.uniform(0, 1.6))
        table.add_thing(thing, place, pick(rng, [any_angle(rng)] * 3 + [0]))
    return table


def _any_view(rng: Rng) -> Array:
    """A random homography: either the photo as it was taken, or the nearly straight rectified view."""
    if rng.random() < 0.62:
        slack = np.eye(3) + rng.normal(0, [[0.03, 0.02, 0], [0.02, 0.03, 0], [0.003, 0.003, 0]])
        lattice = pick(rng, _FALSE_LATTICES) if rng.random() < 0.15 else np.eye(3)
        return np.asarray(zoom(PITCH * rng.uniform(0.93, 1.07)) @ turn(rng.normal(0, 0.025)) @ slack @ lattice)
    tilt = math.radians(pick(rng, [rng.uniform(0, 35), rng.uniform(15, 50), rng.uniform(40, 63)]))
    pitch = log_uniform(rng, 14, 58) / math.cos(tilt) ** 0.5
    distance = rng.uniform(12, 26) * max(1, PITCH / pitch)
    heading = pick(rng, [any_angle(rng), any_angle(rng), rng.normal(0, 0.12)])
    return np.asarray(zoom(pitch) @ camera.viewpoint(tilt, distance, heading, rng.normal(0, 0.35)))


def _photograph(rng: Rng, table: Table) -> Array:
    picture = camera.lit(rng, cv2.resize(table.picture, (SIZE, SIZE), interpolation=cv2.INTER_AREA), 1)
    if rng.random() < 0.3:
        picture = camera.sharpened(picture, log_uniform(rng, 0.2, 2.5), log_uniform(rng, 0.8, 3))
    blur = pick(rng, [0.2, 0.2, rng.uniform(0.3, 0.7), rng.uniform(0.4, 1.3)])
    return camera.captured(rng, picture, blur, 0, pick(rng, [98, 98, int(rng.integers(60, 95))]))


def maps_of(table: Table) -> Array:
    """The maps that the network should give for a table."""
    size, shrink = SIZE // STRIDE, STRIDE * _OVERSAMPLING
    maps = np.zeros((size, size, SQUASH_SIN + 1), np.float32)
    pixels = np.dstack(np.meshgrid(np.arange(size), np.arange(size))).astype(float)
    for quad in table.quads:
        quad = (quad + 0.5) / shrink - 0.5
        left, top = np.maximum(quad.min(axis=0) - 3, 0).astype(int)
        right, bottom = (quad.max(axis=0) + 5).astype(int)
        to_tile = cv2.getPerspectiveTransform(quad.astype(np.float32), SQUARE.astype(np.float32))
        _mark_tile(maps[top:bottom, left:right], np.abs(project(to_tile, pixels[top:bottom, left:right])), quad)
    maps[..., COVER] = cv2.resize(table.covered, (size, size), interpolation=cv2.INTER_AREA) / 255
    maps[..., AREA] = maps[..., AREA].clip(0, 1)
    return maps.astype(np.float16)


def _mark_tile(maps: Array, offsets: Array, quad: Array) -> None:
    """Draw one tile into the maps. `offsets` is each pixel's distance from its centre along its two axes, in tiles."""
    reach = np.maximum(offsets[..., 0], offsets[..., 1])
    east, south = (complex(*(quad[a] + quad[2] - quad[b] - quad[0]) / 2) for a, b in ((1, 3), (3, 1)))
    # As complex numbers, the tile maps w to straight * w + mirror * conj(w). What is stored below is the part of
    # that which stays the same whichever of its corners comes first.
    straight, mirror = (east - 1j * south) / 2, (east + 1j * south) / 2
    twist, squash = (straight / abs(straight)) ** 4, straight * mirror / abs(straight) ** 2
    maps[..., AREA] += ((0.51 - reach) * abs(straight) + 0.5).clip(0, 1)
    for channel, distance, spread in (
        (SEAM, reach - 0.5, 0.08),
        (CENTRE, np.linalg.norm(offsets, axis=2), 0.17),
        (CORNER, np.linalg.norm(offsets - 0.5, axis=2), 0.14),
    ):
        maps[..., channel] = np.maximum(maps[..., channel], np.exp(-0.5 * (distance / spread) ** 2))
    scale = math.log(abs(straight) * STRIDE / PITCH)
    maps[reach < 0.52, SCALE:] = scale, twist.real, twist.imag, squash.real, squash.imag
