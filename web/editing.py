"""The page's routes that change a game. Each answers with the game as it then stands."""

from typing import Any

from flask import Blueprint

from moutons.scorer import SetupError
from moutons.vision.doubts import NO_TILE
from moutons.vision.reading import Reading
from moutons.web import views
from moutons.web.forms import corners_from, face_from, field, uploaded_shot
from moutons.web.games import Game, Seating
from moutons.web.refusals import RefusalError
from moutons.web.room import room

blueprint = Blueprint("editing", __name__, url_prefix="/page/games/<game_id>")


@blueprint.post("/seating")
def seat(game_id: str) -> dict[str, Any]:
    try:
        seating = Seating.from_json(field("seating", dict))
    except SetupError as error:
        raise RefusalError("bad-request", str(error)) from None
    room().store.seat(game_id, field("version", int), seating)
    return _changed(game_id)


@blueprint.post("/answer")
def answer(game_id: str) -> dict[str, Any]:
    """Every answer and correction says what lies in one cell."""
    game = _as_seen(game_id)
    reading = _reading_of(game)
    cell, text = (field("row", int), field("col", int)), field("face", str)
    if cell not in reading.places and cell not in views.vacant_cells(reading):
        raise RefusalError("bad-request", "this cell is not beside the layout")
    revised = reading.answered({cell: None if text == NO_TILE else face_from(text)})
    if not any(place.holds_tile for place in revised.places.values()):
        raise RefusalError("last-tile")
    room().store.revise(game, revised)
    return _changed(game_id)


@blueprint.post("/dismiss")
def dismiss(game_id: str) -> dict[str, Any]:
    game = _as_seen(game_id)
    kind = field("kind", str)
    if game.scan is None or kind not in (warning.kind for warning in game.scan.warnings):
        raise RefusalError("bad-request", "this game has no such warning")
    room().store.revise(game, _reading_of(game).dismissed(kind))
    return _changed(game_id)


@blueprint.post("/grid")
def set_grid(game_id: str) -> dict[str, Any]:
    game = _as_seen(game_id)
    photo, jpeg = room().store.photo(game.photo.id)
    corners = corners_from(field("corners", list), photo.size)
    room().store.revise(game, room().scanner.read_from_tile(jpeg, photo.size, corners))
    return _changed(game_id)


@blueprint.post("/photo")
def retake(game_id: str) -> dict[str, Any]:
    room().store.retake(game_id, uploaded_shot())
    room().show(game_id)
    return _changed(game_id)


@blueprint.post("/undo")
def undo(game_id: str) -> dict[str, Any]:
    room().store.undo(game_id, field("version", int))
    return _changed(game_id)


def _as_seen(game_id: str) -> Game:
    """The game, if it is still as the request's author saw it: since then, even its cells may have been renumbered."""
    game = room().store.game(game_id)
    if game.table_version != field("version", int):
        raise RefusalError("conflict")
    return game


def _reading_of(game: Game) -> Reading:
    if game.reading is None:
        raise RefusalError("bad-request", "this game has no grid yet")
    return game.reading


def _changed(game_id: str) -> dict[str, Any]:
    room().announce()
    return views.for_page(room().store.game(game_id))
