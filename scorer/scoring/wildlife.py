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
COUNTLESS = 10**9


@dataclass(slots=True)
class Dwellers:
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


Wildlife = dict[Region, Dwellers]  # only the forests and ponds where something lives

# What each forest or pond gives to an enclosure beside it: its fish, or BITE. Absent means nothing.
Yields = dict[Region, int]
BITE = -1


class Outlook(NamedTuple):
    """The yields as far as is known, and if every unknown turns out badly, or well, for the sheep."""

    known: Yields
    worst: Yields
    best: Yields


def find_wildlife(landscape: Landscape, doubted: Collection[Character] = ()) -> Wildlife:
    """Gather the characters and fish by region. The `doubted` characters are taken as not identified."""
    wildlife: Wildlife = {}
    for cell, face in landscape.board.items():
        if face.character is not None and face.character is not Character.SHEPHERD:
            dwellers = wildlife.setdefault(landscape.region_at[cell][0], Dwellers())
            if face.character is Character.UNKNOWN or face.character in doubted:
                dwellers.strangers.append(cell)
            elif face.character in GUARDS:
                dwellers.guards[cell] = face.came_first
            else:
                dwellers.raiders.append(cell)
        if face.fish:
            _stock(wildlife, cell, face, landscape.region_at[cell])
    return wildlife


def _stock(wildlife: Wildlife, cell: Cell, face: Face, region_at: list[Region]) -> None:
    ponds = [region_at[patch.sides[0]] for patch in face.division.ponds]
    counts = face.fish
    if len(counts) < len(ponds):  # one count for two ponds says nothing of either, unless they meet elsewhere
        counts = (counts[0], 0) if ponds[0] is ponds[1] else (None, None)
    for pond, count in zip(ponds, counts, strict=True):
        dwellers = wildlife.setdefault(pond, Dwellers())
        if count is None:
            dwellers.uncounted.append(cell)
        else:
            dwellers.fish += count


def known_yields(wildlife: Wildlife, rulings: Rulings) -> Yields:
    """Until they are known, a character does nothing and fish are 0."""
    return {region: _yield(region, dwellers.raided(rulings), dwellers.fish) for region, dwellers in wildlife.items()}


def outlook(wildlife: Wildlife, rulings: Rulings) -> Outlook:
    worst, best = {}, {}
    for region, dwellers in wildlife.items():
        max_fish = dwellers.fish + (COUNTLESS if dwellers.uncounted else 0)
        may_be_raided = bool(dwellers.raiders or dwellers.strangers) and not dwellers.protectors(rulings)
        worst[region] = _yield(region, may_be_raided, dwellers.fish)
        # A stranger may turn out to be a guard who came first.
        must_be_raided = dwellers.raided(rulings) and not dwellers.strangers and None not in dwellers.guards.values()
        best[region] = _yield(region, must_be_raided, max_fish)
    return Outlook(known_yields(wildlife, rulings), worst, best)


def _yield(region: Region, raided: bool, fish: int) -> int:
    if region.terrain is Terrain.FOREST:
        return BITE if raided else 0
    return 0 if raided or region.gaps else fish
