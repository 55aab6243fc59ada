"""A result in words, for the terminal and the page: each sum, who wins, and the reasons for a verdict."""

from collections.abc import Iterator, Sequence

from moutons.scorer import words
from moutons.scorer.gaps import Gap
from moutons.scorer.scoring import Score, Sum
from moutons.scorer.verdicts import Forest, Pond, Verdict
from moutons.scorer.words import NOUNS, SIDE_NAMES, Text, at, fish, joined, listed, points, say, say_n, sheep

_REMEDIES = {
    "closes": words.template("[A tile such as {face} at {cell} would close this gap.]"),
    "extends": words.template(
        "[No face of the base box closes it there; a tile such as {face} at {cell} would carry the field on.]"
    ),
    "unknown": words.template("[Only a pond tile could fit at {cell}, and the expansion's faces are not known.]"),
    "nothing-fits": words.template("No face of the base box fits [at {cell}|in one of them]."),
    "misplaced": words.template(
        "The tile [at {cell}|beyond one] shows another terrain there, so one of the two is misplaced."
    ),
}


def spelled_out(terms: Sum) -> Text:
    parts = [
        sheep(terms.sheep) if terms.sheep else say("[0 sheep|no enclosure counts]"),
        terms.fish and joined("[ |\u00a0]", ["+", fish(terms.fish)]),
        terms.leaving_bonus and say("+[ |\u00a0]{n} for leaving", n=terms.leaving_bonus),
        terms.moo_box and say("[- |\u2212\u00a0]{n} for the moo box", n=-terms.moo_box),
    ]
    return joined(" ", [part for part in parts if isinstance(part, Text)])


def win(names: Sequence[str]) -> Text:
    return say_n("{names} wins[|!]", "{names} share the win[|!]", len(names), names=listed(names))


def tie_break(score: Score) -> Text | None:
    tie = score.tie_break
    if tie is None or score.setup.rulings.shared_ties or not any(tie.enclosures.values()):
        return None
    shown = tie.decided_by or max(map(len, tie.enclosures.values()))
    lists = {player: joined(", ", [*map(str, each), say("none")][:shown]) for player, each in tie.enclosures.items()}
    held = joined("; ", [joined(" ", [NOUNS.get(player, player), each]) for player, each in lists.items()])
    if tie.decided_by is None:
        return say("Their enclosures do not break the tie[: {held}].", held=held)
    if tie.decided_by == 1:
        return say("The totals are equal, so the best enclosure decides[: {held}].", held=held)
    n = tie.decided_by
    odd = {1: say("{n}st", n=n), 2: say("{n}nd", n=n), 3: say("{n}rd", n=n)}
    nth = odd[n % 10] if n % 10 in odd and n % 100 // 10 != 1 else say("{n}th", n=n)
    return say("The totals are equal, so the {nth} best enclosure decides[: {held}].", nth=nth, held=held)


def fences(verdict: Verdict) -> Iterator[Text]:
    """Whether an enclosure is closed, and safe."""
    if verdict.parts:
        parts = listed([say("{sheep} at {side}", sheep=sheep(len(part)), side=at(part[0])) for part in verdict.parts])
        ponds = listed([_pond_name(pond) for pond in verdict.joined_by])
        values = {"parts": parts, "ponds": ponds, "n": len(verdict.parts)}
        yield say("Waterproof wool joins [{parts}, across {ponds}|{n} fields across the water].", **values)
    if verdict.closed:
        yield say("It is closed.")
    for gap in verdict.gaps:
        yield say("It is open at [{side}. {remedy}|each ringed gap.]", side=at(gap.side), remedy=remedy(gap))
    for threat in verdict.threats:
        yield say(
            "The wolf[ at {wolf}] cancels it. He goes through the forest, "
            "[{path}, to the fence between the {forest} and {field} sides of that last tile|along the dots].",
            wolf=at(threat.wolf),
            path=" > ".join(map(at, threat.path)),
            forest=SIDE_NAMES[threat.forest_side[2]],
            field=SIDE_NAMES[threat.field_side[2]],
        )


def remedy(gap: Gap) -> Text:
    """The page gets no words for a gap that only lacks a tile."""
    return say(_REMEDIES[gap.remedy], face=gap.face, cell=at(gap.cell))


def surroundings(verdict: Verdict) -> Iterator[Text]:
    """What its forests and ponds do to it."""
    for forest in verdict.forests:
        yield from _forest(forest)
    for pond in verdict.ponds:
        count = fish(pond.fish)
        count = say("[at least {fish}|fish that are not all counted]", fish=count) if pond.uncounted else count
        yield say("It borders {pond}, with {fish}{fate}.", pond=_pond_name(pond), fish=count, fate=_fate(pond, verdict))


def _forest(forest: Forest) -> Iterator[Text]:
    name = say("[the forest at {side}|a forest]", side=at(forest.sides[0]))
    if forest.status == "guarded":
        wolf = at(forest.wolves[0])
        yield say("The wolf[ at {wolf}] does nothing: a hunter protects [{forest}|the forest].", wolf=wolf, forest=name)
    elif forest.status == "quiet" and not forest.strangers:
        yield say("It borders {forest}, which has no wolf.", forest=name)
    elif forest.status == "wolf" and forest.hunters:
        hunter = at(forest.hunters[0])
        yield say("The hunter[ at {cell}] protects it only if he was there before the wolf.", cell=hunter)
    if forest.strangers and forest.status != "guarded":
        values = {"forest": name, "cells": listed([at(cell) for cell in forest.strangers])}
        yield say("It borders {forest}, where nobody has said who stands [at {cells}|on a tile].", **values)


def _pond_name(pond: Pond) -> Text:
    return say("[the pond at {side}|a pond]", side=at(pond.sides[0]))


def _fate(pond: Pond, verdict: Verdict) -> Text:
    """What becomes of a pond's fish."""
    if pond.status == "open":
        return say(", but that pond is open[ at {side}] and gives none", side=at(pond.gaps[0]))
    if pond.status == "fisherman":
        return say(", but the fisherman[ at {cell}] takes them all", cell=at(pond.fishermen[0]))
    clauses = [say(": they count") if verdict.closed else say(": they would count if it were closed")]
    if pond.status == "guarded":
        clauses.append(say("since a warden protects them from the fisherman[ at {cell}]", cell=at(pond.fishermen[0])))
    elif pond.strangers:
        cells = listed([at(cell) for cell in pond.strangers])
        clauses.append(say("unless a fisherman stands [at {cells}|there]", cells=cells))
    elif pond.wardens:
        clauses.append(say("and the warden[ at {cell}] takes none", cell=at(pond.wardens[0])))
    return joined(", ", clauses)


def conclusion(verdict: Verdict, score: Score) -> Text:
    worth = say("It is worth {points}", points=points(verdict.points)) if verdict.points else say("It scores nothing")
    values = {"worth": worth, "colour": NOUNS[verdict.colour]}
    if verdict.best:
        return say("{worth}, and is {colour}'s best.", **values)
    if verdict.best_id is None:
        return say("{worth}, and {colour} has no enclosure that counts.", **values)
    best = score.enclosures[verdict.best_id]
    side, n = at(best.sides[0]), best.points
    return say("{worth}. Only {colour}'s best counts: the one [at {side}, ]worth {n}.", side=side, n=n, **values)
