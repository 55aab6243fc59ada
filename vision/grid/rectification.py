"""Warps the photo to a view from straight above, at the size that suits the grid network."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from moutons.vision.arrays import Homography, Map, Picture, Points
from moutons.vision.geometry import areas, centres, pairwise_distances, project, window
from moutons.vision.grid.colours import tile_colours
from moutons.vision.grid.lattice import Detections, Lattice, find_lattices
from moutons.vision.grid.network import PITCH, Maps, predict_maps
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import Settings

_MARGIN, _MIN_ROOM = 2, 1.3  # tiles round the layout: the cells that are measured, and those that must be
_MAX_WIDTH, _MAX_PASSES = 44, 8


@dataclass(frozen=True)
class RectifiedView:
    """A part of the photo as seen from above, with what the network found in it."""

    picture: Picture
    to_photo: Homography
    maps: Maps
    detections: Detections
    lattice: Lattice  # as found in this view
    settings: Settings

    @property
    def is_a_layout(self) -> bool:
        """Whether its lattice has enough crisp tiles. With one or two, the grid found is a false one."""
        return len(self.lattice.cells) >= self.settings.few_tiles and self.lattice.crispness > self.settings.crisp

    @cached_property
    def colours(self) -> Map:
        return tile_colours(self.picture, self.maps.area, self.maps.hidden, self.settings)


def rectify(photo: Photo, lattice: Lattice, settings: Settings, anchored: bool = False) -> RectifiedView | None:
    """Rectify and refit until the view holds the whole lattice, straight. None if no tile shows in it.

    An anchored lattice is the players' choice, and is never traded for a better one nearby.
    """
    best, margin = None, _MARGIN
    for _ in range(_MAX_PASSES):
        if (view := _view_of(photo, lattice, lattice.extent(settings), margin, anchored, settings)) is None:
            break
        best = view
        if (roomy := _has_room(view)) and view.lattice.agrees_with(lattice, settings):
            break
        lattice, margin = view.lattice, _MARGIN * (1 if roomy else 2)
    return best


def rectify_once(photo: Photo, lattice: Lattice, settings: Settings) -> RectifiedView | None:
    """Rectify in a single pass. A layout that has grown or moved past the view's edge is found in the next frame."""
    return _view_of(photo, lattice, centres(lattice.cells), _MARGIN, False, settings)


def with_flipped_pass(view: RectifiedView) -> RectifiedView:
    """The view with its maps averaged with a second pass upside down, on which the network errs differently."""
    maps = view.maps.averaged_with(predict_maps(cv2.flip(view.picture, -1)))
    return replace(view, maps=maps, detections=Detections.on(maps, view.to_photo, view.settings))


def _view_of(
    photo: Photo, lattice: Lattice, extent: Points, margin: int, anchored: bool, settings: Settings
) -> RectifiedView | None:
    low = extent.min(axis=0).round() - margin - 0.5
    width, height = (
        ((extent.max(axis=0).round() - low + margin + 0.5).clip(max=_MAX_WIDTH) * PITCH).astype(int).tolist()
    )
    to_photo = lattice.to_photo @ window(low, PITCH)
    picture = photo.rectified(to_photo, (width, height))
    maps = predict_maps(picture)
    detections = Detections.on(maps, to_photo, settings)
    lattices = find_lattices(detections, settings)
    chosen = next((found for found in lattices if not anchored or _overlap(lattice, found, settings)), None)
    return None if chosen is None else RectifiedView(picture, to_photo, maps, detections, chosen, settings)


def _overlap(lattice: Lattice, found: Lattice, settings: Settings) -> bool:
    """Whether one of the found tiles lies on a cell of the lattice, and is about its size."""
    quads = project(np.linalg.inv(lattice.to_photo), found.quads)
    apart = pairwise_distances(quads.mean(axis=1), centres(lattice.cells)).min(axis=1)
    log_areas = np.log(np.abs(areas(quads)) + 1e-9)
    return bool(((apart < 0.5) & (np.abs(log_areas) < settings.same_size)).any())


def _has_room(view: RectifiedView) -> bool:
    """Whether every cell beside the tiles is in the view."""
    middles = project(np.linalg.inv(view.to_photo) @ view.lattice.to_photo, view.lattice.extent(view.settings))
    room = min(middles.min(), (view.picture.shape[1::-1] - middles).min())
    return bool(room > _MIN_ROOM * PITCH)
