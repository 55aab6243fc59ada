"""The page's routes that start and list games."""

from typing import Any

from flask import Blueprint, request

from moutons.web.context import context
from moutons.web.routes.forms import body, this_screen, uploaded_file
from moutons.web.routes.replying import for_screen, gives, pulse
from moutons.web.schemas import replies, requests
from moutons.web.schemas.games import for_list

blueprint = Blueprint("games", __name__, url_prefix="/page")

SAMPLE = "<any('first-game', 'wolf-and-hunter', 'ponds', 'full-table'):name>"
_MAX_LISTED = 10_000


@blueprint.post("/games")
@gives(replies.Game)
def add_game() -> tuple[dict[str, Any], int]:
    return for_screen(context().tables.start(this_screen(), *uploaded_file())), 201


@blueprint.post("/games/by-hand")
@gives(replies.Game)
def add_game_by_hand() -> tuple[dict[str, Any], int]:
    sent = body(requests.HandRequest)
    return for_screen(context().tables.start_by_hand(this_screen(), sent.seating.seating(), sent.played)), 201


@blueprint.post(f"/samples/{SAMPLE}")
@gives(replies.Game)
def add_sample(name: str) -> tuple[dict[str, Any], int]:
    return for_screen(context().tables.start_sample(this_screen(), name)), 201


@blueprint.delete("/reading")
@gives(replies.Pulse)
def cancel_reading() -> dict[str, Any]:
    context().tables.cancel_reading(this_screen())
    return pulse()


@blueprint.get("/games")
@gives(replies.Past)
def list_games() -> dict[str, Any]:
    count = min(max(request.args.get("count", 12, int), 1), _MAX_LISTED)
    games = context().repository.summaries(count + 1)
    return {"games": list(map(for_list, games[:count])), "more": len(games) > count}


@blueprint.get("/tables")
@gives(list[replies.Listed])
def list_tables() -> list[dict[str, Any]]:
    games = context().repository.summaries(ids=context().evening.overview(this_screen()).tables)
    return list(map(for_list, reversed(games)))


@blueprint.get("/games/<game_id>")
@gives(replies.Game)
def get_game(game_id: str) -> dict[str, Any]:
    return for_screen(context().tables.editor_of(game_id).game(game_id))
