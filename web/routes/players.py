"""The page's routes about the people who play: to offer them for a new game, and to correct their names."""

from typing import Any

from flask import Blueprint, request

from moutons.games.seating import Seating
from moutons.web.context import context
from moutons.web.routes.forms import body, this_screen
from moutons.web.schemas import requests

blueprint = Blueprint("players", __name__, url_prefix="/page/players")


@blueprint.get("")
def list_players() -> dict[str, Any]:
    """The people to offer for a game: not those whom only it holds, or the offer would grow while they are typed."""
    players, beside = context().players, request.args.get("beside")
    elsewhere, own = players.games(but=beside), context().evening.past_of(this_screen(), beside).own
    last = players.last_seating(own.__contains__) or players.last_seating(lambda game_id: game_id != beside)
    return {
        "list": [{"name": name, "games": n, "offered": name in elsewhere} for name, n in players.games().items()],
        "party": last and _party(last),
    }


@blueprint.post("/renamings")
def rename() -> dict[str, str]:
    sent = body(requests.RenamingRequest)
    return {"renaming": context().players.rename(sent.name, sent.to, sent.merging)}


@blueprint.delete("/renamings/<renaming>")
def undo_renaming(renaming: str) -> dict[str, str]:
    context().players.undo(renaming)
    return {}


def _party(seating: Seating) -> dict[str, Any]:
    """All of a seating that is not dealt afresh."""
    setup = seating.setup.to_json()
    return {
        "names": [seating.people.get(player) for player in seating.setup.players],
        "paired": any("+" in player for player in seating.setup.players),
        "waterproof": setup["waterproof"],
        "rulings": setup["rulings"],
    }
