"""What was answered to each request that had an `Idempotency-Key`, so that repeating it changes nothing."""

import hashlib
import json
import sqlite3
import zlib
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

from moutons.web.storage.database import Database

_MAX_KEPT = {True: 10_000, False: 200}  # for programs; for the page, whose answers are larger and soon out of date


class Key(NamedTuple):
    digest: str
    public: bool  # sent to a route that other programs rely on

    @classmethod
    def of(cls, header: str, public: bool) -> "Key":
        return cls(hashlib.sha256(header.encode()).hexdigest(), public)


class Reply(NamedTuple):
    status: int
    location: str | None
    body: str


@dataclass(frozen=True)
class Receipt:
    game: str  # that the request made or changed, if any
    reply: Reply | None  # None if the server was stopped before it had answered, or the game has been deleted


key_in_hand: ContextVar[Key | None] = ContextVar("key_in_hand", default=None)


def note_change(db: sqlite3.Connection, game_id: str) -> None:
    """Within the change's own transaction, so that no kill can keep the change and lose its key."""
    if key := key_in_hand.get():
        db.execute("INSERT OR IGNORE INTO receipts VALUES (?, ?, ?, NULL)", (*key, game_id))


def drop_replies(db: sqlite3.Connection, game_id: str) -> None:
    """They hold a deleted game's names and board. Their keys stay, so that a late repeat cannot make it again."""
    db.execute("UPDATE receipts SET reply = NULL WHERE game = ?", (game_id,))


class Receipts:
    def __init__(self, database: Database) -> None:
        self._transaction, self._run = database.transaction, database.run

    def get(self, key: Key) -> Receipt | None:
        for game, reply in self._run("SELECT game, reply FROM receipts WHERE key = ?", key.digest):
            return Receipt(game, reply and Reply(*json.loads(zlib.decompress(reply))))
        return None

    def keep(self, key: Key, reply: Reply) -> None:
        keep = "INSERT INTO receipts VALUES (?, ?, '', ?) ON CONFLICT (key) DO UPDATE SET reply = excluded.reply"
        old = "SELECT rowid FROM receipts WHERE public = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        with self._transaction() as db:
            db.execute(keep, (*key, zlib.compress(json.dumps(reply).encode())))
            db.execute(f"DELETE FROM receipts WHERE rowid IN ({old})", (key.public, _MAX_KEPT[key.public]))
