"""A game as a file to keep."""

from typing import Any

from flask import Blueprint, Response, request

from moutons.games import cases
from moutons.scorer import format_board
from moutons.scorer.notation.comments import comments
from moutons.scorer.notation.setup_line import setup_line
from moutons.scorer.words import gettext
from moutons.web.context import context
from moutons.web.errors import ApiError
from moutons.web.languages import translate
from moutons.web.routes.replying import gives
from moutons.web.schemas import replies

blueprint = Blueprint("exports", __name__, url_prefix="/page/games/<game_id>")


@blueprint.get("/board.txt")
def get_board(game_id: str) -> Response:
    game = context().editor.game(game_id)
    if game.scan is None:
        raise ApiError("not-found", "this game has no board yet")
    setup = game.seating.setup
    lines = [*comments(setup.adjustments, game.seating.note), setup_line(setup), format_board(game.scan.board)]
    if not game.final:
        lines.insert(
            0, "# " + translate(gettext("Provisional: a question, a warning or the players were still to be settled."))
        )
    return Response("\n".join(lines), mimetype="text/plain")


@blueprint.get("/test-case")
@gives(replies.CaseOffer)
def offer_case(game_id: str) -> dict[str, Any]:
    """What the file would hold, for a player to confirm."""
    game = context().editor.game(game_id)
    return {
        "version": game.table_version,
        "obstacle": cases.obstacle(game),
        "photos": [layer.photo for layer in game.table.layers],
        "agreed": cases.agreed_cells(game),
    }


@blueprint.get("/test-case.zip")
def get_case(game_id: str) -> Response:
    """The file. `confirmed` is the version of the table that a player has compared with its drawing."""
    game, confirmed = context().editor.game(game_id), request.args.get("confirmed", type=int)
    if confirmed not in (None, game.table_version):
        raise ApiError("conflict")
    if confirmed is None or game.scan is None or cases.obstacle(game):
        raise ApiError("bad-request", cases.obstacle(game) or "nobody has confirmed this board")
    return Response(cases.case_of(game, game.scan, context().repository.photo).zipped(), mimetype="application/zip")
