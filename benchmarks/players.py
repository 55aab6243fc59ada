"""Players who answer every question truthfully, from a photo's label, as the page would have them do."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.labels import Json, checker, label_of
from moutons.calibration.learning import catalogue_of
from moutons.calibration.lessons import lessons_in
from moutons.scorer import Face, Remark, parse_face
from moutons.scorer.board import Cell
from moutons.scorer.terrain import Side
from moutons.vision.inference.reading import Reading
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import judge, read, read_again

_PATIENCE = 25  # screens


@dataclass(frozen=True)
class Evening:
    screens: int
    certain: bool
    right: bool


def play_through(file: Path) -> Evening:
    """From a box that has been taught nothing, until no question is left."""
    photo, label = load_photo(file), label_of(file)
    reading, screens = read(photo), 0
    while (scan := judge(reading)).questions and screens < _PATIENCE:
        reading, screens = _answered(reading, scan.questions[0], label), screens + 1
        reading = read_again(photo, reading, catalogue_of([("", lesson) for lesson in lessons_in(photo, reading)]))
    return Evening(screens, scan.certain, scan.score.points == label["points"])


def _answered(reading: Reading, question: Remark, label: Json) -> Reading:
    if question.kind == "terrain":
        sides = [(row, col, Side[name]) for row, col, name in question.values["sides"]]
        faces = [_truth(reading, (row, col), label) for row, col, _ in sides]
        terrains = Counter(face.sides[side] for face, (_, _, side) in zip(faces, sides, strict=True) if face)
        if terrains:
            return reading.told(sides, terrains.most_common(1)[0][0])
    cells = [(row, col) for row, col in question.values.get("cells", [(question.row, question.col)])]
    truths = {cell: _truth(reading, cell, label) for cell in cells}
    if question.kind == "first":  # the labels are scored as if no guard came first
        return reading.answered({cell: face and replace(face, came_first=False) for cell, face in truths.items()})
    board = judge(reading).board
    marks = {cell: face for cell, face in truths.items() if face and cell in board and face.sides == board[cell].sides}
    return reading.marked(marks) if "cells" in question.values and marks == truths else reading.answered(truths)


def _truth(reading: Reading, cell: Cell, label: Json) -> Face | None:
    tile = {"corners": np.asarray(reading.corners(cell)).tolist()}
    for each in label["tiles"]:
        if checker().lies_on(tile, each):
            return parse_face(each["face"]).turned(-checker().turn_between(tile, each))
    return None
