"""Starting with a games' file that is damaged or gone: what can be read is saved, and a backup can fill the holes."""

import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from moutons.calibration.errors import DataFolderError
from moutons.games.storage.backups.kept import copies_in, new_path
from moutons.games.storage.backups.restoring import finish_restore, unpacked
from moutons.games.storage.database import Database
from moutons.games.storage.files import FORMAT, format_of, reporting, storage_fault
from moutons.games.storage.schema import FILE_NAME, open_games
from moutons.scorer.words import Text, gettext, joined, ngettext

_INCIDENT = "incident.json"
_ROWIDS = range(1, 100_000)  # to try one by one, in a table that cannot be gone through
_NEW_GAMES = "SELECT id FROM old.games WHERE id NOT IN (SELECT id FROM main.games)"
_FILLINGS = (  # the games go last, since they tell which are new
    *(
        f"INSERT INTO main.{each} SELECT * FROM old.{each} WHERE game IN ({_NEW_GAMES})"
        for each in ("history", "confirmations", "deletions")
    ),
    "INSERT OR IGNORE INTO main.photos SELECT * FROM old.photos",
    "INSERT OR IGNORE INTO main.layers SELECT * FROM old.layers",
    """INSERT OR IGNORE INTO main.steps SELECT step.* FROM old.steps AS step LEFT JOIN main.games ON id = game
       WHERE id IS NULL OR number <= cursor""",
    "INSERT OR IGNORE INTO main.games SELECT * FROM old.games ORDER BY rowid",
)


class Incident(msgspec.Struct):
    """What was wrong with the games' file at a start. It stands until the owner has seen it."""

    kept: str | None = None  # the damaged file, if there was anything in it
    saved: int = 0  # games

    @property
    def text(self) -> Text:
        if self.kept is None:
            return gettext("The file of games was empty or missing, so Moutons has started with none.")
        saved = ngettext("{n} game was saved from it.", "{n} games were saved from it.", self.saved)
        kept = gettext("It is kept as {file}.", file=self.kept)
        return joined(" ", [gettext("The file of games was damaged."), saved, kept])


def incident_in(folder: Path) -> Incident | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / _INCIDENT).read_bytes(), type=Incident)
    return None


def close_incident(folder: Path) -> None:
    (folder / _INCIDENT).unlink(missing_ok=True)


def open_or_recover(folder: Path) -> Database:
    """Opens the games of a folder that is locked. Raises `DataFolderError`, but not for damage."""
    with reporting(path := folder / FILE_NAME):
        finish_restore(folder)
        if not path.stat().st_size if path.exists() else copies_in(folder, "backup"):
            (folder / _INCIDENT).write_bytes(msgspec.json.encode(Incident()))
        try:
            return open_games(folder)
        except DataFolderError as error:
            if error.fault != "damaged":
                raise
        _recover(folder)
        return open_games(folder)


def fill_from(backup: Path, folder: Path, database: Database) -> int:
    """Adds the games of a backup that are missing, and the parts that others have lost. Gives how many were added."""
    with reporting(folder / FILE_NAME), unpacked(backup, folder) as (staged, _), database.snapshot() as db:
        db.execute("ATTACH ? AS old", (str(staged / FILE_NAME),))
        try:
            with database.transaction():
                db.execute("PRAGMA defer_foreign_keys = ON")
                return [db.execute(statement).rowcount for statement in _FILLINGS][-1]
        finally:
            db.execute("DETACH old")


def _recover(folder: Path) -> None:
    """The damaged file stays in its place until a sound one can take it."""
    path, scratch = folder / FILE_NAME, folder / "salvage"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        with closing(sqlite3.connect(path)) as db, closing(sqlite3.connect(scratch / FILE_NAME)) as copy:
            _salvage(db, copy)
        sound = open_games(scratch, keep_copy=False)
    except (sqlite3.DatabaseError, DataFolderError) as error:
        if getattr(error, "fault", storage_fault(error)) not in ("damaged", None):
            raise
        (scratch / FILE_NAME).unlink(missing_ok=True)
        sound = open_games(scratch)
    with closing(sound):
        saved = len(sound.read("SELECT 1 FROM kept_games"))
    kept = shutil.copyfile(path, new_path(folder, "damaged", f"-{FILE_NAME}"))
    (folder / _INCIDENT).write_bytes(msgspec.json.encode(Incident(str(kept), saved)))
    (folder / f"{FILE_NAME}-journal").unlink(missing_ok=True)
    (scratch / FILE_NAME).replace(path)
    shutil.rmtree(scratch)


def _salvage(db: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """Copies each row that can be read, whatever the file's format."""
    db.execute("PRAGMA writable_schema = ON")  # which lets a file be read that is shorter than it says
    parts = db.execute(
        "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY rowid"
    ).fetchall()
    copy.executescript(f"PRAGMA auto_vacuum = FULL; PRAGMA user_version = {format_of(db) or FORMAT}")
    for _, _, sql in parts:
        copy.execute(sql)
    with copy:
        for table in (name for kind, name, _ in parts if kind == "table"):
            columns = ", ".join(["rowid", *(row[1] for row in copy.execute(f'PRAGMA table_info("{table}")'))])
            for rowid in _rowids(db, table):
                with suppress(sqlite3.IntegrityError):
                    if row := _row(db, table, rowid):
                        copy.execute(f'INSERT INTO "{table}" ({columns}) VALUES (?{", ?" * (len(row) - 1)})', row)
        for table, rowid, *_ in copy.execute("PRAGMA foreign_key_check").fetchall():
            copy.execute(f'DELETE FROM "{table}" WHERE rowid = ?', (rowid,))
    copy.execute("SELECT id, seating FROM games LIMIT 1")  # which raises for some other program's file


def _rowids(db: sqlite3.Connection, table: str) -> Iterable[int]:
    try:
        return sorted(rowid for (rowid,) in db.execute(f'SELECT rowid FROM "{table}" NOT INDEXED'))
    except sqlite3.DatabaseError:
        return _ROWIDS


def _row(db: sqlite3.Connection, table: str, rowid: int) -> tuple[object, ...] | None:
    with suppress(sqlite3.DatabaseError):
        for row in db.execute(f'SELECT rowid, * FROM "{table}" WHERE rowid = ?', (rowid,)):
            return tuple(row)
    return None
