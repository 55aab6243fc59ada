"""Finds tiles that are laid out to be taught: in rough rows, touching or not, on no lattice."""

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.words import gettext
from moutons.vision.arrays import Quad, Quads, Values
from moutons.vision.errors import PhotoError
from moutons.vision.geometry import SQUARE, areas, inside, project, square_to, window
from moutons.vision.grid.lattice import Detections
from moutons.vision.grid.links import MAX_SLACK
from moutons.vision.grid.network import PITCH, predict_maps
from moutons.vision.grid.search import FINEST, SIZES, detect_tiles
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import Settings

_MAX_TILES = 150  # from each size of the search
_SPAN = 3  # tiles, across the view that confirms one


def find_loose_tiles(photo: Photo, settings: Settings) -> dict[Cell, Quad]:
    """Each whole tile's corners. Rows and columns go up in twos, so that no tile is taken for another's neighbour."""
    passes = [detect_tiles(photo, size, settings)[0] for size in (*SIZES, FINEST)]
    candidates = [found.quads[found.crispness > settings.min_crispness][:_MAX_TILES] for found in passes]
    closer = [found for quad in np.concatenate(candidates) if (found := _confirmed(photo, quad, settings))]
    quads, crispness = np.reshape([quad for quad, _ in closer], (-1, 4, 2)), np.array([crisp for _, crisp in closer])
    alike = _one_size(quads, crispness, settings)
    tiles = _without_overlaps(quads[alike], crispness[alike], settings)
    tiles = [quad for quad in tiles if inside(quad, photo.size).all()]
    if not tiles:
        text = gettext("No tiles were found. Lay them flat, and photograph them from above.")
        raise PhotoError("no-tiles", "no-grid", text)
    return _in_rows([_north_up(quad) for quad in tiles])


def _without_overlaps(quads: Quads, crispness: Values, settings: Settings) -> list[Quad]:
    """Non-maximum suppression: of detections that overlap, keep the crispest."""
    kept: list[Quad] = []
    for quad in quads[np.argsort(-crispness)]:
        others = np.reshape(kept, (-1, 4, 2))
        reach = settings.max_offset * (np.sqrt(np.abs(areas(others))) + np.sqrt(abs(areas(quad))))
        if (np.linalg.norm(others.mean(axis=1) - quad.mean(axis=0), axis=1) > reach).all():
            kept.append(quad)
    return kept


def _one_size(quads: Quads, crispness: Values, settings: Settings) -> Values:
    """Which detections have the size that covers most of the photo. The rest are parts of tiles, or several at once."""
    sizes = np.abs(areas(quads))
    alike = np.abs(np.log(sizes[:, None] / sizes)) < settings.same_size
    weights = sizes * crispness**6
    return np.asarray(alike[(alike @ weights).argmax()] if len(quads) else np.zeros(0, bool))


def _confirmed(photo: Photo, quad: Quad, settings: Settings) -> tuple[Quad, float] | None:
    """Detect the tile again in a rectified view of its own. Returns its corners and crispness, if it is there."""
    to_photo = square_to(quad) @ window((-_SPAN / 2, -_SPAN / 2), PITCH)
    detections = Detections.on(
        predict_maps(photo.rectified(to_photo, (_SPAN * PITCH, _SPAN * PITCH))), to_photo, settings
    )
    offsets = np.linalg.norm(project(np.linalg.inv(square_to(quad)), detections.centres), axis=1)
    found = np.flatnonzero((offsets < settings.max_offset) & (detections.crispness > settings.very_crisp))
    return (detections.quads[found[0]], float(detections.crispness[found[0]])) if len(found) else None


def _north_up(quad: Quad) -> Quad:
    return max((np.roll(quad, turns, axis=0) for turns in range(4)), key=lambda way: float((way * SQUARE).sum()))


def _in_rows(quads: list[Quad]) -> dict[Cell, Quad]:
    east = np.mean([quad[1] + quad[2] - quad[0] - quad[3] for quad in quads], axis=0) / 2
    across, down = (
        np.array([quad.mean(axis=0) @ axis for quad in quads]) / (east @ east) for axis in (east, east[::-1] * (-1, 1))
    )
    order = np.argsort(down)
    rows = np.split(order, np.flatnonzero(np.diff(down[order]) > MAX_SLACK) + 1)
    return {
        (2 * row, 2 * col): quads[number]
        for row, numbers in enumerate(rows)
        for col, number in enumerate(numbers[np.argsort(across[numbers])])
    }
