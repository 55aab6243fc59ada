"""Made-up boxes with the expansion. A box keeps its faces and its characters from game to game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from benchmarks import woodcut
from benchmarks.fresh import TILE_SIZE, Shot, photograph, real_tiles, with_one_square
from training import clipart, pond_life
from training.brush import Array, Brush, Rng, pick
from training.comic_art import Comic
from training.expansion import Artist, pond_tiles, whole_tile
from training.layouts import Tile, every_way_up, play
from training.painted_art import Painted
from training.sprites import Sprite, loaded

_POND_FACES = 36
# By file name. No model was trained on any of these, and the `_NEW` ones were not tuned on either.
_TUNING_FISH = "altum_angelfish_01", "arctic_greyling_ganson", "pescetto", "babelfish", "dolphin_enrique_meza_c_02"
_TUNING_OTHERS = "rana_architetto_francesc_01", "rana03_architetto_france_01", "crawfish1_ganson", "rubber_duck1_ganson"
_NEW_FISH = "bluewhale-md", "orca_matthew_gates_r", "seahorse"
_NEW_OTHERS = "rana02_architetto_france_01", "crawfish2_ganson", "jonathon_s_duck_01", "red-eye_frog_mirko_maisc_01"
_WOLVES = "stylized_wolf_head_geral_01", "simple_stylized_wolf_he_01"


class Style(NamedTuple):
    """How a box is drawn."""

    drawings: Literal["trained", "tuned", "new"]  # what its water, shores and things were used for
    kinds: int  # of fish. With none, each fish is painted anew, in a colour of its own.


STYLES = {
    "trained on": Style("trained", 1),
    "tuned on": Style("tuned", 1),
    "tuned on, three kinds of fish": Style("tuned", 3),
    "tuned on, each fish its own": Style("tuned", 0),
    "kept out of all fitting": Style("new", 1),
    "kept out, three kinds of fish": Style("new", 3),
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
    def sprites(names: Sequence[str]) -> list[Sprite]:
        return list(map(loaded, clipart.named(names)))

    def some(pool: Sequence[Sprite], count: int) -> list[Sprite]:
        return [pool[number] for number in rng.permutation(len(pool))[:count]]

    artist: Artist
    if style.drawings == "trained":
        artist, others = Comic(rng), [Sprite.drawn(rng, pond_life.other)]
        fishes = [*sprites(clipart.FISH), *(Sprite.drawn(rng, pond_life.fish) for _ in clipart.FISH)]
    elif style.drawings == "tuned":
        artist, fishes, others = Painted(rng), sprites(_TUNING_FISH), sprites(_TUNING_OTHERS)
    else:
        own = [Sprite.drawn(rng, draw) for draw in (woodcut.koi, woodcut.pike, woodcut.bream)]
        artist, fishes, others = woodcut.Woodcut(rng), [*own, *sprites(_NEW_FISH)], sprites(_NEW_OTHERS)
    people = [loaded(file) for file in clipart.files_in(clipart.FOLDER) if file.parent.name == "people"]
    figures = [*some(sprites(_WOLVES), 1), *some([each for each in people if 0.15 < each.ink < 0.6], 3)]
    cast = dict(zip(("wolf", "hunter", "fisherman", "warden"), figures, strict=True))
    return _Stocked(rng, artist, some(fishes, style.kinds), some(others, 2 * bool(style.kinds)), cast)


def game_of(deck: list[Tile], seed: Sequence[int], count: int = 0, size: int = 2800) -> Shot:
    """A game in which each tile is laid once at most, and its photo. A full one may need a land tile's twin."""
    rng = np.random.default_rng(seed)
    deck = deck + [tile for tile in deck if "P" not in tile.sides and not tile.marks][: max(0, 2 * (count - 75))]
    layout = play(rng, every_way_up(deck), count or int(rng.integers(55, 90)), len(deck))
    return photograph(rng, with_one_square(layout), size)
