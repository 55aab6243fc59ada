"""Tracks a layout from one frame of a webcam to the next, and says what stands in the way of a good photo."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from moutons.vision.arrays import Quads, lightest
from moutons.vision.grid import layout, tuning
from moutons.vision.grid.cells import measure_cells
from moutons.vision.grid.detection import Grid
from moutons.vision.grid.lattice import Lattice
from moutons.vision.grid.rectification import rectify_once
from moutons.vision.grid.search import best_view
from moutons.vision.photo.pixels import Photo


class FrameProblem(str, Enum):
    """Why a frame would make a poor photo, the most urgent first."""

    DARK = "dark"
    NO_TILES = "no-tiles"
    COVERED = "covered"
    CUT_OFF = "cut-off"


class TrackedFrame(NamedTuple):
    """What was found in one frame."""

    trouble: FrameProblem | None
    tiles: Quads = np.zeros((0, 4, 2))
    flawed: Quads = np.zeros((0, 4, 2))  # the cells that the trouble is about
    lattice: Lattice | None = None  # to look for in the next frame


def track(frame: Photo, last: Lattice | None) -> TrackedFrame:
    """Find the layout in a frame: where it last was, or by searching the whole frame if it has gone."""
    if np.quantile(lightest(frame.pixels[::8, ::8]), 0.98) < tuning.DARK_FRAME:
        return TrackedFrame(FrameProblem.DARK)
    view = rectify_once(frame, last) if last else None
    if view is None or not _is_a_layout(view.lattice):
        view = best_view(frame)[0]
    if view is None or not _is_a_layout(view.lattice):
        return TrackedFrame(FrameProblem.NO_TILES)
    grid = Grid(frame.size, view, layout.without_strays(measure_cells(view, frame.size)), None)
    covered = [cell for cell in grid.near if cell in grid.cells and grid.cells[cell].covered]
    trouble, cells = (FrameProblem.COVERED, covered) if covered else (FrameProblem.CUT_OFF, grid.cut_off)
    tiles, flawed = (np.array([grid.cells[c].corners for c in some]).reshape(-1, 4, 2) for some in (grid.tiles, cells))
    return TrackedFrame(trouble if cells else None, tiles, flawed, view.lattice)


def _is_a_layout(lattice: Lattice) -> bool:
    """Whether a lattice has enough crisp tiles. With one or two, the grid found is a false one."""
    return len(lattice.cells) >= tuning.FEW_TILES and lattice.crispness > tuning.FOLLOWED_CRISPNESS
