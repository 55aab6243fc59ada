"""The page's routes that change a game or a check. Each answers with it as it then stands."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Blueprint

from moutons.games import answers
from moutons.games.editor import Seen
from moutons.games.game import Game
from moutons.scorer.board.terrain import Terrain
from moutons.vision.inference.log import Entry
from moutons.web.context import context
from moutons.web.routes.forms import body, corners_from, this_screen, uploaded_file
from moutons.web.routes.replying import for_screen, gives, pulse
from moutons.web.schemas import replies, requests

blueprint = Blueprint("editing", __name__, url_prefix="/page/games/<game_id>")


@blueprint.post("/seating")
@gives(replies.Game)
def seat(game_id: str) -> dict[str, Any]:
    sent = body(requests.SeatingRequest)
    seen = sent.seen.seating() if sent.seen else None
    return for_screen(context().tables.seat(game_id, sent.version, sent.seating.seating(), seen, sent.stamp))


@blueprint.post("/answer")
@gives(replies.Game)
def answer_faces(game_id: str) -> dict[str, Any]:
    sent = body(requests.AnswerRequest[requests.TileFace])
    return _answer(game_id, sent, partial(answers.faces, {tile.id: tile.parsed() for tile in sent.tiles}, sent.agreed))


@blueprint.post("/marks")
@gives(replies.Game)
def answer_marks(game_id: str) -> dict[str, Any]:
    sent = body(requests.AnswerRequest[requests.TileEdit])
    return _answer(game_id, sent, partial(answers.marks, {tile.id: tile for tile in sent.tiles}))


@blueprint.post("/ponds")
@gives(replies.Game)
def answer_ponds(game_id: str) -> dict[str, Any]:
    sent = body(requests.AnswerRequest[answers.PondRings])
    return _answer(game_id, sent, partial(answers.ponds, sent.tiles))


@blueprint.post("/terrains")
@gives(replies.Game)
def answer_terrains(game_id: str) -> dict[str, Any]:
    sent = body(requests.AnswerRequest[requests.SideTerrain])
    sides, ruled_out = (
        {(*each.id, each.side): Terrain[each.terrain.upper()] for each in sent.tiles if each.is_not == denied}
        for denied in (False, True)
    )
    return _answer(game_id, sent, partial(answers.terrains, sides, ruled_out))


@blueprint.post("/places")
@gives(replies.Game)
def answer_places(game_id: str) -> dict[str, Any]:
    sent = body(requests.AnswerRequest[requests.TilePresence])
    return _answer(game_id, sent, partial(answers.places, {tile.id: tile.present for tile in sent.tiles}))


@blueprint.post("/dismiss")
@gives(replies.Game)
def dismiss(game_id: str) -> dict[str, Any]:
    sent = body(requests.DismissalRequest)
    return _answer(game_id, sent, partial(answers.check, sent.kind))


@blueprint.post("/again")
@gives(replies.Game)
def read_again(game_id: str) -> dict[str, Any]:
    return for_screen(context().tables.editor_of(game_id).read_again(game_id, _whole_table()))


@blueprint.post("/undo")
@gives(replies.Game)
def undo(game_id: str) -> dict[str, Any]:
    return for_screen(context().tables.editor_of(game_id).undo(game_id, _whole_table()))


@blueprint.post("/redo")
@gives(replies.Game)
def redo(game_id: str) -> dict[str, Any]:
    return for_screen(context().tables.editor_of(game_id).redo(game_id, _whole_table()))


@blueprint.delete("/reveal")
@gives(replies.Pulse)
def skip_reveal(game_id: str) -> dict[str, Any]:
    context().editor.reveals.skip(game_id)
    return pulse()


@blueprint.post("/grid")
@gives(replies.Game)
def set_grid(game_id: str) -> dict[str, Any]:
    sent, editor = body(requests.GridRequest), context().tables.editor_of(game_id)
    corners = corners_from(sent.corners, editor.repository.game(game_id).size)
    return _with_dropped(editor.set_grid(game_id, Seen(sent.version), corners))


@blueprint.post("/layout")
@gives(replies.Game)
def choose_layout(game_id: str) -> dict[str, Any]:
    sent = body(requests.LayoutRequest)
    return _with_dropped(context().tables.editor_of(game_id).choose_layout(game_id, Seen(sent.version), sent.number))


@blueprint.post("/photo")
@gives(replies.Game)
def retake(game_id: str) -> dict[str, Any]:
    return for_screen(context().tables.retake(this_screen(), game_id, *uploaded_file()))


@blueprint.post("/photos")
@gives(replies.Game)
def add_photo(game_id: str) -> dict[str, Any]:
    return _with_dropped(context().tables.add_photo(this_screen(), game_id, *uploaded_file()))


def _answer(game_id: str, sent: requests.ChangeRequest, entry_for: Callable[[Game], Entry]) -> dict[str, Any]:
    return for_screen(context().tables.editor_of(game_id).answer(game_id, sent.seen, entry_for))


def _whole_table() -> Seen:
    return Seen(body(requests.ChangeRequest).version)


def _with_dropped(game: Game) -> dict[str, Any]:
    """A game, with the number of answers that its last change dropped."""
    return {**for_screen(game), "dropped": len(game.log.done[-1].dropped)}
