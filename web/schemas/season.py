"""The season as JSON for the page and for programs. Games are given the oldest first."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from moutons.games.season import Standing, record, standings
from moutons.games.seating import Seating
from moutons.games.summary import Summary
from moutons.scorer.words import Text, gettext, ngettext


def overview(games: Sequence[Summary]) -> dict[str, Any]:
    counted = [game for game in games if game.counts]
    left_out = [game for game in reversed(games) if not game.counts and game.status != "sample"]
    return {
        "counted": len(counted),
        "period": [counted[0].created, counted[-1].created] if counted else None,
        "players": _ranked(standings(games)),
        "record": _record(games),
        "left_out": [_heading(game) | {"names": _names(game)} for game in left_out],
        "notes": list(_notes(games)),
    }


def for_programs(games: Sequence[Summary]) -> dict[str, Any]:
    season = overview(games)
    return {
        "counted": season["counted"],
        "players": [{key: value for key, value in each.items() if key != "won"} for each in season["players"]],
        "left_out": [game["id"] for game in season["left_out"]],
    }


def in_full(games: Sequence[Summary]) -> dict[str, Any]:
    """Each player of each game that has a score, provisional or not, for the spreadsheet."""
    return {
        "games": [
            _heading(game)
            | {"note": game.seating.note, "confirmed": game.confirmed, "seats": list(_seats(game, game.seating))}
            for game in games
            if game.players and game.seating
        ]
    }


def _seats(game: Summary, seating: Seating) -> Iterator[dict[str, Any]]:
    for each in game.players:
        adjustments = [asdict(one) for one in seating.setup.adjustments if one.player == each.player]
        yield each._asdict() | {"name": game.name_of(each), "adjustments": adjustments}


def _heading(game: Summary) -> dict[str, Any]:
    return {"id": game.id, "created": game.created, "status": game.status}


def _names(game: Summary) -> list[str]:
    return [name for each in game.players if (name := game.name_of(each))]


def _ranked(players: Sequence[Standing]) -> list[dict[str, Any]]:
    """The standings with their ranks, which equal players share."""
    ranks: dict[tuple[int, float], int] = {}
    return [
        {"rank": ranks.setdefault(each.merit, place), "name": each.name, "games": each.games, "wins": len(each.won)}
        | {"average": each.average, "best": each.best, "won": each.won}
        for place, each in enumerate(players, start=1)
    ]


def _record(games: Sequence[Summary]) -> dict[str, Any] | None:
    if (held := record(games)) is None:
        return None
    game, each = held
    field = {"name": game.name_of(each), "colour": each.colour, "points": each.best}
    return _heading(game) | {"versions": game.versions} | field


def _notes(games: Sequence[Summary]) -> Iterator[Text]:
    """The notes that bear on these games."""
    counted = [game for game in games if game.counts]
    if any(sum(each.won for each in game.players) > 1 for game in counted):
        yield gettext("A shared win counts for each winner.")
    if any("+" in each.player for game in counted for each in game.players):
        yield gettext("With two colours, both count towards the average, and the better one as the best enclosure.")
    if nameless := sum(len(_names(game)) < len(game.players) for game in counted):
        yield ngettext(
            "{n} game has players without a name, who are not listed. To name them, open it from Past games.",
            "{n} games have players without a name, who are not listed. To name them, open these from Past games.",
            nameless,
        )
    if samples := sum(game.status == "sample" for game in games):
        yield ngettext("{n} rendered sample is left out.", "{n} rendered samples are left out.", samples)
