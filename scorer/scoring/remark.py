"""A question or a warning. Each kind is a subclass, which holds its sentence."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from moutons.scorer.board.board import Cell


@dataclass(frozen=True, eq=False)
class Remark:
    """`text` is in English. `values` gives a subclass's own fields as plain JSON."""

    kind: str
    row: int | None  # None when it is about no tile in particular
    col: int | None
    text: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def __new__(cls, *_: Any, **fields: Any) -> Any:  # noqa: ANN401
        # `dataclasses.replace` passes the five fields above, which no subclass takes: it gets a plain remark.
        return Remark(**fields) if cls is not Remark and "kind" in fields else super().__new__(cls)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Remark) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.kind, self.row, self.col, self.text))

    @property
    def cells(self) -> tuple[Cell, ...]:
        """All the cells that it is about, its own first."""
        own = [] if self.row is None or self.col is None else [(self.row, self.col)]
        places = [place for name in ("cells", "sides", "raiders") for place in self.values.get(name, ())]
        neighbours = [seam["neighbour"] for seam in self.values.get("seams", ())]
        return tuple(dict.fromkeys((row, col) for row, col, *_ in (*own, *places, *neighbours)))

    def to_json(self) -> dict[str, Any]:
        text, values = str(self.text), dict(self.values)
        return {"kind": self.kind, "row": self.row, "col": self.col, "text": text, "values": values}


def cells_to_json(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]
