"""A question or a warning."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Remark:
    """`text` is in English. A page writes its own from `kind`, the place and `values`."""

    kind: str
    row: int | None  # None when it is about no tile in particular
    col: int | None
    text: str
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)  # plain JSON values

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "row": self.row, "col": self.col, "text": self.text, "values": dict(self.values)}
