"""What was answered to each request that had an idempotency key, so that repeating it changes nothing."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable
from contextvars import ContextVar
from typing import NamedTuple

from moutons.games.storage.database import Database

_MAX_KEPT = {True: 10_000, False: 200}  # for programs; for the page, whose answers are larger and soon out of date


class Key(NamedTuple):
    """An idempotency key, as it is stored."""

    digest: str
    public: bool  # sent by another program, and not by the page

    @classmethod
    def of(cls, text: str, public: bool) -> "Key":
        return cls(hashlib.sha256(text.encode()).hexdigest(), public)


class Reply(NamedTuple):
    status: int
    location: str | None
    body: str


class Record(NamedTuple):
    """What is known of a key that has been used."""

    game: str  # that the request made or changed, if any
    reply: Reply | None  # None if the server was stopped before it had answered, or the game has been deleted


current_key: ContextVar[Key | None] = ContextVar("current_key", default=None)


def note_change(db: sqlite3.Connection, game_id: str) -> None:
    """Stores the current key in a change's own transaction, so that no kill can keep the change and lose its key."""
    if key := current_key.get():
        db.execute("INSERT OR IGNORE INTO receipts VALUES (?, ?, ?, NULL)", (*key, game_id))


def drop_replies(db: sqlite3.Connection, game_id: str) -> None:
    """Drops the replies that hold a deleted game. Their keys stay, so that a late repeat cannot make it again."""
    db.execute("UPDATE receipts SET reply = NULL WHERE game = ?", (game_id,))


def drop_names(db: sqlite3.Connection, game_ids: Iterable[str]) -> None:
    """Drops the replies that may hold a name of these games. The page's offer the names of other games too."""
    db.execute("UPDATE receipts SET reply = NULL WHERE game != '' AND NOT public")
    for game_id in game_ids:
        drop_replies(db, game_id)


def record_of(database: Database, key: Key) -> Record | None:
    for game, reply in database.read("SELECT game, reply FROM receipts WHERE key = ?", key.digest):
        return Record(game, reply and Reply(*json.loads(zlib.decompress(reply))))
    return None


def keep_reply(database: Database, key: Key, reply: Reply) -> None:
    keep = "INSERT INTO receipts VALUES (?, ?, '', ?) ON CONFLICT (key) DO UPDATE SET reply = excluded.reply"
    old = "SELECT rowid FROM receipts WHERE public = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    data = zlib.compress(json.dumps(reply).encode(), 1)
    with database.transaction(quiet=True) as db:
        db.execute(keep, (*key, data))
        db.execute(f"DELETE FROM receipts WHERE rowid IN ({old})", (key.public, _MAX_KEPT[key.public]))
