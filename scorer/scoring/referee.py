"""Gathers the evidence for each verdict."""

from collections import Counter

from moutons.scorer.board.terrain import COLOURS, Terrain
from moutons.scorer.scoring.enclosures import Enclosure, can_cross, find_enclosures
from moutons.scorer.scoring.gaps import examine_gap
from moutons.scorer.scoring.regions import Landscape, Region
from moutons.scorer.scoring.threats import WolfPaths
from moutons.scorer.scoring.verdicts import Forest, ForestStatus, Pond, PondStatus, Verdict
from moutons.scorer.scoring.wildlife import Occupants, Wildlife, known_yields
from moutons.scorer.setup import Setup

_NOBODY = Occupants()


class Referee:
    """Judges the forests and ponds once, then each enclosure against them."""

    def __init__(self, landscape: Landscape, wildlife: Wildlife, setup: Setup) -> None:
        self._landscape, self._wildlife, self._setup = landscape, wildlife, setup
        forests, ponds = landscape.regions[Terrain.FOREST], landscape.regions[Terrain.POND]
        self.forests = {region: self._forest(number, region) for number, region in enumerate(forests)}
        self.ponds = {region: self._pond(number, region) for number, region in enumerate(ponds)}
        wolves = (wolf for forest in self.forests.values() if forest.status == "wolf" for wolf in forest.wolves)
        self._wolf_paths = WolfPaths(landscape, wolves)

    def verdicts(self) -> tuple[Verdict, ...]:
        """A verdict for each enclosure, colour by colour, in reading order."""
        rulings = self._setup.rulings
        yields = known_yields(self._wildlife, rulings)
        verdicts: list[Verdict] = []
        for colour in COLOURS:
            found = find_enclosures(self._landscape.regions[colour], yields, self._setup)
            enclosures = dict(enumerate(found, start=len(verdicts)))
            # Between equal points, the one with more sheep is shown as the best.
            merits = {number: (each.rank(rulings), each.sheep) for number, each in enclosures.items() if each.counts}
            best_id = max(merits, key=merits.__getitem__, default=None)
            verdicts += [self._verdict(number, colour.noun, each, best_id) for number, each in enclosures.items()]
        return tuple(verdicts)

    def _verdict(self, number: int, colour: str, enclosure: Enclosure, best_id: int | None) -> Verdict:
        parts, borders, board = enclosure.parts, sorted(enclosure.borders), self._landscape.board
        joined = len(parts) > 1
        return Verdict(
            id=number,
            colour=colour,
            sheep=enclosure.sheep,
            fish=enclosure.fish,
            sides=tuple(sorted([edge for part in parts for edge in part.edges()])),
            gaps=tuple([examine_gap(edge, board) for edge in sorted([gap for part in parts for gap in part.gaps])]),
            threats=self._wolf_paths.threats(parts) if enclosure.cancelled else (),
            forests=tuple([self.forests[region] for region in borders if region in self.forests]),
            ponds=tuple([self.ponds[region] for region in borders if region in self.ponds]),
            parts=tuple(tuple(sorted(part.edges())) for part in parts) if joined else (),
            joined_by=self._crossings(enclosure) if joined else (),
            best_id=best_id,
        )

    def _crossings(self, enclosure: Enclosure) -> tuple[Pond, ...]:
        shores = Counter(region for part in enclosure.parts for region in part.borders)
        shared = sorted(region for region, count in shores.items() if count > 1)
        return tuple(self.ponds[region] for region in shared if can_cross(region, self._setup.rulings))

    def _forest(self, number: int, region: Region) -> Forest:
        occupants = self._wildlife.get(region, _NOBODY)
        status: ForestStatus = "quiet"
        if occupants.raiders:
            status = "wolf" if occupants.raided(self._setup.rulings) else "guarded"
        sides = tuple(sorted(region.edges()))
        cast = tuple(occupants.raiders), tuple(occupants.guards), tuple(occupants.strangers)
        return Forest(number, status, sides, *cast, occupants.came(first=True), occupants.came(first=False))

    def _pond(self, number: int, region: Region) -> Pond:
        occupants = self._wildlife.get(region, _NOBODY)
        status: PondStatus = "counts"
        if region.gaps:
            status = "open"
        elif occupants.raiders:
            status = "fisherman" if occupants.raided(self._setup.rulings) else "guarded"
        return Pond(
            id=number,
            status=status,
            fish=occupants.fish,
            sides=tuple(sorted(region.edges())),
            gaps=tuple(sorted(region.gaps)),
            fishermen=tuple(occupants.raiders),
            wardens=tuple(occupants.guards),
            strangers=tuple(occupants.strangers),
            uncounted=tuple(dict.fromkeys(occupants.uncounted)),
            first=occupants.came(first=True),
            later=occupants.came(first=False),
        )
