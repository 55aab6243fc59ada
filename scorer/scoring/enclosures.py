"""What each enclosure is worth, with or without waterproof wool (rules 6 and 9)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from moutons.scorer.board.board import connected
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.rulings import Rulings
from moutons.scorer.scoring.regions import Region
from moutons.scorer.scoring.wildlife import BITE, Yields
from moutons.scorer.setup import Setup


class Rank(NamedTuple):
    """An enclosure's sort key: the better of two has the higher rank."""

    merit: int  # the points, or the sheep alone under that ruling
    points: int


NO_RANK = Rank(0, 0)


class Enclosure(NamedTuple):
    """One field region, or several that waterproof wool makes one."""

    parts: Sequence[Region]
    borders: Collection[Region]  # its forests and ponds, each once
    sheep: int
    fish: int
    closed: bool
    cancelled: bool

    @property
    def counts(self) -> bool:
        return self.closed and not self.cancelled

    def rank(self, rulings: Rulings) -> Rank:
        points = self.sheep + self.fish
        return Rank(self.sheep if rulings.best_by_sheep else points, points)


def find_enclosures(fields: Sequence[Region], yields: Yields, setup: Setup) -> list[Enclosure]:
    """The enclosures that these fields of one colour make, in the order of their first fields."""
    groups = _join_across_ponds(fields, yields, setup.rulings) if setup.waterproof else [[field] for field in fields]
    return [_enclosure_of(parts, yields) for parts in groups]


def counting_enclosures(fields: Sequence[Region], yields: Yields, setup: Setup) -> list[Enclosure]:
    """The enclosures that are closed and not cancelled."""
    if not setup.waterproof:  # with it, an open field can spoil a closed one
        fields = [field for field in fields if not field.gaps]
    return [enclosure for enclosure in find_enclosures(fields, yields, setup) if enclosure.counts]


def ranks(fields: Sequence[Region], yields: Yields, setup: Setup) -> list[Rank]:
    """The ranks of the enclosures that count, the best first."""
    counting = counting_enclosures(fields, yields, setup)
    return sorted([enclosure.rank(setup.rulings) for enclosure in counting], reverse=True)


def can_cross(region: Region, rulings: Rulings) -> bool:
    """Whether waterproof sheep swim across. A fisherman never stops them."""
    return region.terrain is Terrain.POND and (rulings.cross_open_ponds or not region.gaps)


def _enclosure_of(parts: Sequence[Region], yields: Yields) -> Enclosure:
    borders = {region for part in parts for region in part.borders} if parts[1:] else parts[0].borders
    gains = [yields.get(region, 0) for region in borders]
    closed = not any(part.gaps for part in parts)
    fish = sum(gain for gain in gains if gain != BITE) if closed else 0
    return Enclosure(parts, borders, sum(part.size for part in parts), fish, closed, BITE in gains)


def _join_across_ponds(fields: Sequence[Region], yields: Yields, rulings: Rulings) -> list[list[Region]]:
    crossings: dict[Region, list[Region]] = {}  # the ponds that each field's sheep swim
    shores: dict[Region, list[Region]] = {}  # the fields whose sheep swim each pond
    for field in fields:
        if rulings.join_safe_parts and (field.gaps or any(yields.get(region) == BITE for region in field.borders)):
            continue
        crossings[field] = [region for region in field.borders if can_cross(region, rulings)]
        for pond in crossings[field]:
            shores.setdefault(pond, []).append(field)
    groups = connected(fields, lambda field: [far for pond in crossings.get(field, ()) for far in shores.pop(pond, ())])
    return [sorted(group) for group in groups]
