"""A result in words, for the terminal and the page: each sum, who wins, and the reasons for a verdict."""

from collections.abc import Iterator, Sequence

from moutons.scorer import words
from moutons.scorer.explaining.surroundings import pond_name
from moutons.scorer.scoring.gaps import Gap
from moutons.scorer.scoring.score import Score, Sum
from moutons.scorer.scoring.verdicts import Verdict
from moutons.scorer.words import NOUNS, SIDE_NAMES, Text, at, fish, gettext, joined, listed, ngettext, points, sheep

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
    """A player's total as a sum, term by term."""
    parts = [
        sheep(terms.sheep) if terms.sheep else gettext("[0 sheep|no enclosure counts]"),
        terms.fish and joined("[ |\u00a0]", ["+", fish(terms.fish)]),
        terms.leaving_bonus and gettext("+[ |\u00a0]{n} for leaving", n=terms.leaving_bonus),
        terms.moo_box and gettext("[- |\u2212\u00a0]{n} for the moo box", n=-terms.moo_box),
        terms.adjustment and adjusted(terms.adjustment),
    ]
    return joined(" ", [part for part in parts if isinstance(part, Text)])


def adjusted(points: int) -> Text:
    if points > 0:
        return gettext("+[ |\u00a0]{n} as an adjustment", n=points)
    return gettext("[- |\u2212\u00a0]{n} as an adjustment", n=-points)


def win(names: Sequence[str]) -> Text:
    return ngettext("{names} wins[|!]", "{names} share the win[|!]", len(names), names=listed(names))


def tie_break(score: Score) -> Text | None:
    """How equal totals were told apart, if they were."""
    tie = score.tie_break
    if tie is None or score.setup.rulings.shared_ties or not any(tie.enclosures.values()):
        return None
    shown = tie.decided_by or max(map(len, tie.enclosures.values()))
    lists = {
        player: joined(", ", [*map(str, each), gettext("none")][:shown]) for player, each in tie.enclosures.items()
    }
    held = joined("; ", [joined(" ", [words.flocks_named(player), each]) for player, each in lists.items()])
    if tie.decided_by is None:
        return gettext("Their enclosures do not break the tie[: {held}].", held=held)
    if tie.decided_by == 1:
        return gettext("The totals are equal, so the best enclosure decides[: {held}].", held=held)
    n = tie.decided_by
    odd = {1: gettext("{n}st", n=n), 2: gettext("{n}nd", n=n), 3: gettext("{n}rd", n=n)}
    nth = odd[n % 10] if n % 10 in odd and n % 100 // 10 != 1 else gettext("{n}th", n=n)
    return gettext("The totals are equal, so the {nth} best enclosure decides[: {held}].", nth=nth, held=held)


def fences(verdict: Verdict) -> Iterator[Text]:
    """Sentences on whether an enclosure is closed, and safe."""
    if verdict.parts:
        parts = listed(
            [gettext("{sheep} at {side}", sheep=sheep(len(part)), side=at(part[0])) for part in verdict.parts]
        )
        ponds = listed([pond_name(pond) for pond in verdict.joined_by])
        values = {"parts": parts, "ponds": ponds, "n": len(verdict.parts)}
        yield gettext("Waterproof wool joins [{parts}, across {ponds}|{n} fields across the water].", **values)
    if verdict.closed:
        yield gettext("It is closed.")
    for gap in verdict.gaps:
        yield gettext("It is open at [{side}. {remedy}|each ringed gap.]", side=at(gap.side), remedy=remedy(gap))
    for threat in verdict.threats:
        yield gettext(
            "The wolf[ at {wolf}] cancels it. He goes through the forest, "
            "[{path}, to the fence between the {forest} and {field} sides of that last tile|along the dots].",
            wolf=at(threat.wolf),
            path=" > ".join(map(at, threat.path)),
            forest=SIDE_NAMES[threat.forest_side[2]],
            field=SIDE_NAMES[threat.field_side[2]],
        )


def remedy(gap: Gap) -> Text:
    """What could close a gap. The page gets no words for one that only lacks a tile."""
    return gettext(_REMEDIES[gap.remedy], face=gap.face, cell=at(gap.cell))


def conclusion(verdict: Verdict, score: Score) -> Text:
    """What an enclosure is worth, and whether it counts."""
    worth = (
        gettext("It is worth {points}", points=points(verdict.points))
        if verdict.points
        else gettext("It scores nothing")
    )
    values = {"worth": worth, "colour": NOUNS[verdict.colour]}
    if verdict.best:
        return gettext("{worth}, and is {colour}'s best.", **values)
    if verdict.best_id is None:
        return gettext("{worth}, and {colour} has no enclosure that counts.", **values)
    best = score.enclosures[verdict.best_id]
    side, n = at(best.sides[0]), best.points
    return gettext("{worth}. Only {colour}'s best counts: the one [at {side}, ]worth {n}.", side=side, n=n, **values)
