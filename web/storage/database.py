"""The games' SQLite file: its format and its lock."""

import errno
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import filelock

from moutons.calibration.storage import ELSEWHERE, DataFolderError, prepare
from moutons.scorer.words import gettext, template
from moutons.web.storage.migration import migrate_games

FILE_NAME = "games.sqlite3"

# Each entry of a game's log comes with the layers of the table as it then stood. `cursor` counts those not undone.
# `untaught` marks the photos whose answers have changed since the box last learnt from them.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, created TEXT NOT NULL, seating TEXT NOT NULL,
    seating_version INTEGER NOT NULL, table_version INTEGER NOT NULL, cursor INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS photos (
    id TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, name TEXT NOT NULL,
    width INTEGER NOT NULL, height INTEGER NOT NULL, sample INTEGER NOT NULL, jpeg BLOB NOT NULL
);
CREATE TABLE log (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    entry TEXT NOT NULL, amendments INTEGER NOT NULL, PRIMARY KEY (game, number)
);
CREATE TABLE layers (
    game TEXT NOT NULL, number INTEGER NOT NULL, photo TEXT NOT NULL REFERENCES photos,
    placement TEXT NOT NULL, observation TEXT NOT NULL, FOREIGN KEY (game, number) REFERENCES log ON DELETE CASCADE
);
CREATE INDEX layers_of_entry ON layers (game, number);
CREATE INDEX layers_of_photo ON layers (photo);
CREATE TABLE IF NOT EXISTS untaught (mark INTEGER PRIMARY KEY AUTOINCREMENT, photo TEXT NOT NULL UNIQUE);
CREATE TABLE shown (screens TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE);
CREATE TABLE rows (
    id TEXT PRIMARY KEY, observation TEXT NOT NULL, choices TEXT NOT NULL, closed INTEGER NOT NULL, jpeg BLOB NOT NULL
);
"""
# Nothing else depends on these tables, so a file of format 2 may lack them, and is given them when it is opened.
_ADDITIONS = """
CREATE TABLE IF NOT EXISTS receipts (key TEXT PRIMARY KEY, public INTEGER NOT NULL, game TEXT NOT NULL, reply BLOB);
CREATE INDEX IF NOT EXISTS receipts_by_sender ON receipts (public);
CREATE TABLE IF NOT EXISTS screens (
    id TEXT PRIMARY KEY, big INTEGER NOT NULL, game TEXT, last TEXT, seen REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS starts (game TEXT PRIMARY KEY, screen TEXT, after TEXT, at REAL NOT NULL);
"""


class Database:
    """One connection, shared by the threads in turn. Raises `DataFolderError`, and then has changed nothing."""

    def __init__(self, folder: Path) -> None:
        self._turn = threading.RLock()
        path = folder / FILE_NAME
        with ExitStack() as opened:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                if not all(os.access(each, os.W_OK) for each in (folder, path) if each.exists()):
                    raise PermissionError(errno.EACCES, "it is read-only")
                opened.enter_context(filelock.FileLock(folder / "games.lock", timeout=0, thread_local=False))
                self._connection = sqlite3.connect(path, check_same_thread=False)
                opened.callback(self._connection.close)
                prepare(self._connection, path, _SCHEMA, migrate_games)
                self._connection.executescript(_ADDITIONS)
            except filelock.Timeout:
                text = template("Moutons is already running on {folder}. Use that one, stop it, {elsewhere}.")
                raise DataFolderError("busy", gettext(text, folder=folder, elsewhere=ELSEWHERE)) from None
            except (OSError, sqlite3.Error) as error:
                raise DataFolderError.of(error, path) from None
            self._opened = opened.pop_all()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """On leaving the block, all of its changes are on the disk, or none is."""
        with self._turn, self._connection:
            yield self._connection

    def run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        """One statement, in a transaction of its own."""
        with self.transaction() as db:
            return db.execute(statement, values).fetchall()

    def close(self) -> None:
        with self._turn:
            self._opened.close()


class Scratch(Database):
    """The same tables in memory, for what must never reach the disk."""

    def __init__(self) -> None:
        self._turn, self._opened = threading.RLock(), ExitStack()
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)
        self._opened.callback(self._connection.close)
        prepare(self._connection, Path(), _SCHEMA, migrate_games)
        self._connection.executescript(f"PRAGMA temp_store = MEMORY; {_ADDITIONS}")
