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
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import Terrain
from moutons.vision.arrays import Picture
from moutons.vision.draw.edges import with_edge_noted
from moutons.vision.geometry import edge_lengths
from moutons.vision.inference.log import Answer, Log
from moutons.vision.inference.table import Layer
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.crops import cut_crops, cut_out, past_the_edge
from moutons.vision.tiles.signatures import SIZE

_STORED_SIZE = 2 * WITH_MARGIN  # large enough for the players to tell the tile

# What separate answers may say of one tile: each of its sides, who stands on it, and its fish.
PARTS = ("N", "E", "S", "W", "character", "fish")


@dataclass(frozen=True)
class Lesson:
    subject: str  # which tile of its photo it is, by the "x,y" of its middle
    face: Face | None  # what its picture shows, with its marks; None if only some sides are known
    sides: tuple[Terrain | None, ...]  # those that the players confirmed
    jpeg: bytes  # light-corrected, with a margin
    width: float = field(default=0, compare=False)  # of the tile, in its photo
    answers: str = field(default="", compare=False)  # for each of PARTS, its entry's number in the log, or "-"
    supersedes: int = field(default=0, compare=False)  # the amendment of its tile that it came after, and so overrides

    def is_about(self, subject: str) -> bool:
        """Another grid of the same photo puts a tile a few pixels away."""
        ours, theirs = (list(map(float, each.split(","))) for each in (self.subject, subject))
        return math.dist(ours, theirs) <= self.width / 4

    @property
    def label(self) -> str:
        """Such as "RRBK RRBK", or "- ..P." for one side alone, or "FFFF:wolf ...." for a character."""
        return f"{self.face or '-'} {''.join(side or '.' for side in self.sides)}"

    @property
    def picture(self) -> Picture:
        """At the size for matching, with its margin."""
        stored = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR) if self.jpeg else None
        if stored is None:
            raise ValueError("a lesson's picture is damaged")
        return cv2.resize(stored, (WITH_MARGIN, WITH_MARGIN), interpolation=cv2.INTER_AREA)

    @property
    def crop(self) -> Picture:
        margin = (WITH_MARGIN - SIZE) // 2
        return self.picture[margin:-margin, margin:-margin]


def is_known(face: Face) -> bool:
    """Whether its picture can be matched. An all-water tile's tells who stands there, if not its fish."""
    return face.character is not Character.UNKNOWN and (face.letters == "PPPP" or None not in face.fish)


def teachings(layer: Layer, log: Log) -> dict[Cell, tuple[Face | None, tuple[Terrain | None, ...]]]:
    """The face and the sides that each tile's picture is to be labelled with. One that is hidden teaches nothing."""
    labels = {}
    for cell, observed in layer.placed.cells.items():
        answer = log.answers.get(cell, Answer())
        face, sides = answer.face or answer.marks, answer.face.sides if answer.face else answer.terrains
        if answer.agreed:
            face, sides = None, answer.terrains
        if face and any(side not in (None, own) for side, own in zip(sides, face.sides, strict=True)):
            face = None  # it was marked before one of its sides turned out otherwise
        if observed.in_sight and (face or any(sides)):
            labels[cell] = face and replace(face, came_first=None), sides  # who came first is about the game
    return labels


def answers_behind(log: Log) -> dict[Cell, str]:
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


def lessons_in(photo: Photo, layer: Layer, log: Log) -> dict[Cell, Lesson]:
    labels, answers, lessons = teachings(layer, log), answers_behind(log), {}
    if labels:
        quads = {cell: observed.corners for cell, observed in layer.placed.cells.items()}
        lights = dict(zip(quads, cut_crops(photo, quads).lights, strict=True))
    for cell, (face, sides) in labels.items():
        picture = lights[cell].undo(cut_out(photo, quads[cell], _STORED_SIZE, MARGIN))
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes()
        jpeg = with_edge_noted(jpeg, past_the_edge(photo, quads[cell], _STORED_SIZE, MARGIN))
        subject = "{:.0f},{:.0f}".format(*quads[cell].round(1).mean(axis=0))
        width = float(edge_lengths(quads[cell]).mean())
        supersedes = 0 if log.answers[cell].agreed else log.answers[cell].supersedes
        lessons[cell] = Lesson(subject, face, sides, jpeg, width, answers.get(cell, ""), supersedes)
    return lessons
