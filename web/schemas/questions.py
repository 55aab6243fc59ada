"""Questions as the page's cards, with all that it needs to show and answer them."""

from typing import Any

from moutons.scorer import Face, Remark
from moutons.scorer.board import drafts
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.scoring.questions import CharacterQuestion, FirstQuestion
from moutons.scorer.words import NOUNS, gettext, template
from moutons.vision.geometry import around
from moutons.vision.inference.outliers import terrain_question
from moutons.vision.inference.ponds import PondQuestion
from moutons.vision.inference.questions import (
    BoxQuestion,
    FaceQuestion,
    JoinQuestion,
    PhotoQuestion,
    PlaceQuestion,
    SideQuestion,
    SpareQuestion,
    TerrainQuestion,
    TileQuestion,
)
from moutons.vision.inference.scan import Scan
from moutons.vision.tiles.observation import Cause
from moutons.web.schemas.cards import clashes_in
from moutons.web.schemas.faces import cast_of, described
from moutons.web.schemas.ponds import pond_card

Card = dict[str, Any]

_YES, _NO = gettext("Yes"), gettext("No")
_REMEDIES = {
    Cause.CUT_OFF: gettext("Show what lies beyond the edge."),
    Cause.COVERED: gettext("First move what covers it."),
    Cause.GLARE: gettext("Glare: stand on another side."),
    Cause.BLUR: gettext("Blur: wipe the lens, hold still."),
}
_MAX_JOINED = 5  # rows and columns, in the picture of a join


def question_card(question: Remark, scan: Scan) -> Card:
    """A question as a card. The page sends each of its `subjects`, with the chosen option's `edit`, to `route`."""
    subjects = [{"id": scan.origin.of(cell)} for cell in question.cells]
    card = {**question.to_json(), "text": question.text, "cells": question.cells, "subjects": subjects}
    return card | (_about_marks(question, scan) or _about_sides(question, scan) or _about_tiles(question, scan))


def _about_marks(question: Remark, scan: Scan) -> Card | None:
    cells = question.cells
    match question:
        case CharacterQuestion(named=named):
            face, options = Face(scan.board[cells[0]].sides), []
            for who, name in cast_of(face).items():
                reply = template("Yes, the {name}") if who is named else template("No, the {name}")
                label = gettext(reply, name=name) if named and who else name
                options.append(_option(label, Face(face.sides, who), character=who))
            hint = gettext("Your box will know him from now on.") if named else gettext("Name the one on top.")
            return {"route": "marks", "hint": hint, "options": options, "again": bool(named)}
        case FirstQuestion(guard=guard, raider=raider):
            face, names = scan.board[cells[0]], {"guard": NOUNS[guard.value], "raider": NOUNS[raider.value]}
            first = _option(gettext("this {guard}", **names), face, came_first=True)
            later = _option(gettext("the {raider}", **names), Face(face.sides, raider), came_first=False)
            hint = gettext("A {guard} who came first stops the {raider}.", **names)
            guards = [{"id": scan.origin.of(cell)} for cell in cells if cell not in question.raiders]
            return {
                "route": "marks",
                "hint": hint,
                "subjects": guards,
                "options": [first, later],
            }
        case PondQuestion():
            return pond_card(question, scan) | {"instead": _not_water(question, scan)}
    return None


def _not_water(question: PondQuestion, scan: Scan) -> Card | None:
    """The card for players who say that it is not all water, if that is in doubt."""
    if not question.water:
        return None
    return question_card(terrain_question(scan.board, question.water), scan) | {"options": _terrains(None)}


def _about_sides(question: Remark, scan: Scan) -> Card | None:
    match question:
        case TerrainQuestion(guess=guess):
            sides = [{"id": scan.origin.of((row, col)), "side": side} for row, col, side in question.sides]
            hint = gettext("Look inside the triangle.")
            return {"route": "terrains", "hint": hint, "subjects": sides, "options": _terrains(guess)}
        case SideQuestion(side=(row, col, side), terrain=terrain):
            options = (
                _terrains(None)
                if terrain is None
                else [
                    {"label": _NO, "icon": "close", "edit": {"terrain": terrain.noun, "is_not": True}},
                    {"label": _YES, "figure": terrain.noun, "edit": {"terrain": terrain.noun}},
                ]
            )
            subjects, hint = [{"id": scan.origin.of((row, col)), "side": side}], gettext("Look at the real table.")
            return {"route": "terrains", "hint": hint, "subjects": subjects, "options": options}
    return None


def _about_tiles(question: Remark, scan: Scan) -> Card:
    cells = question.cells
    match question:
        case PlaceQuestion(why=why):
            return {"route": "places", "hint": why}
        case PhotoQuestion(cause=cause, whole=whole):
            return {"hint": _REMEDIES[cause], "whole": whole}
        case SpareQuestion():
            hint = gettext("It does not fit where it lies.")
            no = {"label": _NO, "icon": "close", "edit": {"present": False}}
            yes = {"label": _YES, "icon": "check", "edit": {"present": True}}
            return {"route": "places", "hint": hint, "options": [no, yes]}
        case JoinQuestion():
            return {"route": "places", "joined": _joined(question, scan)}
        case BoxQuestion():
            subjects = [{"id": scan.origin.of(cell), "face": str(scan.board[cell])} for cell in cells]
            return {"route": "answer", "subjects": subjects}
    likely = [face for tile in scan.tiles if (tile.row, tile.col) == cells[0] for face in tile.likely]
    faces = question.options if isinstance(question, FaceQuestion | TileQuestion) else likely
    card: Card = {"route": "answer", "options": [each for face in faces for each in _face_options(face)]}
    if cells[0] in clashes_in(scan.score.warnings):
        card["hint"] = gettext("Pick what it really shows, even if it does not fit.")
    return card


def _joined(question: JoinQuestion, scan: Scan) -> list[Card]:
    """The tiles on both sides of a join, each with its row and column in a small picture of it."""
    loose, fixed = set(question.cells), scan.board.keys() - question.cells
    near = sorted(
        cell for ours, theirs in ((loose, fixed), (fixed, loose)) for cell in ours if theirs & {*around(cell)}
    )
    row, col = near[len(near) // 2] if near else question.cells[0]
    shown = [(r, c) for r, c in near or loose if max(abs(r - row), abs(c - col)) <= _MAX_JOINED // 2]
    top, left = map(min, zip(*shown, strict=True))
    return [{"id": scan.origin.of((r, c)), "row": r - top, "col": c - left, "loose": (r, c) in loose} for r, c in shown]


def _terrains(guess: Terrain | None) -> list[Card]:
    return [
        {"label": NOUNS[each.noun], "figure": each.noun, "guess": each is guess, "edit": {"terrain": each.noun}}
        for each in sorted(Terrain, key=lambda each: each is not guess)
    ]


def _option(label: str, drawn: Face | None, **edit: object) -> Card:
    return {"label": label, "face": drawn and str(drawn), "edit": edit}


def _face_options(face: Face | None) -> list[Card]:
    """A face as options: one for each character that it may hold, which saves a question."""
    if face is None:
        return [_option(gettext("no tile"), None, face=None)]
    cast = drafts.characters(face) if face.character is Character.UNKNOWN else []
    faces = [drafts.with_character(face, who) for who in cast] or [face]
    return [_option(described(each)["label"], each, face=str(each)) for each in faces]
