"""Where an enclosure is open, and whether a tile could still close it there."""

from functools import cache
from typing import Any, Literal, NamedTuple

from moutons.scorer.board import box
from moutons.scorer.board.board import Board, Cell, Edge, beyond
from moutons.scorer.board.face import Face
from moutons.scorer.board.terrain import OPPOSITE, Side, Terrain

Remedy = Literal[
    "closes",  # a face of the box fits there, and leaves the field no new side on the bare table
    "extends",  # faces fit, but with each the field runs on
    "nothing-fits",
    "unknown",  # only a pond tile could fit, and the expansion's faces are not known
    "misplaced",  # a tile lies there already, and shows another terrain
]


class Gap(NamedTuple):
    """A side that leaves an enclosure open."""

    side: Edge
    cell: Cell  # the cell that it faces
    remedy: Remedy
    face: Face | None  # one that closes or extends it, turned as it would lie

    def to_json(self) -> dict[str, Any]:
        face = self.face and self.face.letters
        return {"side": edge_to_json(self.side), "cell": list(self.cell), "remedy": self.remedy, "face": face}


def edge_to_json(edge: Edge) -> list[int | str]:
    row, col, side = edge
    return [row, col, "NESW"[side]]


def examine_gap(edge: Edge, board: Board) -> Gap:
    """The gap at an open side, with what could close it."""
    row, col, side = edge
    cell = beyond((row, col), side)
    if cell in board:
        return Gap(edge, cell, "misplaced", None)
    return Gap(edge, cell, *_remedy(board.around(cell), OPPOSITE[side]))


@cache
def _remedy(around: tuple[Terrain | None, ...], entry: Side) -> tuple[Remedy, Face | None]:
    if Terrain.POND in around:
        return "unknown", None
    faces = box.fitting(around)
    for face in faces:
        if all(around[side] for side in face.division.patch_at[entry].sides):
            return "closes", face
    return ("extends", faces[0]) if faces else ("nothing-fits", None)
