"""The season's routes. Each takes a span, as `start` and `end` in seconds since 1970."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from flask import Blueprint, request

from moutons.scorer.words import Text, gettext, ngettext
from moutons.web.services.room import room
from moutons.web.services.season import Span
from moutons.web.services.standings import Played, Standing, record, standings

blueprint = Blueprint("season", __name__, url_prefix="/page/season")


@blueprint.before_app_request
def make_way() -> None:
    if request.method != "GET":
        room().season.stand_aside()


@blueprint.get("")
def summary() -> dict[str, Any]:
    """While games are `waiting` to be scored it gives no figures, for they would be wrong."""
    games, waiting = room().season.games(_span())
    if waiting:
        return {"waiting": waiting, "done": len(games)}
    counted = [game for game in games if game.counts]
    left_out = [game for game in reversed(games) if not game.counts and game.outcome.status != "sample"]
    return {
        "waiting": 0,
        "counted": len(counted),
        "period": [counted[0].created, counted[-1].created] if counted else None,
        "players": _ranked(standings(games)),
        "record": _record(games),
        "left_out": [_heading(game) | {"names": _names(game)} for game in left_out],
        "notes": list(_notes(games)),
    }


@blueprint.get("/games")
def games_in_full() -> dict[str, Any]:
    """For the spreadsheet: each seat of each game that has a score, provisional or not."""
    games, waiting = room().season.games(_span())
    return {
        "waiting": waiting,
        "games": [
            _heading(game) | {"seats": [seat._asdict() | {"name": game.name_at(seat)} for seat in game.outcome.seats]}
            for game in games
            if game.outcome.seats and not waiting
        ],
    }


def _span() -> Span:
    return Span(request.args.get("start", -math.inf, float), request.args.get("end", math.inf, float))


def _heading(game: Played) -> dict[str, Any]:
    return {"id": game.id, "created": game.created, "status": game.outcome.status}


def _names(game: Played) -> list[str]:
    return [name for seat in game.outcome.seats if (name := game.name_at(seat))]


def _ranked(players: Sequence[Standing]) -> list[dict[str, Any]]:
    """Equal players share a rank."""
    ranks: dict[tuple[int, float], int] = {}
    return [
        {"rank": ranks.setdefault(each.merit, place), "name": each.name, "games": each.games, "wins": len(each.won)}
        | {"average": each.average, "best": each.best, "won": each.won}
        for place, each in enumerate(players, start=1)
    ]


def _record(games: Sequence[Played]) -> dict[str, Any] | None:
    if (held := record(games)) is None:
        return None
    game, seat = held
    field = {"name": game.name_at(seat), "colour": seat.colour, "points": seat.best}
    return _heading(game) | {"versions": game.versions} | field


def _notes(games: Sequence[Played]) -> Iterator[Text]:
    """Only what bears on these games."""
    counted = [game for game in games if game.counts]
    if any(sum(seat.won for seat in game.outcome.seats) > 1 for game in counted):
        yield gettext("A shared win counts for each winner.")
    if any("+" in seat.player for game in counted for seat in game.outcome.seats):
        yield gettext("With two colours, both count towards the average, and the better one as the best enclosure.")
    if nameless := sum(len(_names(game)) < len(game.outcome.seats) for game in counted):
        yield ngettext(
            "{n} game has players without a name, who are not listed. To name them, open it from Past games.",
            "{n} games have players without a name, who are not listed. To name them, open these from Past games.",
            nameless,
        )
    if samples := sum(game.outcome.status == "sample" for game in games):
        yield ngettext("{n} rendered sample is left out.", "{n} rendered samples are left out.", samples)
