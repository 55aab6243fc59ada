"""Changing a name wherever it is stored, and what it takes to undo that."""

import secrets
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from moutons.games.seating import tidy
from moutons.games.storage.database import Database
from moutons.games.storage.idempotency import drop_names
from moutons.games.summary import dated

# The column that holds the names of each table, and their path in it.
_PLACES = {"games": ("seating", "$.names"), "history": ("names", "$")}


class Seat(NamedTuple):
    """One place where a name is stored."""

    table: str
    row: str
    colour: str


class Renaming(NamedTuple):
    id: str
    at: str
    old: str
    new: str  # empty if the name was taken out
    seats: list[Seat]


class Renamings:
    """Its changes reach deleted games and histories too."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Renaming]:
        """Those that can be undone, the last first."""
        rows = self._database.read("SELECT id, at, old, new, seats FROM renamings ORDER BY rowid DESC")
        return [
            Renaming(id_, at, old, new, msgspec.json.decode(seats, type=list[Seat]))
            for id_, at, old, new, seats in rows
        ]

    def seats_of(self, name: str) -> list[Seat]:
        return [seat for seat, names in self._seats() if tidy(names[seat.colour]) == name]

    def add(self, old: str, new: str, seats: list[Seat]) -> str:
        """Gives these seats a new name. Gives the renaming's id."""
        values = secrets.token_hex(8), dated(), old, new, msgspec.json.encode(seats).decode()
        with self._database.transaction() as db:
            _name(db, seats, new)
            db.execute("INSERT INTO renamings VALUES (?, ?, ?, ?, ?)", values)
        return values[0]

    def undoable(self, renaming: Renaming) -> list[Seat]:
        """Its seats, but for those that have been named anew, or whose game has the old name again."""
        rows = {seat[:2]: names for seat, names in self._seats()}
        now = [(seat, rows.get(seat[:2], {})) for seat in renaming.seats]
        return [
            seat
            for seat, names in now
            if names.get(seat.colour, "") == renaming.new and renaming.old not in names.values()
        ]

    def undo(self, renaming: Renaming, seats: list[Seat]) -> None:
        with self._database.transaction() as db:
            _name(db, seats, renaming.old)
            db.execute("DELETE FROM renamings WHERE id = ?", (renaming.id,))

    def erase(self, renaming: Renaming) -> None:
        """Makes it last. If the old name is nobody's now, the earlier renamings that hold it go too."""
        with self._database.transaction() as db:
            db.execute("DELETE FROM renamings WHERE id = ?", (renaming.id,))
            if not self.seats_of(renaming.old):
                db.execute("DELETE FROM renamings WHERE new = ?", (renaming.old,))

    def _seats(self) -> Iterator[tuple[Seat, dict[str, str]]]:
        """Each seat that has a name, with all the names of its row."""
        for table, (column, path) in _PLACES.items():
            query = f"SELECT id, json_extract({column}, '{path}') FROM {table} WHERE json_valid({column})"
            for row, text in self._database.read(query):
                names = msgspec.json.decode(text or "{}", type=dict[str, str])
                yield from ((Seat(table, row, colour), names) for colour in names)


def _name(db: sqlite3.Connection, seats: list[Seat], name: str) -> None:
    for table, row, colour in seats:
        column, path = _PLACES[table]
        change = f"UPDATE {table} SET {column} = json_set({column}, ?, ?) WHERE id = ?"
        db.execute(change, (f"{path}.{colour}", name, row))
    games = [(seat.row,) for seat in seats if seat.table == "games"]
    db.executemany("UPDATE games SET seating_version = seating_version + 1 WHERE id = ?", games)
    drop_names(db, (game_id for (game_id,) in games))
