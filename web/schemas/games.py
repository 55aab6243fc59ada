"""A game as JSON: for the page, and for the list of past games."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from moutons.games import subjects
from moutons.games.game import Game
from moutons.games.summary import Summary
from moutons.scorer import Remark
from moutons.scorer.board import drafts
from moutons.scorer.board.board import Cell
from moutons.scorer.words import gettext, joined
from moutons.vision import Scan
from moutons.vision.inference.log import Act, Entry
from moutons.vision.inference.questions import PhotoQuestion
from moutons.vision.inference.reservations import Reservations, about_verdict
from moutons.vision.inference.warnings import SeveralLayouts
from moutons.web.errors import ApiError
from moutons.web.schemas import cards, podium
from moutons.web.schemas.faces import described, tile_of
from moutons.web.schemas.questions import question_card
from moutons.web.schemas.stakes import stake_of

ACTS = {
    Act.PHOTO: gettext("the new photo"),
    Act.VIEW: gettext("the added photo"),
    Act.GRID: gettext("the grid set by hand"),
    Act.AGAIN: gettext("reading the photo again"),
    Act.FACES: gettext("the change to a tile"),
    Act.MARKS: gettext("the answer about characters or fish"),
    Act.TERRAINS: gettext("the answer about what some sides are"),
    Act.PLACES: gettext("the answer about which tiles are there"),
    Act.CHECK: gettext("the check of the table"),
}
_CHOICES = {
    (Act.GRID, SeveralLayouts.kind): gettext("the choice of a layout"),
    (Act.CHECK, PhotoQuestion.kind): gettext("doing without a close photo"),
}


def for_page(game: Game, earlier: Mapping[str, int]) -> dict[str, Any]:
    """A game for the page. `earlier` is each name's best enclosure before it."""
    scan = game.scan and (game.mosaic.showing(game.scan) if game.mosaic else game.scan)
    photo = {"id": game.photo, "size": game.size, "sample": game.sample, "count": len(game.files)}
    if game.mosaic:
        photo |= {"size": game.mosaic.size, "mosaic": f"games/{game.id}/mosaics/{game.mosaic.name}"}
    return {
        "id": game.id,
        "created": game.created,
        "photo": photo,
        "seating": asdict(game.seating),
        "result": podium.counted_by_hand(game) if game.by_hand else scan and podium.result_of(game, scan, earlier),
        "confirmed": game.confirmed,
        "versions": {"seating": game.seating_version, "table": game.table_version},
        "undo": _named(game.log.done[-1]) if game.log.done[1:] else None,
        "redo": _named(game.log.undone[0]) if game.log.undone else None,
        "scan": scan and _scan(game, scan),
        "vacancies": [_vacancy(cell, game, scan) for cell in subjects.vacant_cells(game, scan)] if scan else [],
    }


def for_list(game: Summary) -> dict[str, Any]:
    """A game in a list, from its stored result. It gives no leader away, and one that is damaged hides no other."""
    if game.seating is None:
        return {"id": game.id, **ApiError("damaged").to_json()}
    headline, totals = gettext("Being scored") if game.result else gettext("No tiles were found"), None
    if game.result and (game.result.decided or game.result.final):
        headline = podium.headline(game.result.winners, game.seating)
        totals = game.result.totals
    return {
        "id": game.id,
        "created": game.created,
        "thumbnail": f"/page/games/{game.id}/thumbnails/{game.versions[1]}",
        "seating": asdict(game.seating),
        "final": bool(game.result and game.result.final),
        "confirmed": game.confirmed,
        "headline": headline,
        "totals": totals,
    }


def _named(entry: Entry) -> str:
    act = _CHOICES.get((entry.act, entry.warning)) or ACTS[entry.act]
    face, *others = {*entry.faces.values(), *entry.marks.values()} or {None}
    return joined(" · ", [act, described(face)["label"]]) if face and not others else act


def _scan(game: Game, scan: Scan) -> dict[str, Any]:
    """A scan for the page. A change to a tile, a question or a warning sends its `about` back."""
    suspects, tiles = cards.suspects(scan, game.log), {(tile.row, tile.col): tile for tile in scan.tiles}
    return scan.to_json() | {
        "tiles": [
            tile_of(tile, scan) | {"about": subjects.of_tile(cell, game, scan), "suspect": cell in suspects}
            for cell, tile in tiles.items()
        ],
        "questions": [card_of(each, game, scan) | {"stake": stake_of(each, scan)} for each in scan.questions],
        "doubts": [card_of(question, game, scan) for question in subjects.verdict_questions(scan)],
        "warnings": [
            card | {"about": subjects.of_warning(card["kind"], game, scan)} for card in cards.warning_cards(scan)
        ],
        "several": cards.layouts_card(game, scan),
        "enclosures": [
            podium.verdict_of(verdict, scan.score) | waiting_on(about_verdict(scan, verdict), game, scan)
            for verdict in scan.score.enclosures
        ],
        "disputed": [reading.ruling for reading in scan.score.other_readings],
    }


def card_of(question: Remark, game: Game, scan: Scan) -> dict[str, Any]:
    return question_card(question, scan) | {"about": subjects.of_question(question, game, scan)}


def waiting_on(reservations: Reservations, game: Game, scan: Scan) -> dict[str, Any]:
    """Names the questions by their `about`, and the warnings by their kind."""
    return {
        "sure": reservations.sure,
        "questions": [subjects.of_question(question, game, scan) for question in reservations.questions],
        "warnings": sorted({warning.kind for warning in reservations.warnings}),
    }


def _vacancy(cell: Cell, game: Game, scan: Scan) -> dict[str, Any]:
    """An empty cell. The first `draft` of a missed tile is what its neighbours show to it."""
    corners, draft = (game.mosaic or game.table).corners(scan.origin.of(cell)), drafts.unmarked(scan.board.around(cell))
    place = {"id": scan.origin.of(cell), "row": cell[0], "col": cell[1], "corners": corners.round(1).tolist()}
    return place | {"label": gettext("no tile"), "draft": str(draft), "about": subjects.of_tile(cell, game, scan)}
