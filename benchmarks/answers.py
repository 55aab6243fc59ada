"""What players say to a question or a warning, from the true table."""

from __future__ import annotations

from dataclasses import replace

from benchmarks.truth import Truth
from moutons.scorer import Face, Remark
from moutons.scorer.board import drafts
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import GUARDS
from moutons.scorer.scoring.questions import CharacterQuestion, FirstQuestion
from moutons.vision import Scan
from moutons.vision.inference import questions
from moutons.vision.inference.log import Act, Entry
from moutons.vision.inference.ponds import PondAnswer, PondQuestion, count_in, pond_entry, things_in
from moutons.vision.inference.scan import check_of
from moutons.vision.tiles.water import turned

_MAX_TAKEN_OUT = 2  # tiles that they would take off the board by hand, and not retake


def true_answer(truth: Truth, scan: Scan, question: Remark) -> Entry | None:
    """The true answer, with no other photo. None if the only one is that the photo does not show the game as it was."""
    cells, board = list(map(scan.origin.of, question.cells)), list(map(scan.origin.of, scan.board))
    match question:
        case questions.PhotoQuestion():
            return Entry(Act.CHECK, warning=question.kind, checked=dict.fromkeys(cells, ""))
        case questions.PlaceQuestion():
            return Entry(Act.PLACES, present={cell: bool(truth[cell]) for cell in cells})
        case questions.SpareQuestion():
            return Entry(Act.PLACES, present={cell: truth.in_game([cell]) for cell in cells})
        case questions.JoinQuestion():
            played = truth.in_game(cells)
            wrong = played and not truth.in_place(cells, board)
            return None if wrong else Entry(Act.PLACES, present=dict.fromkeys(cells, played))
        case questions.BoxQuestion() if strangers := [cell for cell in board if not truth.in_game([cell])]:
            spares = {cell: truth[cell] for cell in strangers if cell in cells}
            return Entry(Act.FACES, spares) if spares and len(strangers) <= _MAX_TAKEN_OUT else None
    return _reading(truth, scan, question, {cell: truth[cell] for cell in cells})


def _reading(truth: Truth, scan: Scan, question: Remark, faces: dict[Cell, Face | None]) -> Entry:
    """The answer about what some tiles show."""
    cells, board = list(faces), {scan.origin.of(cell): face for cell, face in scan.board.items()}
    match question:
        case questions.SideQuestion(side=(_, _, side), terrain=asked) if face := faces[cells[0]]:
            edge, true = (*cells[0], side), face.sides[side]
            if asked in (None, true):
                return Entry(Act.TERRAINS, terrains={edge: true})
            return Entry(Act.TERRAINS, ruled_out={edge: asked or true})
        case questions.TerrainQuestion():
            edges = [(*scan.origin.of((row, col)), side) for row, col, side in question.sides]
            # They leave out any side that differs, and name that too.
            if terrains := {edge: face.sides[edge[2]] for edge in edges if (face := faces[edge[:2]])}:
                return Entry(Act.TERRAINS, terrains=terrains)
        case FirstQuestion():  # the labels are scored as if no guard came first
            guards = {cell: face for cell, face in faces.items() if face and face.character in GUARDS}
            return Entry(Act.FACES, faces | {cell: replace(face, came_first=False) for cell, face in guards.items()})
        case PondQuestion():
            return _ponds(truth, scan, question)
        case CharacterQuestion() if all(f and f.sides == board[c].sides for c, f in faces.items()):
            named = {cell: drafts.with_character(board[cell], face.character) for cell, face in faces.items() if face}
            return Entry(Act.MARKS, marks=named)
    return Entry(Act.FACES, faces)


def _ponds(truth: Truth, scan: Scan, question: PondQuestion) -> Entry:
    """They correct a tile whose water is not as shown. Else they tap rings and water until each count is right."""
    reading, rings = scan.inquiry.reading, {}
    for shore in question.shores:
        face, true = scan.board[shore.cell], truth[cell := scan.origin.of(shore.cell)]
        if true is None or shore.sides not in [pond.sides for pond in true.division.ponds]:
            return Entry(Act.FACES, {cell: true})
        count = count_in(shore, true) or 0
        if len(true.division.ponds) > len(true.fish):  # a label may give one count for two ponds
            count = sum(filter(None, true.fish)) * (shore.sides == face.division.ponds[0].sides)
        things = sorted(things_in(shore, reading), key=lambda each: not each.is_fish)
        rings[shore] = [*(each.spot for each in things), *[turned((0, -0.35), shore.sides[0])] * count][:count]
    return pond_entry(reading, [PondAnswer(rings)])


def true_check(truth: Truth, scan: Scan, warning: Remark) -> Entry | None:
    """They hold the cells of a warning against the table, and correct the first that is wrong."""
    for place in warning.cells or scan.board:
        face, true = scan.board.get(place), truth[cell := scan.origin.of(place)]
        if (face and face.sides) != (true and true.sides):
            return Entry(Act.FACES, {cell: true})
    intact = truth.is_whole(list(map(scan.origin.of, scan.board)))
    return check_of(scan, warning.kind) if intact or warning.kind == "not-in-box" else None
