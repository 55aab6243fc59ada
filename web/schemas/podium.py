"""A game's result and verdicts, in words and in order, for the page."""

from collections.abc import Iterator, Sequence
from typing import Any

from moutons.games.seating import Seating
from moutons.scorer import Score, Verdict, words
from moutons.scorer.explaining import story
from moutons.scorer.explaining.open_rulings import behind_result, behind_verdict
from moutons.scorer.explaining.surroundings import surroundings
from moutons.scorer.scoring.gaps import edge_to_json
from moutons.scorer.words import NOUNS, Text, gettext, joined, listed, ngettext
from moutons.vision import Scan
from moutons.web.languages import translate


def result_of(scan: Scan, seating: Seating) -> dict[str, Any]:
    """The podium. Equal players share a rank, unless a tie-break has named the winner."""
    score = scan.score
    merits = {player: (total, player in score.winners) for player, total in score.totals.items()}
    places = [
        {
            "player": player,
            "total": score.sums[player].total,
            "rank": 1 + sum(merit > merits[player] for merit in merits.values()),
            "sum": story.spelled_out(score.sums[player]),
            "opens": _largest(score, player),
            "regrets": list(_regrets(score, player)),
        }
        for player in sorted(merits, key=merits.__getitem__, reverse=True)
    ]
    final, decided = scan.certain and seating.settled, scan.decided and seating.settled
    title = headline(score.winners, decided, seating)
    notes = {"tie_break": story.tie_break(score), "rulings": behind_result(score) if scan.certain else []}
    return {
        "final": final,
        "decided": decided,
        "settled": seating.settled,
        "headline": title,
        "places": places,
        **notes,
    }


def verdict_of(verdict: Verdict, score: Score) -> dict[str, Any]:
    played = verdict.colour in [colour.noun for colour in score.setup.colours]
    giving = [pond for pond in verdict.ponds if pond.status in ("counts", "guarded") and verdict.points]
    caught = [words.fish(verdict.fish)] if verdict.fish and verdict.points else []
    notes = [*map(story.remedy, verdict.gaps), *surroundings(verdict, score), *behind_verdict(verdict, score)]
    return verdict.to_json() | {
        "counted": verdict.best and played,
        "scores": words.points(verdict.points if verdict.best else 0),
        "holds": joined(" + ", [words.sheep(verdict.sheep), *caught]),
        "why": [*story.fences(verdict), story.conclusion(verdict, score)],
        "notes": notes if played else [gettext("Nobody played this colour."), *notes],
        "catches": {pond.id: "?" if pond.uncounted else pond.fish for pond in giving},
    }


def headline(winners: Sequence[str], decided: bool, seating: Seating) -> Text:
    """Who wins or leads. One player who goes by two colours takes a plural verb, and shares nothing."""
    names = [_name(player, seating) for player in winners]
    pair = len(winners) == 1 and "+" in winners[0] and winners[0].split("+")[0] not in seating.names
    if not decided:
        return ngettext("{names} leads for now", "{names} lead for now", len(names) + pair, names=listed(names))
    return gettext("{names} win!", names=names[0]) if pair else story.win(names)


def _name(player: str, seating: Seating) -> str:
    colours = player.split("+")
    return seating.names.get(colours[0]) or translate(listed([NOUNS[colour] for colour in colours])).capitalize()


def _regrets(score: Score, player: str) -> Iterator[dict[str, Any]]:
    """Why each colour's largest field is worth nothing, where it is. Of equal ones, one that counts is taken."""
    for colour in player.split("+"):
        own = [verdict for verdict in score.enclosures if verdict.colour == colour]
        field = max(own, key=lambda verdict: (verdict.sheep, verdict.points, verdict.closed), default=None)
        if field and not field.points and field.sheep > 1:
            if field.closed:
                text = gettext("Largest field: {sheep}, but a wolf reaches it", sheep=words.sheep(field.sheep))
            else:
                text = ngettext(
                    "Largest field: {sheep}, but open in {n} place",
                    "Largest field: {sheep}, but open in {n} places",
                    len(field.gaps),
                    sheep=words.sheep(field.sheep),
                )
            yield {"colour": colour, "text": text, "opens": edge_to_json(field.sides[0])}


def _largest(score: Score, player: str) -> list[int | str] | None:
    """A side of the best enclosure. With none that counts, the largest is the one that its player will ask about."""
    own = [verdict for verdict in score.enclosures if verdict.colour in player.split("+")]
    return edge_to_json(max(own, key=lambda verdict: (verdict.best, verdict.sheep)).sides[0]) if own else None
