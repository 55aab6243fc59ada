"""Teaches the family's box what their answers say. A box that cannot be used never stops a game.

A game's change and its lessons are one transaction. While the box cannot be written to, they wait in an outbox.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from moutons.calibration.errors import DataFolderError
from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.teaching.examples import Batch, Change, Example, changes_for
from moutons.calibration.teaching.lessons import Lesson
from moutons.games.storage.box import Box
from moutons.games.storage.database import Database
from moutons.games.storage.outbox import Outbox
from moutons.vision.tiles.catalogue import Catalogue

Cut = Callable[[Lesson], bytes]  # gives a lesson's JPEG


@dataclass(frozen=True)
class Plan:
    """What a change to a game would teach, before any of it is stored."""

    batches: Sequence[tuple[Batch, Cut]]
    examples: Sequence[Example]  # those of the box
    writable: bool

    @cached_property
    def changes(self) -> list[Change]:
        return [change for batch, cut in self.batches for change in changes_for(self.examples, batch, cut)]

    def with_pictures(self) -> list[Batch]:
        return [
            replace(batch, lessons=[replace(lesson, jpeg=cut(lesson)) for lesson in batch.lessons])
            for batch, cut in self.batches
        ]

    def catalogue_alone(self) -> Catalogue:
        """What these lessons teach without the box."""
        return catalogue_of([(batch.photo, lesson) for batch in self.with_pictures() for lesson in batch.lessons])


class Teacher:
    """The games' use of the box. None of its methods raises `DataFolderError`."""

    def __init__(self, database: Database, box: Box) -> None:
        self._database, self._box, self._outbox = database, box, Outbox(database)
        self._unread: DataFolderError | None = None
        self._unwritten: DataFolderError | None = None

    @property
    def trouble(self) -> DataFolderError | None:
        """Why the box could not be used when it was last tried."""
        return self._unread or self._unwritten

    def catalogue(self, plan: Plan | None = None) -> Catalogue:
        """What the box knows, or will once the plan is stored."""
        try:
            catalogue, self._unread = self._box.catalogue(plan.changes if plan else ()), None
        except DataFolderError as error:
            catalogue, self._unread = plan.catalogue_alone() if plan else Catalogue(), error
        return catalogue

    def revision(self) -> int:
        with suppress(DataFolderError):
            return self._box.revision()
        return 0

    def plan(self, batches: Sequence[tuple[Batch, Cut]]) -> Plan:
        self.recover()
        try:
            return Plan(batches, self._box.examples(), writable=self._unwritten is None)
        except DataFolderError as error:
            self._unread = error
            return Plan(batches, [], writable=False)

    def commit(self, plan: Plan, write: Callable[[], None]) -> None:
        """Stores a plan's lessons, in one transaction with the game's own `write`."""
        if plan.writable and not plan.changes:
            return write()
        if plan.writable:
            try:
                with self._box.transaction():
                    write()
                    return self._box.store(plan.changes)
            except DataFolderError as error:  # if the games' own file is to blame, it fails again below
                self._unwritten = error
        batches = plan.with_pictures()
        with self._database.transaction():
            write()
            return self._outbox.put(batches)

    def recover(self) -> None:
        """Tries again what failed: reading the box, and teaching it what waits in the outbox."""
        if self._unread:
            self.catalogue()
        try:
            if not self._outbox.is_empty():
                with self._box.transaction():
                    examples = self._box.examples()
                    for batch in self._outbox.take():
                        self._box.store(list(changes_for(examples, batch)))
            self._unwritten = None
        except DataFolderError as error:
            self._unwritten = error
