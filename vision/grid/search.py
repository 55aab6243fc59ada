"""Searches the whole photo for lattices, and chooses the one that is a game and not a floor or a cloth."""

import numpy as np

from moutons.vision.geometry import areas
from moutons.vision.grid import tuning
from moutons.vision.grid.lattice import Detections, find_lattices
from moutons.vision.grid.network import predict_maps
from moutons.vision.grid.rectification import RectifiedView, rectify
from moutons.vision.photo.pixels import Photo


def best_view(photo: Photo) -> RectifiedView | None:
    views: list[RectifiedView] = []
    for sizes in tuning.SEARCH_SIZES:
        views += _views(photo, sizes, views)
        best = max((view for view in views if view.lattice.crispness > tuning.MIN_CRISPNESS), key=_worth, default=None)
        if best and best.lattice.crispness > tuning.CRISP and len(best.lattice.cells) >= tuning.FEW_TILES:
            break
    return best


def detect_tiles(photo: Photo, size: int) -> Detections:
    picture = photo.resized(size)
    return Detections.on(predict_maps(picture), np.linalg.inv(photo.onto(picture)))


def _views(photo: Photo, sizes: tuple[int, ...], earlier: list[RectifiedView]) -> list[RectifiedView]:
    """A rectified view of each lattice, found at these sizes, that could be the layout's."""
    views: list[RectifiedView] = []
    lattices = [lattice for size in sizes for lattice in find_lattices(detect_tiles(photo, size))]
    for lattice in sorted(lattices, key=lambda lattice: -lattice.weight * lattice.crispness):
        known = [view.lattice for view in earlier + views]
        rivals = [tuning.RIVAL_WEIGHT * other.weight for other in known if other.crispness > tuning.CRISP]
        bar = max(rivals, default=tuning.MIN_WEIGHT)
        if len(views) == tuning.MOST_VIEWS:
            break
        if lattice.weight > bar and all(lattice.agrees_with(other) < tuning.SAME_LATTICE for other in known):
            views += filter(None, [rectify(photo, lattice)])
    return views


def _worth(view: RectifiedView) -> float:
    """By area and not by count, or the fences' finer lattice would win. Crispness counts for more than either."""
    return float(np.sqrt(np.abs(areas(view.lattice.quads)).sum()) * view.lattice.crispness**tuning.CRISPNESS_POWER)
