"""What lives in each forest and pond, and what it does to the enclosures beside it (rules 4 and 5)."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import GUARDS, Character, Face
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.rulings import Rulings
from moutons.scorer.scoring.regions import Landscape, Region

# Stands for an uncounted number of fish at its highest: more than any board's known sheep and fish together.
UNCOUNTED = 10**9


@dataclass(slots=True)
class Occupants:
    """The characters and fish of one forest or pond."""

    raiders: list[Cell] = field(default_factory=list)  # wolves or fishermen
    guards: dict[Cell, bool | None] = field(default_factory=dict)  # hunters or wardens, and whether each came first
    strangers: list[Cell] = field(default_factory=list)  # not yet identified
    fish: int = 0
    uncounted: list[Cell] = field(default_factory=list)

    def came(self, first: bool) -> tuple[Cell, ...]:
        """The guards who are known to have come first, or later."""
        return tuple(cell for cell, came_first in self.guards.items() if came_first is first)

    def protectors(self, rulings: Rulings) -> list[Cell]:
        """The guards who keep the whole forest or pond safe."""
        return [cell for cell, came_first in self.guards.items() if came_first or rulings.guards_protect]

    def raided(self, rulings: Rulings) -> bool:
        """Whether a wolf or fisherman strikes, as far as is known."""
        return bool(self.raiders) and not self.protectors(rulings)


Wildlife = dict[Region, Occupants]  # only the forests and ponds where something lives

# What each forest or pond gives to an enclosure beside it: its fish, or BITE. Absent means nothing.
Yields = dict[Region, int]
BITE = -1


class Scenarios(NamedTuple):
    """The yields as far as is known, and if every unknown turns out badly, or well, for the sheep."""

    known: Yields
    worst: Yields
    best: Yields


def find_wildlife(landscape: Landscape, doubted: Collection[Character] = ()) -> Wildlife:
    """Gather the characters and fish by region. The `doubted` characters are taken as not identified."""
    wildlife: Wildlife = {}
    for cell, face in landscape.board.items():
        if face.character is not None and face.character is not Character.SHEPHERD:
            occupants = wildlife.setdefault(landscape.region_at[cell][0], Occupants())
            if face.character is Character.UNKNOWN or face.character in doubted:
                occupants.strangers.append(cell)
            elif face.character in GUARDS:
                occupants.guards[cell] = face.came_first
            else:
                occupants.raiders.append(cell)
        if face.fish:
            _add_fish(wildlife, cell, face, landscape.region_at[cell])
    return wildlife


def _add_fish(wildlife: Wildlife, cell: Cell, face: Face, region_at: list[Region]) -> None:
    ponds = [region_at[patch.sides[0]] for patch in face.division.ponds]
    counts = face.fish
    if len(counts) < len(ponds):  # one count for two ponds says nothing of either, unless they meet elsewhere
        counts = (counts[0], 0) if ponds[0] is ponds[1] else (None, None)
    for pond, count in zip(ponds, counts, strict=True):
        occupants = wildlife.setdefault(pond, Occupants())
        if count is None:
            occupants.uncounted.append(cell)
        else:
            occupants.fish += count


def known_yields(wildlife: Wildlife, rulings: Rulings) -> Yields:
    """The yields as far as is known: until then, a character does nothing and fish are 0."""
    return {region: _yield(region, occupants.raided(rulings), occupants.fish) for region, occupants in wildlife.items()}


def scenarios_of(wildlife: Wildlife, rulings: Rulings) -> Scenarios:
    worst, best = {}, {}
    for region, occupants in wildlife.items():
        max_fish = occupants.fish + (UNCOUNTED if occupants.uncounted else 0)
        may_be_raided = bool(occupants.raiders or occupants.strangers) and not occupants.protectors(rulings)
        worst[region] = _yield(region, may_be_raided, occupants.fish)
        # A stranger may turn out to be a guard who came first.
        must_be_raided = occupants.raided(rulings) and not occupants.strangers and None not in occupants.guards.values()
        best[region] = _yield(region, must_be_raided, max_fish)
    return Scenarios(known_yields(wildlife, rulings), worst, best)


def _yield(region: Region, raided: bool, fish: int) -> int:
    if region.terrain is Terrain.FOREST:
        return BITE if raided else 0
    return 0 if raided or region.gaps else fish
