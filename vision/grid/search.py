"""Searches the whole photo for lattices, and chooses the one that is a game and not a floor or a cloth."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from moutons.vision.arrays import Map
from moutons.vision.geometry import areas
from moutons.vision.grid import tuning
from moutons.vision.grid.lattice import Detections, Lattice, find_lattices
from moutons.vision.grid.network import predict_maps
from moutons.vision.grid.rectification import RectifiedView, rectify
from moutons.vision.photo.pixels import Photo
from moutons.vision.threads import run_in_parallel


def best_view(photo: Photo) -> tuple[RectifiedView | None, Map]:
    """The rectified view of the likeliest layout, and a map of where in the whole photo tiles seem to lie."""
    views: list[RectifiedView] = []
    areas_seen: list[Map] = []
    for sizes in tuning.SEARCH_SIZES:
        # The network works on one size while the interpreter grows the lattices of another.
        largest, smaller = run_in_parallel(partial(_search, photo, sizes[:1]), partial(_search, photo, sizes[1:]))
        areas_seen.append(largest[0][1])
        views += _views(photo, [lattice for lattices, _ in largest + smaller for lattice in lattices], views)
        best = max((view for view in views if view.lattice.crispness > tuning.MIN_CRISPNESS), key=_score, default=None)
        if best and best.lattice.crispness > tuning.CRISP and len(best.lattice.cells) >= tuning.FEW_TILES:
            break
    return best, areas_seen[-1]


def detect_tiles(photo: Photo, size: int) -> tuple[Detections, Map]:
    """Run the network on the photo at one size. Returns its detections, and its map of tile area."""
    picture = photo.resized(size)
    maps = predict_maps(picture)
    return Detections.on(maps, np.linalg.inv(photo.onto(picture))), maps.area


def _search(photo: Photo, sizes: Sequence[int]) -> list[tuple[list[Lattice], Map]]:
    passes = (detect_tiles(photo, size) for size in sizes)
    return [(find_lattices(detections), area) for detections, area in passes]


def _views(photo: Photo, lattices: list[Lattice], earlier: list[RectifiedView]) -> list[RectifiedView]:
    """A rectified view of each lattice that could be the layout's."""
    views: list[RectifiedView] = []
    for lattice in sorted(lattices, key=lambda lattice: -lattice.weight * lattice.crispness):
        known = [view.lattice for view in earlier + views]
        rivals = [tuning.RIVAL_WEIGHT * other.weight for other in known if other.crispness > tuning.CRISP]
        bar = max(rivals, default=tuning.MIN_WEIGHT)
        if len(views) == tuning.MAX_VIEWS:
            break
        if lattice.weight > bar and all(lattice.agrees_with(other) < tuning.SAME_LATTICE for other in known):
            views += filter(None, [rectify(photo, lattice)])
    return views


def _score(view: RectifiedView) -> float:
    """A view's score: by area and not by count, or the fences' finer lattice would win, and above all by crispness."""
    return float(np.sqrt(np.abs(areas(view.lattice.quads)).sum()) * view.lattice.crispness**tuning.CRISPNESS_POWER)
