"""The routes that other programs rely on. They must keep working in every later version."""

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from moutons.web.context import context
from moutons.web.routes.forms import this_screen, uploaded_file
from moutons.web.schemas.games import for_programs

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.post("/games")
def add_game() -> ResponseReturnValue:
    return created(context().tables.start_for_all(this_screen(), *uploaded_file()).id)


@blueprint.post("/games/<game_id>/photos")
def add_photo(game_id: str) -> dict[str, object]:
    return for_programs(context().tables.add_for_program(this_screen(), game_id, *uploaded_file()))


@blueprint.get("/games/<game_id>")
def get_game(game_id: str) -> dict[str, object]:
    return for_programs(context().editor.game(game_id))


def created(game_id: str) -> ResponseReturnValue:
    return get_game(game_id), 201, {"Location": url_for("api.get_game", game_id=game_id)}
