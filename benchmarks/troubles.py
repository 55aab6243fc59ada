"""Fresh tables as people and cameras spoil them. Each is a game that one box could hold, played with the real tiles.

Nothing was trained or tuned on the kinds in `HELD_OUT_KINDS`. Keep it so.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import cv2
import numpy as np

from benchmarks import damage, fresh
from benchmarks.fresh import Layout, Shot
from benchmarks.traps import target
from moutons.scorer.board.board import Cell
from moutons.vision.geometry import beside
from training import camera, clipart, clutter, surfaces, untidy
from training.brush import Array, Rng, pick, project, shift, turn
from training.layouts import every_way_up, play
from training.table import Table

LONG_SIDE = 1600
Trouble = Callable[[Rng, Layout], Shot]
Spoiler = Callable[[Rng, Array, Array, float], Array]  # given a picture, a place in it, and a tile's width


def troubled_table(seed: int, kind: str) -> Shot:
    rng = np.random.default_rng([seed, *kind.encode()])
    deck = fresh.faded(rng, fresh.real_tiles())
    layout = play(rng, every_way_up(deck), int(rng.integers(20, 48)), different=len(deck))
    shot = (KINDS | HELD_OUT_KINDS)[kind](rng, layout)
    return replace(shot, notes={"kind": kind, **shot.notes})


def _laid(rng: Rng, layout: Layout, moves: untidy.Moves | None = None) -> tuple[Table, dict[Cell, Array]]:
    still = np.eye(3)
    outlines = [
        project((moves or {}).get(cell, still), fresh.outline_of({cell: tile})) for cell, tile in layout.items()
    ]
    # The clutter keeps clear of where the tiles end up.
    moved = {
        (round(y), round(x)): tile for (x, y), tile in zip(np.mean(outlines, axis=1), layout.values(), strict=True)
    }
    table = fresh.set_table(rng, moved, np.vstack(outlines), LONG_SIDE)
    return table, table.lay(layout, moves)


def _taken(rng: Rng, table: Table) -> Array:
    return fresh.through_lens(rng, fresh.under_lamp(rng, table.picture))


def _untidy(way: untidy.Untidiness, rng: Rng, layout: Layout) -> Shot:
    table, corners = _laid(rng, layout, way(rng, layout))
    return fresh.labelled(_taken(rng, table), layout, corners)


def _covered(things: Callable[[Rng, Table], clutter.Thing], rng: Rng, layout: Layout) -> Shot:
    table, corners = _laid(rng, layout)
    place = target(rng, layout, "matters")
    outwards = place - np.mean(list(layout), axis=0)[::-1]
    table.add_thing(things(rng, table), place + outwards / np.linalg.norm(outwards) * rng.uniform(0, 1))
    return fresh.labelled(_taken(rng, table), layout, corners)


def _spoilt(spoil: Spoiler, rng: Rng, layout: Layout) -> Shot:
    table, corners = _laid(rng, layout)
    width = fresh.tile_width(corners)
    picture = spoil(rng, _taken(rng, table), project(table.view, target(rng, layout, "matters")), width)
    return fresh.labelled(picture, layout, corners)


def _cut(border: Callable[[Rng, Array, int], Array], rng: Rng, layout: Layout) -> Shot:
    """The photo ends short of a tile that matters, and a border may be added where it ends."""
    table, corners = _laid(rng, layout)
    picture, place = _taken(rng, table), project(table.view, target(rng, layout, "matters"))
    outwards = place - np.mean(list(corners.values()), axis=(0, 1))
    turns = round((math.pi / 2 - math.atan2(outwards[1], outwards[0])) / (math.pi / 2)) % 4
    for _ in range(turns):  # until that tile is at the bottom
        move = shift(len(picture) - 1, 0) @ turn(math.pi / 2)
        picture, place = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE), project(move, place)
        corners = {cell: project(move, quad) for cell, quad in corners.items()}
    width = fresh.tile_width(corners)
    kept = picture[: int(place[1] - width * rng.uniform(0.1, 0.8))]
    return fresh.labelled(np.vstack([kept, border(rng, kept, int(width * rng.uniform(0.8, 4)))]), layout, corners)


def _with_spares(rng: Rng, layout: Layout) -> Shot:
    """Tiles from the hand, left against the layout. None fits there, since nobody could then tell it from the game."""
    spares, deck = {}, every_way_up(fresh.real_tiles())
    free = sorted({cell for tile in layout for cell in beside(tile)} - layout.keys())
    for cell in (pick(rng, free) for _ in range(rng.integers(1, 5))):
        facing = {side: layout[near].sides[side - 2] for side, near in enumerate(beside(cell)) if near in layout}
        if len(facing) < 3:
            spares[cell] = pick(rng, [tile for tile in deck if all(tile.sides[n] != own for n, own in facing.items())])
    table, corners = _laid(rng, {**layout, **spares}, {cell: shift(*rng.normal(0, 0.06, 2)) for cell in spares})
    return fresh.labelled(_taken(rng, table), layout, {cell: corners[cell] for cell in layout})


def _stitched(rng: Rng, layout: Layout) -> Shot:
    """A panorama that repeats a column of several tiles. One tile that fits twice would make another legal game."""
    counts = Counter(col for _, col in layout)
    twice = pick(rng, [col for col in sorted(counts) if counts[col] >= min(3, max(counts.values()))])
    shown = {(row, col + (col > twice)): tile for (row, col), tile in layout.items()}
    table, corners = _laid(rng, shown | {(row, col + 1): tile for (row, col), tile in layout.items() if col == twice})
    return fresh.labelled(_taken(rng, table), layout, {(r, c): corners[r, c + (c > twice)] for r, c in layout})


def _through_a_wide_lens(rng: Rng, layout: Layout) -> Shot:
    table, corners = _laid(rng, layout)
    middle, strength = np.array(table.size) / 2, rng.uniform(0.1, 0.3) / (LONG_SIDE / 2) ** 2

    def outwards(points: Array) -> Array:
        return np.asarray((points - middle) * strength * ((points - middle) ** 2).sum(axis=-1, keepdims=True))

    def shown_at(quad: Array) -> Array:
        seen = quad
        for _ in range(30):
            seen = (seen + quad - outwards(seen)) / 2
        return seen

    pixels = np.dstack(np.meshgrid(*map(np.arange, table.size)))
    picture = cv2.remap(
        _taken(rng, table),
        (pixels + outwards(pixels)).astype(np.float32),
        None,
        cv2.INTER_LINEAR,
        None,
        cv2.BORDER_REPLICATE,
    )
    return fresh.labelled(picture, layout, {cell: shown_at(quad) for cell, quad in corners.items()})


def _torn(rng: Rng, layout: Layout) -> Shot:
    """As in a damaged JPEG, the rows of pixels from some place on are shifted sideways and tinted."""
    table, corners = _laid(rng, layout)
    picture, row = _taken(rng, table), round(project(table.view, target(rng, layout, "matters"))[1])
    step = round(fresh.tile_width(corners) * rng.uniform(0.3, 2.5))
    picture[row:] = camera.tinted(np.roll(picture[row:], step, axis=1), rng.normal(), 1)
    moved = {cell: quad + np.array([step, 0]) * (quad[:, 1].mean() > row) for cell, quad in corners.items()}
    return fresh.labelled(picture, layout, moved)


def _ghosted(rng: Rng, layout: Layout) -> Shot:
    """A hand that was there for a part of the exposure."""
    table, corners = _laid(rng, layout)
    before, share = table.picture.copy(), rng.uniform(0.4, 0.85)
    table.add_thing(clutter.hand, target(rng, layout, "matters"))
    cv2.addWeighted(table.picture, share, before, 1 - share, 0, table.picture)
    return fresh.labelled(_taken(rng, table), layout, corners)


@cache
def _drawings() -> list[clutter.Thing]:
    return clipart.drawings(held_out=True)


KINDS: dict[str, Trouble] = {
    "cut": partial(_cut, damage.no_border),
    "bordered": partial(_cut, damage.bar),
    "paper": partial(_covered, lambda rng, _: pick(rng, [clutter.paper, clutter.note])),
    "hand": partial(_covered, lambda rng, _: pick(rng, [clutter.hand, clutter.cup])),
    "napkin": partial(_covered, lambda rng, table: table.napkin(pick(rng, surfaces.SURFACES)(rng, 512))),
    "drawing": partial(_covered, lambda rng, _: pick(rng, _drawings())),
    "finger": partial(_spoilt, damage.fingered),
    "knocked": partial(_untidy, partial(untidy.knocked, reach=(0.1, 0.4), count=1)),
    "knocked-far": partial(_untidy, partial(untidy.knocked, reach=(0.4, 1.1), count=1)),
    "bumped": partial(_untidy, partial(untidy.bumped, reach=(0.15, 0.5))),
    "bumped-far": partial(_untidy, partial(untidy.bumped, reach=(0.5, 1.1))),
    "fanned": partial(_untidy, untidy.fanned),
    "spread": partial(_untidy, untidy.spread),
    "spares": _with_spares,
    "stitched": _stitched,
    "sharpened": partial(_spoilt, damage.sharpened),
    "shaken": partial(_spoilt, damage.shaken),
    "padded": partial(_cut, damage.blurred_copy),
    "collage": partial(_cut, damage.another_picture),
    "pixelated": partial(_spoilt, damage.pixelated),
    "scribbled": partial(_spoilt, damage.scribbled),
    "shadowed": partial(_spoilt, damage.shadowed),
    "swung": partial(_untidy, partial(untidy.bumped, reach=(0, 0.2), twist=0.3)),
    "captioned": partial(_spoilt, damage.captioned),
    "torn": _torn,
    "ghosted": _ghosted,
    "lit": partial(_spoilt, damage.lit),
}
HELD_OUT_KINDS: dict[str, Trouble] = {
    "wide-lens": _through_a_wide_lens,
    "rounded": partial(_spoilt, damage.rounded),
    "stamped": partial(_spoilt, damage.stamped),
    "banded": partial(_spoilt, damage.banded),
    "magnified": partial(_spoilt, damage.magnified),
    "crushed": partial(_spoilt, damage.crushed),
}
