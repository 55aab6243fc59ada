"""A question or a warning. Each kind is a subclass, which writes its sentence."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from moutons.scorer.board.board import Cell


@dataclass(frozen=True)
class Remark:
    """Something to ask or tell the players about some cells, or about the whole table."""

    kind: str
    row: int | None  # None when it is about no tile in particular
    col: int | None
    text: str  # in English
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)  # what is particular to its kind, as JSON
    cells: Sequence[Cell] = ()  # all those that it is about, its own first

    def __post_init__(self) -> None:
        own = [] if self.row is None or self.col is None else [(self.row, self.col)]
        object.__setattr__(self, "cells", tuple(dict.fromkeys([*own, *self.cells])))

    def to_json(self) -> dict[str, Any]:
        text, values = str(self.text), dict(self.values)
        return {"kind": self.kind, "row": self.row, "col": self.col, "text": text, "values": values}


def cells_to_json(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]
