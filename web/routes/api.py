"""The routes that other programs rely on. They must keep working in every later version."""

from datetime import date
from functools import partial
from typing import Annotated, TypeVar

import msgspec
from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from moutons.games import answers
from moutons.games.editor import Seen
from moutons.games.game import Game
from moutons.vision.inference.log import Entry
from moutons.web.context import context
from moutons.web.errors import ApiError
from moutons.web.routes.devices import require_the_computer
from moutons.web.routes.forms import body, this_screen, uploaded_file
from moutons.web.schemas.programs import GamePatch, Tiles, for_programs
from moutons.web.schemas.season import for_programs as season_for_programs

blueprint = Blueprint("api", __name__, url_prefix="/api")

T = TypeVar("T")


class _Page(msgspec.Struct, forbid_unknown_fields=True):
    limit: Annotated[int, msgspec.Meta(ge=1, le=500)] = 50
    after: str | None = None  # the last game of the page before


class _Days(msgspec.Struct, forbid_unknown_fields=True, rename={"first": "from", "last": "to"}):
    first: date | None = None
    last: date | None = None


@blueprint.post("/games")
def add_game() -> ResponseReturnValue:
    return created(context().tables.start_for_all(this_screen(), *uploaded_file()).id)


@blueprint.post("/games/<game_id>/photos")
def add_photo(game_id: str) -> dict[str, object]:
    return for_programs(context().tables.add_for_program(this_screen(), game_id, *uploaded_file()))


@blueprint.get("/games/<game_id>")
def get_game(game_id: str) -> dict[str, object]:
    return for_programs(context().editor.game(game_id))


@blueprint.get("/games")
def list_games() -> dict[str, object]:
    page, games = _query(_Page), context().repository.summaries()
    ids = [None, *(game.id for game in games)]
    if page.after not in ids:
        raise ApiError("not-found")
    rest = games[ids.index(page.after) :]
    following = rest[page.limit :] and url_for(".list_games", limit=page.limit, after=rest[page.limit - 1].id)
    return {"games": [game.to_json() for game in rest[: page.limit]], "next": following or None}


@blueprint.get("/season")
def get_season() -> dict[str, object]:
    days = _query(_Days)
    games = reversed(context().repository.summaries())
    first, last = days.first or date.min, days.last or date.max
    return season_for_programs([game for game in games if first <= date.fromtimestamp(game.timestamp) <= last])


@blueprint.patch("/games/<game_id>")
def change_game(game_id: str) -> dict[str, object]:
    patch, spelt = body(GamePatch), partial(context().players.spelt, game_id=game_id)
    get_game(game_id)  # one with no grid would be changed, and then give a failure
    game = context().editor.reseat(game_id, lambda game: patch.applied_to(game.seating, spelt), patch.created or None)
    return for_programs(game)


@blueprint.post("/games/<game_id>/tiles")
def answer(game_id: str) -> dict[str, object]:
    sent = body(Tiles)

    def entry_for(game: Game) -> Entry:
        origin = game.required_scan().origin
        return answers.faces({origin.of((tile.row, tile.col)): tile.parsed() for tile in sent.tiles}, None, game)

    return for_programs(context().editor.answer(game_id, Seen(sent.version), entry_for))


@blueprint.delete("/games/<game_id>/warnings/<kind>")
def dismiss(game_id: str, kind: str) -> dict[str, object]:
    return for_programs(context().editor.answer(game_id, Seen(None), partial(answers.check, kind)))


@blueprint.post("/games/<game_id>/confirmation")
def confirm(game_id: str) -> dict[str, object]:
    return for_programs(context().editor.confirm(game_id, True))


@blueprint.delete("/games/<game_id>/confirmation")
def unlock(game_id: str) -> dict[str, object]:
    require_the_computer()
    return for_programs(context().editor.confirm(game_id, False))


def _query(kind: type[T]) -> T:
    try:
        return msgspec.convert(request.args.to_dict(), kind, strict=False)
    except msgspec.ValidationError as error:
        raise ApiError("bad-request", str(error)) from None


def created(game_id: str) -> ResponseReturnValue:
    return get_game(game_id), 201, {"Location": url_for("api.get_game", game_id=game_id)}
