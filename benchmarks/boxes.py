"""Made-up boxes with the expansion. A box keeps its faces and its characters from game to game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.fresh import TILE_SIZE, Shot, photograph, real_tiles, with_one_square
from training import clipart, pond_life
from training.brush import Array, Brush, Rng, pick
from training.comic_art import Comic
from training.expansion import Artist, pond_tiles, whole_tile
from training.layouts import Tile, every_way_up, play
from training.painted_art import Painted
from training.sprites import Sprite, loaded

_POND_FACES = 36
# By file name. No model was trained on any of these.
_CREATURES = "rana_architetto_francesc_01", "rana03_architetto_france_01", "crawfish1_ganson", "rubber_duck1_ganson"
_WOLVES = "stylized_wolf_head_geral_01", "simple_stylized_wolf_he_01"


@dataclass(frozen=True)
class Style:
    """How a box is drawn."""

    held_out: bool  # whether its water, shores and drawings were kept out of all fitting
    kinds: int  # of fish
    clip_art: bool = True


STYLES = {
    "drawings that were trained on": Style(False, 1),
    "held-out drawings": Style(True, 1),
    "held-out drawings, three kinds of fish": Style(True, 3),
    "held-out painting, each fish its own": Style(True, 1, clip_art=False),
}


@dataclass(frozen=True)
class _Stocked:
    """An artist's water and shores, with a few drawings that are used again and again."""

    rng: Rng
    artist: Artist
    fishes: Sequence[Sprite]
    others: Sequence[Sprite]
    cast: dict[str, Sprite]

    def ground(self, terrain: str, size: int) -> Array:
        return self.artist.ground(terrain, size)

    def shore(self, picture: Array, inland: Array) -> Array:
        return self.artist.shore(picture, inland)

    def fish(self, brush: Brush) -> None:
        pick(self.rng, self.fishes).paint(brush) if self.fishes else self.artist.fish(brush)

    def plant(self, brush: Brush) -> None:
        pick(self.rng, self.others).paint(brush) if self.others else self.artist.plant(brush)

    def house(self, brush: Brush) -> None:
        self.artist.house(brush)

    def character(self, brush: Brush, name: str) -> None:
        self.cast[name].paint(brush)


def deck_of(seed: int, style: Style | None) -> list[Tile]:
    """The real photo's tiles, with a made-up expansion. With no style, it needs no clip art."""
    rng = np.random.default_rng(seed)
    artist = _artist(rng, style) if style else Comic(rng)
    land = [tile for tile in real_tiles() if not tile.marks]
    wilds = [("F", "wolf"), ("F", "hunter"), ("P", "fisherman"), ("P", "warden"), ("P", "")]
    figures = [whole_tile(rng, artist, terrain, TILE_SIZE, who) for terrain, who in wilds]
    return [*land, *pond_tiles(rng, artist, land, _POND_FACES), *2 * figures]


def _artist(rng: Rng, style: Style) -> Artist:
    if style.held_out:
        files = clipart.named(rng.permutation(clipart.HELD_OUT_FISH)[: style.kinds])
        fishes, others = list(map(loaded, files)), list(map(loaded, clipart.named(rng.permutation(_CREATURES)[:2])))
    else:
        drawn = pick(rng, [loaded(pick(rng, clipart.named(clipart.FISH))), Sprite.drawn(rng, pond_life.fish)])
        fishes, others = [drawn], [Sprite.drawn(rng, pond_life.other)]
    people = [file for file in clipart.files_in(clipart.FOLDER) if file.parent.name == "people"]
    people = [file for file in people if 0.15 < loaded(file).ink < 0.6]
    cast = {
        who: loaded(people[n])
        for who, n in zip(("hunter", "fisherman", "warden"), rng.permutation(len(people)), strict=False)
    }
    cast["wolf"] = loaded(pick(rng, clipart.named(_WOLVES)))
    stock = (fishes, others) if style.clip_art else ([], [])
    return _Stocked(rng, Painted(rng) if style.held_out else Comic(rng), *stock, cast)


def game_of(deck: list[Tile], seed: Sequence[int], count: int = 0, size: int = 2800) -> Shot:
    """A game in which each tile is laid once at most, and its photo. A full one may need a land tile's twin."""
    rng = np.random.default_rng(seed)
    deck = deck + [tile for tile in deck if "P" not in tile.sides and not tile.marks][: max(0, 2 * (count - 75))]
    layout = play(rng, every_way_up(deck), count or int(rng.integers(55, 90)), len(deck))
    return photograph(rng, with_one_square(layout), size)
