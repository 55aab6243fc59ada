"""Keeps the family's box in step with their answers. A box that cannot be used never stops a game.

Games and box are two files, which cannot change together. So the game is the truth: a change marks its photo as
untaught in the same transaction, and the mark stays until the box has caught up.
"""

import threading
from contextlib import suppress

from moutons.calibration.learning import catalogue_of
from moutons.calibration.lessons import Lesson, lessons_in
from moutons.calibration.storage import DataFolderError
from moutons.calibration.taught_box import TaughtBox
from moutons.vision.inference.reading import Reading
from moutons.vision.pipeline import read_again
from moutons.vision.tiles.catalogue import Catalogue
from moutons.web.refusals import RefusalError
from moutons.web.storage.games import Snapshot
from moutons.web.storage.store import Store


class Teacher:
    def __init__(self, store: Store, box: TaughtBox) -> None:
        self._store, self._box = store, box
        self._turn = threading.Lock()
        self._unread: DataFolderError | None = None
        self._unwritten: DataFolderError | None = None

    @property
    def trouble(self) -> DataFolderError | None:
        """Why the box could not be used when it was last tried."""
        return self._unread or self._unwritten

    def catalogue(self) -> Catalogue:
        try:
            catalogue, self._unread = self._box.catalogue(), None
        except DataFolderError as error:
            catalogue, self._unread = Catalogue(), error
        return catalogue

    def lessons(self, photo: Snapshot, reading: Reading) -> list[Lesson]:
        return list(lessons_in(self._store.pixels(photo.id), reading))

    def read_again(self, photo: Snapshot, reading: Reading) -> Reading:
        """With what the box knows and what this reading teaches, stored yet or not. A sample keeps to its own."""
        own = [(photo.id, lesson) for lesson in self.lessons(photo, reading)]
        try:
            others = [] if photo.sample else [each for each in self._box.lessons() if each.source != photo.id]
            catalogue = catalogue_of([*((each.source, each.lesson) for each in others), *own])
        except (DataFolderError, ValueError):  # the second is a damaged picture
            catalogue = catalogue_of(own)
        return read_again(self._store.pixels(photo.id), reading, catalogue)

    def catch_up(self) -> None:
        """What fails is tried again at the next change, and at the next start."""
        if self._unread:
            self.catalogue()  # it may have been mended
        with self._turn:
            try:
                for mark, photo_id in self._store.untaught():
                    self._teach(mark, photo_id)
                self._unwritten = None
            except DataFolderError as error:
                self._unwritten = error

    def _teach(self, mark: int, photo_id: str) -> None:
        with suppress(RefusalError):  # a damaged game must not hold up the others, and a mark that stays does no harm
            reading = self._store.last_reading(photo_id)
            self._box.teach(photo_id, lessons_in(self._store.pixels(photo_id), reading) if reading else [])
            self._store.mark_taught(mark)
