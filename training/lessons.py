"""The grid model's training set: small views of random tables, each with its target maps."""

from __future__ import annotations

import math

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from training import camera, clutter
from training.brush import Array, Rng, any_angle, log_uniform, pick, project, shift, turn, zoom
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
AREA, SEAM, CENTRE, CORNER, COVER, SCALE, TWIST_COS, TWIST_SIN, SQUASH_COS, SQUASH_SIN = range(10)
CHANCES = 5  # the first maps are probabilities, the others measure the tile under the pixel


def lessons_of_a_deck(seed: tuple[int, int]) -> tuple[Array, Array]:
    """Pictures and maps of several games played with one freshly drawn box."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    artist = pick(rng, [flock_deck] * 5 + [country_deck] * 4 + [map_deck])
    deck = _small_deck(artist(rng, 40, 128))
    surfaces = [pick(rng, SURFACES)(rng, 512) for _ in range(LESSONS_A_DECK * 2 // 3)]
    pawns = 0.1 if artist is flock_deck else 0.6
    tables = [_any_table(rng, deck, _any_game(rng, deck), surfaces, pawns) for _ in range(LESSONS_A_DECK)]
    pictures, maps = zip(*(_cut_off(rng, _photograph(rng, table), maps_of(table)) for table in tables), strict=True)
    return np.stack(pictures), np.stack(maps)


def harder_lessons_of_a_deck(seed: tuple[int, int]) -> tuple[Array, Array]:
    """Pictures and maps for the later stages: also plain tiles, cloths in the tiles' colours, blur and glare."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    artist = pick(rng, [flock_deck, country_deck] * 4 + [map_deck] + [pond_deck, terrain_deck] * 3)
    faces = artist(rng, 40, 128)
    deck = _small_deck(with_plain_tiles(rng, faces) if rng.random() < 0.45 else faces)
    surfaces = [pick(rng, SURFACES)(rng, 512) for _ in range(LESSONS_A_DECK // 2)]
    surfaces += [_lookalike_cloth(rng, deck) for _ in range(2)]
    pawns = 0.6 if artist in (country_deck, map_deck) else 0.1
    pictures, targets = [], []
    for _ in range(LESSONS_A_DECK):
        layout = _any_block(rng, deck) if artist is terrain_deck and rng.random() < 0.4 else _any_game(rng, deck)
        # From close by, one plain tile must not pass for several with faint seams.
        closeness = rng.uniform(1.8, 3.2) if rng.random() < 0.05 else 1
        table = _any_table(rng, deck, layout, surfaces, pawns, closeness)
        picture, maps = _cut_off(rng, _with_blur_or_glare(rng, _photograph(rng, table), table), maps_of(table))
        pictures.append(_tightly_framed(rng, picture, maps))
        targets.append(maps)
    return np.stack(pictures), np.stack(targets)


def _small_deck(faces: list[Tile]) -> list[Tile]:
    small = [Tile(cv2.resize(t.picture, (64, 64), interpolation=cv2.INTER_AREA), t.sides) for t in faces]
    return every_way_up(small)


def _lookalike_cloth(rng: Rng, deck: list[Tile]) -> Array:
    """A cloth of nearly a tile's colour, so that a colour alone never makes a hole a tile."""
    colour = np.median(pick(rng, deck).picture, axis=(0, 1))
    return dyed_cloth(rng, 512, colour * rng.uniform(0.65, 1.2) + rng.normal(0, 14, 3))


def _any_game(rng: Rng, deck: list[Tile]) -> dict[Cell, Tile]:
    return play(rng, deck, round(pick(rng, [log_uniform(rng, 2, 40), rng.uniform(20, 70), rng.uniform(30, 80)])))


def _any_block(rng: Rng, deck: list[Tile]) -> dict[Cell, Tile]:
    """A layout that is a full rectangle, whose straight edges do not give its tiles away."""
    rows, cols = rng.integers(3, 9, size=2)
    return {(row, col): pick(rng, deck) for row in range(rows) for col in range(cols)}


def _any_table(
    rng: Rng, deck: list[Tile], layout: dict[Cell, Tile], surfaces: list[Array], pawns: float, closeness: float = 1
) -> Table:
    row, col = pick(rng, list(layout))
    size = SIZE * _OVERSAMPLING
    to_picture = shift(size / 2, size / 2) @ zoom(_OVERSAMPLING * closeness)
    view = to_picture @ _any_view(rng) @ shift(*rng.normal((-col, -row), 0.8))
    table = Table(rng, (size, size), view / view[2, 2], pick(rng, surfaces), Cardboard.any(rng))
    if rng.random() < 0.2:
        table.add_edge(pick(rng, surfaces), rng.uniform(2, 5))
    for _ in range(pick(rng, [0, 0, 1, 2, 4])):
        table.add_thing(pick(rng, clutter.THINGS), spot_beside(rng, layout, rng.uniform(1.5, 4)))
    if rng.random() < 0.07:
        return table
    for _ in range(pick(rng, [0, 0, 1, 3])):
        pile = [pick(rng, deck) for _ in range(pick(rng, [1, 1, 4]))]
        table.add_pile(pile, spot_beside(rng, layout, rng.uniform(1.4, 2.5)), any_angle(rng))
    holes = pick(rng, [0.01, 0.04, 0.12])
    table.lay({cell: tile for cell, tile in layout.items() if rng.random() > holes})
    if rng.random() < pawns:
        table.add_pawns(layout, rng.uniform(0.03, 0.35))
    if rng.random() < 0.16:
        _cover(rng, table, list(layout), (row, col))
    return table


def _cover(rng: Rng, table: Table, cells: list[Cell], middle: Cell) -> None:
    row, col = pick(rng, [cell for cell in cells if math.dist(cell, middle) < 3])
    table.add_cover(pick(rng, clutter.COVERS), rng.normal((col, row), 0.5), any_angle(rng))


def _any_view(rng: Rng) -> Array:
    """A random homography: either the photo as it was taken, or the nearly straight rectified view."""
    if rng.random() < 0.52:
        slack = np.eye(3) + rng.normal(0, [[0.03, 0.02, 0], [0.02, 0.03, 0], [0.003, 0.003, 0]])
        lattice = pick(rng, _FALSE_LATTICES) if rng.random() < 0.22 else np.eye(3)
        return np.asarray(zoom(PITCH * rng.uniform(0.93, 1.07)) @ turn(rng.normal(0, 0.025)) @ slack @ lattice)
    tilt = math.radians(pick(rng, [rng.uniform(0, 35), rng.uniform(15, 50), rng.uniform(40, 63)]))
    pitch = log_uniform(rng, 14, 58) / math.cos(tilt) ** 0.5
    distance = rng.uniform(12, 26) * max(1, PITCH / pitch)
    heading = pick(rng, [any_angle(rng), any_angle(rng), rng.normal(0, 0.12)])
    return np.asarray(zoom(pitch) @ camera.viewpoint(tilt, distance, heading, rng.normal(0, 0.35)))


def _photograph(rng: Rng, table: Table) -> Array:
    picture = camera.lit(rng, cv2.resize(table.picture, (SIZE, SIZE), interpolation=cv2.INTER_AREA), 1)
    if rng.random() < 0.25:  # phones sharpen
        amount = rng.uniform(0.2, 1)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), 1.2), -amount, 0)
    blur = pick(rng, [0.2, 0.2, rng.uniform(0.3, 0.7), rng.uniform(0.4, 1.3)])
    return camera.captured(rng, picture, blur, 0, pick(rng, [98, 98, int(rng.integers(60, 95))]))


