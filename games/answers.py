"""What the players can say of a game's tiles. Each function checks one kind of answer, and gives its log entry."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from moutons.games.errors import GameError
from moutons.games.game import Game
from moutons.games.subjects import vacant_cells
from moutons.scorer import Face, parse_face
from moutons.scorer.board import drafts
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.board.face import MAX_FISH, Character
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision.inference.log import Act, Entry
from moutons.vision.inference.ponds import PondAnswer, Shore, pond_entry
from moutons.vision.inference.scan import check_of

TerrainNoun = Literal["red", "blue", "yellow", "black", "village", "forest", "pond"]
Offset = Annotated[float, Meta(ge=-0.55, le=0.55)]  # from the middle of a tile


class Edit(Struct, kw_only=True):
    """One change to a face: a `side` with its `terrain`, a `pond` with `more` fish, or any other member alone."""

    face: str | None = None
    likely: str | None = None  # a face, which keeps the fish that were counted
    side: Side | None = None
    terrain: TerrainNoun | None = None
    character: Character | UnsetType | None = UNSET
    came_first: bool | None = None
    fish: tuple[int, ...] | None = None
    pond: int | None = None
    more: int = 0
    fencing: int | None = None

    def applied_to(self, face: Face) -> Face:
        """The changed face. Raises `ValueError` or `IndexError` if this face does not allow the change."""
        match self:
            case Edit(face=str(text)):
                return parse_face(text)
            case Edit(likely=str(text)):
                return drafts.with_fish_of(parse_face(text), face)
            case Edit(side=Side() as side, terrain=str(noun)):
                return drafts.with_side(face, side, Terrain[noun.upper()])
            case Edit(character=Character() | None as who):
                return drafts.with_character(face, who)
            case Edit(came_first=bool(came_first)):
                return replace(face, came_first=came_first)
            case Edit(fish=tuple(counts)):
                return replace(face, fish=counts)
            case Edit(pond=int(pond)):
                return drafts.with_more_fish(face, pond, self.more)
            case Edit(fencing=int(number)):
                return drafts.fencings(face)[number]
        raise GameError("bad-request", "this is no edit of a face")


def faces(said: Mapping[Cell, Face | None], agreed: bool | None, game: Game) -> Entry:
    """All that lies in some cells. `agreed` says that they count as these faces, though they show others."""
    _require_places(said, game)
    # Unless they say, a face that was agreed on stays so when its fish or its character are changed.
    before = {cell for cell, answer in game.log.answers.items() if answer.agreed}
    return Entry(Act.FACES, said, agreed=tuple(cell for cell in said if (cell in before if agreed is None else agreed)))


def places(present: Mapping[Cell, bool], game: Game) -> Entry:
    """Whether a tile of the game lies in each of some cells."""
    _require_places(present, game)
    return Entry(Act.PLACES, present=present)


def _require_places(said: Mapping[Cell, object], game: Game) -> None:
    scan = game.required_scan()
    tiles = dict.fromkeys(map(scan.origin.of, scan.board), True)
    if not said.keys() <= {*tiles, *map(scan.origin.of, vacant_cells(game, scan))}:
        raise GameError("bad-request", "this cell is not beside the layout")
    if not any({**tiles, **said}.values()):
        raise GameError("last-tile")


def marks(edits: Mapping[Cell, Edit], game: Game) -> Entry:
    """The characters or fish of some tiles."""
    scan = game.required_scan()
    try:
        marked = {cell: edit.applied_to(scan.board[scan.origin.back(cell)]) for cell, edit in edits.items()}
    except (LookupError, ValueError):
        raise GameError("bad-request", "marks go on a tile of the board that can bear them") from None
    if any(scan.board[scan.origin.back(cell)].sides != face.sides for cell, face in marked.items()):
        raise GameError("bad-request", "marks leave a tile's sides as they are")
    return Entry(Act.MARKS, marks=marked)


class ShoreRings(Struct):
    """The fish on one tile's part in a pond, which is named by one of its sides."""

    id: Cell
    side: Side
    rings: Annotated[list[tuple[Offset, Offset]], Meta(max_length=MAX_FISH)]


class PondRings(Struct):
    shores: Annotated[list[ShoreRings], Meta(min_length=1)]
    typed: Annotated[int, Meta(ge=0, le=MAX_FISH)] | None = None  # its number of fish, in place of the rings'


def ponds(said: Sequence[PondRings], game: Game) -> Entry:
    """That some ponds are water, and which fish they hold."""
    scan = game.required_scan()

    def shore_of(each: ShoreRings) -> Shore:
        face = scan.board.get(cell := scan.origin.back(each.id))
        if face is None or face.sides[each.side] is not Terrain.POND:
            raise GameError("bad-request", "expected a pond side of a tile of the board")
        return Shore(cell, face.division.patch_at[each.side].sides)

    answers = [PondAnswer({shore_of(each): each.rings for each in pond.shores}, pond.typed) for pond in said]
    return pond_entry(scan.inquiry.reading, answers)


def terrains(sides: Mapping[Edge, Terrain], ruled_out: Mapping[Edge, Terrain], game: Game) -> Entry:
    """What some sides are, and what others are not."""
    scan = game.required_scan()
    if any(scan.origin.back((row, col)) not in scan.board for row, col, _ in (*sides, *ruled_out)):
        raise GameError("bad-request", "expected sides of the board's tiles")
    return Entry(Act.TERRAINS, terrains=sides, ruled_out=ruled_out)


def check(kind: str, game: Game) -> Entry:
    """That the players have checked the table against a kind of warning, or will do without a close photo."""
    scan = game.required_scan()
    entry = check_of(scan, kind)
    if not entry.checked:
        raise GameError("bad-request", "this game has no such warning that a check can settle")
    return entry
