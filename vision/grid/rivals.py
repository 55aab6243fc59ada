"""Finds a second layout in the photo: another game, or a lid that pictures one. Only the players know theirs."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from moutons.scorer.board.board import connected
from moutons.vision.arrays import Map, Points, Quad, Quads, Values
from moutons.vision.geometry import areas, pairwise_distances, project, window
from moutons.vision.grid.detection import Grid
from moutons.vision.grid.lattice import Detections, Lattice, find_lattices
from moutons.vision.grid.network import predict_maps
from moutons.vision.grid.rectification import rectify
from moutons.vision.grid.search import MAX_VIEWS
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import Settings

_PITCH, _MAX_SIDE = 44, 640  # pixels: for one of our tiles, so that the network sees half-size ones too; in all

Point = tuple[int, int]


class Layout(NamedTuple):
    """Where one of several layouts lies in the photo."""

    outline: tuple[Point, ...]  # in the photo
    corners: tuple[Point, ...]  # of a tile near its middle, from which to grow its grid
    frame: int | None = None  # of a video, the one that those are in

    @classmethod
    def of(cls, quads: Quads, frame: int | None = None) -> "Layout":
        middles = quads.mean(axis=1)
        central = quads[np.linalg.norm(middles - middles.mean(axis=0), axis=1).argmin()]
        outline = cv2.convexHull(quads.reshape(-1, 2).astype(np.float32)).reshape(-1, 2)
        whole, corners = (tuple((round(x), round(y)) for x, y in points.tolist()) for points in (outline, central))
        return cls(whole, corners, frame)


def rival_layouts(photo: Photo, grid: Grid) -> tuple[Layout, ...]:
    """Every layout in the photo, the grid's own first. Empty if there is only that one."""
    if grid.area is None:  # the players have chosen
        return ()
    # A part that may well have been bumped away is asked about as such.
    chances = {cell: join[0].chance for join in grid.layout.joins for cell in join[0].cells}
    ours = {*grid.tiles, *(cell for cell, chance in chances.items() if chance > grid.settings.doubtful_tile)}
    left_out = [*grid.layout.aside, *(grid.cells[cell].corners for cell in chances.keys() - ours)]
    layouts = [np.array([grid.cells[cell].corners for cell in ours]), *_groups(left_out, grid)]
    for patch in _patches(photo, grid, grid.area, layouts[0]):
        # They lie on the same table, but a lid's tiles may be too small for the search to have seen them.
        points = project(np.linalg.inv(grid.to_photo), patch)
        low, span = points.min(axis=0) - 0.5, np.ptp(points, axis=0) + 1
        pitch = min(_PITCH, _MAX_SIDE / span.max())
        to_photo = grid.to_photo @ window(low, pitch)
        maps = predict_maps(photo.rectified(to_photo, tuple((span * pitch).clip(1).astype(int).tolist())))
        found = (
            each
            for each in find_lattices(Detections.on(maps, to_photo, grid.settings), grid.settings)
            if _is_another(each, layouts, grid.settings)
        )
        lattice = next(found, None)
        view = lattice and rectify(photo, lattice, grid.settings, anchored=True)
        if view and view.lattice.crispness > grid.settings.crisp and _is_another(view.lattice, layouts, grid.settings):
            layouts.append(view.lattice.quads)
    return tuple(map(Layout.of, layouts)) if layouts[1:] else ()


def _groups(quads: Sequence[Quad], grid: Grid) -> list[Quads]:
    """Those of some tiles that lie side by side, and are too many to be spares."""
    tiles = np.reshape(quads, (-1, 4, 2))
    middles = project(np.linalg.inv(grid.to_photo), tiles.mean(axis=1))
    close = pairwise_distances(middles, middles) < 1 + grid.settings.tight
    groups = connected(range(len(tiles)), lambda number: np.flatnonzero(close[number]).tolist())
    return [tiles[list(group)] for group in groups if len(group) >= grid.settings.min_rival]


def _patches(photo: Photo, grid: Grid, area: Map, ours: Quads) -> list[Points]:
    """The largest stretches of the photo, away from our tiles, that looked tiled to the search."""
    to_map = photo.onto(area)
    taken = cv2.fillPoly(np.zeros(area.shape, np.uint8), list(project(to_map, ours).round().astype(np.int32)), (1,))
    tiled = (area > grid.settings.other_area) & (cv2.dilate(taken, np.ones((3, 3), np.uint8)) == 0)
    count, labels = cv2.connectedComponents(tiled.astype(np.uint8))
    patches = sorted((np.argwhere(labels == label)[:, ::-1] for label in range(1, count)), key=len, reverse=True)
    least = np.abs(areas(project(to_map, ours))).mean()
    return [project(np.linalg.inv(to_map), patch) for patch in patches[:MAX_VIEWS] if len(patch) > least]


def _is_another(lattice: Lattice, layouts: Sequence[Quads], settings: Settings) -> bool:
    apart = _elsewhere(lattice.quads, layouts)
    return bool(apart.sum() >= settings.min_rival and apart.mean() > 0.5)


def _elsewhere(quads: Quads, layouts: Sequence[Quads]) -> Values:
    """Which tiles lie on none of the layouts' tiles."""
    taken = np.concatenate(layouts)
    distances = pairwise_distances(quads.mean(axis=1), taken.mean(axis=1))
    return np.asarray((distances > 0.75 * np.sqrt(np.abs(areas(taken)))).all(axis=1))
