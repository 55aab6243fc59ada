"""The page's routes that start, list and delete games."""

from typing import Any

from flask import Blueprint, request

from moutons.web.context import context
from moutons.web.routes.forms import this_screen, uploaded_file
from moutons.web.routes.replying import for_screen, gives
from moutons.web.schemas import replies
from moutons.web.schemas.games import for_list

blueprint = Blueprint("history", __name__, url_prefix="/page")

SAMPLE = "<any('first-game', 'wolf-and-hunter', 'ponds', 'full-table'):name>"
_MAX_LISTED = 10_000


@blueprint.post("/games")
@gives(replies.Game)
def add_game() -> tuple[dict[str, Any], int]:
    return for_screen(context().tables.start(this_screen(), *uploaded_file())), 201


@blueprint.post(f"/samples/{SAMPLE}")
@gives(replies.Game)
def add_sample(name: str) -> tuple[dict[str, Any], int]:
    return for_screen(context().tables.start_sample(this_screen(), name)), 201


@blueprint.delete("/reading")
@gives(replies.Pulse)
def cancel_reading() -> dict[str, Any]:
    context().tables.cancel_reading(this_screen())
    return context().poll(this_screen())


@blueprint.get("/games")
@gives(replies.Past)
def list_games() -> dict[str, Any]:
    count = min(max(request.args.get("count", 12, int), 1), _MAX_LISTED)
    games, deleted = context().repository.summaries(count + 1), context().tables.deleted.last()
    return {"games": list(map(for_list, games[:count])), "more": len(games) > count, "deleted": deleted}


@blueprint.get("/tables")
@gives(list[replies.Listed])
def list_tables() -> list[dict[str, Any]]:
    games = context().repository.summaries(ids=context().evening.overview(this_screen()).tables)
    return list(map(for_list, reversed(games)))


@blueprint.get("/games/<game_id>")
@gives(replies.Game)
def get_game(game_id: str) -> dict[str, Any]:
    return for_screen(context().tables.editor_of(game_id).game(game_id))


@blueprint.delete("/games/<game_id>")
@gives(replies.Pulse)
def delete_game(game_id: str) -> dict[str, Any]:
    context().tables.delete(game_id, this_screen())
    return context().poll(this_screen())


@blueprint.post("/games/<game_id>/restore")
@gives(replies.Pulse)
def restore_game(game_id: str) -> dict[str, Any]:
    context().tables.restore(game_id)
    return context().poll(this_screen())
