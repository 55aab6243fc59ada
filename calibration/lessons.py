"""What the players' answers about one photo teach. What was only read, and never confirmed, teaches nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from moutons.calibration.examples import MARGIN, WITH_MARGIN
from moutons.scorer import Face
from moutons.scorer.terrain import Terrain
from moutons.vision.geometry import Array
from moutons.vision.inference.place import Place
from moutons.vision.inference.reading import Reading
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.crops import cut_crops, cut_out
from moutons.vision.tiles.signatures import SIZE

_STORED_SIZE = 2 * WITH_MARGIN  # large enough for the players to tell the tile


@dataclass(frozen=True)
class Lesson:
    subject: str  # which tile of its photo it is, by its place there
    face: Face | None  # what its picture shows, with its marks; None if only some sides are known
    sides: tuple[Terrain | None, ...]  # those that the players confirmed
    jpeg: bytes  # light-corrected, with a margin

    @property
    def label(self) -> str:
        """Such as "RRBK RRBK", or "- ..P." for one side alone, or "FFFF:wolf ...." for a character."""
        return f"{self.face or '-'} {''.join(side or '.' for side in self.sides)}"

    @property
    def picture(self) -> Array:
        """At the size for matching, with its margin."""
        stored = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR) if self.jpeg else None
        if stored is None:
            raise ValueError("a lesson's picture is damaged")
        return cv2.resize(stored, (WITH_MARGIN, WITH_MARGIN), interpolation=cv2.INTER_AREA)

    @property
    def crop(self) -> Array:
        margin = (WITH_MARGIN - SIZE) // 2
        return self.picture[margin:-margin, margin:-margin]


def lessons_in(photo: Photo, reading: Reading) -> Iterator[Lesson]:
    if not any(map(_teaches, reading.places.values())):
        return
    lights = cut_crops(photo, {cell: place.corners for cell, place in reading.places.items()}).lights
    for place, light in zip(reading.places.values(), lights, strict=True):
        if _teaches(place):
            face = place.answer or place.marks
            picture = light.undo(cut_out(photo, place.corners, _STORED_SIZE, MARGIN))
            yield Lesson(
                subject="{:.0f},{:.0f}".format(*place.corners.round(1).mean(axis=0)),
                face=face and replace(face, came_first=None),  # who came first is about the game, not the tile
                sides=place.answer.sides if place.answer else place.told,
                jpeg=cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes(),
            )


def _teaches(place: Place) -> bool:
    return place.in_sight and bool(place.answer or place.marks or any(place.told))
