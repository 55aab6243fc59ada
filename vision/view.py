"""The second look: the table as seen from straight above, at the size that suits the grid model."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from moutons.vision.geometry import Array, areas, centres, project, resizing, shift
from moutons.vision.grid_model import PITCH, Maps, look_at
from moutons.vision.lattice import Lattice, Sightings, find_lattices
from moutons.vision.photo import Photo

_MARGIN = 2  # cells of table around the tiles
_WIDEST = 44  # cells
_MOST_LOOKS = 5


@dataclass(frozen=True)
class View:
    picture: Array
    to_photo: Array
    maps: Maps
    sightings: Sightings
    lattice: Lattice  # as found in this view
    others: list[Lattice]  # tiles in the view that lie off that lattice


def straighten(photo: Photo, lattice: Lattice) -> View | None:
    """Look again until the view holds the whole lattice, straight. None if no tile shows in it."""
    best = None
    for _ in range(_MOST_LOOKS):
        view = _look(photo, lattice)
        if view is None or (best is not None and view.lattice.weight < 0.9 * best.lattice.weight):
            break
        best = view
        if view.lattice.agrees_with(lattice) > 0.9 and _has_room(view):
            break
        lattice = view.lattice
    return best


def _look(photo: Photo, lattice: Lattice) -> View | None:
    middles = centres(lattice.cells)
    low = middles.min(axis=0) - _MARGIN - 0.5
    width, height = (np.minimum(np.ptp(middles, axis=0) + 2 * _MARGIN + 1, _WIDEST) * PITCH).astype(int).tolist()
    to_photo = lattice.to_photo @ shift(*low) @ resizing(1 / PITCH) @ shift(PITCH / 2, PITCH / 2)
    # Drawn at twice the size and then halved, or thin seams would come and go.
    detail = 1.4 * PITCH / np.sqrt(np.median(np.abs(areas(lattice.quads))) + 1)
    large = photo.warped(to_photo @ resizing(0.5), (2 * width, 2 * height), detail)
    picture = cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA)
    maps = look_at(picture)
    sightings = Sightings.on(maps, to_photo)
    lattices = find_lattices(sightings)
    return View(picture, to_photo, maps, sightings, lattices[0], lattices[1:]) if lattices else None


def _has_room(view: View) -> bool:
    """Whether every cell beside the tiles is in the view."""
    middles = project(np.linalg.inv(view.to_photo) @ view.lattice.to_photo, centres(view.lattice.cells))
    room = min(middles.min(), (view.picture.shape[1::-1] - middles).min())
    return bool(room > 1.3 * PITCH)
