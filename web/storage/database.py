"""The games' SQLite file: its format and its lock."""

import errno
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import filelock

from moutons.calibration.storage import ELSEWHERE, DataFolderError, prepare, storage_fault
from moutons.web.refusals import refusal_for

FORMAT = 1
FILE_NAME = "games.sqlite3"

# `untaught` marks the photos whose answers have changed since the box last learnt from them.
_SCHEMA = """
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    created TEXT NOT NULL,
    seating TEXT NOT NULL,
    seating_version INTEGER NOT NULL,
    table_version INTEGER NOT NULL
);
CREATE TABLE photos (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    sample INTEGER NOT NULL,
    jpeg BLOB NOT NULL
);
CREATE TABLE revisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    photo TEXT NOT NULL REFERENCES photos,
    reading TEXT
);
CREATE INDEX revisions_of_game ON revisions (game);
CREATE TABLE untaught (
    mark INTEGER PRIMARY KEY AUTOINCREMENT,
    photo TEXT NOT NULL UNIQUE
);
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
                prepare(self._connection, path, FORMAT, _SCHEMA)
            except filelock.Timeout:
                text = f"Moutons is already running on {folder}. Use that one, stop it, {ELSEWHERE}."
                raise DataFolderError("busy", text) from None
            except (OSError, sqlite3.Error) as error:
                raise DataFolderError.of(error, path) from None
            self._opened = opened.pop_all()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """On leaving the block, all of its changes are on the disk, or none is. Raises `RefusalError`."""
        try:
            with self._turn, self._connection:
                yield self._connection
        except sqlite3.DatabaseError as error:
            if storage_fault(error):
                raise refusal_for(error) from error
            raise

    def close(self) -> None:
        with self._turn:
            self._opened.close()
