"""Photos of tiles that are laid out in rows to be taught. The last few are kept while the players check them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from moutons.games.errors import GameError, decoding
from moutons.games.storage.database import Database
from moutons.games.storage.packing import pack, unpack
from moutons.scorer import Face
from moutons.scorer.board.board import Cell
from moutons.vision.tiles.observation import Observation

_MAX_KEPT = 8


@dataclass(frozen=True)
class Rows:
    """A photo of rows, and what the players have made of it so far."""

    id: str  # the photo's fingerprint
    jpeg: bytes
    observation: Observation
    choices: Mapping[Cell, Face | None] = field(default_factory=dict)  # of the tiles checked so far; None is left out
    closed: bool = False  # once it has been confirmed


class RowsRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, rows: Rows) -> None:
        values = rows.id, rows.closed, pack(rows.choices), pack(rows.observation), rows.jpeg
        kept = "SELECT id FROM rows ORDER BY closed, rowid DESC LIMIT ?"
        with self._database.transaction() as db:
            db.execute("REPLACE INTO rows VALUES (?, ?, ?, ?, ?)", values)
            db.execute(f"DELETE FROM rows WHERE id NOT IN ({kept})", (_MAX_KEPT,))

    def get(self, rows_id: str) -> Rows:
        for _, closed, choices, observation, jpeg in self._database.read("SELECT * FROM rows WHERE id = ?", rows_id):
            with decoding():
                chosen = unpack(choices, dict[Cell, Face | None])
                return Rows(rows_id, jpeg, unpack(observation, Observation), chosen, bool(closed))
        raise GameError("rows-gone")

    def waiting(self) -> list[str]:
        """The ids of those that are still being checked, the newest first."""
        return [row["id"] for row in self._database.read("SELECT id FROM rows WHERE NOT closed ORDER BY rowid DESC")]

    def update(self, rows: Rows) -> None:
        change = "UPDATE rows SET choices = ?, observation = ? WHERE id = ?"
        self._database.write(change, pack(rows.choices), pack(rows.observation), rows.id)

    def cancel(self, rows_id: str) -> None:
        self._database.write("DELETE FROM rows WHERE id = ? AND NOT closed", rows_id)

    def close(self, rows_id: str) -> None:
        self._database.write("UPDATE rows SET closed = 1 WHERE id = ?", rows_id)
