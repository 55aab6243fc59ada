"""What an enclosure's forests and ponds do to it, in words, and why a guard in sight of it may be of no help."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from moutons.scorer.board.board import Cell
from moutons.scorer.scoring.score import Score
from moutons.scorer.scoring.verdicts import Forest, Pond, Verdict
from moutons.scorer.words import NOUNS, Text, at, fish, gettext, joined, listed

Wild = TypeVar("Wild", Forest, Pond)


def surroundings(verdict: Verdict, score: Score) -> Iterator[Text]:
    """Sentences on each forest and pond that bears on an enclosure."""
    for forest in verdict.forests:
        yield from _forest(forest)
        if forest.status == "wolf":
            yield from _too_late(forest, forest.hunters, "hunter", "wolf")
    for forest in _near_the_raided(verdict, verdict.forests, score.forests):
        if forest.hunters:
            text = gettext("The hunter[ at {cell}| nearby] is in another forest.", cell=at(forest.hunters[0]))
            yield joined(" ", [text, gettext("It does not join the wolf's, and he guards only his own.")])
    for number, pond in enumerate(verdict.ponds, start=1):
        count = fish(pond.fish)
        count = gettext("[at least {fish}|fish that are not all counted]", fish=count) if pond.uncounted else count
        values = {"side": at(pond.sides[0]), "n": number, "count": len(verdict.ponds)}
        name = gettext("[the pond at {side}|pond {n} of {count}]", **values) if verdict.ponds[1:] else pond_name(pond)
        yield gettext("It borders {pond}, with {fish}{fate}.", pond=name, fish=count, fate=_fate(pond, verdict))
        if pond.status == "fisherman":
            yield from _too_late(pond, pond.wardens, "warden", "fisherman")
    for pond in _near_the_raided(verdict, verdict.ponds, score.ponds):
        if pond.wardens:
            text = gettext("The warden[ at {cell}| nearby] is at another pond.", cell=at(pond.wardens[0]))
            yield joined(" ", [text, gettext("It does not join the fisherman's, and he guards only his own.")])


def pond_name(pond: Pond) -> Text:
    return gettext("[the pond at {side}|a pond]", side=at(pond.sides[0]))


def _forest(forest: Forest) -> Iterator[Text]:
    name = gettext("[the forest at {side}|a forest]", side=at(forest.sides[0]))
    if forest.status == "guarded":
        values = {"wolf": at(forest.wolves[0]), "forest": name}
        text = gettext("The wolf[ at {wolf}] does nothing: a hunter protects [{forest}|the forest].", **values)
        yield joined(" ", [text, gettext("He was there first.")]) if forest.first else text
    elif forest.status == "quiet" and not forest.strangers:
        yield gettext("It borders {forest}, which has no wolf.", forest=name)
    if forest.strangers and forest.status != "guarded":
        values = {"forest": name, "cells": listed([at(cell) for cell in forest.strangers])}
        yield gettext("It borders {forest}, where nobody has said who stands [at {cells}|on a tile].", **values)


def _too_late(wild: Forest | Pond, guards: Sequence[Cell], guard: str, raider: str) -> Iterator[Text]:
    """Sentences on the guards who share a forest or pond with a raider who strikes."""
    names = {"guard": NOUNS[guard], "raider": NOUNS[raider]}
    for cell in guards:
        if cell in wild.later:
            yield gettext(
                "The {guard}[ at {cell}] came after the {raider}, too late to stop him.", cell=at(cell), **names
            )
        else:
            yield gettext(
                "The {guard}[ at {cell}] protects it only if he was there before the {raider}, which nobody has said.",
                cell=at(cell),
                **names,
            )


def _near_the_raided(verdict: Verdict, bordering: Sequence[Wild], everywhere: Sequence[Wild]) -> list[Wild]:
    """The other forests, or ponds, that come within a tile of a raided one or of the enclosure."""
    raided: list[Wild] = [wild for wild in bordering if wild.status in ("wolf", "fisherman")]
    if not raided:
        return []
    tiles = {side[:2] for region in (verdict.sides, *(wild.sides for wild in raided)) for side in region}
    near = {(row + down, col + across) for row, col in tiles for down in (-1, 0, 1) for across in (-1, 0, 1)}
    own = {wild.id for wild in raided}
    return [wild for wild in everywhere if wild.id not in own and any(side[:2] in near for side in wild.sides)]


def _fate(pond: Pond, verdict: Verdict) -> Text:
    """What becomes of a pond's fish."""
    if pond.status == "open":
        return gettext(", but that pond is open[ at {side}] and gives none", side=at(pond.gaps[0]))
    strangers = listed([at(cell) for cell in pond.strangers]) if pond.strangers else None
    if pond.status == "fisherman":
        clauses = [gettext(", but the fisherman[ at {cell}] takes them all", cell=at(pond.fishermen[0]))]
        if strangers:
            clauses.append(gettext("unless a warden who came first stands [at {cells}|there]", cells=strangers))
        return joined(", ", clauses)
    clauses = [_if_it_counted(verdict)]
    if pond.status == "guarded":
        clauses.append(
            gettext("since a warden protects them from the fisherman[ at {cell}]", cell=at(pond.fishermen[0]))
        )
    elif strangers:
        clauses.append(gettext("unless a fisherman stands [at {cells}|there]", cells=strangers))
    elif pond.wardens:
        clauses.append(gettext("and the warden[ at {cell}] takes none", cell=at(pond.wardens[0])))
    return joined(", ", clauses)


def _if_it_counted(verdict: Verdict) -> Text:
    """The end of a sentence on fish, which count only if their enclosure does."""
    if verdict.best:
        return gettext(": they count")
    if verdict.points:
        return gettext(": they add to its worth")
    if verdict.closed:
        return gettext(": they would count but for the wolf")
    if verdict.cancelled:
        return gettext(": they would count if it were closed, and safe from the wolf")
    return gettext(": they would count if it were closed")
