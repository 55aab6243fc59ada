"""Tracks a layout from one frame of a webcam to the next, and says what stands in the way of a good photo."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Quads, lightest
from moutons.vision.geometry import beside
from moutons.vision.grid.cells import GridCell
from moutons.vision.grid.frame import frame_of
from moutons.vision.grid.lattice import Lattice
from moutons.vision.grid.layout import measure_layout
from moutons.vision.grid.rectification import rectify_once
from moutons.vision.grid.search import best_view
from moutons.vision.grid.sight import Cause
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import DEFAULTS, Settings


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


def track(frame: Photo, last: Lattice | None, settings: Settings = DEFAULTS) -> TrackedFrame:
    """Find the layout in a frame: where it last was, or by searching the whole frame if it has gone."""
    if np.quantile(lightest(frame.pixels[::8, ::8]), 0.98) < settings.dark_frame:
        return TrackedFrame(FrameProblem.DARK)
    view = rectify_once(frame, last, settings) if last else None
    if view is None or not view.is_a_layout:
        view = best_view(frame, settings)[0]
    if view is None or not view.is_a_layout:
        return TrackedFrame(FrameProblem.NO_TILES)
    cells, tiles, *_ = measure_layout(view, frame_of(frame, view.lattice.quads, settings))
    covered = [
        cell for cell in {*tiles, *(c for tile in tiles for c in beside(tile))} if _cause(cells, cell) is Cause.COVERED
    ]
    cut = [tile for tile in tiles if any(_cause(cells, cell) is Cause.CUT_OFF for cell in beside(tile))]
    trouble, shown = (FrameProblem.COVERED, covered) if covered else (FrameProblem.CUT_OFF, cut)
    quads, flawed = (np.reshape([cells[cell].corners for cell in some], (-1, 4, 2)) for some in (tiles, shown))
    # The next frame's view must also hold the tiles that are out of line.
    lattice = replace(view.lattice, cells=[*view.lattice.cells, *tiles])
    return TrackedFrame(trouble if shown else None, quads, flawed, lattice)


def _cause(cells: Mapping[Cell, GridCell], cell: Cell) -> Cause | None:
    return cells[cell].hidden if cell in cells else None
