"""One SQLite connection that the threads share, and its transactions."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path


class Database:
    """Its `revision` grows with each change that the screens should see, which is how they are told."""

    def __init__(
        self, path: Path | str = ":memory:", timeout: float = 2, prepare: Callable[[sqlite3.Connection], object] = id
    ) -> None:
        """`timeout` is for a file that another program holds. Every table waits meanwhile, so it is short."""
        self._path, self._timeout, self._prepare = path, timeout, prepare
        self._connection = self._connect()
        self._lock, self._other_writes = threading.RLock(), 0  # which the connection does not count
        self.revision = time.time_ns() // 1000  # which a script can still count to

    def _connect(self) -> sqlite3.Connection:
        with ExitStack() as opened:
            db = sqlite3.connect(self._path, timeout=self._timeout, isolation_level=None, check_same_thread=False)
            opened.callback(db.close)
            db.row_factory = sqlite3.Row
            self._prepare(db)
            opened.pop_all()
        return db

    @property
    def writes(self) -> int:
        """A number that grows whenever a row changes, within a transaction too."""
        return self._connection.total_changes + self._other_writes

    @contextmanager
    def reopened(self) -> Iterator[None]:
        """Lets go of the file, so that another can take its place. The other threads wait meanwhile."""
        with self._lock:
            self._other_writes = self.writes + 1
            self._connection.close()
            try:
                yield
            finally:
                self._connection = self._connect()
                self.revision += 1

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Keeps the other threads out, so that several statements see the same data."""
        with self._lock:
            yield self._connection

    @contextmanager
    def transaction(self, quiet: bool = False) -> Iterator[sqlite3.Connection]:
        """Makes all of a block's changes, or none. Inside another, it is part of that. A `quiet` one is no news."""
        with self.snapshot() as db:
            if db.in_transaction:
                yield db
                return
            before = db.total_changes
            try:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    yield db
            except BaseException:
                self._other_writes += 1
                raise
            if not quiet and db.total_changes != before:
                self.revision += 1

    def read(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self.snapshot() as db:
            return db.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> int:
        """Runs one statement, and says how many rows it changed."""
        with self.transaction() as db:
            return db.execute(statement, values).rowcount

    def close(self) -> None:
        with self.snapshot() as db:
            db.close()
