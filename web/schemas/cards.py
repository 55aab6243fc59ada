"""Questions and warnings as the page's cards, with all that it needs to show and answer them."""

from collections.abc import Iterator, Sequence
from typing import Any

from moutons.scorer import Face, Remark
from moutons.scorer.board import box, drafts
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import OPPOSITE, Side, Terrain
from moutons.scorer.scoring.faults import Misplaced
from moutons.scorer.scoring.gaps import edge_to_json
from moutons.scorer.scoring.questions import CharacterQuestion, FirstQuestion, FishQuestion
from moutons.scorer.words import NOUNS, gettext
from moutons.vision.inference.log import Log
from moutons.vision.inference.posterior import with_unknowns
from moutons.vision.inference.questions import FaceQuestion, TerrainQuestion, TileQuestion
from moutons.vision.inference.scan import Scan
from moutons.vision.inference.warnings import Changed, Lost, PhotoWarning, Recognised, SeveralLayouts
from moutons.web.schemas.faces import cast_of, described, ponds_of

_MADE_GOOD = ("cut-off", "covered", "glare", "blur", "too-small")  # by another photo of the place
_MAX_TILES = 6  # in one card of warnings
_MAX_FITTING = 8  # faces, among the answers about a lost tile


def question_card(question: Remark, scan: Scan) -> dict[str, Any]:
    """A question as a card. The page sends each of its `subjects`, with the chosen option's `edit`, to `route`."""
    cells = question.cells
    card = {**question.to_json(), "text": question.text, "cells": cells, "route": "marks"}
    card["subjects"] = [{"id": scan.origin.of(cell)} for cell in cells]
    match question:
        case CharacterQuestion():
            face = Face(scan.board[cells[0]].sides)
            options = [_option(name, Face(face.sides, who), character=who) for who, name in cast_of(face).items()]
            return card | {"hint": gettext("Name the one on top."), "options": options}
        case FirstQuestion(guard=guard, raider=raider):
            face, names = scan.board[cells[0]], {"guard": NOUNS[guard.value], "raider": NOUNS[raider.value]}
            first = _option(gettext("this {guard}", **names), face, came_first=True)
            later = _option(gettext("the {raider}", **names), Face(face.sides, raider), came_first=False)
            hint = gettext("A {guard} who came first stops the {raider}.", **names)
            return card | {"hint": hint, "subjects": card["subjects"][:1], "options": [first, later]}
        case FishQuestion():
            return card | {"subjects": [{"id": scan.origin.of(c), "ponds": ponds_of(scan.board[c])} for c in cells]}
        case TerrainQuestion(guess=guess):
            sides = [{"id": scan.origin.of((row, col)), "side": side} for row, col, side in question.sides]
            options = [
                {"label": NOUNS[each.noun], "figure": each.noun, "guess": each is guess, "edit": {"terrain": each.noun}}
                for each in sorted(Terrain, key=lambda each: each is not guess)
            ]
            hint = gettext("Look inside the triangle.")
            return card | {"route": "terrains", "hint": hint, "subjects": sides, "options": options}
    likely = [face for tile in scan.tiles if (tile.row, tile.col) in cells[:1] for face in tile.likely]
    faces: Sequence[Face | None] = question.options if isinstance(question, FaceQuestion | TileQuestion) else likely
    hidden = isinstance(question, TileQuestion) and question.hidden
    if hidden or any(isinstance(warning, Lost) and cells[0] in warning.cells for warning in scan.warnings):
        faces = _for_lost(faces, scan.board.around(cells[0]))
        card |= {"lost": True, "hint": gettext("The photo does not show it. Look at this place on the real table.")}
    elif cells[0] in _clashes(scan.score.warnings):
        card["hint"] = gettext("It may not fit its neighbour. Pick what it really shows, even if it is misplaced.")
    options = [option for face in faces for option in _face_options(face)]
    return card | {"route": "answer", "subjects": card["subjects"][:1], "options": options}


