"""From each colour's enclosures to the totals and the winners (rules 7, 8 and 10)."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from moutons.scorer.board.terrain import Terrain
from moutons.scorer.scoring.enclosures import NO_RANK, Rank, ranks
from moutons.scorer.scoring.regions import Landscape
from moutons.scorer.scoring.wildlife import Yields
from moutons.scorer.setup import Setup

LEAVING_BONUSES = (6, 3, 1, 0)
MOO_BOX = -2

Flocks = Mapping[Terrain, list[Rank]]  # each playing colour's enclosures that count, the best first


@dataclass(frozen=True)
class TieBreak:
    """How equal totals were told apart."""

    players: tuple[str, ...]  # those with the highest total
    enclosures: Mapping[str, tuple[int, ...]]  # the points of each one's enclosures, the best first
    decided_by: int | None  # 1 when the best enclosure decided, 2 for the next best...; None when the win is shared

    def to_json(self) -> dict[str, Any]:
        enclosures = {player: list(points) for player, points in self.enclosures.items()}
        return {"players": list(self.players), "enclosures": enclosures, "decided_by": self.decided_by}


def rank_flocks(landscape: Landscape, yields: Yields, setup: Setup) -> Flocks:
    return {colour: ranks(landscape.regions[colour], yields, setup) for colour in setup.colours}


def best_points(flock: list[Rank]) -> int:
    return flock[0].points if flock else 0


def leaving_bonus(player: str, setup: Setup) -> int:
    if player not in setup.left:
        return 0
    place = setup.left.index(player)
    is_last = place == len(setup.players) - 1
    return 0 if is_last and not setup.rulings.bonus_for_last else LEAVING_BONUSES[place]


def moo_box(player: str, setup: Setup) -> int:
    return MOO_BOX if setup.box == player else 0


def adjustment(player: str, setup: Setup) -> int:
    return sum(each.points for each in setup.adjustments if each.player == player)


def add_up(points: Mapping[Terrain, int], setup: Setup) -> dict[str, int]:
    """Each player's total."""
    return {
        player: sum(points[colour] for colour in colours)
        + leaving_bonus(player, setup)
        + moo_box(player, setup)
        + adjustment(player, setup)
        for player, colours in setup.flocks.items()
    }


def totals_of(flocks: Flocks, setup: Setup) -> dict[str, int]:
    return add_up({colour: best_points(flock) for colour, flock in flocks.items()}, setup)


def leaders(totals: Mapping[str, int] | Mapping[str, list[Rank]]) -> tuple[str, ...]:
    """The players with the highest total, or the best holdings."""
    highest = max(totals.values())
    return tuple(player for player, total in totals.items() if total == highest)


def holdings(player: str, flocks: Flocks, setup: Setup) -> list[Rank]:
    """A player's enclosures that count, the best first. Such lists compare as a tie is broken."""
    return sorted((rank for colour in setup.flocks[player] for rank in flocks[colour]), reverse=True)


def winners_of(flocks: Flocks, setup: Setup) -> tuple[str, ...]:
    tied = leaders(totals_of(flocks, setup))
    if len(tied) == 1 or setup.rulings.shared_ties:
        return tied
    return leaders({player: holdings(player, flocks, setup) for player in tied})


def tie_break_of(flocks: Flocks, setup: Setup) -> TieBreak | None:
    tied = leaders(totals_of(flocks, setup))
    if len(tied) == 1:
        return None
    held = {player: holdings(player, flocks, setup) for player in tied}
    first, second, *_ = sorted(held.values(), reverse=True)
    pairs = enumerate(zip_longest(first, second, fillvalue=NO_RANK), start=1)
    decided_by = None if setup.rulings.shared_ties else next((n for n, (one, other) in pairs if one != other), None)
    return TieBreak(tied, {player: tuple(rank.points for rank in held[player]) for player in tied}, decided_by)
