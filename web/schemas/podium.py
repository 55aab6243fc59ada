"""A game's result and verdicts, in words and in order, for the page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from moutons.games.game import Game
from moutons.games.result import Result
from moutons.games.seating import Seating
from moutons.scorer import Score, Verdict, words
from moutons.scorer.explaining import story
from moutons.scorer.explaining.open_rulings import behind_verdict
from moutons.scorer.explaining.surroundings import surroundings
from moutons.scorer.scoring.gaps import edge_to_json
from moutons.scorer.scoring.score import Sum
from moutons.scorer.words import NOUNS, Text, gettext, joined, listed, template
from moutons.vision import Scan
from moutons.web.languages import translate


def result_of(game: Game, scan: Scan, earlier: Mapping[str, int]) -> dict[str, Any]:
    """The podium. Equal players share a rank, unless a tie-break has named the winner.

    `earlier` is each name's best enclosure before this game.
    """
    score, seating = scan.score, game.seating
    places = [
        place
        | {
            "sum": story.spelled_out(score.sums[player]),
            "opens": _largest(score, player),
            "regrets": list(_regrets(score, player)),
            "record": _record(scan, seating.people.get(player, ""), player, earlier) if game.final else None,
        }
        for player, place in _ranked(score.sums, score.winners).items()
    ]
    return {
        "final": game.final,
        "decided": game.decided,
        "headline": headline(score.winners, seating) if game.decided else None,
        "places": places,
        "tie_break": _tie_break(score),
        "rulings": list(_other_winners(score, seating)) if scan.certain else [],
    }


def counted_by_hand(game: Game) -> dict[str, Any]:
    """The podium of a game that has no table."""
    result, places = Result.by_hand(game.seating), list[dict[str, Any]]()
    for player, place in _ranked(result.sums, result.winners).items():
        terms = result.sums[player]
        parts = [
            gettext("{n} counted by hand", n=terms.sheep),
            *[story.adjusted(terms.adjustment)] * bool(terms.adjustment),
        ]
        places.append(place | {"sum": joined(" ", parts), "opens": None, "regrets": [], "record": None})
    told = {"headline": headline(result.winners, game.seating), "places": places, "tie_break": None, "rulings": []}
    return {"final": True, "decided": True, **told}


def _ranked(sums: Mapping[str, Sum], winners: Sequence[str]) -> dict[str, dict[str, Any]]:
    merits = {player: (terms.total, player in winners) for player, terms in sums.items()}
    return {
        player: {
            "player": player,
            "total": sums[player].total,
            "rank": 1 + sum(merit > merits[player] for merit in merits.values()),
            "terms": asdict(sums[player]),
        }
        for player in sorted(merits, key=merits.__getitem__, reverse=True)
    }


def verdict_of(verdict: Verdict, score: Score) -> dict[str, Any]:
    played = verdict.colour in [colour.noun for colour in score.setup.colours]
    giving = [pond for pond in verdict.ponds if pond.status in ("counts", "guarded") and verdict.points]
    caught = [words.fish(verdict.fish)] if verdict.fish and verdict.points else []
    worth = words.points(verdict.points)
    notes = [*map(story.remedy, verdict.gaps), *surroundings(verdict, score), *behind_verdict(verdict, score)]
    return verdict.to_json() | {
        "counted": verdict.best and played,
        "scores": gettext("{points}, but beaten", points=worth) if verdict.status == "beaten" else worth,
        "holds": joined(" + ", [words.sheep(verdict.sheep), *caught]),
        "why": [*story.fences(verdict), story.conclusion(verdict, score)],
        "notes": notes if played else [gettext("Nobody played this colour."), *notes],
        "catches": {pond.id: "?" if pond.uncounted else pond.fish for pond in giving},
    }


def headline(winners: Sequence[str], seating: Seating) -> Text:
    """Who wins. One player who goes by two colours takes a plural verb, and shares nothing."""
    names = [_name(player, seating) for player in winners]
    pair = len(winners) == 1 and "+" in winners[0] and winners[0].split("+")[0] not in seating.names
    return gettext("{names} win!", names=names[0]) if pair else story.win(names)


def _record(scan: Scan, name: str, player: str, earlier: Mapping[str, int]) -> Text | None:
    best = max(scan.score.points[colour] for colour in player.split("+"))
    return gettext("Best field yet for {name}!", name=name) if best > earlier.get(name, best) else None


def _other_winners(score: Score, seating: Seating) -> Iterator[Text]:
    for each in (each for each in score.other_readings if each.winners != score.winners):
        names = listed([_name(player, seating) for player in each.winners])
        yield gettext("Some play that {reading}. The win would then go to {names}.", reading=each.text, names=names)


def _tie_break(score: Score) -> dict[str, Any] | None:
    """Each tied player's enclosures, down to the one that decides. A player who has no more has None."""
    if not (text := story.tie_break(score)) or not (tie := score.tie_break):
        return None
    shown = tie.decided_by or max(map(len, tie.enclosures.values()))
    fields = {}
    for player, points in tie.enclosures.items():
        own = [verdict for verdict in score.enclosures if verdict.colour in player.split("+")]
        found = [own.pop([verdict.points for verdict in own].index(each)) for each in points]
        cards = [{"points": verdict.points, "opens": edge_to_json(verdict.sides[0])} for verdict in found]
        fields[player] = [*cards, *[None] * shown][:shown]
    return {"text": text, "fields": fields, "broken": tie.decided_by is not None}


def _name(player: str, seating: Seating) -> str:
    colours = player.split("+")
    return seating.names.get(colours[0]) or translate(listed([NOUNS[colour] for colour in colours])).capitalize()


def _regrets(score: Score, player: str) -> Iterator[dict[str, Any]]:
    """Why each colour's largest field is worth nothing, if so. Of equal ones, one that counts is taken."""
    for colour in player.split("+"):
        own = [verdict for verdict in score.enclosures if verdict.colour == colour]
        field = max(own, key=lambda verdict: (verdict.sheep, verdict.points, verdict.closed), default=None)
        if field and not field.points and field.sheep > 1:
            why = template("{sheep}, but the wolf gets in") if field.closed else template("{sheep}, but open")
            text = gettext(why, sheep=words.sheep(field.sheep))
            yield {"colour": colour, "text": text, "opens": edge_to_json(field.sides[0])}


def _largest(score: Score, player: str) -> list[int | str] | None:
    """A side of the best enclosure. With none that counts, the largest is the one that its player will ask about."""
    own = [verdict for verdict in score.enclosures if verdict.colour in player.split("+")]
    return edge_to_json(max(own, key=lambda verdict: (verdict.best, verdict.sheep)).sides[0]) if own else None
