"""The rulings that a verdict or a result rests on. Players disagree on each, so both readings are given."""

from collections.abc import Iterator

from moutons.scorer.rulings import READINGS
from moutons.scorer.scoring.score import Score
from moutons.scorer.scoring.verdicts import Forest, Pond, Verdict
from moutons.scorer.words import Text, gettext


def behind_verdict(verdict: Verdict, score: Score) -> list[Text]:
    """A sentence for each ruling that a verdict rests on."""
    return [_both_readings(ruling, score) for ruling in _rulings_at_stake(verdict, score)]


def _both_readings(ruling: str, score: Score) -> Text:
    ours = getattr(score.setup.rulings, ruling)
    readings = {"ours": READINGS[ruling][ours], "other": READINGS[ruling][not ours]}
    return gettext("The rules leave this open. Here, {ours}; others play that {other}.", **readings)


def _rulings_at_stake(verdict: Verdict, score: Score) -> Iterator[str]:
    contested: list[Forest | Pond] = [
        *(forest for forest in verdict.forests if forest.wolves and forest.hunters),
        *(pond for pond in verdict.ponds if pond.fishermen and pond.wardens and not pond.gaps),
    ]
    if any(not wild.first for wild in contested):  # one who came first protects by either reading
        yield "guards_protect"
    rivals = [other for other in score.enclosures if other.colour == verdict.colour and other.id != verdict.id]
    if verdict.points and any(_ranks_either_way(verdict, other) for other in rivals if other.points):
        yield "best_by_sheep"
    if score.setup.waterproof:
        yield from _about_wool(verdict, rivals, score)


def _ranks_either_way(one: Verdict, other: Verdict) -> bool:
    """Whether one of the two is the best, and one has more sheep where the other has more points."""
    return (one.best or other.best) and (one.sheep - other.sheep) * (one.points - other.points) < 0


def _about_wool(verdict: Verdict, rivals: list[Verdict], score: Score) -> Iterator[str]:
    def across(pond: Pond) -> bool:
        return any(each.id == pond.id for other in rivals for each in other.ponds)

    rulings, uncrossed = score.setup.rulings, list(filter(across, verdict.ponds))
    if any(pond.gaps for pond in (verdict.joined_by if rulings.cross_open_ponds else uncrossed)):
        yield "cross_open_ponds"
    kept_apart = any(rulings.cross_open_ponds or not pond.gaps for pond in uncrossed)
    if kept_apart or (verdict.parts and not verdict.points):
        yield "join_safe_parts"
