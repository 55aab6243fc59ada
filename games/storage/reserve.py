"""A file that holds some room on the disk, so that a game can still be opened or deleted once that is full."""

import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from moutons.games.storage.files import storage_fault

T = TypeVar("T")
_BYTES, _CHUNK = 6 * 2**20, 2**16  # a few times a stored photo


class Reserve:
    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / "reserve", threading.RLock()

    def fill(self) -> None:
        """Takes as much of its room as there is."""
        with self._lock, suppress(OSError), self._path.open("ab", buffering=0) as file:
            while file.tell() < _BYTES:
                file.write(os.urandom(_CHUNK))  # zeros would be compressed away

    def lend(self, command: Callable[[], T]) -> T:
        """Runs a command that writes little. If the disk is full, it runs it again with this room."""
        try:
            return command()
        except sqlite3.OperationalError as error:
            if storage_fault(error) not in ("disk-full", "read-only"):  # a journal that cannot be made gives either
                raise
        with self._lock:
            self._path.unlink(missing_ok=True)
            try:
                return command()
            finally:
                self.fill()
