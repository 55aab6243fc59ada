"""Keeps what was worked out from the box's lessons for the next start. It can always be thrown away."""

import shutil
import sqlite3
import threading
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import diskcache

FOLDER_NAME = "box-cache"
_OLD_NAME = "box-derived.sqlite3"  # of format 2
# What came of a forgotten picture must leave no trace: not in a freed page, a log or a file of its own.
_SETTINGS = {"sqlite_secure_delete": 1, "sqlite_journal_mode": "delete", "disk_min_file_size": 2**30}
_FAULTS = (OSError, sqlite3.Error, diskcache.Timeout, zlib.error, TypeError)


class BoxCache:
    """Results by their names. Where the folder cannot be used, it keeps nothing and says nothing."""

    def __init__(self, data_dir: Path) -> None:
        self._folder, self._lock = data_dir / FOLDER_NAME, threading.Lock()
        self._stored: Mapping[bytes, bytes] | None = None

    def get(self, name: bytes) -> bytes | None:
        return (self._load() if self._stored is None else self._stored).get(name)

    def keep(self, results: Mapping[bytes, bytes]) -> None:
        """Stores these results, and erases all others."""
        with self._lock:
            if results is self._stored:
                return
            self._stored = results
            with suppress(*_FAULTS):
                if results:
                    with self._open() as cache, cache.transact():
                        names = set(cache)
                        for name in names - results.keys():
                            del cache[name]
                        for name in results.keys() - names:
                            cache[name] = zlib.compress(results[name], 0)  # for its checksum
                    return
            shutil.rmtree(self._folder, ignore_errors=True)

    def remove_old(self) -> None:
        with suppress(OSError):
            self._folder.with_name(_OLD_NAME).unlink()

    def _load(self) -> Mapping[bytes, bytes]:
        with self._lock:
            self._stored = {}
            try:
                if self._folder.exists():
                    with self._open() as cache, cache.transact():
                        self._stored = {name: zlib.decompress(cache[name]) for name in cache}
            except _FAULTS:
                shutil.rmtree(self._folder, ignore_errors=True)
            return self._stored

    def _open(self) -> diskcache.Cache:
        return diskcache.Cache(self._folder, 0.2, eviction_policy="none", sqlite_synchronous=0, **_SETTINGS)