def _for_lost(read: Sequence[Face | None], around: tuple[Terrain | None, ...]) -> list[Face | None]:
    """The options for a lost tile. Its neighbours say more than what was read, if they leave few enough faces."""
    fitting = [with_unknowns(face) for face in box.fitting(around)]
    guesses = [face for face in read if face]
    few = 0 < len(fitting) <= _MAX_FITTING
    return [None, *dict.fromkeys([*fitting, *guesses[:1]] if few else guesses)]


def _option(label: str, drawn: Face | None, **edit: object) -> dict[str, Any]:
    return {"label": label, "face": drawn and str(drawn), "edit": edit}


def _face_options(face: Face | None) -> list[dict[str, Any]]:
    """A face as options: one for each character that it may hold, which saves a question."""
    if face is None:
        return [_option(gettext("no tile"), None, face=None)]
    cast = drafts.characters(face) if face.character is Character.UNKNOWN else []
    faces = [drafts.with_character(face, who) for who in cast] or [face]
    return [_option(described(each)["label"], each, face=str(each)) for each in faces]


def layouts_card(scan: Scan) -> dict[str, Any] | None:
    """The choice of a layout, before which nothing else is asked."""
    several = (warning for warning in scan.warnings if isinstance(warning, SeveralLayouts))
    return next(({"text": each.text, "layouts": each.values["layouts"]} for each in several), None)


def warning_cards(scan: Scan) -> Iterator[dict[str, Any]]:
    """A card for each kind of warning. A `serious` one keeps the score from being certain, and comes first."""
    for kind in dict.fromkeys(warning.kind for warning in scan.warnings if not isinstance(warning, SeveralLayouts)):
        warnings = [warning for warning in scan.warnings if warning.kind == kind]
        flaws = [warning for warning in warnings if isinstance(warning, PhotoWarning)]
        taught = isinstance(warnings[0], Recognised)
        if flaws and scan.certain and not isinstance(warnings[0], Recognised | Changed):
            continue  # mild glare or blur, which has been found to change nothing
        # A bad photo is worth retaking before any question is answered. A fault may go with an answer, or not matter.
        serious = any(flaw.serious for flaw in flaws) if flaws else not (scan.questions or scan.score.certain)
        cells = list(dict.fromkeys(cell for warning in warnings for cell in warning.cells))
        tiles = [] if flaws else [warning.cells[0] for warning in warnings[:_MAX_TILES]]
        clashes = _clashes(warnings)
        yield {
            "kind": kind,
            "texts": [warning.text for warning in (flaws[-1:] or warnings[:_MAX_TILES])],
            "cells": cells,
            "tiles": [scan.origin.of(cell) for cell in (cells if taught else tiles)],
            "clashes": [
                {"id": scan.origin.of(cell), "sides": [side.name for side in sides]} for cell, sides in clashes.items()
            ],
            "seams": [edge_to_json((*cell, side)) for cell, sides in clashes.items() for side in sides],
            "serious": serious,
            "retake": serious and bool(flaws),
            "add": bool(flaws and cells) and kind in _MADE_GOOD,
        }


def suspects(scan: Scan, log: Log) -> set[Cell]:
    """The tiles that the players may want to count as what they are not: those that clash, or did."""
    agreed = {scan.origin.back(cell) for cell, answer in log.answers.items() if answer.agreed}
    return agreed.union(_clashes(scan.score.warnings))


def _clashes(warnings: Sequence[Remark]) -> dict[Cell, list[Side]]:
    """The clashing sides of both tiles of each seam, the one that is blamed first."""
    sides: dict[Cell, list[Side]] = {}
    for warning in warnings:
        for seam in warning.seams if isinstance(warning, Misplaced) else ():
            sides.setdefault(warning.cells[0], []).append(seam.side)
            sides.setdefault(seam.neighbour, []).append(OPPOSITE[seam.side])
    return sides
