"""Finds tiles that are laid out to be taught: in rough rows, touching or not, on no lattice."""

from __future__ import annotations

import numpy as np

from moutons.scorer.board import Cell
from moutons.vision.errors import PhotoError
from moutons.vision.geometry import SQUARE, Array, areas, inside, project, square_to, window
from moutons.vision.grid.lattice import Detections
from moutons.vision.grid.network import PITCH, predict_maps
from moutons.vision.grid.search import FIRST_LOOKS, first_look
from moutons.vision.photo.pixels import Photo

_FAINTEST, _CRISP = 0.35, 0.6  # at the first look and at the second
_MOST_TILES = 150  # from each size of the first look
_SIZES = 1.7  # how much perspective may change a tile's area
_SPAN = 3  # tiles, for the second look at each


def find_loose_tiles(photo: Photo) -> dict[Cell, Array]:
    """Each whole tile's corners. Rows and columns go up in twos, so that no tile is taken for another's neighbour."""
    looks = [first_look(photo, size) for sizes in FIRST_LOOKS for size in sizes]
    candidates = [quad for look in looks for quad in look.quads[look.crispness > _FAINTEST][:_MOST_TILES]]
    closer = [found for quad in candidates if (found := _second_look(photo, quad))]
    quads, crispness = np.reshape([quad for quad, _ in closer], (-1, 4, 2)), np.array([crisp for _, crisp in closer])
    alike = _one_size(quads, crispness)
    tiles = _apart(quads[alike], crispness[alike])
    tiles = [quad for quad in tiles if inside(quad, photo.size).all()]
    if not tiles:
        raise PhotoError("no-tiles", "no-grid", "No tiles were found. Lay them flat, and photograph them from above.")
    return _in_rows([_north_up(quad) for quad in tiles])


def _apart(quads: Array, crispness: Array) -> list[Array]:
    """Of detections that overlap, the crispest."""
    kept: list[Array] = []
    for quad in quads[np.argsort(-crispness)]:
        others = np.reshape(kept, (-1, 4, 2))
        reach = 0.3 * (np.sqrt(np.abs(areas(others))) + np.sqrt(abs(areas(quad))))
        if (np.linalg.norm(others.mean(axis=1) - quad.mean(axis=0), axis=1) > reach).all():
            kept.append(quad)
    return kept


def _one_size(quads: Array, crispness: Array) -> Array:
    """Which are about the size that covers most of the photo. The others are parts of tiles, or several at once."""
    sizes = np.abs(areas(quads))
    alike = np.abs(np.log(sizes[:, None] / sizes)) < np.log(_SIZES)
    return np.asarray(alike[(alike @ (sizes * crispness**6)).argmax()] if len(quads) else np.zeros(0, bool))


def _second_look(photo: Photo, quad: Array) -> tuple[Array, float] | None:
    to_photo = square_to(quad) @ window((-_SPAN / 2, -_SPAN / 2), PITCH)
    seen = Detections.on(predict_maps(photo.rectified(to_photo, (_SPAN * PITCH, _SPAN * PITCH))), to_photo)
    offsets = np.linalg.norm(project(np.linalg.inv(square_to(quad)), seen.centres), axis=1)
    found = np.flatnonzero((offsets < 0.3) & (seen.crispness > _CRISP))
    return (seen.quads[found[0]], float(seen.crispness[found[0]])) if len(found) else None


def _north_up(quad: Array) -> Array:
    return max((np.roll(quad, turns, axis=0) for turns in range(4)), key=lambda way: float((way * SQUARE).sum()))


def _in_rows(quads: list[Array]) -> dict[Cell, Array]:
    east = np.mean([quad[1] + quad[2] - quad[0] - quad[3] for quad in quads], axis=0) / 2
    across, down = (
        np.array([quad.mean(axis=0) @ axis for quad in quads]) / (east @ east) for axis in (east, east[::-1] * (-1, 1))
    )
    order = np.argsort(down)
    rows = np.split(order, np.flatnonzero(np.diff(down[order]) > 0.4) + 1)
    return {
        (2 * row, 2 * col): quads[number]
        for row, numbers in enumerate(rows)
        for col, number in enumerate(numbers[np.argsort(across[numbers])])
    }
