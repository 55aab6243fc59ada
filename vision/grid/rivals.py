"""Finds a second layout in the photo: another game, or a lid that pictures one. Only the players know theirs."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from moutons.vision.arrays import Points, Quads, Values
from moutons.vision.geometry import areas, pairwise_distances, project, window
from moutons.vision.grid import tuning
from moutons.vision.grid.detection import Grid
from moutons.vision.grid.lattice import Detections, Lattice, find_lattices
from moutons.vision.grid.network import predict_maps
from moutons.vision.grid.rectification import rectify
from moutons.vision.photo.pixels import Photo

Point = tuple[int, int]


class Layout(NamedTuple):
    """Where one of several layouts lies in the photo."""

    outline: tuple[Point, ...]  # in the photo
    corners: tuple[Point, ...]  # of a tile near its middle, from which to grow its grid

    @classmethod
    def of(cls, quads: Quads) -> "Layout":
        middles = quads.mean(axis=1)
        central = quads[np.linalg.norm(middles - middles.mean(axis=0), axis=1).argmin()]
        outline = cv2.convexHull(quads.reshape(-1, 2).astype(np.float32)).reshape(-1, 2)
        return cls(*(tuple((round(x), round(y)) for x, y in points.tolist()) for points in (outline, central)))


def rival_layouts(photo: Photo, grid: Grid) -> tuple[Layout, ...]:
    """Every layout in the photo, the grid's own first. Empty if there is only that one."""
    layouts = [np.array([tile.corners for tile in grid.tiles.values()])]
    for patch in _patches(photo, grid, layouts[0]):
        # They lie on the same table, but a lid's tiles may be too small for the search to have seen them.
        points = project(np.linalg.inv(grid.to_photo), patch)
        low, span = points.min(axis=0) - 0.5, np.ptp(points, axis=0) + 1
        pitch = min(tuning.SECOND_PITCH, tuning.SECOND_PIXELS / span.max())
        to_photo = grid.to_photo @ window(low, pitch)
        maps = predict_maps(photo.rectified(to_photo, tuple((span * pitch).clip(1).astype(int).tolist())))
        found = (each for each in find_lattices(Detections.on(maps, to_photo)) if _is_another(each, layouts))
        lattice = next(found, None)
        view = lattice and rectify(photo, lattice, anchored=True)
        if view and view.lattice.crispness > tuning.SECOND_CRISPNESS and _is_another(view.lattice, layouts):
            layouts.append(view.lattice.quads)
    return tuple(map(Layout.of, layouts)) if layouts[1:] else ()


def _patches(photo: Photo, grid: Grid, ours: Quads) -> list[Points]:
    """The largest stretches of the photo, away from our tiles, that looked tiled to the search."""
    if grid.area is None:
        return []
    to_map = photo.onto(grid.area)
    taken = cv2.fillPoly(
        np.zeros(grid.area.shape, np.uint8), list(project(to_map, ours).round().astype(np.int32)), (1,)
    )
    tiled = (grid.area > tuning.SECOND_AREA) & (cv2.dilate(taken, np.ones((3, 3), np.uint8)) == 0)
    count, labels = cv2.connectedComponents(tiled.astype(np.uint8))
    patches = sorted((np.argwhere(labels == label)[:, ::-1] for label in range(1, count)), key=len, reverse=True)
    least = tuning.SECOND_SIZE * np.abs(areas(project(to_map, ours))).mean()
    return [project(np.linalg.inv(to_map), patch) for patch in patches[: tuning.MAX_VIEWS] if len(patch) > least]


def _is_another(lattice: Lattice, layouts: Sequence[Quads]) -> bool:
    apart = _elsewhere(lattice.quads, layouts)
    return bool(apart.sum() >= tuning.SECOND_TILES and apart.mean() > tuning.SECOND_APART)


def _elsewhere(quads: Quads, layouts: Sequence[Quads]) -> Values:
    """Which tiles lie on none of the layouts' tiles."""
    taken = np.concatenate(layouts)
    distances = pairwise_distances(quads.mean(axis=1), taken.mean(axis=1))
    return np.asarray((distances > 0.75 * np.sqrt(np.abs(areas(taken)))).all(axis=1))
