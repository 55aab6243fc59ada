"""Photos of tiles that are laid out in rows to be taught. The last few are kept while the players check them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from moutons.scorer import Face, parse_face
from moutons.scorer.board.board import Cell
from moutons.vision.inference.table import same_place
from moutons.vision.tiles.observation import Observation
from moutons.web.storage.database import Database
from moutons.web.storage.errors import StoreError, decoding

_MAX_KEPT = 8


@dataclass(frozen=True)
class Rows:
    id: str  # the photo's fingerprint
    jpeg: bytes
    observation: Observation
    choices: Mapping[Cell, Face | None] = field(default_factory=dict)  # of the tiles checked so far; None is left out
    closed: bool = False  # once it has been confirmed or cancelled


class RowsStore:
    def __init__(self, database: Database) -> None:
        self._transaction, self._run = database.transaction, database.run

    def add(self, rows: Rows) -> None:
        """A photo that is still being checked keeps its choices. One that comes again keeps what was left out."""
        with self._transaction() as db:
            left_out = [[*cell, None] for cell in self._left_out(rows)]
            db.execute("DELETE FROM rows WHERE id = ? AND closed", (rows.id,))
            values = rows.id, json.dumps(rows.observation.to_json()), json.dumps(left_out), rows.jpeg
            db.execute("INSERT OR IGNORE INTO rows VALUES (?, ?, ?, 0, ?)", values)
            kept = "SELECT id FROM rows ORDER BY closed, rowid DESC LIMIT ?"
            db.execute(f"DELETE FROM rows WHERE id NOT IN ({kept})", (_MAX_KEPT,))

    def _left_out(self, rows: Rows) -> list[Cell]:
        """Found by their places, for another reading may number the tiles otherwise."""
        try:
            old = self.get(rows.id)
        except StoreError:
            return []
        places = [each.corners for cell, each in old.observation.cells.items() if old.choices.get(cell, True) is None]
        cells = rows.observation.cells
        return [cell for cell in cells if any(same_place(cells[cell].corners, place) for place in places)]

    def get(self, rows_id: str) -> Rows:
        with self._transaction() as db, decoding():
            stored = db.execute("SELECT * FROM rows WHERE id = ?", (rows_id,)).fetchone()
            if stored is None:
                raise StoreError("rows-gone")
            observation = Observation.from_json(json.loads(stored["observation"]))
            choices = {(row, col): face and parse_face(face) for row, col, face in json.loads(stored["choices"])}
            return Rows(rows_id, stored["jpeg"], observation, choices, bool(stored["closed"]))

    def waiting(self) -> list[str]:
        return [row["id"] for row in self._run("SELECT id FROM rows WHERE NOT closed ORDER BY rowid DESC")]

    def choose(self, rows_id: str, cell: Cell, face: Face | None) -> None:
        with self._transaction() as db:
            choices = {**self.get(rows_id).choices, cell: face}
            listed = [[*each, chosen and str(chosen)] for each, chosen in choices.items()]
            db.execute("UPDATE rows SET choices = ? WHERE id = ?", (json.dumps(listed), rows_id))

    def observe(self, rows_id: str, observation: Observation) -> None:
        self._run("UPDATE rows SET observation = ? WHERE id = ?", json.dumps(observation.to_json()), rows_id)

    def close(self, rows_id: str) -> None:
        self._run("UPDATE rows SET closed = 1 WHERE id = ?", rows_id)
