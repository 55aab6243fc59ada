"""Players who answer every question from a photo's label, as the page would have them do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.labels import Json, checker, label_of
from moutons.calibration.learning.cache import Cache
from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.teaching.lessons import Lesson, lessons_in
from moutons.scorer import Face, Remark, parse_face
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision import Scan
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.scan import infer
from moutons.vision.inference.table import Table
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import observe, observe_again

_TIMEOUT = 25  # screens
_SLIPS = str.maketrans("RYBKVFP", "YRKBYKB")


@dataclass(frozen=True)
class Evening:
    screens: int
    certain: bool
    right: bool
    lessons: list[tuple[str, Lesson]]  # those that the box then holds


def play_through(file: Path, taught: Sequence[tuple[str, Lesson]] = (), slip: int | None = None) -> Evening:
    """Answers until no question is left. `slip` is the screen, from 0, on which they answer wrongly."""
    photo, label, lessons, derived = load_photo(file), label_of(file), list(taught), Cache()
    table, log = Table.of(observe(photo, None, catalogue_of(lessons, derived))), Log()
    if layouts := table.layers[0].observation.layouts:
        middles = [np.mean(tile["corners"], axis=0) for tile in label["tiles"]]
        ours = min(layouts, key=lambda each: np.linalg.norm(np.mean(each.corners, axis=0) - middles, axis=1).min())
        table, log = Table.of(observe(photo, ours.corners, catalogue_of(lessons, derived))), log.plus(Entry(Act.GRID))
    while (scan := infer(table, log)).questions and len(log.done) < _TIMEOUT:
        answer = true_answer(table, scan, scan.questions[0], label)
        log, [layer] = log.plus(mistaken(answer) if len(log.done) == slip else answer), table.layers
        lessons = [*taught, *((file.name, lesson) for lesson in lessons_in(photo, layer, log).values())]
        table = Table.of(observe_again(photo, layer.observation, catalogue_of(lessons, derived)))
    return Evening(len(log.done), scan.certain, scan.score.points == label["points"], lessons)


def true_answer(table: Table, scan: Scan, question: Remark, label: Json) -> Entry:
    if question.kind == "terrain":
        sides = [(*scan.origin.of((row, col)), Side[name]) for row, col, name in question.values["sides"]]
        truths = [(edge, _truth(table, edge[:2], label)) for edge in sides]
        if terrains := Counter(face.sides[edge[2]] for edge, face in truths if face):
            return Entry(Act.TERRAINS, terrains=dict.fromkeys(sides, terrains.most_common(1)[0][0]))
    cells = [scan.origin.of((row, col)) for row, col in question.values.get("cells", [(question.row, question.col)])]
    faces = {cell: _truth(table, cell, label) for cell in cells}
    if question.kind == "first":  # the labels are scored as if no guard came first
        return Entry(Act.FACES, {cell: face and replace(face, came_first=False) for cell, face in faces.items()})
    board = {scan.origin.of(cell): face for cell, face in scan.board.items()}
    marks = {cell: face for cell, face in faces.items() if face and cell in board and face.sides == board[cell].sides}
    return Entry(Act.MARKS, marks=marks) if "cells" in question.values and marks == faces else Entry(Act.FACES, faces)


def mistaken(entry: Entry) -> Entry:
    """An answer with each terrain taken for another, and each character for the other of its pair."""

    def other(face: Face) -> Face:
        if face.letters == "FFFF":
            return replace(face, character=Character.HUNTER if face.character is Character.WOLF else Character.WOLF)
        return parse_face(face.letters.translate(_SLIPS))

    return replace(
        entry,
        terrains={edge: Terrain(terrain.translate(_SLIPS)) for edge, terrain in entry.terrains.items()},
        faces={cell: face and other(face) for cell, face in entry.faces.items()},
        marks={cell: other(face) if face.letters == "FFFF" else face for cell, face in entry.marks.items()},
    )


def _truth(table: Table, cell: Cell, label: Json) -> Face | None:
    tile = {"corners": table.corners(cell).tolist()}
    for each in label["tiles"]:
        if checker().lies_on(tile, each):
            return parse_face(each["face"]).turned(-checker().turn_between(tile, each))
    return None
