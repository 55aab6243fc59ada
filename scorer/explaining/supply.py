"""The tiles that are not on the table. Each has two faces, so one that shows on the table uses up the other.

Several tiles may show the same face and have different backs, and a hunter may lie on a wolf. What is left is then
one of several possibilities, and all of them are kept.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from moutons.scorer.board import box
from moutons.scorer.board.board import connected
from moutons.scorer.board.face import Character, Face

Tile = tuple[Face, ...]  # its faces that can be laid


@cache
def kind_of(face: Face) -> str:
    """A face's letters in a form that is the same for any turn."""
    return min(box.turns_of(face.letters))


class Family(NamedTuple):
    """Tiles that share faces. What becomes of them has no bearing on any other tile."""

    tiles: tuple[Tile, ...]
    leftovers: tuple[frozenset[int], ...]  # each set of them that may be the ones that are not on the table

    def giving(self, kinds: tuple[str, ...]) -> "Family":
        """The family with only the leftovers that hold a tile for each of these faces."""
        ways = _ways(self.tiles, kinds)
        return self._replace(leftovers=tuple(left for left in self.leftovers if any(way <= left for way in ways)))


class Supply(NamedTuple):
    """What may be left of the box."""

    families: tuple[Family, ...]
    strangers: int  # the faces on the table for which the box has no tile


def supply_of(table: Iterable[Face], tiles: Sequence[Tile] = box.TILES) -> Supply:
    faces = list(table)
    families, strangers = [], len(faces)
    for own in _families(tuple(tiles)):
        leftovers = {frozenset(range(len(own)))}
        for face in faces:
            if fewer := _less_one(leftovers, own, face):
                leftovers, strangers = fewer, strangers - 1
        for face in faces:
            if face.letters == "FFFF" and face.character is not Character.WOLF:
                leftovers |= _less_one(leftovers, own, Face(face.sides, Character.WOLF))
        families.append(Family(own, tuple(sorted(leftovers, key=sorted))))
    return Supply(tuple(families), strangers)


def _less_one(leftovers: set[frozenset[int]], tiles: Sequence[Tile], face: Face) -> set[frozenset[int]]:
    showing = [n for n, tile in enumerate(tiles) if any(_may_be(face, each) for each in tile)]
    return {left - {n} for n in showing for left in leftovers if n in left}


def _may_be(seen: Face, face: Face) -> bool:
    """Whether what was seen may be this face. A photo does not tell a shepherd from four plain field sides."""
    return kind_of(seen) == kind_of(face) and seen.character in (None, Character.UNKNOWN, face.character)


@cache
def _families(tiles: tuple[Tile, ...]) -> list[tuple[Tile, ...]]:
    kinds = [set(map(kind_of, tile)) for tile in tiles]
    numbers = range(len(tiles))
    groups = connected(numbers, lambda one: [other for other in numbers if kinds[one] & kinds[other]])
    return [tuple(tiles[n] for n in group) for group in groups]


def _ways(tiles: tuple[Tile, ...], kinds: tuple[str, ...]) -> set[frozenset[int]]:
    """Each set of tiles that can show these faces, one each."""
    ways = {frozenset[int]()}
    for kind in kinds:
        showing = [n for n, tile in enumerate(tiles) if kind in map(kind_of, tile)]
        ways = {way | {n} for way in ways for n in showing if n not in way}
    return ways
