"""The page's routes that change a game. Each answers with the game as it then stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Blueprint

from moutons.scorer import SetupError
from moutons.vision import Scan
from moutons.web.refusals import RefusalError
from moutons.web.routes import answers, subjects
from moutons.web.routes.check_views import for_screen
from moutons.web.routes.forms import corners_from, field, has_field, this_screen, uploaded_file, uploaded_photo
from moutons.web.services.merging import following, merged
from moutons.web.services.room import room
from moutons.web.storage.games import Game, Seating

blueprint = Blueprint("editing", __name__, url_prefix="/page/games/<game_id>")


@blueprint.post("/seating")
def seat(game_id: str) -> dict[str, Any]:
    version = field("version", int)
    with room().seating_turn:
        game, seating = room().store.game(game_id), room().players.spelt_as_before(_seating("seating"), game_id)
        if version != game.seating_version and has_field("seen"):
            seating, version = merged(_seating("seen"), seating, game.seating), game.seating_version
        room().store.seat(game_id, version, following(game.seating, seating))
    return _changed(game_id)


@blueprint.post("/<any(answer, marks, terrains, dismiss):what>")
def append(game_id: str, what: str) -> dict[str, Any]:
    read = {"answer": answers.face, "marks": answers.marks, "terrains": answers.terrains, "dismiss": answers.check}
    with _as_seen(game_id, field("about", str) if has_field("about") else None) as game:
        room().shelf(game_id).editor.append(game, read[what](game, _scan_of(game)))
    return _changed(game_id)


@blueprint.post("/again")
def read_again(game_id: str) -> dict[str, Any]:
    """For when the box has been taught or amended since."""
    with _as_seen(game_id) as game:
        _scan_of(game)
        room().shelf(game_id).editor.read_again(game)
    return _changed(game_id)


@blueprint.post("/grid")
def set_grid(game_id: str) -> dict[str, Any]:
    with _as_seen(game_id) as game:
        entry = room().shelf(game_id).editor.set_grid(game, corners_from(field("corners", list), game.photo.size))
    return {**_changed(game_id), "dropped": len(entry.dropped)}


@blueprint.post("/photo")
def retake(game_id: str) -> dict[str, Any]:
    room().shelf(game_id).editor.retake(game_id, uploaded_photo(game_id))
    room().turn(this_screen(), game_id)
    return _changed(game_id)


@blueprint.post("/photos")
def add_photo(game_id: str) -> dict[str, Any]:
    file = uploaded_file()
    room().add_view(this_screen(), game_id, file.stream, file.filename or "")
    room().turn(this_screen(), game_id)
    game = room().shelf(game_id).store.game(game_id)
    return {**for_screen(game), "dropped": len(game.log.done[-1].dropped)}


@blueprint.post("/<any(undo, redo):way>")
def move(game_id: str, way: str) -> dict[str, Any]:
    with _as_seen(game_id) as game:
        if not (game.log.done[1:] if way == "undo" else game.log.undone):
            raise RefusalError(f"no-{way}")
        room().shelf(game_id).editor.move(game, -1 if way == "undo" else 1)
    return _changed(game_id)


@contextmanager
def _as_seen(game_id: str, about: str | None = None) -> Iterator[Game]:
    """The game, if what the change is `about` is still as its author saw it. By default that is the whole table."""
    with room().table_turn:
        game = room().shelf(game_id).store.game(game_id)
        if game.table_version != field("version", int):
            if about is None:
                raise RefusalError("conflict")
            if not subjects.is_open(about, game):
                raise RefusalError("question-settled" if about.startswith("question") else "conflict")
        yield game


def _seating(name: str) -> Seating:
    try:
        return Seating.from_json(field(name, dict))
    except SetupError as error:
        raise RefusalError("bad-request", str(error)) from None


def _scan_of(game: Game) -> Scan:
    if game.scan is None:
        raise RefusalError("bad-request", "this game has no grid yet")
    return game.scan


def _changed(game_id: str) -> dict[str, Any]:
    room().teacher.catch_up()
    room().announce()
    return for_screen(room().shelf(game_id).store.game(game_id))
