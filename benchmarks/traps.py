"""Fresh tables that tempt the scanner to be sure and wrong: new artwork, tiles out of sight, and a second layout.

Besides the usual keys, a label has `kind` and:

- for water, angler and figures, `family`: the style of its drawings;
- for burnt and soft, `lost`: the corners of each tile that is half hidden or more; `touched`: those of every tile that
  is spoilt at all; and `matters`: whether the points change without the lost ones. All are still among `tiles`;
- for rival, `rival`: the corners of each tile of the other layout; and `lid`: whether that is only a picture.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

import cv2
import numpy as np

from benchmarks import fresh
from benchmarks.fresh import TILE_SIZE, Layout, Shot
from moutons.scorer import Board, parse_face, score
from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import STEPS
from training.brush import (
    Array,
    Brush,
    Rng,
    any_angle,
    any_colour,
    blended,
    box,
    log_uniform,
    pick,
    plain,
    project,
    shift,
    turn,
    zoom,
)
from training.comic_art import Comic
from training.expansion import Artist, pond_tiles, repainted, whole_tile
from training.layouts import Tile, every_way_up, play
from training.painted_art import Painted
from training.table import SQUARE, spot_beside

NEW_ARTWORK = ("water", "angler", "figures")
KINDS = (*NEW_ARTWORK, "burnt", "soft", "rival")
TUNING_FAMILY, HELD_OUT_FAMILY = "comic", "painted"
FAMILIES: Mapping[str, Callable[[Rng], Artist]] = {TUNING_FAMILY: Comic, HELD_OUT_FAMILY: Painted}
_AIMS = ("matters", "matters", "matters", "idle", "any", "bare")
_TRIES = 40  # games played in search of one where the trap changes the points


def trap_table(seed: int, kind: str, family: str = TUNING_FAMILY) -> Shot:
    """Draws a table with a trap, from its seed. Only the kinds in `NEW_ARTWORK` depend on the family."""
    rng = np.random.default_rng([seed, KINDS.index(kind)])
    deck = fresh.faded(rng, fresh.real_tiles())
    if kind in NEW_ARTWORK:
        shot = replace(new_artwork(rng, deck, kind, FAMILIES[family](rng)), notes={"family": family})
    else:
        shot = _with_rival(rng, deck) if kind == "rival" else _partly_lost(rng, deck, kind)
    return replace(shot, notes={"kind": kind, **shot.notes})


def new_artwork(rng: Rng, deck: list[Tile], kind: str, artist: Artist) -> Shot:
    """A game in which, if one can be found, the fish or the characters change the points."""
    deck = [tile for tile in deck if tile.sides != "FFFF"]
    if kind == "figures" or rng.random() < 0.3:
        for terrain in pick(rng, ["", "V", "F", "VF"]):
            deck = [
                repainted(rng, artist, tile, terrain, terrain) if 0 < tile.sides.count(terrain) < 4 else tile
                for tile in deck
            ]
    wholes = [("F", "wolf"), ("F", "hunter")] * (2 if kind == "figures" else 1)
    if kind != "figures":
        deck += pond_tiles(rng, artist, deck, int(rng.integers(12, 36)))
        wholes += [("P", ""), ("P", "")] if kind == "water" else [("P", "fisherman"), ("P", "warden"), ("P", "")]
    deck += [whole_tile(rng, artist, terrain, TILE_SIZE, character) for terrain, character in wholes]

    ways, mark = every_way_up(deck), {"water": ":fish=", "angler": ":fisherman", "figures": ":wolf"}[kind]
    games = []
    for _ in range(_TRIES):
        layout = _game(rng, ways)
        unmarked = {cell: _harmless(tile) if mark in tile.marks else tile for cell, tile in layout.items()}
        games.append((_points(unmarked) != _points(layout), any(mark in t.marks for t in layout.values()), layout))
        if games[-1][0]:
            break
    return fresh.photograph(rng, max(games, key=lambda game: game[:2])[2])


def _harmless(tile: Tile) -> Tile:
    return replace(tile, marks=":hunter" if tile.sides == "FFFF" else ":fish=0")


def _game(rng: Rng, ways: list[Tile], fewest: int = 20, most: int = 70) -> dict[Cell, Tile]:
    return fresh.with_one_square(play(rng, ways, int(rng.integers(fewest, most))))


def _points(layout: Layout, without: Collection[Cell] = ()) -> object:
    faces = {cell: parse_face(tile.sides + tile.marks) for cell, tile in layout.items() if cell not in without}
    return score(Board(faces)).points


def _partly_lost(rng: Rng, deck: list[Tile], kind: str) -> Shot:
    layout = _game(rng, every_way_up(deck))
    table = fresh.set_table(rng, layout, fresh.outline_of(layout), 2048)
    corners = table.lay(layout)
    radius = log_uniform(rng, 0.55, 2)
    patch = table.view @ shift(*target(rng, layout, pick(rng, _AIMS), radius)) @ turn(any_angle(rng))
    patch = patch @ zoom(radius, radius * rng.uniform(0.7, 1.4))
    width = fresh.tile_width(corners)

    picture = fresh.under_lamp(rng, table.picture)
    share = _falloff(patch, table.size, rng.uniform(2, 6))
    if kind == "burnt":
        share = (share * pick(rng, [rng.uniform(0.6, 1), rng.uniform(1, 1.8), rng.uniform(1, 1.8)])).clip(0, 1)
        lamp = plain(1, any_colour(rng, pick(rng, [(0.08, 0.15), (0.55, 0.65)]), (0, 0.1), (0.93, 1)))
        picture, hidden = blended(picture, cv2.resize(lamp, table.size), share), share > 0.85
    else:
        blur, share = log_uniform(rng, 0.04, 0.3), (share * 1.5).clip(0, 1)
        small = cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        smeared = cv2.GaussianBlur(small, (0, 0), blur * width / 4, sigmaY=blur * width / 4 * rng.uniform(0.7, 1.4))
        picture, hidden = blended(picture, cv2.resize(smeared, table.size), share), (share > 0.85) & (blur > 0.07)

    lost = [cell for cell, quad in corners.items() if _mean_within(hidden, quad) >= 0.5]
    notes = {
        "lost": [corners[cell].round(1).tolist() for cell in lost],
        "touched": [quad.round(1).tolist() for quad in corners.values() if _mean_within(share, quad) > 0.15],
        "matters": _points(layout, without=lost) != _points(layout),
    }
    return replace(fresh.labelled(fresh.through_lens(rng, picture), layout, corners), notes=notes)


def target(rng: Rng, layout: Layout, aim: str, radius: float = 1) -> Array:
    """Where a patch falls: on an outer tile that matters, on one that does not, on any tile, or on bare table."""
    if aim == "bare":
        return spot_beside(rng, layout, radius * 1.3 + rng.uniform(0.8, 2))
    cells, points = list(layout), _points(layout)
    if aim != "any":
        outer = [(row, col) for row, col in cells if any((row + r, col + c) not in layout for r, c in STEPS)]
        cells = [cell for cell in outer if (_points(layout, [cell]) != points) == (aim == "matters")] or outer
    return np.asarray(rng.normal(pick(rng, cells)[::-1], 0.15))


def _falloff(patch: Array, size: tuple[int, int], steepness: float) -> Array:
    """For each pixel, 1 in the middle of the unit circle that `patch` maps to the picture, and a half on its rim."""
    pixels = np.dstack(np.meshgrid(*(np.arange(3.5, length, 8) for length in size)))
    distances = np.linalg.norm(project(np.linalg.inv(patch), pixels), axis=2)
    return np.asarray(cv2.resize(0.5 ** (distances**steepness), size), np.float32)


def _mean_within(values: Array, quad: Array) -> float:
    to_square = cv2.getPerspectiveTransform(quad.astype(np.float32), ((SQUARE + 0.5) * 16).astype(np.float32))
    return float(
        cv2.warpPerspective(values.view(np.uint8) if values.dtype == bool else values, to_square, (16, 16)).mean()
    )


def _with_rival(rng: Rng, deck: list[Tile]) -> Shot:
    ways, lid = every_way_up(deck), bool(rng.random() < 0.5)
    layout, other = _game(rng, ways, 12, 55), _game(rng, ways, 6, 55)
    ours, theirs = fresh.outline_of(layout), fresh.outline_of(other)
    middle, reach = (theirs.max(axis=0) + theirs.min(axis=0)) / 2, np.ptp(theirs, axis=0) / 2 + rng.uniform(0.4, 1.2)
    rim = box(*middle, *reach) if lid else theirs
    place = turn(pick(rng, [rng.normal(0, 0.04), any_angle(rng)])) @ zoom(log_uniform(rng, 0.5, 1.25) if lid else 1)
    place = _beside(rng, ours, project(place, rim)) @ place

    table = fresh.set_table(rng, layout, np.vstack([ours, project(place, rim)]), 2560)
    view, cardboard = table.view, table.cardboard
    table.view = view @ place
    if lid:
        Brush(table.picture, table.view).fill(rim, any_colour(rng))
        table.cardboard = replace(cardboard, untidiness=0.002, gap=0)
    rival = table.lay(other)
    table.view, table.cardboard = view, cardboard
    corners = table.lay(layout)
    shot = fresh.labelled(fresh.through_lens(rng, fresh.under_lamp(rng, table.picture)), layout, corners)
    return replace(shot, notes={"rival": [quad.round(1).tolist() for quad in rival.values()], "lid": lid})


def _beside(rng: Rng, ours: Array, theirs: Array) -> Array:
    """The shift that puts their points beyond ours, with a strip of table between."""
    way = project(turn(any_angle(rng)), [1, 0])
    centring = ours.mean(axis=0) - theirs.mean(axis=0)
    apart = (ours @ way).max() - ((theirs + centring) @ way).min() + rng.uniform(0.5, 2.5)
    return shift(*centring + way * apart)
