"""Players who answer every question from a photo's label, as the page would have them do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import fresh
from benchmarks.answers import true_answer, true_check
from benchmarks.labels import Json, label_of, owned
from benchmarks.truth import Truth, lies_on_the_game
from moutons.calibration.learning.cache import Cache
from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.teaching.lessons import Lesson, lessons_in
from moutons.scorer import Face, Remark, parse_board, parse_face, score
from moutons.scorer.board import drafts
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import CAST, Character
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.scoring.questions import CharacterQuestion
from moutons.vision import PhotoError, Scan
from moutons.vision.inference import questions
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.ponds import PondAnswer, Shore, pond_entry, things_in
from moutons.vision.inference.queries import with_queries
from moutons.vision.inference.reading import Reading
from moutons.vision.inference.scan import infer
from moutons.vision.inference.table import Table
from moutons.vision.inference.warnings import PhotoWarning
from moutons.vision.merging.changes import outdated
from moutons.vision.merging.parts import Part, View, table_of
from moutons.vision.photo.loading import load_photo
from moutons.vision.photo.pixels import Photo
from moutons.vision.pipeline import observe, observe_again
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.together import Reader

_TIMEOUT = 25  # screens
FISH_SLIPS = "types 9 more", "types 1 more", "rings every thing", "rings none"
_SLIPS = str.maketrans("RYBKVFP", "YRKBYKB")


@dataclass
class Evening:
    steps: list[str] = field(default_factory=list)  # the kind of question or warning on each screen
    certain: bool = False
    right: bool = False
    lessons: list[tuple[str, Lesson]] = field(default_factory=list)  # those that the box then holds
    named: set[Character | None] = field(default_factory=set)  # the characters that it asked about
    misdecided: bool = False  # whether it ever called the wrong winner decided
    withdrawn: bool = False  # whether an answer ever undid that the winner was decided

    @property
    def screens(self) -> int:
        return len(self.steps)


def play_through(
    file: Path,
    taught: Sequence[tuple[str, Lesson]] = (),
    slip: int | None = None,
    layout: fresh.Layout | None = None,
    way: str = FISH_SLIPS[0],
) -> Evening:
    """Answers until the score is certain. `slip` is the screen, from 0, on which they answer wrongly.

    If that is about fish, `way` says how.

    Without the `layout` that was photographed, they can take no other photo.
    """
    return _Players(file, taught, layout).play(slip, way)


class _Players:
    def __init__(self, file: Path, taught: Sequence[tuple[str, Lesson]], layout: fresh.Layout | None) -> None:
        self._name, self._taught, self._layout, self._cache = file.name, taught, layout, Cache()
        self._rng, self._evening, self._label = np.random.default_rng(0), Evening(lessons=list(taught)), label_of(file)
        self._start(load_photo(file), self._label)

    def play(self, slip: int | None, way: str) -> Evening:
        evening, winners = self._evening, score(parse_board(self._label["board"])).winners
        decided = False
        while not (scan := infer(self._table, self._log)).certain and evening.screens < _TIMEOUT:
            evening.misdecided |= scan.decided and scan.score.winners != winners
            evening.withdrawn |= decided and not scan.decided
            decided = scan.decided
            evening.steps.append((remark := [*scan.questions, *serious_warnings(scan)][0]).kind)
            if isinstance(remark, CharacterQuestion) and (face := self._truth[scan.origin.of(remark.cells[0])]):
                evening.named.add(face.character)
            entry = self._answer(scan, remark) if scan.questions else true_check(self._truth, scan, remark)
            if entry:
                entry = mistaken(entry, scan.inquiry.reading, way) if evening.screens - 1 == slip else entry
                self._note(with_queries(entry, scan.inquiry.reading))
            elif self._layout:  # only another photo will do
                self._retake(self._layout)
            else:
                break
        evening.certain, evening.right = scan.certain, scan.score.points == self._label["points"]
        return evening

    def _catalogue(self) -> Catalogue:
        return owned(catalogue_of(self._evening.lessons, self._cache), self._label)

    def _start(self, photo: Photo, label: Json) -> None:
        observation = observe(photo, None, self._catalogue())
        if observation.layouts:
            self._evening.steps.append("layouts")
            ours = [each for each in observation.layouts if lies_on_the_game(each.corners, label)]
            if ours[1:] and self._layout:  # two parts of their game
                self._retake(self._layout)
                return
            observation = observe(photo, (ours or observation.layouts)[0].corners, self._catalogue())
        self._table, self._log, self._photos = Table.of(observation), Log(), [photo]
        self._truth = Truth(self._table.layers[0], label)

    def _retake(self, layout: fresh.Layout) -> None:
        shot = fresh.photograph(self._rng, layout, 1600)
        self._start(Photo.of(shot.picture), {"board": self._label["board"], "tiles": shot.tiles})

    def _note(self, entry: Entry) -> None:
        self._log, table = self._log.plus(entry), self._table
        if entry.faces or entry.marks or entry.terrains:
            pairs = list(zip(self._photos, table.layers, strict=True))
            found = (lessons_in(photo, layer, table.log_of(layer, self._log)) for photo, layer in pairs)
            self._evening.lessons = [*self._taught, *((self._name, each) for some in found for each in some.values())]
            catalogue = self._catalogue()
            again = (
                replace(layer, observation=observe_again(photo, layer.observation, catalogue)) for photo, layer in pairs
            )
            self._table = Table(tuple(again))

    def _answer(self, scan: Scan, question: Remark) -> Entry | None:
        entry, before = true_answer(self._truth, scan, question), self._table
        if not (isinstance(question, questions.PhotoQuestion) and self._layout and entry):
            return entry
        if question.whole or not self._add_photo(self._layout, list(entry.checked)):
            return None
        return replace(entry, act=Act.VIEW, dropped=outdated(before, self._table.layers[-1:], self._log))

    def _add_photo(self, layout: fresh.Layout, cells: Sequence[Cell]) -> bool:
        """Take a close photo of some cells. Returns whether it could be joined to the table."""
        photo = Photo.of(fresh.close_photo(self._rng, layout, list(map(self._truth.place_of, cells))))
        table = Part(map(View.of, self._photos, self._table.layers))
        try:
            added = Reader(partial(observe, catalogue=self._catalogue())).part_of(photo, len(self._photos), table)
        except PhotoError:
            return False
        if table.join([added]):
            return False
        self._table = table_of(table.in_order(len(self._photos)))
        self._photos.append(photo)
        return True


def serious_warnings(scan: Scan) -> list[Remark]:
    return [each for each in scan.warnings if not isinstance(each, PhotoWarning) or each.serious]


def mistaken(entry: Entry, reading: Reading, way: str) -> Entry:
    """An answer with each terrain taken for another, each character for his opposite, or the fish miscounted."""
    if entry.rings:
        return _miscounted(entry, reading, way)

    def other(face: Face) -> Face:
        if face.character in (pair := CAST.get(face.sides[0], ())):
            return drafts.with_character(face, next(who for who in pair if who is not face.character))
        return parse_face(face.letters.translate(_SLIPS))

    return replace(
        entry,
        terrains={edge: Terrain(terrain.translate(_SLIPS)) for edge, terrain in entry.terrains.items()},
        faces={cell: face and other(face) for cell, face in entry.faces.items()},
        marks={cell: other(face) if face.character else face for cell, face in entry.marks.items()},
    )


def _miscounted(entry: Entry, reading: Reading, way: str) -> Entry:
    cells = [reading.origin.back(cell) for cell in entry.rings]
    shores = [Shore(cell, pond.sides) for cell in cells for pond in reading.board[cell].division.ponds]
    things = {shore: things_in(shore, reading) for shore in shores}
    if way.startswith("rings"):
        rings = {shore: [each.spot for each in things[shore] if way == "rings every thing"] for shore in shores}
        return pond_entry(reading, [PondAnswer(rings)])
    first = reading.origin.of(cells[0])
    return replace(
        entry,
        marks={**entry.marks, first: drafts.with_more_fish(entry.marks[first], 0, int(way.split()[1]))},
        pooled=(first,),
    )
