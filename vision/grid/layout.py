"""Tells the layout from what lies beside it, and finds where the photo fails to show its end."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from moutons.scorer.board import Cell, groups_of
from moutons.scorer.terrain import STEPS
from moutons.vision.geometry import around, beside, centres, inside, project, square_to
from moutons.vision.grid.cells import GridCell
from moutons.vision.grid.rectification import RectifiedView

_LOOSE_ODDS = -2.0  # left out, but asked about if it could matter
_IN_LINE = 0.8  # how askew a tile that touches no other may be, and still belong
# Lines past the east side of a tile, from the furthest to the nearest.
_BEYOND = np.array([[[out, along] for along in (-0.25, 0, 0.25)] for out in (0.85, 0.75, 0.65, 0.55)])
_CLOSE = 1.95  # tiles, centre to centre


def without_strays(spots: Mapping[Cell, GridCell]) -> dict[Cell, GridCell]:
    """Several tiles in line with the layout belong to it even if the tile that joins them is hidden. One does not."""
    spots = {
        cell: replace(spot, odds=min(spot.odds, max(_LOOSE_ODDS, 6 * (2.2 - spot.askew))))
        for cell, spot in spots.items()
    }
    main, *others = groups_of([cell for cell, spot in spots.items() if spot.holds_tile]) or [[]]
    for part in others:
        touches = any(other in main for cell in part for other in around(cell))
        in_line = np.median([spots[cell].askew for cell in part]) < _IN_LINE
        if not in_line or len(part) < (2 if touches else 3):
            spots.update({cell: replace(spots[cell], odds=_LOOSE_ODDS if touches else -9) for cell in part})
    return spots


def cut_off(
    tiles: Mapping[Cell, GridCell], spots: Mapping[Cell, GridCell], view: RectifiedView, size: tuple[int, int]
) -> list[Cell]:
    """The tiles beyond which the photo shows no bare table: either nothing at all, or a sliver of another tile."""
    found = []
    to_view = np.linalg.inv(view.to_photo)
    for cell, spot in tiles.items():
        for (down, right), other in zip(STEPS, beside(cell), strict=True):
            if other in tiles or (other in spots and spots[other].in_frame > 0.5):
                continue
            beyond = project(square_to(spot.corners), _BEYOND @ np.array([[right, down], [-down, right]]))
            seen = inside(beyond, size)
            line = int((seen.sum(axis=1) >= 2).argmax())
            area = view.maps.at(view.maps.area, project(to_view, beyond[line]))[seen[line]]
            # The nearest line is so near that the tile's own area spills on to it.
            if len(area) < 2 or area.mean() > (0.8 if line == len(_BEYOND) - 1 else 0.5):
                found.append(cell)
                break
    return found


def apart(tiles: Collection[Cell], view: RectifiedView) -> list[Cell]:
    """The tiles next to a group that is out of line with them: perhaps a part of the game that was knocked."""
    cells, to_lattice = list(tiles), np.linalg.inv(view.lattice.to_photo)
    found: set[Cell] = set()
    for other in view.others:
        distances = np.linalg.norm(project(to_lattice, other.quads.mean(axis=1))[:, None] - centres(cells), axis=2)
        outside = distances.min(axis=1) > 0.5
        if outside.sum() >= 2 and other.crispness > 0.5 * view.lattice.crispness:
            found.update(cells[number] for number in np.flatnonzero(distances[outside].min(axis=0) < _CLOSE))
    return sorted(found)
