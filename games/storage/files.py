"""What the SQLite files of the data folder share: their format, its upgrade, and what can go wrong with them."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from moutons.calibration.errors import DataFolderError, Fault
from moutons.scorer.words import gettext, joined, reason_of, template

FORMAT = 3
ELSEWHERE = gettext("or name another folder with --data-dir")

# Rewrites a file of an older format, which it is given, inside the transaction of the upgrade.
Migration = Callable[[sqlite3.Connection, int], None]

# Python 3.10 gives SQLite's message, but not its code.
_SIGNS: dict[Fault, tuple[str, ...]] = {
    "disk-full": ("is full", "disk I/O"),
    "read-only": ("readonly", "unable to open"),
    "damaged": ("malformed", "not a database", "no such table"),
    "locked": ("is locked",),
}
_ERRNOS: dict[int | None, Fault] = {errno.ENOSPC: "disk-full", errno.EDQUOT: "disk-full", errno.EROFS: "read-only"}
_TEXTS = {
    "damaged": template("{path} is damaged, and was left as it is. Restore a backup, move it away to start afresh"),
    "disk-full": template("The disk that holds {folder} is full. Free some space"),
    "locked": template("Another program is holding {path}. Try again, stop it"),
    "read-only": template("Cannot write to the data folder {folder} ({cause}). Check its permissions"),
}


def storage_fault(error: Exception) -> Fault | None:
    """The name of an error's cause, if the disk or the file is to blame."""
    if isinstance(error, OSError):
        return _ERRNOS.get(error.errno)
    return next((fault for fault, words in _SIGNS.items() if any(word in str(error) for word in words)), None)


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turns a failure to use a file into a `DataFolderError`."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        fault, real = storage_fault(error) or "read-only", Path(os.path.realpath(path))  # the Store's Python moves it
        text = gettext(_TEXTS[fault], path=real, folder=real.parent, cause=reason_of(error))
        raise DataFolderError(fault, joined("", [text, ", ", ELSEWHERE, "."])) from error


def damaged() -> sqlite3.DatabaseError:
    return sqlite3.DatabaseError("malformed")


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def make_durable(db: sqlite3.Connection, name: str = "main") -> None:
    # EXTRA also syncs the folder, so that a power cut cannot bring back the journal of an acknowledged change.
    db.executescript(f"PRAGMA {name}.synchronous = EXTRA; PRAGMA {name}.secure_delete = ON;")


def prepare(db: sqlite3.Connection, path: Path, schema: str, migrate: Migration, keep_copy: bool = True) -> None:
    """Gives a new file its tables, brings an old one up to date, and refuses one that is damaged or newer."""
    found = format_of(db)
    if found > FORMAT:
        text = template("{path} was written by a newer Moutons (format {n}). Update Moutons, {elsewhere}.")
        raise DataFolderError("newer", gettext(text, path=os.path.realpath(path), n=found, elsewhere=ELSEWHERE))
    if found == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        db.executescript(
            f"PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE; {schema} PRAGMA user_version = {FORMAT}; COMMIT;"
        )
    elif found < 1 or db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise damaged()
    make_durable(db)
    if 0 < found < FORMAT:
        _upgrade(db, path, migrate, keep_copy)


def create_tables(db: sqlite3.Connection, schema: str) -> None:
    """Runs a schema inside a transaction, which `executescript` would commit."""
    for statement in schema.split(";"):
        db.execute(statement)


def _upgrade(db: sqlite3.Connection, path: Path, migrate: Migration, keep_copy: bool) -> None:
    """Migrates a file in one transaction: wherever that is cut short, the file is still whole in its old format."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        if (found := format_of(db)) < FORMAT:  # unless another program was quicker
            if keep_copy:
                _keep_copy(path, found)
            migrate(db, found)
            db.execute(f"PRAGMA user_version = {FORMAT}")


def _keep_copy(path: Path, found: int) -> None:
    """Copies a file beside itself. The copy gets its name only once it is whole."""
    partial = path.with_suffix(".partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as original, closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            original.backup(copy)
        partial.replace(path.with_suffix(f".format-{found}.sqlite3"))
    finally:
        partial.unlink(missing_ok=True)
