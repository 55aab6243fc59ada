"""The bare result of a board, for callers that compare hundreds of readings of one table."""

from collections.abc import Collection
from typing import NamedTuple

from moutons.scorer.board.board import Board
from moutons.scorer.board.face import Character
from moutons.scorer.scoring.regions import Landscape, find_regions
from moutons.scorer.scoring.standings import best_points, rank_flocks, winners_of
from moutons.scorer.scoring.unknowns import PointsRange, bounds_of, tie_breakers
from moutons.scorer.scoring.wildlife import Yields, find_wildlife, known_yields, scenarios_of
from moutons.scorer.setup import DEFAULT_SETUP, Setup


class Outcome(NamedTuple):
    """A board's points and winners: all that a doubt must change in order to matter."""

    points: tuple[int, ...]  # of the playing colours, in the order of `Setup.colours`
    winners: tuple[str, ...]


def outcome(board: Board, setup: Setup = DEFAULT_SETUP) -> Outcome:
    """The points and winners that `score` gives, without its reasons."""
    landscape = find_regions(board)
    return _outcome(landscape, known_yields(find_wildlife(landscape), setup.rulings), setup)


def points_range(board: Board, setup: Setup = DEFAULT_SETUP) -> dict[str, PointsRange]:
    """Each playing colour's lowest and highest points, whatever the unknown characters and fish turn out to be."""
    landscape = find_regions(board)
    scenarios = scenarios_of(find_wildlife(landscape), setup.rulings)
    return {colour.noun: bounds_of(landscape.regions[colour], scenarios, setup).range for colour in setup.colours}


def settled_outcome(landscape: Landscape, setup: Setup, doubted: Collection[Character] = ()) -> Outcome | None:
    """The outcome, or None if an unknown, or one of the `doubted` characters, can change it."""
    scenarios = scenarios_of(find_wildlife(landscape, doubted), setup.rulings)
    if any(bounds_of(landscape.regions[colour], scenarios, setup).stakes for colour in setup.colours):
        return None
    return None if tie_breakers(landscape, scenarios, setup) else _outcome(landscape, scenarios.known, setup)


def _outcome(landscape: Landscape, yields: Yields, setup: Setup) -> Outcome:
    flocks = rank_flocks(landscape, yields, setup)
    return Outcome(tuple(map(best_points, flocks.values())), winners_of(flocks, setup))
