"""Measures a rectified view cell by cell. A cell is bare table only if the photo shows it to be."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Points, Quad, Quads, Values, sigmoid
from moutons.vision.geometry import around, pairwise_distances, project
from moutons.vision.grid.frame import Frame
from moutons.vision.grid.links import MAX_SLACK, Part, Pose, cell_at, corners_of, place_of, poses_of
from moutons.vision.grid.rectification import RectifiedView
from moutons.vision.grid.sight import Cause, Sight
from moutons.vision.settings import Settings


@dataclass(frozen=True)
class GridCell:
    """What was measured at one cell."""

    corners: Quad  # in the photo
    odds: float  # the log-odds that a tile lies here
    in_frame: float  # the share of it that lies in the photo, and not in a border
    shows_table: bool  # enough of it for no tile to lie there
    hidden: Cause | None  # what hides the lost sides, if there are any
    lost_sides: tuple[bool, ...]
    clues: Values  # the features that `cover_weights` are fitted on, if it seems to be table

    @property
    def presence(self) -> float:
        return float(sigmoid(self.odds))

    @property
    def holds_tile(self) -> bool:
        return self.odds > 0 and self.in_frame > 0.5


def tile_poses(view: RectifiedView, frame: Frame) -> tuple[list[Pose], Points]:
    """The poses of the detections that are likelier tiles than not, and the middles of the others, on the plane."""
    found, to_plane = view.detections, np.linalg.inv(view.lattice.to_photo)
    quads, middles = project(to_plane, found.quads), project(to_plane, found.centres)
    sight = Sight(view, quads, frame)
    clear = sight.shown | (sight.hidden.argmax(axis=2) == list(Cause).index(Cause.BLUR))  # blur leaves a tile's place
    sure = (sight.odds(np.ones(sight.shown.shape, bool)) > 0) & (clear.mean(axis=1) > 0.5)
    sure &= view.lattice.tile_sized(found, view.settings)
    # A tile that lies across two cells may be detected in both.
    close = pairwise_distances(middles, middles) < 2 * view.settings.max_offset
    kept = ~(close & sure & (found.crispness > found.crispness[:, None])).any(axis=1)
    sure &= kept
    poses = poses_of(quads[sure], middles[sure], found.crispness[sure], view.settings) if sure.any() else []
    return poses, middles[~sure & kept]


def measure_cells(
    view: RectifiedView, placed: Part, aside: Sequence[Pose], faint: Points, frame: Frame
) -> dict[Cell, GridCell]:
    """Measure the placed tiles, and every cell within two of them. `faint` detections may give one its place."""
    near = {other for cell in placed for other in around(cell)}
    vacant = sorted({other for cell in near for other in around(cell)} - placed.keys())
    cells, quads = [*placed, *vacant], corners_of(placed.values())
    quads = np.concatenate([quads, _expected(vacant, placed, faint, view.settings)])
    sight, is_vacant = Sight(view, quads, frame), np.arange(len(cells))[:, None] >= len(placed)

    # Tiles that are out of line reach into the cells beside them. A spare might also hide a tile.
    own = ~(is_vacant & sight.under(quads[: len(placed)]))
    clear = ~(is_vacant & sight.under(corners_of(aside)))
    sight.shown &= clear
    clues = sight.compare(own & clear & is_vacant)
    sight.spread(cells, own)

    count, odds = np.maximum(own.sum(axis=1), 1), sight.odds(own)
    table, tiled = ((own & sight.shown & which).sum(axis=1) / count for which in (sight.tiled < 0.5, sight.tiled > 0.5))
    taken = own.mean(axis=1) < view.settings.shown
    # Past the photo's edge, a sliver will do, if all of it is table.
    sliver = (table * count > 1) & (table * count >= sight.in_view.sum(axis=1) - 1)
    # A hidden tile that lies out of line leaves a little table in its cell.
    half_hidden = ~sight.shown.all(axis=1) & (sight.centre > view.settings.min_peak)
    no_tile = (tiled < table.clip(max=view.settings.shown)) & (odds < 0) & ~half_hidden
    empty = taken | (((table > view.settings.shown) | sliver) & no_tile)
    lost = sight.lost_sides()
    lost[tiled < view.settings.partly] = True  # what is neither table nor tile is not known, whatever it is
    lost[empty] = False
    odds[taken | (empty & ~sight.shown.all(axis=1))] = -np.inf
    causes, in_frame = sight.causes(cells, lost), sight.framed.mean(axis=1)
    measures = zip(project(view.lattice.to_photo, quads), odds.tolist(), in_frame.tolist(), empty.tolist(), strict=True)
    return {
        cell: GridCell(*measured, cause if any(sides) else None, tuple(sides), clue)
        for cell, measured, cause, sides, clue in zip(cells, measures, causes, lost.tolist(), clues, strict=True)
    }


def _expected(vacant: Sequence[Cell], placed: Part, faint: Points, settings: Settings) -> Quads:
    """Where a tile would lie in each vacant cell, going by the nearest tiles, or by a faint detection close by."""
    middles, straight, mirror, fill = (np.array([pose[n] for pose in placed.values()]) for n in range(4))
    steps = np.subtract.outer(list(map(place_of, vacant)), list(map(place_of, placed)))
    # A tile that was knocked round says little of where its neighbours lie.
    twists = np.angle(straight / straight.mean()) / settings.tight
    weights = 1 / (np.abs(steps) ** 6 * (1 + twists**4))
    weights /= weights.sum(axis=1, keepdims=True)
    expected = (weights * (middles + straight * steps + mirror * steps.conj())).sum(axis=1)
    shapes = zip(expected.tolist(), *((weights @ each).tolist() for each in (straight, mirror, fill)), strict=True)
    poses, tiles = {cell: Pose(*shape) for cell, shape in zip(vacant, shapes, strict=True)}, list(placed.items())
    for middle in (faint @ (1, 1j)).tolist():
        # Between two parts, the cell goes with the one that the detection lies against.
        near, pose = tiles[np.abs(middles - middle).argmin()]
        place = place_of(near) + (middle - pose.middle) / pose.straight
        if abs(expected - middle).min() < MAX_SLACK:
            cell = vacant[abs(expected - middle).argmin()]
            poses[cell] = poses[cell]._replace(middle=middle)
        elif (cell := cell_at(place)) in poses and abs(place - place_of(cell)) < MAX_SLACK:
            poses[cell] = pose._replace(middle=middle)
    return corners_of(poses.values())
