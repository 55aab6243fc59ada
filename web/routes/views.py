"""A game as JSON: for other programs, for the page, and for the list of past games."""

from typing import Any

from moutons.scorer.board import Cell
from moutons.vision import Scan
from moutons.vision.geometry import beside
from moutons.vision.inference.log import Act
from moutons.web.languages import translatable
from moutons.web.storage.games import Game

_IN_SUMMARY = ("totals", "winners", "certain")
_ACTS = {
    Act.PHOTO: translatable("the new photo"),
    Act.GRID: translatable("the grid set by hand"),
    Act.AGAIN: translatable("reading the photo again"),
    Act.FACES: translatable("the change to a tile"),
    Act.MARKS: translatable("the answer about characters or fish"),
    Act.TERRAINS: translatable("the answer about what some sides are"),
    Act.CHECK: translatable("the check of the table"),
}


def for_programs(game: Game, scan: Scan) -> dict[str, Any]:
    seating = game.seating.to_json()
    extras = {"created": game.created, "setup": seating["setup"], "names": seating["names"]}
    return {"id": game.id, "photo": game.photo.name, **scan.to_json(), **extras}


def for_page(game: Game) -> dict[str, Any]:
    return {
        **_heading(game),
        "versions": {"seating": game.seating_version, "table": game.table_version},
        "undo": _ACTS[game.log.done[-1].act] if game.log.done[1:] else None,
        "redo": _ACTS[game.log.undone[0].act] if game.log.undone else None,
        "scan": game.scan and game.scan.to_json(),
        "vacancies": _vacancies(game, game.scan) if game.scan else [],
    }


def for_list(game: Game) -> dict[str, Any]:
    scan = game.scan and game.scan.to_json()
    return {**_heading(game), "scan": scan and {key: scan[key] for key in _IN_SUMMARY}}


def vacant_cells(game: Game, scan: Scan) -> list[Cell]:
    """The empty cells that the page can point at, and so where a missed tile may be added."""
    flawed = [cell for layer in game.table.layers for flaw in layer.placed.flaws for cell in flaw.cells]
    near = {cell for tile in scan.board for cell in beside(tile)}
    return sorted({*near, *map(scan.origin.back, [*game.table.cells, *flawed])} - scan.board.keys())


def _heading(game: Game) -> dict[str, Any]:
    photo = {"id": game.photo.id, "size": game.photo.size, "sample": game.photo.sample}
    return {"id": game.id, "created": game.created, "photo": photo, "seating": game.seating.to_json()}


def _vacancies(game: Game, scan: Scan) -> list[dict[str, Any]]:
    return [
        {"row": row, "col": col, "corners": game.table.corners(scan.origin.of((row, col))).round(1).tolist()}
        for row, col in vacant_cells(game, scan)
    ]
