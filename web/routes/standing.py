"""The page's routes for a result that stands: its date, its history, and confirming it."""

from typing import Any

from flask import Blueprint

from moutons.games.storage.history import events_of
from moutons.web.context import context
from moutons.web.routes.devices import require_the_computer, this_device
from moutons.web.routes.forms import body
from moutons.web.routes.replying import for_screen, gives
from moutons.web.schemas import replies, requests
from moutons.web.schemas.history import history_of

blueprint = Blueprint("standing", __name__, url_prefix="/page/games/<game_id>")


@blueprint.post("/date")
@gives(replies.Game)
def set_date(game_id: str) -> dict[str, Any]:
    return for_screen(context().editor.reseat(game_id, lambda game: game.seating, body(requests.DateRequest).played))


@blueprint.post("/confirmation")
@gives(replies.Game)
def confirm(game_id: str) -> dict[str, Any]:
    seen = body(requests.ConfirmationRequest)
    return for_screen(context().editor.confirm(game_id, True, (seen.seating, seen.table)))


@blueprint.delete("/confirmation")
@gives(replies.Game)
def unlock(game_id: str) -> dict[str, Any]:
    require_the_computer()
    return for_screen(context().editor.confirm(game_id, False))


@blueprint.get("/history")
@gives(replies.GameHistory)
def get_history(game_id: str) -> dict[str, Any]:
    return history_of(events_of(context().database, context().repository.game(game_id).id), this_device())
