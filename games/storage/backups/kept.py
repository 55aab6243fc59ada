"""The copies that the data folder holds: backups, what a restore replaced, damaged files, and a migration's."""

import shutil
import sqlite3
import time
from contextlib import suppress
from datetime import datetime
from itertools import accumulate, count
from pathlib import Path
from typing import Literal, NamedTuple

from moutons.games.errors import BackupError
from moutons.games.storage.backups.archive import SCRATCH, Contents, contents_of, contents_of_games

Kind = Literal["backup", "last-good", "replaced", "damaged", "format"]

FOLDER = "backups"
MAX_BACKUPS, MAX_SHARE = 5, 0.05  # of the disk
KEPT_DAYS = 30  # for what is deleted, and for a migration's copies
_PATTERNS: dict[Kind, str] = {
    "backup": f"{FOLDER}/backup-*.zip",
    "last-good": f"{FOLDER}/last-good-*.zip",
    "replaced": f"{FOLDER}/replaced-*.zip",
    "damaged": f"{FOLDER}/damaged-*.sqlite3",
    "format": "*.format-*.sqlite3",
}


class Copy(NamedTuple):
    made: float
    path: Path
    kind: Kind
    size: int

    def contents(self) -> Contents | None:
        """None if that cannot be told."""
        with suppress(BackupError, sqlite3.Error):
            return contents_of(self.path) if self.path.suffix == ".zip" else contents_of_games(self.path)
        return None


def copies_in(folder: Path, kind: Kind | None = None) -> list[Copy]:
    """The newest first."""
    found = []
    for each, pattern in _PATTERNS.items():
        for path in folder.glob(pattern) if kind in (None, each) else ():
            with suppress(FileNotFoundError):
                found.append(Copy((stat := path.stat()).st_mtime, path, each, stat.st_size))
    return sorted(found, reverse=True)


def new_path(folder: Path, kind: Kind, ending: str = ".zip") -> Path:
    (folder / FOLDER).mkdir(exist_ok=True)
    stem = f"{kind}-{datetime.now():%Y-%m-%d-%H%M%S}"
    paths = (folder / FOLDER / f"{stem}{f'-{n}' if n else ''}{ending}" for n in count())
    return next(path for path in paths if not path.exists())


def allowance(folder: Path) -> float:
    """How many bytes the backups may take together."""
    return MAX_SHARE * shutil.disk_usage(folder).total


def thin_out(folder: Path, newest: Path) -> None:
    """Keeps this backup, and the last of each other day, while they are few and small enough."""
    backups = sorted(copies_in(folder, "backup"), key=lambda each: each.path != newest)
    days = {time.localtime(each.made)[:3]: each for each in reversed(backups)}
    daily = [each for each in backups if each in days.values()][:MAX_BACKUPS]
    sizes = accumulate(each.size for each in daily)
    kept = [each for each, size in zip(daily, sizes, strict=True) if size <= allowance(folder) or each.path == newest]
    for backup in set(backups) - set(kept):
        backup.path.unlink()


def clear_out(folder: Path) -> None:
    """Removes the migrations' copies once they are old, and what a backup that was cut short has left."""
    for copy in copies_in(folder, "format"):
        if time.time() - copy.made > KEPT_DAYS * 86400:
            copy.path.unlink()
    for scratch in (folder / FOLDER).glob(f"{SCRATCH}*"):
        shutil.rmtree(scratch)