def _with_blur_or_glare(rng: Rng, picture: Array, table: Table) -> Array:
    """Now and then add a patch of blur or glare. It falls on bare table too, or it would be a sign of tiles."""
    if rng.random() > 0.2:
        return picture
    pitch = np.median([math.dist(*quad[:2]) for quad in table.quads]) / _OVERSAMPLING if table.quads else PITCH
    place = rng.uniform(0.15, 0.85, 2) * SIZE
    if rng.random() < 0.6:
        return camera.smudged(rng, picture, place, pitch * rng.uniform(0.7, 2.2), pitch * log_uniform(rng, 0.05, 0.25))
    return camera.burnt(rng, picture, place, pitch * rng.uniform(0.4, 1.4))


def _cut_off(rng: Rng, picture: Array, maps: Array) -> tuple[Array, Array]:
    """Now and then black out one side, as where a rectified view runs past the edge of the photo."""
    if rng.random() < 0.15:
        angle, distance = pick(rng, [any_angle(rng), rng.normal(0, 0.05)]), rng.uniform(0.1, 0.4)
        for layers in (picture, maps):
            y, x = (np.indices(layers.shape[:2]) + 0.5) / len(layers) - 0.5
            layers[x * math.cos(angle) + y * math.sin(angle) > distance, :CHANCES] = 0
    return picture, maps


def _tightly_framed(rng: Rng, picture: Array, maps: Array) -> Array:
    """Now and then end the photo just past the layout. The strip of table that is left is no row of plain tiles."""
    tiled = np.argwhere(maps[..., AREA] + maps[..., COVER] > 0.1) * STRIDE
    for side in np.flatnonzero(rng.random(4) < 0.25) if len(tiled) else []:
        angle = rng.normal(side * math.pi / 2, 0.12)
        outwards = np.array([math.sin(angle), math.cos(angle)])
        edge = (tiled @ outwards).max() + PITCH * rng.uniform(0.25, 1.5)
        picture[np.tensordot(outwards, np.indices((SIZE, SIZE)), 1) > edge] = 0
    return picture


def maps_of(table: Table) -> Array:
    """The maps that the network should give for a table."""
    size, shrink = SIZE // STRIDE, STRIDE * _OVERSAMPLING
    maps = np.zeros((size, size, 10), np.float32)
    pixels = np.dstack(np.meshgrid(np.arange(size), np.arange(size))).astype(float)
    for quad in table.quads:
        quad = (quad + 0.5) / shrink - 0.5
        left, top = np.maximum(quad.min(axis=0) - 3, 0).astype(int)
        right, bottom = (quad.max(axis=0) + 5).astype(int)
        to_tile = cv2.getPerspectiveTransform(quad.astype(np.float32), SQUARE.astype(np.float32))
        _mark_tile(maps[top:bottom, left:right], np.abs(project(to_tile, pixels[top:bottom, left:right])), quad)
    near_tiles = cv2.dilate(maps[..., AREA], np.ones((5, 5), np.uint8))
    maps[..., COVER] = cv2.resize(table.covered, (size, size), interpolation=cv2.INTER_AREA) / 255 * near_tiles
    maps[..., AREA] = maps[..., AREA].clip(0, 1)
    maps[..., COVER] = maps[..., COVER].clip(0, 1)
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
