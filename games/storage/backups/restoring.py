"""Puts a backup in the place of a folder's games and box: both, or neither, wherever that is cut short."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from moutons.calibration.errors import DataFolderError
from moutons.games.errors import BackupError
from moutons.games.storage.backups.archive import FILES, Source, back_up, spoilt, too_new, unpack
from moutons.games.storage.backups.kept import new_path
from moutons.games.storage.box import Box
from moutons.games.storage.files import reporting
from moutons.games.storage.repository import Repository
from moutons.games.storage.schema import FILE_NAME, open_games
from moutons.scorer.words import gettext

_UNPACKED, _DECIDED = "unpacked", "restoring"  # the folder has its second name once the restore is bound to happen
_ANYTHING = ("SELECT 1 FROM games", "SELECT 1 FROM examples")


class Restored(NamedTuple):
    games: int
    kept: list[Path]  # what was replaced


def restore(
    folder: Path, source: Source, replacing: bool, let_go: Callable[[], AbstractContextManager[object]] = nullcontext
) -> Restored:
    """Restores into a locked folder, whose files `let_go` closes. Raises `BackupError` or `DataFolderError`."""
    with reporting(folder / FILE_NAME):
        finish_restore(folder)
        with unpacked(source, folder) as (staged, games), let_go():
            if (taken := _holds_anything(folder)) and not replacing:
                text = gettext("{folder} already holds games or a box. To replace them, add --replace.", folder=folder)
                raise BackupError(text)
            kept = _keep(folder) if taken else []
            staged.rename(folder / _DECIDED)
            finish_restore(folder)
    return Restored(games, kept)


def finish_restore(folder: Path) -> None:
    """Carries out a restore that was decided. If not even its first file can be replaced, it is given up."""
    if not (staged := folder / _DECIDED).exists():
        return
    try:
        for name in (name for name in FILES if (staged / name).exists()):
            (folder / f"{name}-journal").unlink(missing_ok=True)  # it would be played back on the wrong file
            (staged / name).replace(folder / name)
    except OSError:
        if (staged / FILE_NAME).exists():  # or it would undo, at the next start, all that is played until then
            shutil.rmtree(staged)
        raise
    shutil.rmtree(staged)


@contextmanager
def unpacked(source: Source, folder: Path) -> Iterator[tuple[Path, int]]:
    """A folder with a backup's two files, checked and of today's format, and how many games they hold."""
    shutil.rmtree(staged := folder / _UNPACKED, ignore_errors=True)
    staged.mkdir()
    try:
        unpack(source, staged)
        yield staged, _check(staged)
    finally:
        shutil.rmtree(staged, ignore_errors=True)


def _check(staged: Path) -> int:
    try:
        with closing(open_games(staged, keep_copy=False)) as database:
            with (box := Box(staged, database)).transaction():
                box.examples()
            if database.read("PRAGMA integrity_check(1)")[0][0] != "ok":
                raise spoilt()
            return len(Repository(database).summaries())
    except DataFolderError as error:
        raise {"damaged": spoilt(), "newer": too_new()}.get(error.fault, error) from None
    except sqlite3.DatabaseError:
        raise spoilt() from None


def _holds_anything(folder: Path) -> bool:
    for path, query in zip((folder / name for name in FILES), _ANYTHING, strict=True):
        try:
            if path.exists() and path.stat().st_size:
                with closing(sqlite3.connect(path)) as db:
                    if db.execute(query).fetchone():
                        return True
        except sqlite3.DatabaseError:
            return True
    return False


def _keep(folder: Path) -> list[Path]:
    """Backs a folder up. If it is damaged, its files are copied as they are."""
    try:
        back_up(folder, path := new_path(folder, "replaced"))
    except DataFolderError as error:
        if error.fault != "damaged":
            raise
        files = [folder / name for name in FILES if (folder / name).exists()]
        return [shutil.copyfile(file, new_path(folder, "damaged", f"-{file.name}")) for file in files]
    return [path]
