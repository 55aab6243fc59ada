"""Whether tiles that nobody has seen could change the result.

They may be any faces that fit, or no tiles at all. That is too many boards to try, so what they could do is bounded:
the answer may be a needless yes, but never a wrong no.
"""

from collections.abc import Collection

from moutons.scorer.board.board import Board, Cell, beyond, groups_of
from moutons.scorer.board.terrain import SIDES, Terrain
from moutons.scorer.scoring.enclosures import NO_RANK, ranks
from moutons.scorer.scoring.outcomes import outcome
from moutons.scorer.scoring.regions import Landscape, Region, find_regions
from moutons.scorer.scoring.standings import leaders, rank_flocks, totals_of
from moutons.scorer.scoring.wildlife import find_wildlife, scenarios_of
from moutons.scorer.setup import Setup


def unseen_at_stake(board: Board, unseen: Collection[Cell], setup: Setup) -> list[list[Cell]]:
    """The patches of unseen cells that matter. The board may hold a guess for some of them."""
    touching = [patch for patch in groups_of(unseen) if any(_touches(board, cell) for cell in patch)]
    if not touching or not terrains_at_stake(board, {cell for patch in touching for cell in patch}, setup):
        return []
    return [patch for patch in touching if not touching[1:] or terrains_at_stake(board, set(patch), setup)] or touching


def _touches(board: Board, cell: Cell) -> bool:
    return cell in board or any(board.around(cell))


def terrains_at_stake(board: Board, unseen: Collection[Cell], setup: Setup) -> set[Terrain]:
    """The terrains that could change the result by lying in these cells. Any other there is as good as village."""
    seen = Board({cell: face for cell, face in board.items() if cell not in unseen})
    landscape = find_regions(seen)
    wildlife = find_wildlife(landscape)
    scenarios = scenarios_of(wildlife, setup.rulings)

    inner_sides = sum(beyond(cell, side) in unseen for cell in unseen for side in SIDES)
    forests = _reaching(landscape, Terrain.FOREST, unseen)
    ponds = _reaching(landscape, Terrain.POND, unseen, every_gap=not setup.waterproof)
    room_for_character = any(set(seen.around(cell)) <= {Terrain.FOREST, None} for cell in unseen)
    hidden_wolf = room_for_character or bool(forests & wildlife.keys())
    if not (room_for_character or (hidden_wolf and len(forests) > 1)):
        forests = set()
    hidden_fish = bool(ponds or (inner_sides and landscape.regions[Terrain.POND]))
    # Between equal totals, any enclosure may decide.
    tied = leaders(totals_of(rank_flocks(landscape, scenarios.known, setup), setup))
    tie_breaking = [colour for player in tied for colour in setup.flocks[player] if tied[1:]]

    found: set[Terrain] = set()
    for colour in setup.colours:
        fields = landscape.regions[colour]
        best = NO_RANK if colour in tie_breaking else max(ranks(fields, scenarios.worst, setup), default=NO_RANK)
        closable = _reaching(landscape, colour, unseen, every_gap=True)
        sheep = inner_sides + sum(field.size + len(field.gaps) for field in closable)
        if sheep > best.merit or (sheep and hidden_fish) or any(map(_on_a_pond, closable)):
            found.update([colour], [Terrain.FOREST] * hidden_wolf, [Terrain.POND] * hidden_fish)
        for field in (field for field in fields if not field.gaps):
            worth_having = field.size >= best.merit or _on_a_pond(field)
            found.update(wild.terrain for wild in field.borders if wild in ponds or (worth_having and wild in forests))
    return found or (set(Terrain) if outcome(seen, setup) != outcome(board, setup) else set())


def closable_field(board: Board, unseen: Collection[Cell], setup: Setup) -> Region | None:
    """The field that would gain its colour the most, if tiles in these cells closed it."""
    landscape = find_regions(Board({cell: face for cell, face in board.items() if cell not in unseen}))
    yields, gains = scenarios_of(find_wildlife(landscape), setup.rulings).worst, dict[Region, int]()
    for colour in setup.colours:
        best = max(ranks(landscape.regions[colour], yields, setup), default=NO_RANK).points
        gains |= {f: f.size + len(f.gaps) - best for f in sorted(_reaching(landscape, colour, unseen, every_gap=True))}
    return max((field for field in gains if gains[field] > 0), key=gains.__getitem__, default=None)


def _reaching(landscape: Landscape, terrain: Terrain, unseen: Collection[Cell], every_gap: bool = False) -> set[Region]:
    """The regions that run into the unseen; with `every_gap`, those that it could close."""
    enough = all if every_gap else any
    regions = (region for region in landscape.regions[terrain] if region.gaps)
    return {region for region in regions if enough(beyond(gap[:2], gap[2]) in unseen for gap in region.gaps)}


def _on_a_pond(field: Region) -> bool:
    return any(region.terrain is Terrain.POND for region in field.borders)
