"""The bare result of a board, for callers that compare hundreds of readings of one table."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from moutons.scorer.board.board import Board
from moutons.scorer.board.face import Character
from moutons.scorer.scoring.regions import Landscape, find_regions
from moutons.scorer.scoring.standings import add_up, best_points, rank_flocks, winners_of
from moutons.scorer.scoring.unknowns import Bounds, PointsRange, bounds_of, tie_breakers
from moutons.scorer.scoring.wildlife import Yields, find_wildlife, known_yields, scenarios_of
from moutons.scorer.setup import DEFAULT_SETUP, Setup


class Outcome(NamedTuple):
    """A board's points and winners: all that a doubt must change in order to matter."""

    points: tuple[int, ...]  # of the playing colours, in the order of `Setup.colours`
    winners: tuple[str, ...]


class Prospects(NamedTuple):
    """A board's outcome, and what the unknown characters and fish may still make of it."""

    outcome: Outcome
    ranges: tuple[PointsRange, ...]  # as the points are ordered
    winners: tuple[str, ...]  # empty if the unknowns could change them
    leads: Mapping[str, int]  # each player's lowest total, less the highest of any other


def outcome(board: Board, setup: Setup = DEFAULT_SETUP) -> Outcome:
    """The points and winners that `score` gives, without its reasons."""
    landscape = find_regions(board)
    return _outcome(landscape, known_yields(find_wildlife(landscape), setup.rulings), setup)


def points_range(board: Board, setup: Setup = DEFAULT_SETUP) -> dict[str, PointsRange]:
    """Each playing colour's lowest and highest points, whatever the unknown characters and fish turn out to be."""
    return dict(zip((colour.noun for colour in setup.colours), prospects(board, setup).ranges, strict=True))


def prospects(board: Board, setup: Setup = DEFAULT_SETUP) -> Prospects:
    return _prospects(find_regions(board), setup)


def sure_winners(landscape: Landscape, setup: Setup, doubted: Collection[Character] = ()) -> tuple[str, ...] | None:
    """The winners, or None if an unknown, or one of the `doubted` characters, can change them."""
    return _prospects(landscape, setup, doubted).winners or None


def settled_outcome(landscape: Landscape, setup: Setup, doubted: Collection[Character]) -> Outcome | None:
    """The outcome, or None if an unknown, or one of the `doubted` characters, can change it."""
    scenarios = scenarios_of(find_wildlife(landscape, doubted), setup.rulings)
    if any(bounds_of(landscape.regions[colour], scenarios, setup).stakes for colour in setup.colours):
        return None
    return None if tie_breakers(landscape, scenarios, setup) else _outcome(landscape, scenarios.known, setup)


def _prospects(landscape: Landscape, setup: Setup, doubted: Collection[Character] = ()) -> Prospects:
    scenarios = scenarios_of(find_wildlife(landscape, doubted), setup.rulings)
    known = _outcome(landscape, scenarios.known, setup)
    if scenarios.worst == scenarios.best:
        bounds = {colour: Bounds(n, n, {}) for colour, n in zip(setup.colours, known.points, strict=True)}
    else:
        bounds = {colour: bounds_of(landscape.regions[colour], scenarios, setup) for colour in setup.colours}
    lowest = add_up({colour: each.lowest for colour, each in bounds.items()}, setup)
    highest = add_up({colour: each.highest for colour, each in bounds.items()}, setup)
    leads = {one: lowest[one] - max((highest[o] for o in highest if o != one), default=-1) for one in lowest}
    # Among equals, the winners are sure once those equals' points and tie-breakers are.
    racing = [player for player in lowest if highest[player] >= max(lowest.values())]
    open_ = any(bounds[colour].stakes for player in racing for colour in setup.flocks[player])
    sure = not racing[1:] or not (open_ or tie_breakers(landscape, scenarios, setup))
    return Prospects(known, tuple(each.range for each in bounds.values()), known.winners if sure else (), leads)


def _outcome(landscape: Landscape, yields: Yields, setup: Setup) -> Outcome:
    flocks = rank_flocks(landscape, yields, setup)
    return Outcome(tuple(map(best_points, flocks.values())), winners_of(flocks, setup))
