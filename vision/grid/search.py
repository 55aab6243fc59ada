"""Looks over the whole photo for lattices, and chooses the one that is a game and not a floor or a cloth."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from moutons.vision.geometry import areas
from moutons.vision.grid.lattice import Detections, Lattice, find_lattices
from moutons.vision.grid.network import predict_maps
from moutons.vision.grid.rectification import RectifiedView, rectify
from moutons.vision.photo.pixels import Photo

# The long sides of the first look. Most tables show in the first group; the second is for tiny tiles.
FIRST_LOOKS = ((512, 256, 128, 64), (960,))
_MOST_VIEWS = 3
_CONVINCING = 0.45  # a view of this quality needs no second opinion
_FAINTEST = 0.27  # and one below this shows no tiles


def best_view(photo: Photo) -> RectifiedView | None:
    views: list[RectifiedView] = []
    for sizes in FIRST_LOOKS:
        views += _views(photo, sizes, views)
        best = max((view for view in views if view.quality > _FAINTEST), key=_worth, default=None)
        if best is not None and best.quality > _CONVINCING and len(best.lattice.cells) > 3:
            break
    return best


def first_look(photo: Photo, size: int) -> Detections:
    picture = photo.resized(size)
    return Detections.on(predict_maps(picture), np.linalg.inv(photo.onto(picture)))


def _views(photo: Photo, sizes: tuple[int, ...], earlier: list[RectifiedView]) -> list[RectifiedView]:
    """A second look at each lattice of the first look that could be the layout's."""
    views: list[RectifiedView] = []
    for lattice in sorted(_lattices(photo, sizes), key=lambda lattice: -lattice.weight * lattice.crispness):
        known = earlier + views
        bar = max((0.25 * view.lattice.weight for view in known if view.quality > _CONVINCING), default=0.05)
        if len(views) == _MOST_VIEWS:
            break
        if lattice.weight > bar and all(lattice.agrees_with(view.lattice) < 0.6 for view in known):
            views += filter(None, [rectify(photo, lattice)])
    return views


def _lattices(photo: Photo, sizes: tuple[int, ...]) -> Iterator[Lattice]:
    for size in sizes:
        yield from find_lattices(first_look(photo, size))


def _worth(view: RectifiedView) -> float:
    """By area and not by count, or the fences' finer lattice would win. Quality counts for more than either."""
    return float(np.sqrt(np.abs(areas(view.lattice.quads)).sum()) * view.quality**3)
