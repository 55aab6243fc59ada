"""The page's routes that start, list and delete games."""

import io
from dataclasses import replace
from typing import Any

from flask import Blueprint, request

from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.photo.samples import samples
from moutons.web.refusals import refusal_for
from moutons.web.routes import views
from moutons.web.routes.check_views import for_screen
from moutons.web.routes.forms import this_screen, uploaded_photo
from moutons.web.services.readings import NEW_GAME
from moutons.web.services.room import room
from moutons.web.storage.errors import StoreError
from moutons.web.storage.games import Seating, Upload

blueprint = Blueprint("history", __name__, url_prefix="/page")

SAMPLE = "<any('first-game', 'wolf-and-hunter', 'ponds', 'full-table'):name>"
_MAX_LISTED = 10_000


@blueprint.post("/games")
def add_game() -> tuple[dict[str, Any], int]:
    """Unlike the public route, it keeps a photo with no grid, for the players to point out a tile."""
    return _start(uploaded_photo(NEW_GAME))


@blueprint.post(f"/samples/{SAMPLE}")
def add_sample(name: str) -> tuple[dict[str, Any], int]:
    return _start(room().scanner.upload(io.BytesIO(samples()[name]), f"{name}.jpg"))


@blueprint.get("/games")
def list_games() -> dict[str, Any]:
    count = min(max(request.args.get("count", 12, int), 1), _MAX_LISTED)
    ids = room().store.newest(count + 1)
    games = [_listed(game_id) for game_id in ids[:count]]
    return {"games": games, "more": len(ids) > count, "deleted": room().deleted.last()}


@blueprint.get("/tables")
def list_tables() -> list[dict[str, Any]]:
    return [_listed(game_id) for game_id in room().evening.outlook(this_screen()).tables]


@blueprint.get("/games/<game_id>")
def get_game(game_id: str) -> dict[str, Any]:
    return for_screen(room().shelf(game_id).store.game(game_id))


@blueprint.delete("/games/<game_id>")
def delete_game(game_id: str) -> dict[str, Any]:
    room().delete(game_id, this_screen())
    return room().pulse(this_screen())


@blueprint.post("/games/<game_id>/restore")
def restore_game(game_id: str) -> dict[str, Any]:
    room().deleted.bring_back(game_id, room().store.restore)
    room().announce()
    return room().pulse(this_screen())


def _start(upload: Upload) -> tuple[dict[str, Any], int]:
    """House rules carry over from the table's last game. Names do not, since the colours are dealt afresh."""
    rulings = room().last_setup(this_screen()).rulings
    game_id = room().editor.start(upload, Seating(replace(DEFAULT_SETUP, rulings=rulings)))
    room().turn(this_screen(), game_id, new=True)
    return get_game(game_id), 201


def _listed(game_id: str) -> dict[str, Any]:
    """One damaged game must not hide the others."""
    try:
        return views.for_list(room().store.game(game_id))
    except StoreError as error:
        return {"id": game_id, **refusal_for(error).to_json()}
