"""A test case: the photos of one table, with the board that a player confirmed. docs/test-cases.md gives its format."""

from __future__ import annotations

import io
import zipfile
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from moutons.scorer import Board, Face, format_board, score
from moutons.scorer.board.board import Cell
from moutons.scorer.notation.text import EMPTY

KIND, FORMAT = "moutons-test-case", 1
LABEL = "table.json"
UNLABELLED = "X"  # in the board, a tile whose face nobody confirmed

_Index = Annotated[int, Meta(ge=0, lt=200)]
_Coordinate = Annotated[float, Meta(gt=-1e7, lt=1e7)]


class TileEntry(Struct, kw_only=True):
    """One of the label's `tiles`."""

    row: _Index
    col: _Index
    face: str | UnsetType = UNSET
    photo: _Index
    corners: Annotated[tuple[tuple[_Coordinate, _Coordinate], ...], Meta(min_length=4, max_length=4)]
    clipped: bool
    hidden: bool


class Label(Struct, kw_only=True):
    """What table.json holds. `merges` and `points` are for the benchmarks, and a reader works them out again."""

    kind: str
    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    photos: Annotated[int, Meta(ge=1, le=100)]
    merges: object = UNSET
    board: str
    points: object = UNSET
    tiles: Annotated[list[TileEntry], Meta(min_length=1)]


@dataclass(frozen=True)
class LabelledTile:
    """A tile's confirmed face, and where it lies in which photo."""

    face: Face | None  # None if the players counted it as another face than the one that it shows
    photo: int  # the one that saw it best, from 0
    corners: tuple[tuple[float, float], ...]  # in that photo's pixels: north-west first, then clockwise
    clipped: bool  # by the photo's edge
    hidden: bool  # in part or whole, so that its picture is nothing to learn from


@dataclass(frozen=True)
class Case:
    """The photos of one table, with its tiles."""

    photos: tuple[bytes, ...]  # JPEGs, the oldest first
    tiles: dict[Cell, LabelledTile]

    @property
    def board(self) -> Board | None:
        """The board, or None unless every face is known."""
        faces = {cell: tile.face for cell, tile in self.tiles.items() if tile.face}
        return Board(faces) if len(faces) == len(self.tiles) else None

    def label(self) -> dict[str, Any]:
        """Gives the label as plain JSON, in the form of the benchmarks' labelled photos."""
        board = self.board
        tiles = [
            TileEntry(
                row=row,
                col=col,
                face=str(tile.face) if tile.face else UNSET,
                photo=tile.photo,
                corners=tile.corners,
                clipped=tile.clipped,
                hidden=tile.hidden,
            )
            for (row, col), tile in sorted(self.tiles.items())
        ]
        label = Label(
            kind=KIND,
            format=FORMAT,
            photos=len(self.photos),
            merges=True,
            board=format_board(board) if board else self._partial_board(),
            points=dict(score(board).points) if board else UNSET,
            tiles=tiles,
        )
        return dict(msgspec.to_builtins(label))

    def zipped(self) -> bytes:
        """Gives the ZIP file. A bare `ZipInfo` is dated 1980, so it does not tell when the game was played."""
        members = dict(zip(photo_names(len(self.photos)), self.photos, strict=True))
        label, file = msgspec.json.format(msgspec.json.encode(self.label()), indent=1), io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in {LABEL: label, **members}.items():
                member = zipfile.ZipInfo(name)
                member.external_attr = 0o644 << 16
                archive.writestr(member, data)
        return file.getvalue()

    def _partial_board(self) -> str:
        words = {cell: str(tile.face or UNLABELLED) for cell, tile in self.tiles.items()}
        rows, cols = (range(max(axis) + 1) for axis in zip(*words, strict=True))
        return "".join(" ".join(words.get((row, col), EMPTY) for col in cols) + "\n" for row in rows)


def photo_names(count: int) -> list[str]:
    """Gives the photos' names in a case. One lies beside the label, and several in a folder beside it."""
    return ["table.jpg"] if count == 1 else [f"table/{number:02}.jpg" for number in range(count)]
