"""The page's routes that delete a game, bring it back, or delete it or a changed name for good."""

from functools import partial
from typing import Any

from flask import Blueprint

from moutons.web.context import context
from moutons.web.routes.devices import require_the_computer
from moutons.web.routes.forms import this_screen
from moutons.web.routes.replying import gives, pulse
from moutons.web.schemas import replies
from moutons.web.schemas.games import for_list

blueprint = Blueprint("trash", __name__, url_prefix="/page")


@blueprint.delete("/games/<game_id>")
@gives(replies.Pulse)
def delete_game(game_id: str) -> dict[str, Any]:
    context().reserve.lend(partial(context().tables.delete, game_id, this_screen()))
    return pulse()


@blueprint.post("/games/<game_id>/restore")
@gives(replies.Pulse)
def restore_game(game_id: str) -> dict[str, Any]:
    context().reserve.lend(partial(context().deletions.trash.restore, game_id))
    return pulse()


@blueprint.get("/trash")
@gives(replies.Trash)
def get_trash() -> dict[str, Any]:
    return {
        "games": [{"game": for_list(game), "at": at} for game, at in context().deletions.trash.games()],
        "renamings": [
            {"id": each.id, "at": each.at, "old": each.old, "new": each.new}
            for each in context().players.renamings.all()
        ],
    }


@blueprint.delete("/trash/games/<game_id>")
@gives(replies.Erased)
def erase_game(game_id: str) -> dict[str, Any]:
    require_the_computer()
    return {"copies": len(context().deletions.erase_game(game_id))}


@blueprint.delete("/trash/renamings/<renaming_id>")
@gives(replies.Erased)
def erase_renaming(renaming_id: str) -> dict[str, Any]:
    require_the_computer()
    return {"copies": len(context().deletions.erase_renaming(renaming_id))}
