"""The second look: the table as seen from straight above, at the size that suits the grid model."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from moutons.vision.geometry import Array, areas, centres, project, sample, spread, window
from moutons.vision.grid.lattice import Detections, Lattice, find_lattices
from moutons.vision.grid.network import PITCH, Maps, predict_maps
from moutons.vision.photo.pixels import Photo

_MARGIN = 2  # cells of table around the tiles
_WIDEST = 44  # cells
_MOST_LOOKS = 8
_VARIED = 0.08  # how much any game's tiles differ from each other, as a share of their brightness


@dataclass(frozen=True)
class RectifiedView:
    picture: Array
    to_photo: Array
    maps: Maps
    detections: Detections
    lattice: Lattice  # as found in this view
    others: list[Lattice]  # tiles in the view that lie off that lattice

    @cached_property
    def variety(self) -> float:
        """How much the cells' pictures differ from each other. A floor or a cloth repeats itself; a game does not."""
        to_view = np.linalg.inv(self.to_photo) @ self.lattice.to_photo
        points = project(to_view, centres(self.lattice.cells)[:, None] + spread(0.35, 5))
        cells = sample(cv2.blur(self.picture, (5, 5)), points).astype(np.float32) + 10
        patterns = (cells - cells.mean(axis=1, keepdims=True)) / cells.mean(axis=(1, 2), keepdims=True)
        return float(np.median(np.abs(patterns - np.roll(patterns, 1, axis=0)).mean(axis=(1, 2))))

    @property
    def quality(self) -> float:
        return self.lattice.crispness * min(1, self.variety / _VARIED)


def rectify(photo: Photo, lattice: Lattice, anchored: bool = False) -> RectifiedView | None:
    """Look again until the view holds the whole lattice, straight. None if no tile shows in it.

    An anchored lattice is the players' choice, and is never traded for a weightier one nearby.
    """
    best, margin = None, _MARGIN
    for _ in range(_MOST_LOOKS):
        view = _look(photo, lattice, margin, anchored)
        if view is None or (best is not None and view.lattice.weight < 0.8 * best.lattice.weight):
            break
        best = view
        if view.lattice.agrees_with(lattice) > 0.9 and _has_room(view):
            break
        lattice, margin = view.lattice, _MARGIN if _has_room(view) else 2 * _MARGIN
    return best


def with_flipped_pass(view: RectifiedView) -> RectifiedView:
    """The model errs differently on the same view upside down."""
    maps = view.maps.averaged_with(predict_maps(cv2.flip(view.picture, -1)))
    return replace(view, maps=maps, detections=Detections.on(maps, view.to_photo))


def _look(photo: Photo, lattice: Lattice, margin: int, anchored: bool) -> RectifiedView | None:
    middles = centres(lattice.cells)
    low = middles.min(axis=0) - margin - 0.5
    width, height = (np.minimum(np.ptp(middles, axis=0) + 2 * margin + 1, _WIDEST) * PITCH).astype(int).tolist()
    to_photo = lattice.to_photo @ window(low, PITCH)
    picture = photo.rectified(to_photo, (width, height))
    maps = predict_maps(picture)
    detections = Detections.on(maps, to_photo)
    lattices = find_lattices(detections)
    chosen = next((found for found in lattices if not anchored or _overlap(lattice, found)), None)
    others = [found for found in lattices if found is not chosen]
    return None if chosen is None else RectifiedView(picture, to_photo, maps, detections, chosen, others)


def _overlap(lattice: Lattice, found: Lattice) -> bool:
    """Whether one of the found tiles lies on a cell of the lattice, and is about its size."""
    quads = project(np.linalg.inv(lattice.to_photo), found.quads)
    apart = np.linalg.norm(quads.mean(axis=1)[:, None] - centres(lattice.cells), axis=2).min(axis=1)
    return bool(((apart < 0.4) & (np.abs(np.log(np.abs(areas(quads)) + 1e-9)) < 0.5)).any())


def _has_room(view: RectifiedView) -> bool:
    """Whether every cell beside the tiles is in the view."""
    middles = project(np.linalg.inv(view.to_photo) @ view.lattice.to_photo, centres(view.lattice.cells))
    room = min(middles.min(), (view.picture.shape[1::-1] - middles).min())
    return bool(room > 1.3 * PITCH)
