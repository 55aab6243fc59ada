"""Keeps the family's box in step with their answers. A box that cannot be used never stops a game.

Games and box are two files, which cannot change together. So the log is the truth: a change marks its photo as
untaught in the same transaction, and the mark stays until the box has caught up.
"""

import sqlite3
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.storage import DataFolderError
from moutons.calibration.taught_box import Course, TaughtBox
from moutons.calibration.teaching.answers import overruled
from moutons.calibration.teaching.lessons import Lesson, lessons_in
from moutons.scorer import Face
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.board.terrain import SIDES, Terrain
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.table import Layer, Table
from moutons.vision.photo.pixels import Photo, fingerprint_of
from moutons.vision.tiles.catalogue import Catalogue
from moutons.web.services.pictures import decode
from moutons.web.storage.errors import StoreError
from moutons.web.storage.rows import Rows
from moutons.web.storage.store import Store


class Teacher:
    def __init__(self, store: Store, box: TaughtBox) -> None:
        self._store, self._box = store, box
        self._turn = threading.Lock()
        self._unread: DataFolderError | None = None
        self._unwritten: DataFolderError | None = None
        with suppress(DataFolderError):  # it can still be read as it is
            box.upgrade()
        self.catch_up()
        self.catalogue()  # learnt now, the first photo need not wait for it

    @property
    def trouble(self) -> DataFolderError | None:
        """Why the box could not be used when it was last tried."""
        return self._unread or self._unwritten

    def photo(self, photo_id: str) -> Photo:
        stored, jpeg = self._store.photo(photo_id)
        return decode(jpeg, stored.size)

    def catalogue(self) -> Catalogue:
        try:
            catalogue, self._unread = self._box.catalogue(), None
        except DataFolderError as error:
            catalogue, self._unread = Catalogue(), error
        return catalogue

    def catalogue_with(self, table: Table, log: Log) -> Catalogue:
        """What the box will know once it has caught up with this log. A sample keeps to its own lessons."""
        courses = [self._course(table, layer, log) for layer in table.layers]
        return self.catalogue_after(*courses, alone=self._store.photo(table.layers[0].photo)[0].sample)

    def catalogue_after(self, *courses: Course, alone: bool = False) -> Catalogue:
        if not alone:
            with suppress(DataFolderError):
                return self._box.catalogue(*courses)
        return catalogue_of([(course.photo, lesson) for course in courses for lesson in course.lessons])

    def looks(self) -> dict[int, list[Terrain]]:
        """Empty if a picture is damaged, for that must still be listed, so that it can be forgotten."""
        with suppress(DataFolderError):
            return self._box.looks()
        return {}

    def amendments(self) -> int:
        with suppress(DataFolderError):
            return self._box.amendments()
        return 0

    def relabelled(self, table: Table, log: Log) -> dict[Cell, Face | None]:
        """The tiles whose pictures the players have relabelled since they answered."""
        faces: dict[Cell, Face | None] = {}
        with suppress(DataFolderError):
            for layer in table.layers:
                amended, own = self._box.relabelled(layer.photo), self._lessons(table, layer, log)
                faces |= {cell: each.face for cell in own for each in amended if own[cell].is_about(each.subject)}
        return faces

    def superseding(self, table: Table, entry: Entry) -> Entry:
        """A correction is a later word than the relabelling of its tile in My box."""
        numbers: dict[Cell, int] = {}
        with suppress(DataFolderError):
            for layer in table.layers:
                last = self._box.last_amendments(layer.photo)
                own = self._lessons(table, layer, Log((entry,))) if last else {}
                numbers |= {cell: last[each] for cell in own for each in last if own[cell].is_about(each)}
        return replace(entry, supersedes=numbers)

    def overruling(self, table: Table, log: Log) -> Entry:
        """The entry for reading again, with what the players have made of its answers in My box."""
        marks: dict[Cell, Face] = {}
        terrains: dict[Edge, Terrain] = {}
        with suppress(DataFolderError):
            for layer in table.layers:
                mends = self._box.mends(layer.photo)
                for cell, lesson in self._lessons(table, layer, log).items() if mends else ():
                    now = overruled(lesson, next((mends[each] for each in mends if lesson.is_about(each)), {}))
                    terrains |= {(*cell, n): side for n in SIDES if (side := now.sides[n]) and side != lesson.sides[n]}
                    marks |= {cell: now.face} if now.face and now.face != lesson.face else {}
        return Entry(Act.AGAIN, self.relabelled(table, log), marks, terrains)

    def teach_rows(self, rows: Rows, faces: Mapping[Cell, Face]) -> None:
        """It adds to what the same photo taught before. A confirmation that comes late overrides no amendment."""
        log = Log().plus(Entry(Act.FACES, faces))
        lessons = lessons_in(decode(rows.jpeg, rows.observation.size), Layer(rows.observation), log)
        self._box.teach(Course(rows.id, rows.id, list(lessons.values())), whole=False, afresh=not rows.closed)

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
        # A damaged game must not hold up the others, and a mark that stays does no harm.
        with suppress(StoreError, sqlite3.OperationalError):
            game = self._store.last_with(photo_id)
            layer = game and next(layer for layer in game.table.layers if layer.photo == photo_id)
            self._box.teach(self._course(game.table, layer, game.log) if game and layer else Course(photo_id, "", []))
            self._store.mark_taught(mark)

    def _course(self, table: Table, layer: Layer, log: Log) -> Course:
        fingerprint = fingerprint_of(self._store.photo(table.layers[0].photo)[1])
        return Course(layer.photo, fingerprint, list(self._lessons(table, layer, log).values()))

    def _lessons(self, table: Table, layer: Layer, log: Log) -> dict[Cell, Lesson]:
        log = table.log_of(layer, log)
        return lessons_in(self.photo(layer.photo), layer, log) if log.answers else {}
