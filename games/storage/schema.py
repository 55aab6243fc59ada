"""The games' SQLite file: its tables, and opening it."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import filelock

from moutons.calibration.errors import DataFolderError
from moutons.games.storage.database import Database
from moutons.games.storage.files import ELSEWHERE, prepare, reporting
from moutons.games.storage.migration import migrate_games
from moutons.scorer.words import gettext, template

FILE_NAME = "games.sqlite3"

# docs/storage.md says what each table holds. A migration keeps those that exist.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, created TEXT NOT NULL, seating TEXT NOT NULL,
    seating_version INTEGER NOT NULL, table_version INTEGER NOT NULL, cursor INTEGER NOT NULL
);
CREATE INDEX games_by_date ON games (created);
CREATE TABLE IF NOT EXISTS photos (
    id TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, name TEXT NOT NULL,
    width INTEGER NOT NULL, height INTEGER NOT NULL, sample INTEGER NOT NULL, jpeg BLOB NOT NULL
);
CREATE INDEX photos_by_game ON photos (game);
CREATE TABLE steps (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL, photo TEXT NOT NULL,
    sample INTEGER NOT NULL, box_revision INTEGER NOT NULL, layers TEXT NOT NULL, result BLOB, entry BLOB NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE TABLE layers (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, id TEXT NOT NULL, photo TEXT NOT NULL, layer BLOB NOT NULL,
    PRIMARY KEY (game, id)
);
CREATE TABLE rows (
    id TEXT PRIMARY KEY, closed INTEGER NOT NULL, choices BLOB NOT NULL, observation BLOB NOT NULL, jpeg BLOB NOT NULL
);
CREATE TABLE outbox (source TEXT PRIMARY KEY, batch BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS receipts (key TEXT PRIMARY KEY, public INTEGER NOT NULL, game TEXT NOT NULL, reply BLOB);
CREATE INDEX IF NOT EXISTS receipts_by_sender ON receipts (public);
CREATE TABLE IF NOT EXISTS screens (
    id TEXT PRIMARY KEY, big INTEGER NOT NULL, game TEXT, last TEXT, seen REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS starts (game TEXT PRIMARY KEY, screen TEXT, after TEXT, at REAL NOT NULL);
"""


@contextmanager
def open_games(folder: Path) -> Iterator[Database]:
    """Opens a folder's games, and keeps other servers out. Raises `DataFolderError`, and then has changed nothing."""
    path = folder / FILE_NAME

    def migrate(db: sqlite3.Connection, found: int) -> None:
        migrate_games(db, found, _SCHEMA)

    with ExitStack() as opened:
        with reporting(path):
            folder.mkdir(parents=True, exist_ok=True)
            if not all(os.access(each, os.W_OK) for each in (folder, path) if each.exists()):
                raise PermissionError(errno.EACCES, "it is read-only")
            try:
                opened.enter_context(filelock.FileLock(folder / "games.lock", timeout=0, thread_local=False))
            except filelock.Timeout:
                text = template("Moutons is already running on {folder}. Use that one, stop it, {elsewhere}.")
                raise DataFolderError("running", gettext(text, folder=folder, elsewhere=ELSEWHERE)) from None
            database = opened.enter_context(closing(Database(path)))
            with database.snapshot() as db:
                prepare(db, path, _SCHEMA, migrate)
                db.execute("PRAGMA foreign_keys = ON")
        yield database


def games_in_memory() -> Database:
    """The same tables in memory, for what must never reach the disk."""
    database = Database()
    with database.snapshot() as db:
        db.executescript(f"PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = ON; {_SCHEMA}")
    return database
