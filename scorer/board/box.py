"""What the box holds. The expansion's faces are not known, only its characters."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from moutons.scorer.board.board import connected
from moutons.scorer.board.face import Character, Face, parse_face
from moutons.scorer.board.terrain import COLOURS, Terrain

_LIST = files("moutons.scorer.board").joinpath("base-tiles.txt").read_text(encoding="utf-8")

BAG = tuple(tuple(map(parse_face, line.split())) for line in _LIST.splitlines() if not line.startswith("#"))
VILLAGE_SQUARE = parse_face("VVVV")
SHEPHERDS = tuple(parse_face(f"{colour.value * 4}:shepherd") for colour in COLOURS)

TILES = ((VILLAGE_SQUARE,), *((face,) for face in SHEPHERDS), *BAG)  # each with its faces that can be laid
FACES = tuple(face for tile in TILES for face in tile)
CHARACTERS = {Character.WOLF: 4, Character.HUNTER: 4, Character.FISHERMAN: 3, Character.WARDEN: 3}


def turns_of(letters: str) -> frozenset[str]:
    """A face's letters in each of its turns."""
    return frozenset(letters[first:] + letters[:first] for first in range(4))


_COPIES = Counter(turn for face in FACES for turn in turns_of(face.letters))
_EVERY_TURN = "\n".join(sorted(_COPIES))


@cache
def _kind(letters: str) -> str:
    """A face's letters in a form that is the same for any turn. The list is second-hand, so also for a mirror image."""
    return min(turns_of(letters) | turns_of(letters[::-1]))


_KINDS = [{_kind(face.letters) for face in tile} for tile in TILES]


def copies(face: Face) -> int:
    """How many faces of the base box have these four sides, in any turn. Marks are ignored."""
    return _COPIES[face.letters]


def lacks(face: Face, extras: Sequence[str]) -> bool:
    """Whether neither the base box nor the letters of these extra faces have its four sides, in any turn."""
    return not copies(face) and not any(face.letters in letters * 2 for letters in extras)


def fits(face: Face, around: Sequence[Terrain | None]) -> bool:
    """Whether a face may be laid among the terrains that `Board.around` gives."""
    return all(wanted in (None, terrain) for terrain, wanted in zip(face.sides, around, strict=True))


def crowds(faces: Sequence[str], extras: Sequence[str] = ()) -> list[tuple[list[int], int]]:
    """The sets of faces, by their numbers, that need more tiles than the box has for them, each with how many more.

    Faces are given by their letters, and the box has one more tile for each of the `extras`.
    """
    tiles = [*_KINDS, *({_kind(letters)} for letters in extras)]
    showing = {kind: [n for n, tile in enumerate(tiles) if kind in tile] for kind in set(map(_kind, faces))}
    owners: dict[int, int] = {}

    def give_tile(face: int, tried: set[int]) -> bool:
        """Bipartite matching: a face may take another's tile, if that one finds a new tile."""
        for tile in showing[_kind(faces[face])]:
            if tile not in tried:
                tried.add(tile)
                if tile not in owners or give_tile(owners[tile], tried):
                    owners[tile] = face
                    return True
        return False

    short = {face: tried for face in range(len(faces)) if not give_tile(face, tried := set[int]())}
    groups = connected(short, lambda face: [other for other in short if short[face] & short[other]])
    return [([*group, *{owners[tile] for face in group for tile in short[face]}], len(group)) for group in groups]


@cache
def fitting(around: tuple[Terrain | None, ...]) -> tuple[Face, ...]:
    """The base box's faces, turned and without marks, that may be laid among these terrains."""
    pattern = "".join(terrain or "." for terrain in around)
    return tuple(map(parse_face, re.findall(f"(?m)^{pattern}$", _EVERY_TURN)))
