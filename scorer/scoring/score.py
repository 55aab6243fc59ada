"""A board's score, with every reason for it."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from moutons.scorer.board.board import Board, Cell
from moutons.scorer.board.terrain import COLOURS
from moutons.scorer.rulings import READINGS, RULINGS
from moutons.scorer.scoring import standings
from moutons.scorer.scoring.faults import find_faults, warnings_for
from moutons.scorer.scoring.outcomes import sure_winners
from moutons.scorer.scoring.questions import ask
from moutons.scorer.scoring.referee import Referee
from moutons.scorer.scoring.regions import Landscape, find_regions
from moutons.scorer.scoring.remark import Remark
from moutons.scorer.scoring.repairs import could_matter
from moutons.scorer.scoring.standings import Flocks, TieBreak, rank_flocks, tie_break_of, totals_of, winners_of
from moutons.scorer.scoring.unknowns import PointsRange, bounds_of, rank_doubts
from moutons.scorer.scoring.verdicts import Forest, Pond, Verdict, wild_to_json
from moutons.scorer.scoring.wildlife import Wildlife, find_wildlife, known_yields, scenarios_of
from moutons.scorer.setup import DEFAULT_SETUP, Setup


@dataclass(frozen=True)
class Sum:
    """One player's total, term by term."""

    sheep: int
    fish: int
    leaving_bonus: int
    moo_box: int  # 0 or -2
    adjustment: int = 0

    @property
    def total(self) -> int:
        return self.sheep + self.fish + self.leaving_bonus + self.moo_box + self.adjustment


@dataclass(frozen=True)
class OtherReading:
    """The result if one ruling were read the other way."""

    ruling: str  # a field of `Rulings`
    value: bool  # the value that gives this result
    totals: Mapping[str, int]
    winners: tuple[str, ...]

    @property
    def text(self) -> str:
        return READINGS[self.ruling][self.value]

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "winners": list(self.winners), "text": str(self.text)}


@dataclass(frozen=True)
class Score:
    """A board's points and winners, with their reasons and doubts. Colours and players are named as in `Setup`."""

    setup: Setup
    points: Mapping[str, int]  # each of the four colours' best enclosure, fish included
    ranges: Mapping[str, PointsRange]  # what those points may become once the unknowns are known
    sums: Mapping[str, Sum]  # by player
    winners: tuple[str, ...]
    tie_break: TieBreak | None
    other_readings: tuple[OtherReading, ...]  # only those that change a total or the winners
    certain: bool  # no question and no warning could change a player's points or the winners
    decided: bool  # none could change the winners
    questions: tuple[Remark, ...]  # the one that matters most first
    warnings: tuple[Remark, ...]
    enclosures: tuple[Verdict, ...]
    forests: tuple[Forest, ...]
    ponds: tuple[Pond, ...]

    @property
    def totals(self) -> dict[str, int]:
        return {player: terms.total for player, terms in self.sums.items()}

    def enclosures_at(self, cell: Cell) -> list[Verdict]:
        """The enclosures that have a sheep on one tile."""
        return [verdict for verdict in self.enclosures if any(side[:2] == cell for side in verdict.sides)]

    def to_json(self) -> dict[str, Any]:
        return {
            "points": dict(self.points),
            "totals": self.totals,
            "winners": list(self.winners),
            "certain": self.certain,
            "decided": self.decided,
            "questions": [question.to_json() for question in self.questions],
            "warnings": [warning.to_json() for warning in self.warnings],
            "ranges": {colour: span._asdict() for colour, span in self.ranges.items()},
            "sums": {player: {**asdict(terms), "total": terms.total} for player, terms in self.sums.items()},
            "tie_break": self.tie_break and self.tie_break.to_json(),
            "other_readings": [reading.to_json() for reading in self.other_readings],
            "enclosures": [verdict.to_json() for verdict in self.enclosures],
            "forests": [wild_to_json(forest) for forest in self.forests],
            "ponds": [wild_to_json(pond) for pond in self.ponds],
        }


def score(board: Board, setup: Setup = DEFAULT_SETUP) -> Score:
    """Score a board. One that cannot be is scored all the same, with warnings."""
    landscape = find_regions(board)
    wildlife = find_wildlife(landscape)
    scenarios = scenarios_of(wildlife, setup.rulings)
    flocks = rank_flocks(landscape, scenarios.known, setup)

    referee = Referee(landscape, wildlife, setup)
    verdicts = referee.verdicts()
    best = {verdict.colour: verdict for verdict in verdicts if verdict.best}

    bounds = {colour: bounds_of(landscape.regions[colour], scenarios, setup) for colour in COLOURS}
    questions = ask(rank_doubts(landscape, bounds, scenarios, setup), wildlife, board, setup.rulings)
    faults = find_faults(board)
    certain = not questions and not could_matter(faults, landscape, setup)

    return Score(
        setup=setup,
        points={colour.noun: best[colour.noun].points if colour.noun in best else 0 for colour in COLOURS},
        ranges={colour.noun: each.range for colour, each in bounds.items()},
        sums={player: _sum(player, best, setup) for player in setup.players},
        winners=winners_of(flocks, setup),
        tie_break=tie_break_of(flocks, setup),
        other_readings=tuple(_other_readings(landscape, wildlife, flocks, setup)),
        certain=certain,
        decided=certain
        or bool(sure_winners(landscape, setup) and not could_matter(faults, landscape, setup, sure_winners)),
        questions=questions,
        warnings=warnings_for(faults, board),
        enclosures=verdicts,
        forests=tuple(referee.forests.values()),
        ponds=tuple(referee.ponds.values()),
    )


def _sum(player: str, best: Mapping[str, Verdict], setup: Setup) -> Sum:
    enclosures = [best[colour.noun] for colour in setup.flocks[player] if colour.noun in best]
    sheep, fish = sum(each.sheep for each in enclosures), sum(each.fish for each in enclosures)
    extras = standings.leaving_bonus, standings.moo_box, standings.adjustment
    return Sum(sheep, fish, *(extra(player, setup) for extra in extras))


def _other_readings(landscape: Landscape, wildlife: Wildlife, flocks: Flocks, setup: Setup) -> Iterator[OtherReading]:
    ours = totals_of(flocks, setup), winners_of(flocks, setup)
    for ruling in RULINGS:
        other = replace(setup, rulings=setup.rulings.flipped(ruling))
        reranked = rank_flocks(landscape, known_yields(wildlife, other.rulings), other)
        theirs = totals_of(reranked, other), winners_of(reranked, other)
        if theirs != ours:
            yield OtherReading(ruling, getattr(other.rulings, ruling), *theirs)
