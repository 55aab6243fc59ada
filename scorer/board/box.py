"""What the box holds. The expansion's faces are not known, only its characters."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from moutons.scorer.board.face import Character, Face, parse_face
from moutons.scorer.board.terrain import COLOURS, Terrain

_LIST = files("moutons.scorer.board").joinpath("base-tiles.txt").read_text(encoding="utf-8")

BAG = tuple(tuple(map(parse_face, line.split())) for line in _LIST.splitlines() if not line.startswith("#"))
VILLAGE_SQUARE = parse_face("VVVV")
SHEPHERDS = tuple(parse_face(f"{colour.value * 4}:shepherd") for colour in COLOURS)

# Every face that can lie on the table, once for each tile that shows it.
FACES = (VILLAGE_SQUARE, *SHEPHERDS, *(face for tile in BAG for face in tile))
CHARACTERS = {Character.WOLF: 4, Character.HUNTER: 4, Character.FISHERMAN: 3, Character.WARDEN: 3}

_COPIES = Counter(
    turn for face in FACES for turn in {face.letters[first:] + face.letters[:first] for first in range(4)}
)


def copies(face: Face) -> int:
    """How many faces of the base box have these four sides, in any turn. Marks are ignored."""
    return _COPIES[face.letters]


def fits(face: Face, around: Sequence[Terrain | None]) -> bool:
    """Whether a face may be laid among the terrains that `Board.around` gives."""
    return all(wanted in (None, terrain) for terrain, wanted in zip(face.sides, around, strict=True))


@cache
def fitting(around: tuple[Terrain | None, ...]) -> tuple[Face, ...]:
    """The base box's faces, turned and without marks, that may be laid among these terrains."""
    return tuple(face for face in map(parse_face, sorted(_COPIES)) if fits(face, around))
