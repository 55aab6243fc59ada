"""SQLite files in the data folder: their format, and what can go wrong with them."""

from __future__ import annotations

import errno
import os
import sqlite3
from pathlib import Path

from moutons.calibration.migration import Migration, upgrade
from moutons.scorer.words import gettext, joined, reason_of, template

FORMAT = 2
ELSEWHERE = gettext("or name another folder with --data-dir")


class DataFolderError(Exception):
    """The data folder cannot be used, and nothing was changed. `fault` names why; the message says what to do."""

    def __init__(self, fault: str, text: str) -> None:
        super().__init__(text)
        self.fault = fault

    @classmethod
    def of(cls, error: OSError | sqlite3.Error, path: Path) -> DataFolderError:
        fault = storage_fault(error) or "read-only"
        path = Path(os.path.realpath(path))  # the Store's Python keeps it elsewhere than it seems to
        texts = {
            "damaged": template(
                "{path} is damaged, and was left as it is. Put back a copy, move it away to start afresh"
            ),
            "disk-full": template("The disk that holds {folder} is full. Free some space"),
            "busy": template("Another program is holding {path}. Try again, stop it"),
            "read-only": template("Cannot write to the data folder {folder} ({cause}). Check its permissions"),
        }
        text = gettext(texts[fault], path=path, folder=path.parent, cause=reason_of(error))
        return cls(fault, joined("", [text, ", ", ELSEWHERE, "."]))


def storage_fault(error: Exception) -> str | None:
    """The fault's name, if the disk or the file is to blame."""
    if isinstance(error, OSError):
        return {errno.ENOSPC: "disk-full", errno.EDQUOT: "disk-full", errno.EROFS: "read-only"}.get(error.errno or 0)
    # Python 3.10 gives SQLite's message, but not its code.
    signs = {
        "disk-full": ("is full", "disk I/O"),
        "read-only": ("readonly", "unable to open"),
        "damaged": ("malformed", "not a database", "no such table"),
        "busy": ("is locked",),
    }
    return next((fault for fault, words in signs.items() if any(word in str(error) for word in words)), None)


def prepare(
    db: sqlite3.Connection, path: Path, schema: str, migrate: Migration, keep_copy: bool = True, sound: bool = False
) -> None:
    """Give a new file its tables, bring one of format 1 up to date, and refuse one that is damaged or newer.

    Looking for damage reads the whole file, so it is left out for one that is known to be `sound`.
    """
    db.row_factory = sqlite3.Row
    found = format_of(db)
    if found > FORMAT:
        text = template("{path} was written by a newer Moutons (format {n}). Update Moutons, {elsewhere}.")
        raise DataFolderError("newer", gettext(text, path=os.path.realpath(path), n=found, elsewhere=ELSEWHERE))
    if found == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        db.executescript(f"PRAGMA auto_vacuum = FULL; BEGIN; {schema} PRAGMA user_version = {FORMAT}; COMMIT;")
    elif found < 1 or not (sound or db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"):
        raise sqlite3.DatabaseError("malformed")
    # EXTRA also syncs the folder, so that a power cut cannot bring back the journal of an acknowledged change.
    db.executescript("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON;")
    if found == 1:
        upgrade(db, path, schema, migrate, FORMAT, keep_copy)
    db.execute("PRAGMA foreign_keys = ON")


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
