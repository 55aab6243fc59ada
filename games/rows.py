"""Teaching the box from a photo of rows. Each tile that the players settle may settle its look-alikes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from typing import IO

from moutons.calibration.teaching.examples import Batch
from moutons.calibration.teaching.lessons import Lesson, is_known, lessons_in
from moutons.games.errors import GameError
from moutons.games.locks import Locks
from moutons.games.pictures import decode
from moutons.games.scanner import Scanner
from moutons.games.storage.box import Box
from moutons.games.storage.rows import Rows, RowsRepository
from moutons.games.teacher import Teacher
from moutons.scorer import Face
from moutons.scorer.board import drafts
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import SIDES
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.scan import Scan, infer
from moutons.vision.inference.table import Table, same_place
from moutons.vision.pipeline import observe_again


class RowsEditor:
    """The commands on a photo of rows."""

    def __init__(self, repository: RowsRepository, box: Box, teacher: Teacher, scanner: Scanner) -> None:
        self.repository, self._box, self._teacher, self._scanner = repository, box, teacher, scanner
        self._locks = Locks()

    def add(self, file: IO[bytes]) -> Rows:
        """Reads a photo. One that is still being checked keeps its choices; one that is done, what was left out."""
        rows = self._scanner.rows(file)
        with self._locks[rows.id]:
            with suppress(GameError):
                old = self.repository.get(rows.id)
                if not old.closed:
                    return old
                # Another reading may number the tiles otherwise.
                places = [quad for cell, quad in old.observation.quads.items() if old.choices.get(cell, True) is None]
                quads = rows.observation.quads
                rows = replace(rows, choices={c: None for c in quads if any(same_place(quads[c], p) for p in places)})
            self.repository.add(rows)
        return rows

    def choose(self, rows_id: str, cell: Cell, face: Face | None) -> Rows:
        """Keeps what one tile was found to be, and reads the photo as if that had been taught. None leaves it out."""
        with self._locks[rows_id]:
            rows = self.repository.get(rows_id)
            rows = replace(rows, choices={**rows.choices, **_checked(rows, {cell: face and teachable(face)})})
            batch = Batch(f"checking {rows.id}", rows.id, _lessons(rows, _log_of(rows)))
            catalogue = self._teacher.catalogue(self._teacher.plan([(batch, attrgetter("jpeg"))]))
            photo = decode(rows.jpeg, rows.observation.size)
            self.repository.update(rows := replace(rows, observation=observe_again(photo, rows.observation, catalogue)))
        return rows

    def teach(self, rows_id: str, faces: Mapping[Cell, Face | None]) -> None:
        """Adds these tiles to what the photo taught before. A confirmation that comes late overrides no amendment."""
        with self._locks[rows_id]:
            rows = self.repository.get(rows_id)
            entry = Entry(Act.FACES, {cell: teachable(face) for cell, face in _checked(rows, faces).items()})
            batch = Batch(rows.id, rows.id, _lessons(rows, Log((entry,))), additive=True, afresh=not rows.closed)
            with self._box.transaction():
                self._box.teach(batch)
                self.repository.close(rows_id)
        self._teacher.catalogue()  # learnt now, the next photo need not wait for it


def teachable(face: Face | None) -> Face:
    """A face as it may be taught: whole, and without who came first, which is about a game."""
    if face is None or not is_known(face):
        raise GameError("incomplete")
    return replace(face, came_first=None)


def scan_of(rows: Rows) -> Scan:
    """What the rows show. As in a game, characters that look alike take one answer, if those checked agree."""
    table, log = Table.of(rows.observation), _log_of(rows)
    scan, marks = infer(table, log), {}
    for place, face in scan.board.items():
        figure = table.cells[scan.origin.of(place)].figure
        if face.character is Character.UNKNOWN and figure is not None:
            alike = [rows.choices.get(cell) for cell, observed in table.cells.items() if observed.figure == figure]
            if len(named := {each.character for each in alike if each and each.sides == face.sides}) == 1:
                marks[scan.origin.of(place)] = drafts.with_character(face, named.pop())
    return infer(table, log.plus(Entry(Act.MARKS, marks=marks))) if marks else scan


def _checked(rows: Rows, faces: Mapping[Cell, Face | None]) -> Mapping[Cell, Face | None]:
    if not faces.keys() <= rows.observation.cells.keys():
        raise GameError("bad-request", "this photo has no such tile")
    return faces


def _lessons(rows: Rows, log: Log) -> list[Lesson]:
    return list(lessons_in(decode(rows.jpeg, rows.observation.size), Layer(rows.observation), log).values())


def _log_of(rows: Rows) -> Log:
    """The choices as answers. Their sides are named too, so that for this photo one answer proves a new ink."""
    faces = {cell: face for cell, face in rows.choices.items() if face and cell in rows.observation.cells}
    terrains = {(*cell, side): face.sides[side] for cell, face in faces.items() for side in SIDES}
    return Log().plus(Entry(Act.FACES, faces, terrains=terrains))
