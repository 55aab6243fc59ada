"""The season's routes. Each takes a span, as `start` and `end` in seconds since 1970."""

import math
from typing import Any

from flask import Blueprint, request

from moutons.games.season import between
from moutons.games.summary import Summary
from moutons.web.context import context
from moutons.web.routes.replying import gives
from moutons.web.schemas import replies, season

blueprint = Blueprint("season", __name__, url_prefix="/page/season")


@blueprint.get("")
@gives(replies.Season)
def get_season() -> dict[str, Any]:
    return season.overview(_games())


@blueprint.get("/games")
@gives(replies.SeasonGames)
def get_games() -> dict[str, Any]:
    return season.in_full(_games())


def _games() -> list[Summary]:
    span = request.args.get("start", -math.inf, float), request.args.get("end", math.inf, float)
    return between(reversed(context().repository.summaries()), *span)
