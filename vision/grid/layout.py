"""Tells the layout from what lies beside it, and finds where the photo fails to show its end."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import compress

import numpy as np

from moutons.scorer.board.board import Cell, groups_of
from moutons.scorer.board.terrain import STEPS
from moutons.vision.arrays import Points
from moutons.vision.geometry import around, beside, centres, inside, pairwise_distances, project, square_to
from moutons.vision.grid import tuning
from moutons.vision.grid.cells import GridCell
from moutons.vision.grid.rectification import RectifiedView

# Lines past the east side of a tile, from the furthest to the nearest.
_BEYOND = np.array([[[out, along] for along in (-0.25, 0, 0.25)] for out in (0.85, 0.75, 0.65, 0.55)])


def without_strays(cells: Mapping[Cell, GridCell]) -> dict[Cell, GridCell]:
    """The cells, with lower odds for tiles that lie askew or apart from the layout.

    Several tiles in line with the layout belong to it even if the tile that joins them is hidden. One does not.
    """
    cells = dict(cells)
    for cell, measured in cells.items():
        ceiling = max(tuning.LOOSE_ODDS, tuning.ASKEW_ODDS * (tuning.MAX_ASKEW - measured.askew))
        if measured.odds > ceiling:
            cells[cell] = replace(measured, odds=ceiling)
    main, *others = groups_of([cell for cell, measured in cells.items() if measured.holds_tile]) or [[]]
    for part in others:
        touches = any(other in main for cell in part for other in around(cell))
        in_line = np.median([cells[cell].askew for cell in part]) < tuning.IN_LINE
        if not in_line or len(part) < (2 if touches else 3):
            odds = tuning.LOOSE_ODDS if touches else tuning.STRAY_ODDS
            cells.update({cell: replace(cells[cell], odds=odds) for cell in part})
    return cells


def cut_off(
    tiles: Mapping[Cell, GridCell], cells: Mapping[Cell, GridCell], view: RectifiedView, size: tuple[int, int]
) -> list[Cell]:
    """The tiles beyond which the photo shows no bare table: either nothing at all, or a sliver of another tile."""
    found = []
    to_view = np.linalg.inv(view.to_photo)
    for cell, tile in tiles.items():
        for (down, right), other in zip(STEPS, beside(cell), strict=True):
            if other in tiles or (other in cells and cells[other].in_frame > 0.5):
                continue
            beyond = project(square_to(tile.corners), _BEYOND @ np.array([[right, down], [-down, right]]))
            in_frame = inside(beyond, size)
            line = int((in_frame.sum(axis=1) >= 2).argmax())
            points = project(to_view, beyond[line][in_frame[line]])
            if len(points) < 2 or _is_sliver(view, points, nearest=line == len(_BEYOND) - 1):
                found.append(cell)
                break
    return found


def _is_sliver(view: RectifiedView, points: Points, nearest: bool) -> bool:
    """Whether these points at the photo's edge lie on a tile. The network often misses one, so colours count more."""
    area, colours = (view.maps.at(layer, points).mean() for layer in (view.maps.area, view.colours))
    return bool(colours + tuning.SLIVER_AREA * (area - tuning.SPILL * nearest) > tuning.SLIVER_ODDS)


def apart(tiles: Collection[Cell], view: RectifiedView) -> list[Cell]:
    """The tiles next to a group that is out of line with them: perhaps a part of the game that was knocked."""
    cells, to_lattice = list(tiles), np.linalg.inv(view.lattice.to_photo)
    found: set[Cell] = set()
    for other in view.others:
        distances = pairwise_distances(project(to_lattice, other.quads.mean(axis=1)), centres(cells))
        outside = distances.min(axis=1) > 0.5
        if outside.sum() >= 2 and other.crispness > tuning.APART_CRISPNESS * view.lattice.crispness:
            found.update(compress(cells, distances[outside].min(axis=0) < tuning.APART_REACH))
    return sorted(found)
