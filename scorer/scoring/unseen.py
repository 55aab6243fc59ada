"""Whether tiles that nobody has seen could change the result.

They may be any faces that fit, or no tiles at all. That is too many boards to try, so what they could do is bounded:
the answer may be a needless yes, but never a wrong no.
"""

from collections.abc import Collection

from moutons.scorer.board.board import Board, Cell, beyond, groups_of
from moutons.scorer.board.terrain import SIDES, Terrain
from moutons.scorer.scoring.enclosures import NO_RANK, ranks
from moutons.scorer.scoring.outcomes import outcome
from moutons.scorer.scoring.regions import Region, find_regions
from moutons.scorer.scoring.standings import leaders, rank_flocks, totals_of
from moutons.scorer.scoring.wildlife import find_wildlife, scenarios_of
from moutons.scorer.setup import Setup


def unseen_at_stake(board: Board, unseen: Collection[Cell], setup: Setup) -> list[list[Cell]]:
    """The patches of unseen cells that matter. The board may hold a guess for some of them."""
    touching = [patch for patch in groups_of(unseen) if any(_touches(board, cell) for cell in patch)]
    if not touching or not _could_matter(board, {cell for patch in touching for cell in patch}, setup):
        return []
    return [patch for patch in touching if _could_matter(board, set(patch), setup)] or touching


def _touches(board: Board, cell: Cell) -> bool:
    return cell in board or any(board.around(cell))


def _could_matter(board: Board, unseen: set[Cell], setup: Setup) -> bool:
    seen = Board({cell: face for cell, face in board.items() if cell not in unseen})
    if outcome(seen, setup) != outcome(board, setup):
        return True
    landscape = find_regions(seen)
    wildlife = find_wildlife(landscape)
    scenarios = scenarios_of(wildlife, setup.rulings)

    def reaching(terrain: Terrain, every_gap: bool = False) -> set[Region]:
        """The regions that run into the unseen; with `every_gap`, those that it could close."""
        enough = all if every_gap else any
        regions = (region for region in landscape.regions[terrain] if region.gaps)
        return {region for region in regions if enough(beyond(gap[:2], gap[2]) in unseen for gap in region.gaps)}

    inner_sides = sum(beyond(cell, side) in unseen for cell in unseen for side in SIDES)
    forests, ponds = reaching(Terrain.FOREST), reaching(Terrain.POND, every_gap=not setup.waterproof)
    room_for_character = any(set(seen.around(cell)) <= {Terrain.FOREST, None} for cell in unseen)
    if not room_for_character and not (len(forests) > 1 and forests & wildlife.keys()):
        forests = set()
    hidden_fish = bool(ponds or (inner_sides and landscape.regions[Terrain.POND]))
    # Between equal totals, any enclosure may decide.
    tied = leaders(totals_of(rank_flocks(landscape, scenarios.known, setup), setup))
    tie_breaking = [colour for player in tied for colour in setup.flocks[player] if tied[1:]]

    for colour in setup.colours:
        fields = landscape.regions[colour]
        best = NO_RANK if colour in tie_breaking else max(ranks(fields, scenarios.worst, setup), default=NO_RANK)
        closable = reaching(colour, every_gap=True)
        sheep = inner_sides + sum(field.size + len(field.gaps) for field in closable)
        if sheep > best.merit or (sheep and hidden_fish) or any(map(_on_a_pond, closable)):
            return True
        for field in fields:
            closed, worth_having = not field.gaps, field.size >= best.merit or _on_a_pond(field)
            if (closed and field.borders & ponds) or (closed and worth_having and field.borders & forests):
                return True
    return False


def _on_a_pond(field: Region) -> bool:
    return any(region.terrain is Terrain.POND for region in field.borders)
