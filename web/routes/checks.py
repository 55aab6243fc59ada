"""The page's routes for "Just check". A check is read and corrected by the routes of a game."""

from typing import Any

from flask import Blueprint, request

from moutons.web.context import context
from moutons.web.errors import ApiError
from moutons.web.routes.forms import body, this_screen, uploaded_file
from moutons.web.routes.replying import for_screen, gives, pulse
from moutons.web.schemas import replies, requests
from moutons.web.schemas.checks import closing_of

blueprint = Blueprint("checks", __name__, url_prefix="/page/checks")


@blueprint.post("")
@gives(replies.Game)
def add_check() -> tuple[dict[str, Any], int]:
    return for_screen(context().tables.start_check(this_screen(), *uploaded_file())), 201


@blueprint.delete("")
@gives(replies.Pulse)
def end_check() -> dict[str, Any]:
    context().checks.end(this_screen())
    return pulse()


@blueprint.put("/<game_id>/wool")
@gives(replies.Game)
def set_wool(game_id: str) -> dict[str, Any]:
    return for_screen(context().checks.set_wool(game_id, body(requests.WoolRequest).waterproof))


@blueprint.get("/<game_id>/enclosures/<int:number>/closing")
@gives(replies.Closing)
def get_closing(game_id: str, number: int) -> dict[str, Any]:
    """Whether an enclosure can be closed. Each change numbers them afresh, so the request names its `versions`."""
    check = context().checks.editor.game(game_id)
    current = request.args.get("versions") == f"{check.table_version},{check.seating_version}"
    if not current or check.scan is None or number >= len(check.scan.score.enclosures):
        raise ApiError("conflict")
    return closing_of(check.scan.score.enclosures[number], check, check.scan)
