"""The SQLite file in the data folder: its format, its lock, and what can go wrong with it."""

import errno
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import filelock

from moutons.web.refusals import RefusalError

FORMAT = 1
FILE_NAME = "games.sqlite3"

_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
BEGIN;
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
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_ELSEWHERE = "or name another folder with --data-dir"


class DataFolderError(Exception):
    """The data folder cannot be used. The message says what to do."""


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
                _prepare(self._connection, path)
            except filelock.Timeout:
                text = f"Moutons is already running on {folder}. Use that one, stop it, {_ELSEWHERE}."
                raise DataFolderError(text) from None
            except (OSError, sqlite3.Error) as error:
                raise DataFolderError(_advice(error, path)) from None
            self._opened = opened.pop_all()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """On leaving the block, all of its changes are on the disk, or none is. Raises `RefusalError`."""
        try:
            with self._turn, self._connection:
                yield self._connection
        except sqlite3.DatabaseError as error:
            if fault := storage_fault(error):
                raise RefusalError(fault, str(error)) from error
            raise

    def close(self) -> None:
        with self._turn:
            self._opened.close()


def storage_fault(error: Exception) -> str | None:
    """The refusal's code, if the disk or the file is to blame."""
    if isinstance(error, OSError):
        return {errno.ENOSPC: "disk-full", errno.EDQUOT: "disk-full", errno.EROFS: "read-only"}.get(error.errno or 0)
    if not isinstance(error, sqlite3.Error):
        return None
    # Python 3.10 gives SQLite's message, but not its code.
    signs = {
        "disk-full": ("is full", "disk I/O"),
        "read-only": ("readonly", "unable to open"),
        "damaged": ("malformed", "not a database"),
    }
    return next((fault for fault, words in signs.items() if any(word in str(error) for word in words)), None)


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    connection.row_factory = sqlite3.Row
    found = connection.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise DataFolderError(f"{path} was written by a newer Moutons (format {found}). Update Moutons, {_ELSEWHERE}.")
    if found == 0 and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        connection.executescript(_SCHEMA)
    elif found != FORMAT or connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("malformed")
    # EXTRA also syncs the folder, so that a power cut cannot bring back the journal of an acknowledged change.
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON;")


def _advice(error: OSError | sqlite3.Error, path: Path) -> str:
    fault = storage_fault(error)
    if fault == "damaged":
        return f"{path} is damaged, and was left as it is. Put back a copy, move it away to start afresh, {_ELSEWHERE}."
    if fault == "disk-full":
        return f"The disk that holds {path.parent} is full. Free some space, {_ELSEWHERE}."
    cause = error.strerror if isinstance(error, OSError) else error
    return f"Cannot write to the data folder {path.parent} ({cause}). Check its permissions, {_ELSEWHERE}."
