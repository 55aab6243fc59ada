"""What a game's answers teach, and what its table then looks like."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from moutons.calibration.teaching.answers import overruled
from moutons.calibration.teaching.events import Overridden, Relabelled
from moutons.calibration.teaching.examples import Batch, states_of
from moutons.calibration.teaching.lessons import Lesson, labels_in, picture_of
from moutons.games.game import Game
from moutons.games.pictures import crops_of, decode
from moutons.games.storage.repository import NewPhoto, Repository
from moutons.games.teacher import Cut, Plan, Teacher
from moutons.scorer import Face, parse_face
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.board.terrain import SIDES, Terrain
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.log import Act, Entry
from moutons.vision.inference.table import Table
from moutons.vision.photo.pixels import Photo, fingerprint_of
from moutons.vision.pipeline import observe_again
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.observing import needs_pictures


class Learner:
    """Works on a game's stored photos, and stores nothing."""

    def __init__(self, repository: Repository, teacher: Teacher) -> None:
        self._repository, self._teacher = repository, teacher

    def photo(self, photo_id: str) -> Photo:
        return decode(*self._repository.photo(photo_id))

    def lessons(self, game: Game) -> list[dict[Cell, Lesson]]:
        """Each layer's lessons, without their pictures."""
        return [labels_in(layer, game.table.log_of(layer, game.log)) for layer in game.table.layers]

    def plan(self, game: Game, new: Sequence[NewPhoto] = (), undone: Sequence[Layer] = ()) -> Plan:
        """What would bring the box into line with a game. Its `new` photos are not stored yet.

        A photo that leaves the table keeps its lessons, unless it leaves by being `undone`.
        """
        fingerprint, jpegs = fingerprint_of(self._repository.photo(game.photo)[0]), {each.id: each.jpeg for each in new}

        def cut(layer: Layer, lessons: Mapping[Cell, Lesson], lesson: Lesson) -> bytes:
            jpeg = jpegs.get(layer.photo)
            photo = decode(jpeg, layer.observation.size) if jpeg else self.photo(layer.photo)
            return picture_of(photo, crops_of(layer, photo), layer, next(c for c in lessons if lessons[c] is lesson))

        taught = zip((*undone, *game.table.layers), (*[{}] * len(undone), *self.lessons(game)), strict=True)
        batches: dict[str, tuple[Batch, Cut]] = {
            layer.photo: (Batch(layer.photo, fingerprint, list(lessons.values())), partial(cut, layer, lessons))
            for layer, lessons in taught
        }
        return self._teacher.plan(list(batches.values()))

    def observed(self, game: Game, plan: Plan, taught: Collection[str]) -> Game:
        """The game matched again with what the plan teaches, if any photo has `taught` news or the box was amended.

        A forgotten lesson must leave every photo. A new one is tried on those whose cells it could change.
        """
        revision = self._teacher.revision()
        amended = revision != game.box_revision
        if not (taught or amended):
            return game
        before = self._teacher.catalogue() if game.table.layers[1:] else None
        catalogue = plan.catalogue_alone() if game.sample else self._teacher.catalogue(plan)
        only_pictures = before is not None and not game.sample and catalogue.reads_sides_as(before)

        def stale(table: Table) -> list[Layer]:
            cells = [
                c
                for c, each in table.cells.items()
                if not only_pictures or each.marked or needs_pictures(each.likelihoods, DEFAULTS)
            ]
            photos = {*taught, *(table.layer_at(cell).photo for cell in cells)}
            return [each for each in table.layers if (amended or each.photo in photos) and each.photo not in fresh]

        table, fresh = game.table, dict[str, Layer]()
        while layers := stale(table):  # a cell may now be read from another photo
            for layer in layers:
                photo, seen = self.photo(layer.photo), layer.observation
                seen = observe_again(photo, seen, catalogue, crops_of(layer, photo)) if seen.cells else seen
                fresh[layer.photo] = replace(layer, observation=seen)
            table = Table(tuple(fresh.get(layer.photo, layer) for layer in table.layers))
        return replace(game, table=table, box_revision=revision, stored=None)

    def amended_entry(self, game: Game) -> Entry:
        """The entry for reading a game again, with what the players have since made of its answers in My box."""
        game.required_scan()
        examples = self._teacher.plan([]).examples
        faces: dict[Cell, Face | None] = {}
        marks: dict[Cell, Face] = {}
        terrains: dict[Edge, Terrain] = {}
        for layer, lessons in zip(game.table.layers, self.lessons(game), strict=True):
            for cell, (_, amendments) in states_of(examples, layer.photo, lessons).items():
                lesson, last = lessons[cell], amendments[-1]
                if isinstance(last, Relabelled) and last.said == lesson.label:
                    faces[cell] = parse_face(last.face)
                elif all(isinstance(each, Overridden) for each in amendments):
                    parts = {k: v for each in amendments if isinstance(each, Overridden) for k, v in each.parts.items()}
                    now = overruled(lesson, parts)
                    terrains |= {(*cell, n): side for n in SIDES if (side := now.sides[n]) and side != lesson.sides[n]}
                    marks |= {cell: now.face} if now.face and now.face != lesson.face else {}
        return Entry(Act.AGAIN, faces, marks, terrains)
