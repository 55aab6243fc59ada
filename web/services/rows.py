"""A photo of rows while it is being checked: each tile that the players settle may settle its look-alikes."""

from moutons.calibration.taught_box import Course
from moutons.calibration.teaching.lessons import lessons_in
from moutons.scorer.board import drafts
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import SIDES
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.scan import Scan, infer
from moutons.vision.inference.table import Layer, Table
from moutons.vision.pipeline import observe_again
from moutons.vision.tiles.observation import Observation
from moutons.web.services.pictures import decode
from moutons.web.services.teacher import Teacher
from moutons.web.storage.rows import Rows


def observed_again(rows: Rows, teacher: Teacher) -> Observation:
    """As if the tiles checked so far had been taught."""
    photo = decode(rows.jpeg, rows.observation.size)
    lessons = lessons_in(photo, Layer(rows.observation), _log_of(rows))
    catalogue = teacher.catalogue_after(Course(f"checking {rows.id}", rows.id, list(lessons.values())))
    return observe_again(photo, rows.observation, catalogue)


def scan_of(rows: Rows) -> Scan:
    """As in a game, characters that look alike take one answer, provided that those checked agree."""
    table, log = Table.of(rows.observation), _log_of(rows)
    scan, marks = infer(table, log), {}
    for place, face in scan.board.items():
        figure = table.cells[scan.origin.of(place)].figure
        if face.character is Character.UNKNOWN and figure is not None:
            alike = [rows.choices.get(cell) for cell, observed in table.cells.items() if observed.figure == figure]
            if len(named := {each.character for each in alike if each and each.sides == face.sides}) == 1:
                marks[scan.origin.of(place)] = drafts.with_character(face, named.pop())
    return infer(table, log.plus(Entry(Act.MARKS, marks=marks))) if marks else scan


def _log_of(rows: Rows) -> Log:
    """Their sides are named too, so that for this photo one answer proves a new ink."""
    faces = {cell: face for cell, face in rows.choices.items() if face and cell in rows.observation.cells}
    terrains = {(*cell, side): face.sides[side] for cell, face in faces.items() for side in SIDES}
    return Log().plus(Entry(Act.FACES, faces, terrains=terrains))
