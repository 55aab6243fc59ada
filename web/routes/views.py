"""A game as JSON: for other programs, for the page, and for the list of past games."""

from typing import Any

from moutons.vision.geometry import beside
from moutons.vision.inference.reading import Reading
from moutons.vision.pipeline import Scan
from moutons.web.storage.games import Game

_IN_SUMMARY = ("totals", "winners", "certain")


def for_programs(game: Game, scan: Scan) -> dict[str, Any]:
    seating = game.seating.to_json()
    extras = {"created": game.created, "setup": seating["setup"], "names": seating["names"]}
    return {"id": game.id, "photo": game.photo.name, **scan.to_json(), **extras}


def for_page(game: Game) -> dict[str, Any]:
    return {
        **_heading(game),
        "versions": {"seating": game.seating_version, "table": game.table_version},
        "can_undo": game.can_undo,
        "scan": game.scan and game.scan.to_json(),
        "vacancies": _vacancies(game.reading) if game.reading else [],
    }


def for_list(game: Game) -> dict[str, Any]:
    scan = game.scan and game.scan.to_json()
    return {**_heading(game), "scan": scan and {key: scan[key] for key in _IN_SUMMARY}}


def vacant_cells(reading: Reading) -> list[tuple[int, int]]:
    """The empty cells that the page can point at, and so where a missed tile may be added."""
    tiles = {cell for cell, place in reading.places.items() if place.holds_tile}
    warned = {(row, col) for warning in reading.warnings for row, col in warning.values["cells"]}
    return sorted({*reading.places, *warned, *(cell for tile in tiles for cell in beside(tile))} - tiles)


def _heading(game: Game) -> dict[str, Any]:
    photo = {"id": game.photo.id, "size": game.photo.size, "sample": game.photo.sample}
    return {"id": game.id, "created": game.created, "photo": photo, "seating": game.seating.to_json()}


def _vacancies(reading: Reading) -> list[dict[str, Any]]:
    return [
        {"row": row, "col": col, "corners": reading.corners((row, col)).round(1).tolist()}
        for row, col in vacant_cells(reading)
    ]
