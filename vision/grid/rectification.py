"""Warps the photo to a view from straight above, at the size that suits the grid network."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from moutons.vision.arrays import Homography, Map, Picture
from moutons.vision.geometry import areas, centres, pairwise_distances, project, window
from moutons.vision.grid import tuning
from moutons.vision.grid.colours import tile_colours
from moutons.vision.grid.lattice import Detections, Lattice, find_lattices
from moutons.vision.grid.network import PITCH, Maps, predict_maps
from moutons.vision.photo.pixels import Photo


@dataclass(frozen=True)
class RectifiedView:
    """A part of the photo as seen from above, with what the network found in it."""

    picture: Picture
    to_photo: Homography
    maps: Maps
    detections: Detections
    lattice: Lattice  # as found in this view
    others: list[Lattice]  # tiles in the view that lie off that lattice

    @cached_property
    def colours(self) -> Map:
        return tile_colours(self.picture, self.maps.area)


def rectify(photo: Photo, lattice: Lattice, anchored: bool = False) -> RectifiedView | None:
    """Rectify and refit until the view holds the whole lattice, straight. None if no tile shows in it.

    An anchored lattice is the players' choice, and is never traded for a better one nearby.
    """
    best, margin = None, tuning.MARGIN
    for _ in range(tuning.MAX_PASSES):
        view = _view_of(photo, lattice, margin, anchored)
        if view is None or (best is not None and view.lattice.weight < tuning.KEPT_WEIGHT * best.lattice.weight):
            break
        best = view
        if view.lattice.agrees_with(lattice) > tuning.SETTLED and _has_room(view):
            break
        lattice, margin = view.lattice, tuning.MARGIN if _has_room(view) else 2 * tuning.MARGIN
    return best


def rectify_once(photo: Photo, lattice: Lattice) -> RectifiedView | None:
    """Rectify in a single pass. A layout that has grown or moved past the view's edge is found in the next frame."""
    return _view_of(photo, lattice, tuning.MARGIN, anchored=False)


def with_flipped_pass(view: RectifiedView) -> RectifiedView:
    """The view with its maps averaged with a second pass upside down, on which the network errs differently."""
    maps = view.maps.averaged_with(predict_maps(cv2.flip(view.picture, -1)))
    return replace(view, maps=maps, detections=Detections.on(maps, view.to_photo))


def _view_of(photo: Photo, lattice: Lattice, margin: int, anchored: bool) -> RectifiedView | None:
    middles = centres(lattice.cells)
    low = middles.min(axis=0) - margin - 0.5
    width, height = ((np.ptp(middles, axis=0) + 2 * margin + 1).clip(max=tuning.WIDEST) * PITCH).astype(int).tolist()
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
    apart = pairwise_distances(quads.mean(axis=1), centres(lattice.cells)).min(axis=1)
    log_areas = np.log(np.abs(areas(quads)) + 1e-9)
    return bool(((apart < tuning.ANCHOR_OFFSET) & (np.abs(log_areas) < tuning.ANCHOR_LOG_AREA)).any())


def _has_room(view: RectifiedView) -> bool:
    """Whether every cell beside the tiles is in the view."""
    middles = project(np.linalg.inv(view.to_photo) @ view.lattice.to_photo, centres(view.lattice.cells))
    room = min(middles.min(), (view.picture.shape[1::-1] - middles).min())
    return bool(room > tuning.MIN_ROOM * PITCH)
