"""The JSON bodies that the page sends."""

from datetime import datetime
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from moutons.games.answers import Edit, TerrainNoun
from moutons.games.editor import Seen
from moutons.games.seating import WholeSeating, tidy
from moutons.scorer import Face, parse_face
from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import Side

T = TypeVar("T")
Version = Annotated[int, Meta(ge=0, lt=2**53)]


class CellFace(Struct):
    """All that lies in a cell."""

    face: str | None  # None is no tile

    def __post_init__(self) -> None:
        self.parsed()

    def parsed(self) -> Face | None:
        return None if self.face is None else parse_face(self.face)


class TileFace(CellFace):
    id: Cell


class TileEdit(Edit, kw_only=True):
    id: Cell


class SideTerrain(Struct):
    id: Cell
    side: Side
    terrain: TerrainNoun
    is_not: bool = False


class TilePresence(Struct):
    id: Cell
    present: bool


class ChangeRequest(Struct, kw_only=True):
    """A change to a game's table, with what its author saw."""

    version: Version
    about: str | None = None

    @property
    def seen(self) -> Seen:
        return Seen(self.version, self.about)


class AnswerRequest(ChangeRequest, Generic[T], kw_only=True):
    tiles: Annotated[list[T], Meta(min_length=1)]
    agreed: bool | None = None


class DismissalRequest(ChangeRequest, kw_only=True):
    kind: str  # of warning


class GridRequest(ChangeRequest, kw_only=True):
    corners: list[tuple[float, float]]


class LayoutRequest(ChangeRequest, kw_only=True):
    number: Annotated[int, Meta(ge=0)]


class SeatingRequest(Struct):
    version: Version
    seating: WholeSeating
    seen: WholeSeating | None = None
    stamp: int | None = None  # of the game whose names were on offer


class DateRequest(Struct):
    played: Annotated[datetime, Meta(tz=True)]


class HandRequest(DateRequest):
    seating: WholeSeating


class ConfirmationRequest(Struct):
    """The versions of the result that is confirmed."""

    seating: Version
    table: Version


class RenamingRequest(Struct):
    name: str
    to: str
    merging: bool

    def __post_init__(self) -> None:
        self.to = tidy(self.to)


class RowsTilesRequest(Struct):
    tiles: Annotated[list[TileFace], Meta(min_length=1)]


class LabelRequest(Struct):
    face: str

    def __post_init__(self) -> None:
        parse_face(self.face)


class DraftRequest(LabelRequest):
    edit: Edit


class OverrideRequest(Struct):
    value: str


class ShownRequest(Struct):
    game: str


class VerdictRequest(Struct):
    """An enclosure, named by one of its sides."""

    id: Cell
    side: Literal["N", "E", "S", "W"]


class WoolRequest(Struct):
    waterproof: bool
