"""What has become of each game since it first turned final: who changed what, and the result that followed."""

import secrets
import sqlite3
from contextvars import ContextVar
from typing import NamedTuple

import msgspec

from moutons.games.errors import decoding
from moutons.games.storage.database import Database
from moutons.games.summary import Summary

FINAL = "final"  # the act of a game's first event

current_device: ContextVar[str] = ContextVar("current_device", default="")  # that asks for the change


class Outcome(msgspec.Struct):
    """A result, by player. A game with no grid has no totals."""

    played: str
    final: bool = False
    totals: dict[str, int] = {}
    winners: tuple[str, ...] = ()


class Event(NamedTuple):
    at: str
    device: str
    act: str
    outcome: Outcome
    names: dict[str, str]  # by colour


def events_of(database: Database, game_id: str) -> list[Event]:
    """The oldest first."""
    rows = database.read(
        "SELECT at, device, act, outcome, names FROM history WHERE game = ? ORDER BY number, at", game_id
    )
    with decoding():
        return [
            Event(
                at,
                device,
                act,
                msgspec.json.decode(outcome, type=Outcome),
                msgspec.json.decode(names, type=dict[str, str]),
            )
            for at, device, act, outcome, names in rows
        ]


def has_begun(db: sqlite3.Connection, game_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM history WHERE game = ?", (game_id,)).fetchone())


def add_event(db: sqlite3.Connection, game: Summary, at: str, device: str, act: str) -> None:
    result = game.result
    outcome = Outcome(game.created, result.final, result.totals, result.winners) if result else Outcome(game.created)
    texts = (msgspec.json.encode(each).decode() for each in (outcome, game.seating.names if game.seating else {}))
    (number,) = db.execute("SELECT coalesce(max(number), 0) + 1 FROM history WHERE game = ?", (game.id,)).fetchone()
    row = secrets.token_hex(8), game.id, number, at, device, act, *texts
    db.execute("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
