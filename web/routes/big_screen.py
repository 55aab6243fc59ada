"""The page's routes that put a verdict on the computer's screen, and take it off."""

from typing import Any

from flask import Blueprint

from moutons.scorer.board.terrain import Side
from moutons.web.context import context
from moutons.web.routes.forms import body, this_screen
from moutons.web.routes.replying import gives, pulse
from moutons.web.schemas import replies, requests

blueprint = Blueprint("big_screen", __name__, url_prefix="/page")


@blueprint.post("/games/<game_id>/big-screen")
@gives(replies.Pulse)
def send_verdict(game_id: str) -> dict[str, Any]:
    sent = body(requests.VerdictRequest)
    context().tables.send_verdict(this_screen(), game_id, (*sent.id, Side[sent.side]))
    return pulse()


@blueprint.delete("/big-screen/<name>")
@gives(replies.Pulse)
def withdraw_verdict(name: str) -> dict[str, Any]:
    context().tables.big_screen.withdraw(name)
    return pulse()
