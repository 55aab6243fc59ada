"""Finds tiles that are laid out to be taught: in rough rows, touching or not, on no lattice."""

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.words import gettext
from moutons.vision.arrays import Quad, Quads, Values
from moutons.vision.errors import PhotoError
from moutons.vision.geometry import SQUARE, areas, inside, project, square_to, window
from moutons.vision.grid import tuning
from moutons.vision.grid.lattice import Detections
from moutons.vision.grid.network import PITCH, predict_maps
from moutons.vision.grid.search import detect_tiles
from moutons.vision.photo.pixels import Photo

_SPAN = 3  # tiles, across the view that confirms one


def find_loose_tiles(photo: Photo) -> dict[Cell, Quad]:
    """Each whole tile's corners. Rows and columns go up in twos, so that no tile is taken for another's neighbour."""
    passes = [detect_tiles(photo, size)[0] for sizes in tuning.SEARCH_SIZES for size in sizes]
    candidates = [found.quads[found.crispness > tuning.LOOSE_CRISPNESS][: tuning.MAX_LOOSE_TILES] for found in passes]
    closer = [found for quad in np.concatenate(candidates) if (found := _confirmed(photo, quad))]
    quads, crispness = np.reshape([quad for quad, _ in closer], (-1, 4, 2)), np.array([crisp for _, crisp in closer])
    alike = _one_size(quads, crispness)
    tiles = _without_overlaps(quads[alike], crispness[alike])
    tiles = [quad for quad in tiles if inside(quad, photo.size).all()]
    if not tiles:
        text = gettext("No tiles were found. Lay them flat, and photograph them from above.")
        raise PhotoError("no-tiles", "no-grid", text)
    return _in_rows([_north_up(quad) for quad in tiles])


def _without_overlaps(quads: Quads, crispness: Values) -> list[Quad]:
    """Non-maximum suppression: of detections that overlap, keep the crispest."""
    kept: list[Quad] = []
    for quad in quads[np.argsort(-crispness)]:
        others = np.reshape(kept, (-1, 4, 2))
        reach = tuning.SAME_TILE * (np.sqrt(np.abs(areas(others))) + np.sqrt(abs(areas(quad))))
        if (np.linalg.norm(others.mean(axis=1) - quad.mean(axis=0), axis=1) > reach).all():
            kept.append(quad)
    return kept


def _one_size(quads: Quads, crispness: Values) -> Values:
    """Which detections have the size that covers most of the photo. The rest are parts of tiles, or several at once."""
    sizes = np.abs(areas(quads))
    alike = np.abs(np.log(sizes[:, None] / sizes)) < np.log(tuning.LOOSE_AREAS)
    weights = sizes * crispness**tuning.LOOSE_POWER
    return np.asarray(alike[(alike @ weights).argmax()] if len(quads) else np.zeros(0, bool))


def _confirmed(photo: Photo, quad: Quad) -> tuple[Quad, float] | None:
    """Detect the tile again in a rectified view of its own. Returns its corners and crispness, if it is there."""
    to_photo = square_to(quad) @ window((-_SPAN / 2, -_SPAN / 2), PITCH)
    detections = Detections.on(predict_maps(photo.rectified(to_photo, (_SPAN * PITCH, _SPAN * PITCH))), to_photo)
    offsets = np.linalg.norm(project(np.linalg.inv(square_to(quad)), detections.centres), axis=1)
    found = np.flatnonzero((offsets < tuning.SAME_TILE) & (detections.crispness > tuning.CONFIRMED_CRISPNESS))
    return (detections.quads[found[0]], float(detections.crispness[found[0]])) if len(found) else None


def _north_up(quad: Quad) -> Quad:
    return max((np.roll(quad, turns, axis=0) for turns in range(4)), key=lambda way: float((way * SQUARE).sum()))


def _in_rows(quads: list[Quad]) -> dict[Cell, Quad]:
    east = np.mean([quad[1] + quad[2] - quad[0] - quad[3] for quad in quads], axis=0) / 2
    across, down = (
        np.array([quad.mean(axis=0) @ axis for quad in quads]) / (east @ east) for axis in (east, east[::-1] * (-1, 1))
    )
    order = np.argsort(down)
    rows = np.split(order, np.flatnonzero(np.diff(down[order]) > tuning.ROW_GAP) + 1)
    return {
        (2 * row, 2 * col): quads[number]
        for row, numbers in enumerate(rows)
        for col, number in enumerate(numbers[np.argsort(across[numbers])])
    }
