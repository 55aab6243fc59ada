"""Starting with a games' file that is damaged or gone: what can be read is saved, and a backup can fill the holes."""

import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from moutons.calibration.errors import DataFolderError
from moutons.games.errors import GameError
from moutons.games.storage.backups.archive import INCIDENT
from moutons.games.storage.backups.kept import copies_in, new_path
from moutons.games.storage.backups.restoring import finish_restore, unpacked
from moutons.games.storage.database import Database
from moutons.games.storage.files import FORMAT, format_of, reporting, storage_fault
from moutons.games.storage.repository import Repository
from moutons.games.storage.schema import FILE_NAME, open_games
from moutons.scorer.words import Text, gettext, joined, ngettext

_ROWIDS = range(1, 100_000)  # to try one by one, in a table that cannot be gone through
_FILLINGS = (  # the games go last, since they tell which are new
    *(
        f"INSERT OR IGNORE INTO main.{table} SELECT * FROM old.{table}"
        for table in ("photos", "layers", "history", "renamings")
    ),
    "INSERT INTO main.deletions SELECT * FROM old.deletions WHERE game NOT IN (SELECT id FROM main.games)",
    """INSERT OR IGNORE INTO main.confirmations SELECT game FROM old.confirmations
       JOIN old.games AS past ON past.id = game LEFT JOIN main.games AS now ON now.id = game
       WHERE now.id IS NULL OR now.seating_version = past.seating_version""",
    """INSERT OR IGNORE INTO main.steps SELECT step.* FROM old.steps AS step LEFT JOIN main.games ON id = game
       WHERE id IS NULL OR number <= cursor""",
    "INSERT OR IGNORE INTO main.games SELECT * FROM old.games ORDER BY rowid",
)


class Incident(msgspec.Struct):
    """What was wrong with the games' file at a start. It stands until the owner has seen it."""

    kept: str | None = None  # the damaged file, if there was anything in it
    saved: int = 0  # games that are whole

    @property
    def text(self) -> Text:
        if self.kept is None:
            return gettext("The file of games was empty or missing, so Moutons has started with none.")
        saved = ngettext("{n} game was saved whole from it.", "{n} games were saved whole from it.", self.saved)
        kept = gettext("It is kept as {file}.", file=self.kept)
        return joined(" ", [gettext("The file of games was damaged."), saved, kept])


def incident_in(folder: Path) -> Incident | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((folder / INCIDENT).read_bytes(), type=Incident)
    return None


def close_incident(folder: Path) -> None:
    (folder / INCIDENT).unlink(missing_ok=True)


def open_or_recover(folder: Path) -> Database:
    """Opens the games of a folder that is locked. Raises `DataFolderError`, but not for damage."""
    with reporting(path := folder / FILE_NAME):
        finish_restore(folder)
        if not path.stat().st_size if path.exists() else copies_in(folder, "backup"):
            _report(folder, Incident())
        try:
            return open_games(folder)
        except DataFolderError as error:
            if error.fault != "damaged":
                raise
        _recover(folder)
        return open_games(folder)


def fill_from(backup: Path, folder: Path, database: Database) -> int:
    """Adds the missing games of a backup, and the parts that others have lost. Gives how many more are whole."""
    with reporting(folder / FILE_NAME), unpacked(backup, folder) as (staged, _), database.snapshot() as db:
        before = _count_whole(database)
        db.execute("ATTACH ? AS old", (str(staged / FILE_NAME),))
        try:
            with database.transaction():
                db.execute("PRAGMA defer_foreign_keys = ON")
                for statement in _FILLINGS:
                    db.execute(statement)
        finally:
            db.execute("DETACH old")
        return _count_whole(database) - before


def _count_whole(database: Database) -> int:
    repository, count = Repository(database), 0
    for summary in repository.summaries():
        with suppress(GameError):
            for layer in repository.game(summary.id).table.layers:
                repository.photo(layer.photo)
            count += 1
    return count


def _report(folder: Path, incident: Incident) -> None:
    """Notes an incident. The last backup from before it is set aside, so that no later one takes its place."""
    if not incident_in(folder):
        for backup in [each for each in copies_in(folder, "backup") if each.contents()][:1]:
            backup.path.rename(new_path(folder, "last-good"))
    (folder / INCIDENT).write_bytes(msgspec.json.encode(incident))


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
        saved = _count_whole(sound)
    kept = shutil.copyfile(path, new_path(folder, "damaged", f"-{FILE_NAME}"))
    _report(folder, Incident(str(kept), saved))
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
