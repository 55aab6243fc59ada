"""A backup: a zip of the games' file and the box, which SQLite itself has copied, and a list of what they hold."""

import os
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import msgspec

from moutons.calibration import BOX_FILE
from moutons.games.errors import BackupError
from moutons.games.storage.files import damaged, reporting
from moutons.games.storage.schema import FILE_NAME
from moutons.games.summary import dated
from moutons.scorer.words import gettext, reason_of

FILES = (FILE_NAME, BOX_FILE)
SCRATCH = ".moutons-"  # begins the name of a folder that is only worked in
INCIDENT = "incident.json"  # stands in a data folder that may have lost games
_FORMAT, _CONTENTS = 1, "backup.json"
_MAX_CONTENTS_BYTES = 10**7
_PAGES_AT_A_TIME = 1024  # a server can write between two such steps
_TRIES = 3  # at copying both files with no change between them
_NAMES = "SELECT DISTINCT value FROM games, json_each(seating, '$.names') WHERE json_valid(seating)"
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, ValueError, msgspec.DecodeError)

Source = Path | IO[bytes]


class Contents(msgspec.Struct):
    """What a backup holds, deleted games included."""

    made: str
    games: list[str]
    names: list[str]
    deleted: int = 0  # how many of the games are in the trash
    format: int = _FORMAT

    @property
    def count(self) -> int:
        """How many games a restore would list."""
        return len(self.games) - self.deleted


def back_up(folder: Path, target: Path) -> Contents:
    """Writes a backup of a folder, which may be served meanwhile. It has its name only once it is whole and checked.

    Raises `BackupError`, or `DataFolderError` if the folder is to blame.
    """
    if not any((folder / name).exists() for name in FILES):
        raise BackupError(gettext("{folder} holds no games and no box. Check --data-dir.", folder=folder))
    try:
        earlier = _games_in(target)
        with TemporaryDirectory(prefix=SCRATCH, dir=target.parent) as name:
            _copy(folder, scratch := Path(name))
            contents = contents_of_games(scratch / FILE_NAME)
            if _would_lose(earlier, contents, folder):
                raise BackupError(gettext("{file} holds games that this folder lacks. Give another name.", file=target))
            with (scratch / "backup").open("wb") as file:
                with zipfile.ZipFile(file, "w") as archive:
                    archive.writestr(_CONTENTS, msgspec.json.encode(contents))
                    for copy in (scratch / each for each in FILES if (scratch / each).exists()):
                        archive.write(copy, copy.name)
                file.flush()
                os.fsync(file.fileno())
            (scratch / "backup").replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(gettext("Cannot write {file} ({reason}).", file=target, reason=reason_of(error))) from None
    return contents


def contents_of(source: Source) -> Contents:
    """Raises `BackupError`."""
    with _opened(source) as archive:
        return _contents(archive)


def contents_of_games(path: Path) -> Contents:
    """What a games' file of any format holds."""
    with closing(sqlite3.connect(path if path.exists() else ":memory:")) as db:

        def column(query: str) -> list[str]:
            return [value for (value,) in db.execute(query)]

        if "games" not in (tables := column("SELECT name FROM sqlite_master")):
            return Contents(dated(), [], [])
        deleted = column("SELECT game FROM deletions") if "deletions" in tables else []
        return Contents(dated(), column("SELECT id FROM games"), column(_NAMES), len(deleted))


def unpack(source: Source, folder: Path) -> None:
    """Writes a backup's files in an empty folder. Raises `BackupError`."""
    with _opened(source) as archive:
        _contents(archive)
        members = [each for each in archive.infolist() if each.filename in FILES]
        if not members:
            raise zipfile.BadZipFile
        if sum(each.file_size for each in members) > shutil.disk_usage(folder).free:
            raise BackupError(gettext("The disk has no room for this backup. Free some space."))
        for member in members:
            with archive.open(member) as packed, (folder / member.filename).open("wb") as file:
                shutil.copyfileobj(packed, file)
                file.flush()
                os.fsync(file.fileno())


def spoilt() -> BackupError:
    return BackupError(gettext("This file is no backup of Moutons, or is damaged. Nothing was changed."))


def too_new() -> BackupError:
    return BackupError(gettext("This backup was made by a newer Moutons. Update Moutons, and try again."))


@contextmanager
def _opened(source: Source) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(source) as archive:
            yield archive
    except _UNREADABLE:
        raise spoilt() from None
    except OSError as error:
        raise BackupError(gettext("Cannot use this backup ({reason}).", reason=reason_of(error))) from None


def _contents(archive: zipfile.ZipFile) -> Contents:
    with archive.open(_CONTENTS) as file:
        data = msgspec.json.decode(file.read(_MAX_CONTENTS_BYTES), type=dict)
    if msgspec.convert(data["format"], int) > _FORMAT:
        raise too_new()
    return msgspec.convert(data, Contents)


def _games_in(target: Path) -> set[str]:
    """Those of the backup that is about to be replaced. Any other file is refused."""
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return set()
    try:
        return set(contents_of(target).games)
    except BackupError:
        raise BackupError(gettext("{file} exists, and is no backup. Give another name.", file=target)) from None


def _would_lose(earlier: set[str], contents: Contents, folder: Path) -> bool:
    """Whether an earlier backup is of another folder, or of this one before it was damaged."""
    return bool(earlier) and (earlier.isdisjoint(contents.games) or (folder / INCIDENT).exists())


def _copy(folder: Path, scratch: Path) -> None:
    """Copies the files that there are, as of one moment: an answer changes both."""
    with ExitStack() as opened:
        paths = [folder / name for name in FILES if (folder / name).exists()]
        files = {path: opened.enter_context(closing(sqlite3.connect(path, timeout=20))) for path in paths}
        first = files[paths[0]]
        for tries_left in reversed(range(_TRIES)):
            with reporting(paths[0]):
                if not tries_left:  # the server has to wait, this once
                    first.execute("BEGIN").execute("SELECT 1 FROM sqlite_master").fetchall()
                before = first.execute("PRAGMA data_version").fetchall()
                for path, db in files.items():
                    _copy_file(path, db, scratch / path.name)
                if first.execute("PRAGMA data_version").fetchall() == before:
                    return


def _copy_file(path: Path, db: sqlite3.Connection, target: Path) -> None:
    with reporting(path), closing(sqlite3.connect(target)) as copy:
        if path.name == FILE_NAME and not path.stat().st_size:
            raise damaged()
        copy.execute("PRAGMA journal_mode = OFF")
        if shutil.disk_usage(target.parent).free < 2 * path.stat().st_size:  # its copy, and that in the zip
            raise BackupError(gettext("The disk has no room for this backup. Free some space."))
        db.backup(copy, pages=_PAGES_AT_A_TIME)
        if copy.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise damaged()
