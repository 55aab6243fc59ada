"""The commands on a served folder's backups."""

import shutil
import threading
import time
from pathlib import Path

from moutons.games.errors import GameError
from moutons.games.storage.backups import kept
from moutons.games.storage.backups.archive import FILES, Source, back_up
from moutons.games.storage.backups.kept import Copy, copies_in
from moutons.games.storage.backups.recovery import close_incident, fill_from, incident_in
from moutons.games.storage.backups.restoring import restore
from moutons.games.storage.box import Box
from moutons.games.storage.repository import Repository
from moutons.games.teacher import Teacher

_ROOM_NEEDED = 4  # times the data, on the disk: an automatic backup takes half of that for a moment


class Backups:
    """They take turns, and raise `BackupError` or `DataFolderError`."""

    def __init__(self, folder: Path, repository: Repository, box: Box, teacher: Teacher) -> None:
        self.folder, self._repository, self._box, self._teacher = folder, repository, box, teacher
        self._lock = threading.RLock()
        self.incident = incident_in(folder)

    def copy(self, name: str) -> Copy:
        for copy in copies_in(self.folder):
            if copy.path.name == name:
                return copy
        raise GameError("backup-gone")

    def last_good(self) -> Copy | None:
        return next(iter(copies_in(self.folder, "last-good")), None)

    def make(self) -> Path:
        with self._lock:
            back_up(self.folder, path := kept.new_path(self.folder, "backup"))
            kept.thin_out(self.folder, path)
        return path

    def tend(self, quiet: float) -> None:
        """Makes a backup if anything has changed since the last, but nothing for `quiet` seconds, and if it fits."""
        with self._lock:
            kept.clear_out(self.folder)
            files = [(self.folder / name).stat() for name in FILES if (self.folder / name).exists()]
            changed, size = max(each.st_mtime for each in files), sum(each.st_size for each in files)
            made = [each.made for each in copies_in(self.folder, "backup") if each.made <= time.time()]
            is_due = changed > max(made, default=0) and abs(time.time() - changed) >= quiet
            fits = size <= min(kept.allowance(self.folder), shutil.disk_usage(self.folder).free / _ROOM_NEEDED)
            if is_due and fits and not self.incident and (self._repository.summaries(1) or self._box.lessons()):
                self.make()

    def remove(self, name: str) -> None:
        with self._lock:
            self.copy(name).path.unlink()

    def restore(self, source: Source) -> int:
        """Replaces the games and the box, which are kept as a backup. Gives how many games there now are."""
        with self._lock:
            games, _ = restore(self.folder, source, True, self._repository.database.reopened)
            self._repository.forget_cached()
            self._box.forget_cached()
            self._teacher.catalogue()
            self.close_incident()
        return games

    def fill(self, name: str) -> int:
        """Brings back from a backup what is missing, and changes nothing else. Gives how many games it mended."""
        with self._lock:
            games = fill_from(self.copy(name).path, self.folder, self._repository.database)
            self._repository.forget_cached()
            self.close_incident()
        return games

    def close_incident(self) -> None:
        close_incident(self.folder)
        self.incident = None
