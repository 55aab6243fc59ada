"""What the players' answers about one photo teach. What was only read, and never confirmed, teaches nothing."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from moutons.calibration.templates.examples import MARGIN, WITH_MARGIN
from moutons.scorer import Face
from moutons.scorer.board.board import Cell
from moutons.scorer.board.drafts import uncounted
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import Terrain
from moutons.vision.arrays import Picture
from moutons.vision.draw.edges import with_edge_noted
from moutons.vision.geometry import edge_lengths
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.log import Act, Log
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.crops import Crops, cut_crops, cut_out, past_the_edge
from moutons.vision.tiles.signatures import SIZE
from moutons.vision.tiles.things import CROP_SIZE

_STORED_SIZE = 2 * WITH_MARGIN  # large enough for the players to tell the tile

# What separate answers may say of one tile: each of its sides, who stands on it, and its fish.
PARTS = ("N", "E", "S", "W", "character", "fish")


@dataclass(frozen=True)
class Lesson:
    """A tile's picture, and what the players said of it."""

    subject: str  # which tile of its photo it is, by the "x,y" of its middle
    face: Face | None  # what its picture shows, with its marks; None if only some sides are known
    sides: tuple[Terrain | None, ...]  # those that the players confirmed
    jpeg: bytes = b""  # light-corrected, with a margin; empty until it is needed
    width: float = field(default=0, compare=False)  # of the tile, in its photo
    answers: str = ""  # for each of PARTS, its entry's number in the log, or "-"
    correction: int = 0  # the serial of the entry that gave the tile its whole face, if one did
    borne_out: bool = False  # whether its count of fish is what its photo seemed to show, with nothing taught

    def is_about(self, subject: str) -> bool:
        """Whether that is the same tile, which another grid of the photo puts a few pixels away."""
        ours, theirs = (list(map(float, each.split(","))) for each in (self.subject, subject))
        return math.dist(ours, theirs) <= self.width / 4

    @property
    def is_empty(self) -> bool:
        return not (self.face or any(self.sides))

    @property
    def label(self) -> str:
        """The face and the confirmed sides: "RRBK RRBK", "- ..P." for one side, or "FFFF:wolf ...." for a character."""
        return f"{self.face or '-'} {''.join(side or '.' for side in self.sides)}"

    @property
    def picture(self) -> Picture:
        """The JPEG decoded at the size for matching, with its margin."""
        return cv2.resize(self._decoded(), (WITH_MARGIN, WITH_MARGIN), interpolation=cv2.INTER_AREA)

    @property
    def crop(self) -> Picture:
        margin = (WITH_MARGIN - SIZE) // 2
        return self.picture[margin:-margin, margin:-margin]

    @property
    def pond_crop(self) -> Picture:
        """The crop at the size for finding fish."""
        margin = round(len(stored := self._decoded()) * (1 - SIZE / WITH_MARGIN) / 2)
        return cv2.resize(stored[margin:-margin, margin:-margin], (CROP_SIZE,) * 2, interpolation=cv2.INTER_AREA)

    def _decoded(self) -> Picture:
        stored = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR) if self.jpeg else None
        if stored is None:
            raise ValueError("a lesson's picture is damaged")
        return stored


def is_known(face: Face) -> bool:
    """Whether a face's picture can be matched. An all-water tile's tells who stands there, if not its fish."""
    return face.character is not Character.UNKNOWN and (face.letters == "PPPP" or None not in face.fish)


def lessons_in(photo: Photo, layer: Layer, log: Log) -> dict[Cell, Lesson]:
    """The lessons of a layer's tiles, with their pictures."""
    if lessons := labels_in(layer, log):
        crops = cut_crops(photo, layer.observation.quads)
    return {cell: replace(lesson, jpeg=picture_of(photo, crops, layer, cell)) for cell, lesson in lessons.items()}


def labels_in(layer: Layer, log: Log) -> dict[Cell, Lesson]:
    """The lessons of a layer's tiles, without their pictures. A tile that is hidden teaches nothing."""
    lessons, answers = {}, _answers_behind(log)
    corrections = {cell: entry.serial for entry in log.in_force if entry.act is Act.FACES for cell in entry.faces}
    for cell in (cell for cell in layer.placed.cells if cell in log.answers):
        observed, answer = layer.placed.cells[cell], log.answers[cell]
        face, sides = answer.face or answer.marks, answer.face.sides if answer.face else answer.terrains
        correction = corrections.get(cell, 0) if answer.face else 0
        if face and answer.pooled:
            face = uncounted(face)
        if answer.agreed:
            face, sides, correction = None, answer.terrains, 0
        if face and any(side not in (None, own) for side, own in zip(sides, face.sides, strict=True)):
            face = None  # it was marked before one of its sides turned out otherwise
        if not observed.hidden and (observed.in_sight or answer.face) and (face or any(sides)):
            lessons[cell] = Lesson(
                subject="{:.0f},{:.0f}".format(*observed.corners.round(1).mean(axis=0)),
                face=face and replace(face, came_first=None),  # who came first is about the game
                sides=sides,
                width=float(edge_lengths(observed.corners).mean()),
                answers=answers.get(cell, ""),
                correction=correction,
                borne_out=bool(face and face.division.ponds and observed.water and observed.water.bears_out(face)),
            )
    return lessons


def picture_of(photo: Photo, crops: Crops, layer: Layer, cell: Cell) -> bytes:
    """A lesson's JPEG. `crops` are those of the layer's observation, and give the tile's light."""
    light, framing = crops.lights[crops.cells.index(layer.placement.back(cell))], (_STORED_SIZE, MARGIN)
    quad = layer.placed.cells[cell].corners
    jpeg = cv2.imencode(".jpg", light.undo(cut_out(photo, quad, *framing)), [cv2.IMWRITE_JPEG_QUALITY, 95])[1]
    return with_edge_noted(jpeg.tobytes(), past_the_edge(photo, quad, *framing))


def _answers_behind(log: Log) -> dict[Cell, str]:
    """`Lesson.answers` for each tile. One that was given its whole face is an answer of its own, and has none."""
    numbers: dict[Cell, dict[str, int]] = defaultdict(dict)
    marked: dict[Cell, Face] = {}
    for number, entry in enumerate(log.in_force):
        for row, col, side in entry.terrains:
            numbers[row, col][PARTS[side]] = number
        for cell, face in entry.marks.items():
            for part in ("character", "fish"):
                if cell not in marked or getattr(face, part) != getattr(marked[cell], part):
                    numbers[cell][part] = number
            marked[cell] = face
    partial = [cell for cell, answer in log.answers.items() if not answer.face or answer.agreed]
    return {cell: " ".join(str(numbers[cell].get(part, "-")) for part in PARTS) for cell in partial}
