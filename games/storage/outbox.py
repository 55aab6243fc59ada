"""Lessons that wait in the games' file while the box cannot be written to."""

from collections.abc import Iterable
from contextlib import suppress

from moutons.calibration.teaching.examples import Batch
from moutons.games.storage.database import Database
from moutons.games.storage.packing import pack, unpack


class Outbox:
    """The last batch of each source, which replaces its earlier ones."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def is_empty(self) -> bool:
        return not self._database.read("SELECT 1 FROM outbox LIMIT 1")

    def put(self, batches: Iterable[Batch]) -> None:
        with self._database.transaction() as db:
            db.executemany("REPLACE INTO outbox VALUES (?, ?)", [(batch.source, pack(batch)) for batch in batches])

    def take(self) -> list[Batch]:
        """Empties it. Call it in the transaction that teaches them."""
        batches = []
        for (data,) in self._database.read("SELECT batch FROM outbox ORDER BY rowid"):
            with suppress(ValueError):  # a damaged one must not hold up the others
                batches.append(unpack(data, Batch))
        self._database.write("DELETE FROM outbox")
        return batches
