"""Searches the whole photo for lattices, and chooses the one that is a game and not a floor or a cloth."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from moutons.vision.arrays import Map
from moutons.vision.geometry import areas
from moutons.vision.grid.lattice import Detections, Lattice, find_lattices
from moutons.vision.grid.network import predict_maps
from moutons.vision.grid.rectification import RectifiedView, rectify, rectify_once
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import Settings
from moutons.vision.threads import run_in_parallel

SIZES = 512, 256, 128, 64  # pixels on the long side
FINEST = 960  # finds a layout that fills a sixth of the width
MAX_VIEWS = 3


def best_view(photo: Photo, settings: Settings) -> tuple[RectifiedView | None, Map]:
    """The rectified view of the likeliest layout, and a map of where in the whole photo tiles seem to lie."""
    # The network works on one size while the interpreter grows the lattices of another.
    largest, smaller = run_in_parallel(*(partial(_search, photo, some, settings) for some in (SIZES[:1], SIZES[1:])))
    views = _views(photo, [lattice for lattices, _ in largest + smaller for lattice in lattices], settings)
    if not any(view.is_a_layout for view in views):
        largest = _search(photo, [FINEST], settings)
        views += _views(photo, largest[0][0], settings)
    views = [view for view in views if view.lattice.crispness > settings.min_crispness and view.lattice.cells[1:]]
    return max(views, key=_score, default=None), largest[0][1]


def view_from(photo: Photo, tile: Lattice, settings: Settings) -> RectifiedView | None:
    """The view of the layout that the players pointed at. If no tile has their frame's size, its place will do."""
    view = rectify(photo, tile, settings, anchored=True)
    if view and view.lattice.cells[1:] and view.lattice.crispness > settings.crisp:
        return view
    frames = (replace(tile, to_photo=tile.to_photo @ np.diag([scale, scale, 1])) for scale in (1, 1 / 2, 1 / 4, 2))
    glimpses = (rectify_once(photo, frame, settings) for frame in frames)
    others = (rectify(photo, each.lattice, settings, anchored=True) for each in glimpses if each)
    return max((each for each in others if each and each.is_a_layout), key=_score, default=view)


def detect_tiles(photo: Photo, size: int, settings: Settings) -> tuple[Detections, Map]:
    """Run the network on the photo at one size. Returns its detections, and its map of tile area."""
    picture = photo.resized(size)
    maps = predict_maps(picture)
    return Detections.on(maps, np.linalg.inv(photo.onto(picture)), settings), maps.area


def _search(photo: Photo, sizes: Sequence[int], settings: Settings) -> list[tuple[list[Lattice], Map]]:
    passes = (detect_tiles(photo, size, settings) for size in sizes)
    return [(find_lattices(detections, settings), area) for detections, area in passes]


def _views(photo: Photo, lattices: list[Lattice], settings: Settings) -> list[RectifiedView]:
    """A rectified view of each lattice that could be the layout's."""
    views: list[RectifiedView] = []
    for lattice in sorted(lattices, key=lambda lattice: -lattice.weight * lattice.crispness):
        known = [view.lattice for view in views]
        rivals = [settings.rival_weight * other.weight for other in known if other.crispness > settings.crisp]
        bar = max(rivals, default=0)
        if len(views) == MAX_VIEWS:
            break
        if lattice.weight > bar and all(not lattice.agrees_with(other, settings) for other in known):
            views += filter(None, [rectify(photo, lattice, settings)])
    return views


def _score(view: RectifiedView) -> float:
    """A view's score: by area and not by count, or the fences' finer lattice would win, and above all by crispness."""
    return float(np.sqrt(np.abs(areas(view.lattice.quads)).sum()) * view.lattice.crispness**3)
