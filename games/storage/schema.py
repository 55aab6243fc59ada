"""The games' SQLite file: its tables, and opening it."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import filelock

from moutons.calibration.errors import DataFolderError
from moutons.games.storage.database import Database
from moutons.games.storage.files import ELSEWHERE, FORMAT, damaged, format_of, prepare, reporting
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
CREATE TABLE history (
    id TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    at TEXT NOT NULL, device TEXT NOT NULL, act TEXT NOT NULL, outcome TEXT NOT NULL, names TEXT NOT NULL
);
CREATE INDEX history_by_game ON history (game);
CREATE TABLE confirmations (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE);
CREATE TABLE deletions (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, at TEXT NOT NULL);
CREATE TABLE renamings (
    id TEXT PRIMARY KEY, at TEXT NOT NULL, old TEXT NOT NULL, new TEXT NOT NULL, seats TEXT NOT NULL
);
CREATE VIEW kept_games AS SELECT rowid AS rank, *, id IN (SELECT game FROM confirmations) AS confirmed FROM games
WHERE id NOT IN (SELECT game FROM deletions);
"""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes a data folder, and keeps other servers out of it. Raises `DataFolderError`."""
    path = folder / FILE_NAME
    with ExitStack() as held:
        with reporting(path):
            folder.mkdir(parents=True, exist_ok=True)
            if not all(os.access(each, os.W_OK) for each in (folder, path) if each.exists()):
                raise PermissionError(errno.EACCES, "it is read-only")
            try:
                held.enter_context(filelock.FileLock(folder / "games.lock", timeout=0, thread_local=False))
            except filelock.Timeout:
                text = template("Moutons is already running on {folder}. Use that one, stop it, {elsewhere}.")
                raise DataFolderError("running", gettext(text, folder=folder, elsewhere=ELSEWHERE)) from None
        yield


def open_games(folder: Path, keep_copy: bool = True) -> Database:
    """Opens the games of a folder that is locked. Raises `DataFolderError`, and then has changed nothing."""
    with reporting(path := folder / FILE_NAME):
        return Database(path, prepare=partial(_prepare, path, keep_copy))


@contextmanager
def read_games(folder: Path) -> Iterator[Database]:
    """The games of a folder that may be served meanwhile. An older file is brought up to date in memory."""
    with reporting(path := folder / FILE_NAME), closing(Database(path if path.exists() else ":memory:", 20)) as file:
        with file.snapshot() as db:
            if path.exists() and not path.stat().st_size:
                raise damaged()
            if format_of(db) == FORMAT:
                yield file
                return
        with closing(Database()) as copy, copy.snapshot() as target:
            db.backup(target)
            _prepare(path, False, target)
            yield copy


def _prepare(path: Path, keep_copy: bool, db: sqlite3.Connection) -> None:
    prepare(db, path, _SCHEMA, lambda db, found: migrate_games(db, found, _SCHEMA), keep_copy)
    db.execute("PRAGMA foreign_keys = ON")


def games_in_memory() -> Database:
    """The same tables in memory, for what must never reach the disk."""
    database = Database()
    with database.snapshot() as db:
        db.executescript(f"PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = ON; {_SCHEMA}")
    return database
