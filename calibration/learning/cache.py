"""What has been worked out from the lessons, so that it need not be worked out again. It can always be thrown away.

Each result is named by a hash of all that it was made from, the code and the built-in templates included. So a stale
one is never found, and is dropped at the next `sweep`.
"""

import hashlib
import sqlite3
import zlib
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from moutons.vision.tiles.templates import BUILT_IN

FILE_NAME = "box-derived.sqlite3"
_TIMEOUT = 0.2  # seconds to wait for another program


class Cache:
    """Without a `file`, or where that cannot be used, it lasts as long as the process."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._results: dict[bytes, bytes] = {}
        self._used: set[bytes] = set()
        self._loaded = False

    def get(self, inputs: Iterable[str], make: Callable[[], ArrayLike], dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """The result of `make`, flattened. `inputs` must name everything that it depends on."""
        name = hashlib.blake2b("\n".join(inputs).encode(), digest_size=16, key=_version()).digest()
        if name not in self._results and not self._loaded:
            self._load()
        if name not in self._results:
            self._results[name] = np.asarray(make(), dtype).tobytes()
        self._used.add(name)
        return np.frombuffer(self._results[name], dtype)

    def begin(self) -> None:
        """What is not asked for between here and `sweep` is no longer needed."""
        self._used = set()

    def sweep(self, store: bool) -> None:
        """Drop that, and either `store` the rest or leave no file."""
        self._results = {name: self._results[name] for name in self._used}
        for _ in range(2):  # a damaged file makes way for a new one
            with suppress(sqlite3.Error):
                if self._file and store:
                    self._store(self._file)
                    return
            self._remove()

    def _load(self) -> None:
        self._loaded = True
        if self._file:
            with suppress(sqlite3.Error), closing(_opened(self._file, "ro")) as db:
                rows = db.execute("SELECT name, checksum, CAST(result AS BLOB) FROM derived").fetchall()
                if all(checksum == zlib.crc32(result or b"") for _, checksum, result in rows):
                    self._results |= {name: result or b"" for name, _, result in rows}
                else:
                    self._remove()

    def _store(self, file: Path) -> None:
        with closing(_opened(file, "rwc")) as db, db:
            db.executescript("""
                PRAGMA auto_vacuum = FULL; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON;
                CREATE TABLE IF NOT EXISTS derived (name BLOB PRIMARY KEY, checksum INTEGER, result BLOB);
            """)
            stored = {name for (name,) in db.execute("SELECT name FROM derived")}
            db.executemany("DELETE FROM derived WHERE name = ?", [(name,) for name in stored - self._used])
            new = [(name, self._results[name]) for name in self._used - stored]
            db.executemany("INSERT OR REPLACE INTO derived VALUES (?, ?, ?)", [(n, zlib.crc32(r), r) for n, r in new])

    def _remove(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.unlink()


def _opened(file: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode={mode}", uri=True, timeout=_TIMEOUT)


@cache
def _version() -> bytes:
    vision = resources.files("moutons.vision")
    folders = resources.files("moutons.calibration"), vision / "tiles"
    code = [file for folder in folders for file in Path(str(folder)).rglob("*.py")]
    digest = hashlib.sha256(f"{cv2.__version__} {np.__version__}".encode())
    for file in [*sorted(code, key=str), vision / "data" / BUILT_IN]:
        digest.update(file.read_bytes())
    return digest.digest()
