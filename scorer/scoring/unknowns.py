"""What the unknown characters and fish can still change.

However many tiles are unknown, a forest either bites or does not, and a pond yields between two counts. So the
unknowns are whole regions, each with a worst and a best case. Most touch no enclosure that could be a colour's best,
and the few that do are tried in every combination.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from moutons.scorer.board.terrain import Terrain
from moutons.scorer.scoring.enclosures import NO_RANK, Enclosure, Rank, counting_enclosures, ranks
from moutons.scorer.scoring.regions import Landscape, Region
from moutons.scorer.scoring.standings import add_up, holdings, leaders, rank_flocks, totals_of, winners_of
from moutons.scorer.scoring.wildlife import UNCOUNTED, Scenarios, Yields
from moutons.scorer.setup import Setup

# Past this many, every region that might matter is taken to matter: a needless question, never a missed one.
MAX_COMBINED = 6

Result = TypeVar("Result", bound=Hashable)


class PointsRange(NamedTuple):
    """The lowest and highest points that a colour can end with."""

    lowest: int
    highest: int | None  # None while fish are uncounted: "at least `lowest`"


class Bounds(NamedTuple):
    """One colour's possible points, and the forests and ponds on which they hang."""

    lowest: int
    highest: int  # UNCOUNTED or more while fish are uncounted
    stakes: dict[Region, int]  # for each, the known points that it puts in play

    @property
    def range(self) -> PointsRange:
        return PointsRange(self.lowest, self.highest if self.highest < UNCOUNTED else None)


def bounds_of(fields: list[Region], scenarios: Scenarios, setup: Setup) -> Bounds:
    """The bounds on the points of the colour that owns these fields."""
    floor = max(ranks(fields, scenarios.worst, setup), default=NO_RANK)
    possible = counting_enclosures(fields, scenarios.best, setup)
    contenders = [enclosure for enclosure in possible if enclosure.rank(setup.rulings) > floor]
    if not contenders:
        return Bounds(floor.points, floor.points, {})

    stakes = _stakes(contenders, floor, scenarios)
    if len(stakes) > MAX_COMBINED:
        highest = max(floor.points, *(enclosure.sheep + enclosure.fish for enclosure in contenders))
        return Bounds(floor.merit, highest, stakes)

    parts = [part for enclosure in contenders for part in enclosure.parts]
    nearby = {region: scenarios.worst.get(region, 0) for enclosure in contenders for region in enclosure.borders}
    points, pivots = _try_all(
        stakes, nearby, scenarios, lambda yields: max([floor, *ranks(parts, yields, setup)]).points
    )
    return Bounds(min(points), max(points), {region: stakes[region] for region in pivots})


def tie_breakers(landscape: Landscape, scenarios: Scenarios, setup: Setup) -> list[Region]:
    """The forests and ponds that can change the winners, once every playing colour's points are settled."""
    if setup.rulings.shared_ties or scenarios.worst == scenarios.best:
        return []
    worst, best = rank_flocks(landscape, scenarios.worst, setup), rank_flocks(landscape, scenarios.best, setup)
    tied = leaders(totals_of(worst, setup))
    bar = max(holdings(player, worst, setup) for player in tied)
    rivals = [player for player in tied if holdings(player, best, setup) >= bar]
    if len(rivals) == 1:
        return []
    doubts = {
        region
        for player in rivals
        for colour in setup.flocks[player]
        for enclosure in counting_enclosures(landscape.regions[colour], scenarios.best, setup)
        for region in _doubts_beside(enclosure, scenarios)
    }
    if len(doubts) > MAX_COMBINED:
        return sorted(doubts)
    _, pivots = _try_all(
        doubts, scenarios.worst, scenarios, lambda yields: winners_of(rank_flocks(landscape, yields, setup), setup)
    )
    return pivots


def rank_doubts(
    landscape: Landscape, bounds: dict[Terrain, Bounds], scenarios: Scenarios, setup: Setup
) -> list[Region]:
    """The forests and ponds that can change a player's points or the winners, the weightiest first.

    Those that bear on a player who may still win or lose come first, then those with the most points at stake.
    """
    lowest = add_up({colour: bounds[colour].lowest for colour in setup.colours}, setup)
    highest = add_up({colour: bounds[colour].highest for colour in setup.colours}, setup)
    in_the_race = [player for player in setup.players if highest[player] >= max(lowest.values())]
    weights: dict[Region, tuple[bool, int]] = {}
    for player, colours in setup.flocks.items():
        may_decide = len(in_the_race) > 1 and player in in_the_race
        for colour in colours:
            for region, stake in bounds[colour].stakes.items():
                decides, points = weights.get(region, (False, 0))
                weights[region] = (decides or may_decide, points + stake)
    return sorted(sorted(weights), key=weights.__getitem__, reverse=True) or tie_breakers(landscape, scenarios, setup)


def _doubts_beside(enclosure: Enclosure, scenarios: Scenarios) -> list[Region]:
    return [region for region in enclosure.borders if scenarios.worst.get(region) != scenarios.best.get(region)]


def _stakes(contenders: list[Enclosure], floor: Rank, scenarios: Scenarios) -> dict[Region, int]:
    stakes: dict[Region, int] = {}
    for enclosure in contenders:
        for region in _doubts_beside(enclosure, scenarios):
            if region.terrain is Terrain.FOREST:
                stake = enclosure.sheep + enclosure.fish % UNCOUNTED - floor.points
            else:
                stake = scenarios.best[region] % UNCOUNTED - scenarios.worst[region]
            stakes[region] = max(stakes.get(region, 1), stake)
    return stakes


def _try_all(
    doubts: Iterable[Region], otherwise: Yields, scenarios: Scenarios, result: Callable[[Yields], Result]
) -> tuple[list[Result], list[Region]]:
    """The result of each mix of worst and best cases, and the regions that change it in at least one."""
    bits = {region: 1 << place for place, region in enumerate(sorted(doubts))}
    mixes = range(1 << len(bits))
    results = [result(otherwise | {r: scenarios.best[r] for r, bit in bits.items() if mix & bit}) for mix in mixes]
    return results, [region for region, bit in bits.items() if any(results[mix] != results[mix ^ bit] for mix in mixes)]
