"""Cuts each tile out of the photo, square and north up."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Homography, Map, Picture, Pictures, Quad, Signatures, Values
from moutons.vision.geometry import inside, project, square_to, window
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.light import Light, find_light
from moutons.vision.tiles.signatures import SIZE, signatures

_OVERSHARPENED = 0.5  # the sharpness from which crops are softened to what the templates were fitted on


@dataclass(frozen=True)
class Crops:
    """The cells that may hold a tile, and their pictures in the same order."""

    cells: list[Cell]
    raw: Pictures
    lights: list[Light]
    corrected: Pictures
    signatures: Signatures  # by tile and side

    @classmethod
    def of(cls, cells: list[Cell], raw: Pictures) -> Crops:
        lights = find_light(raw, cells)
        corrected = _undone(lights, raw)
        if np.median(_sharpness(corrected)) > _OVERSHARPENED:
            lights = _lights(raw, cells, harsh=True)
            corrected = _undone(lights, raw)
        return cls(cells, raw, lights, corrected, signatures(corrected))

    def recut(self, photo: Photo, quads: Mapping[Cell, Quad]) -> Crops:
        """The crops with a few cut again at other corners. The rest keep their light, which those hardly change."""
        numbers = list(map(self.cells.index, quads))
        raw, lights, corrected, found = self.raw.copy(), [*self.lights], self.corrected.copy(), self.signatures.copy()
        raw[numbers] = cut_each(photo, quads.values())
        anew = _lights(raw, self.cells, lights[0].harsh)
        for number in numbers:
            lights[number], corrected[number] = anew[number], anew[number].undo(raw[number])
        found[numbers] = signatures(corrected[numbers])
        return Crops(self.cells, raw, lights, corrected, found)

    @cached_property
    def sharpness(self) -> Values:
        return _sharpness(self.corrected)


def _lights(raw: Pictures, cells: list[Cell], harsh: bool) -> list[Light]:
    if not harsh:
        return find_light(raw, cells)
    softened = np.stack([cv2.GaussianBlur(crop, (0, 0), 1) for crop in raw])
    return [replace(light, harsh=True) for light in find_light(softened, cells)]


def _undone(lights: list[Light], raw: Pictures) -> Pictures:
    return np.stack([light.undo(crop) for light, crop in zip(lights, raw, strict=True)])


def _sharpness(crops: Pictures) -> Values:
    """Each crop's mean gradient over its contrast, in the direction in which it is least."""
    greys = cv2.cvtColor(crops.reshape(-1, SIZE, 3), cv2.COLOR_BGR2GRAY).reshape(-1, SIZE, SIZE)
    inner = greys[:, 5:-5, 5:-5].astype(np.int16)
    down, across = (np.abs(np.diff(inner, axis=axis)).mean(axis=(1, 2)) for axis in (1, 2))
    return np.asarray(np.minimum(down, across) / (inner.std(axis=(1, 2)) + 1))


def cut_crops(photo: Photo, quads: Mapping[Cell, Quad]) -> Crops:
    return Crops.of(list(quads), cut_each(photo, quads.values()))


def cut_out(photo: Photo, quad: Quad, size: int = SIZE, margin: float = 0) -> Picture:
    """Crop the tile with these corners, and `margin` tiles around it. Past the photo's edge, it is mirrored."""
    return np.asarray(cut_each(photo, [quad], size, margin)[0])


def cut_each(photo: Photo, quads: Iterable[Quad], size: int = SIZE, margin: float = 0) -> Pictures:
    to_photo = np.array([square_to(quad) for quad in quads]) @ _to_tile(size, margin)
    return photo.each_rectified(to_photo, (size, size), cv2.BORDER_REFLECT)


def past_the_edge(photo: Photo, quad: Quad, size: int, margin: float) -> Map:
    """A mask of the pixels of `cut_out` that lie outside the photo."""
    points = project(square_to(quad) @ _to_tile(size, margin), np.dstack(np.meshgrid(range(size), range(size))))
    return ~inside(points, photo.size)


def _to_tile(size: int, margin: float) -> Homography:
    span = 1 + 2 * margin
    return window((-span / 2, -span / 2), size / span)


def side_zones(size: int = SIZE) -> Map:
    """For each pixel of a crop, the side that it is nearest to: 0 for north, then clockwise."""
    y, x = np.indices((size, size)) + 0.5
    return np.asarray(np.argmin([y, size - x, size - y, x], axis=0))
