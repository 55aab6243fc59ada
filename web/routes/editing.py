"""The page's routes that change a game. Each answers with the game as it then stands."""

from typing import Any

from flask import Blueprint

from moutons.scorer import Board, SetupError
from moutons.vision.inference.reading import Reading
from moutons.web.refusals import RefusalError
from moutons.web.routes import answers, views
from moutons.web.routes.forms import corners_from, field, uploaded_shot
from moutons.web.services.room import room
from moutons.web.storage.games import Game, Seating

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
    game = _as_seen(game_id)
    return _learn_from(game, answers.with_face(_reading_of(game)))


@blueprint.post("/marks")
def mark(game_id: str) -> dict[str, Any]:
    game = _as_seen(game_id)
    return _learn_from(game, answers.with_marks(_reading_of(game), game.scan.board if game.scan else Board({})))


@blueprint.post("/terrains")
def tell(game_id: str) -> dict[str, Any]:
    game = _as_seen(game_id)
    return _learn_from(game, answers.with_terrains(_reading_of(game)))


@blueprint.post("/again")
def read_again(game_id: str) -> dict[str, Any]:
    """For when the box has been taught since."""
    game = _as_seen(game_id)
    return _revise(game, room().teacher.read_again(game.photo, _reading_of(game)))


@blueprint.post("/dismiss")
def dismiss(game_id: str) -> dict[str, Any]:
    game = _as_seen(game_id)
    kind = field("kind", str)
    if game.scan is None or kind not in (warning.kind for warning in game.scan.warnings):
        raise RefusalError("bad-request", "this game has no such warning")
    return _revise(game, _reading_of(game).dismissed(kind))


@blueprint.post("/grid")
def set_grid(game_id: str) -> dict[str, Any]:
    game = _as_seen(game_id)
    photo, jpeg = room().store.photo(game.photo.id)
    corners = corners_from(field("corners", list), photo.size)
    return _revise(game, room().scanner.read_from_tile(photo, jpeg, corners))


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


def _learn_from(game: Game, reading: Reading) -> dict[str, Any]:
    """An answer that teaches something may settle other tiles too."""
    teacher = room().teacher
    teaches = teacher.lessons(game.photo, reading) != teacher.lessons(game.photo, _reading_of(game))
    return _revise(game, teacher.read_again(game.photo, reading) if teaches else reading)


def _revise(game: Game, reading: Reading) -> dict[str, Any]:
    if not any(place.holds_tile for place in reading.places.values()):
        raise RefusalError("last-tile")
    room().store.revise(game, reading)
    return _changed(game.id)


def _changed(game_id: str) -> dict[str, Any]:
    room().teacher.catch_up()
    room().announce()
    return views.for_page(room().store.game(game_id))
