"""The page's routes that start, list and delete games."""

from typing import Any

from flask import Blueprint, request

from moutons.web.context import context
from moutons.web.routes.forms import this_screen, uploaded_file
from moutons.web.schemas.checks import for_screen
from moutons.web.schemas.games import for_list

blueprint = Blueprint("history", __name__, url_prefix="/page")

SAMPLE = "<any('first-game', 'wolf-and-hunter', 'ponds', 'full-table'):name>"
_MAX_LISTED = 10_000


@blueprint.post("/games")
def add_game() -> tuple[dict[str, Any], int]:
    return for_screen(context().tables.start(this_screen(), *uploaded_file())), 201


@blueprint.post(f"/samples/{SAMPLE}")
def add_sample(name: str) -> tuple[dict[str, Any], int]:
    return for_screen(context().tables.start_sample(this_screen(), name)), 201


@blueprint.get("/games")
def list_games() -> dict[str, Any]:
    count = min(max(request.args.get("count", 12, int), 1), _MAX_LISTED)
    games, deleted = context().repository.summaries(count + 1), context().tables.deleted.last()
    return {"games": list(map(for_list, games[:count])), "more": len(games) > count, "deleted": deleted}


@blueprint.get("/tables")
def list_tables() -> list[dict[str, Any]]:
    games = context().repository.summaries(ids=context().evening.overview(this_screen()).tables)
    return list(map(for_list, reversed(games)))


@blueprint.get("/games/<game_id>")
def get_game(game_id: str) -> dict[str, Any]:
    return for_screen(context().tables.editor_of(game_id).game(game_id))


@blueprint.delete("/games/<game_id>")
def delete_game(game_id: str) -> dict[str, Any]:
    context().tables.delete(game_id, this_screen())
    return context().poll(this_screen())


@blueprint.post("/games/<game_id>/restore")
def restore_game(game_id: str) -> dict[str, Any]:
    context().tables.restore(game_id)
    return context().poll(this_screen())
