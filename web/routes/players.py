"""The page's routes about the people who play: to list them, and to correct their names."""

from typing import Any

from flask import Blueprint

from moutons.web.context import context
from moutons.web.routes.devices import is_the_computer
from moutons.web.routes.forms import body
from moutons.web.routes.replying import gives
from moutons.web.schemas import replies, requests

blueprint = Blueprint("players", __name__, url_prefix="/page/players")


@blueprint.get("")
@gives(list[replies.Player])
def list_players() -> list[dict[str, Any]]:
    return [{"name": name, "games": n} for name, n in context().players.games().items()]


@blueprint.post("/renamings")
@gives(replies.Renaming)
def rename() -> dict[str, str]:
    sent = body(requests.RenamingRequest)
    return {"renaming": context().players.rename(sent.name, sent.to, sent.merging, is_the_computer())}


@blueprint.delete("/renamings/<renaming>")
@gives(dict[str, str])
def undo_renaming(renaming: str) -> dict[str, str]:
    context().players.undo(renaming, is_the_computer())
    return {}
