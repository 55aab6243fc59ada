"""The commands that change one game. Each gives the game as it then stands.

A command holds its own game's lock alone. It works out the new game first, and then stores it in one short transaction.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timezone
from functools import partial
from typing import NamedTuple

import numpy as np

from moutons.games import subjects
from moutons.games.errors import GameError
from moutons.games.game import Game
from moutons.games.learning import Learner
from moutons.games.locks import Locks
from moutons.games.pictures import forget_crops
from moutons.games.reveals import Reveals
from moutons.games.scanner import Scanner, Upload
from moutons.games.seating import Seating, changed, difference, merged
from moutons.games.storage.repository import NewPhoto, Repository
from moutons.games.summary import dated
from moutons.games.teacher import Plan, Teacher
from moutons.vision.arrays import Quad
from moutons.vision.inference.layers import Layer, Placement
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.queries import with_queries
from moutons.vision.inference.questions import PhotoQuestion
from moutons.vision.inference.scan import check_of
from moutons.vision.inference.standing_flaws import standing_layouts
from moutons.vision.inference.table import Table, same_place
from moutons.vision.inference.warnings import SeveralLayouts
from moutons.vision.merging.aligning import MISFITS
from moutons.vision.merging.changes import outdated
from moutons.vision.merging.parts import Part, View
from moutons.vision.pipeline import observe

MAX_VIEWS = 60  # photos and frames of one table
_FRAMES_APART = 1000  # rows
_FIRST_DATE = datetime(2000, 1, 1, tzinfo=timezone.utc).timestamp()
_CLOCKS_APART = 3600  # seconds, by which a phone may be ahead

Also = Callable[[str], object]  # given the game's id, writes what else belongs in the same transaction


class Seen(NamedTuple):
    """What the author of a change saw: a version of the table, and perhaps the one thing that the change is about."""

    version: int | None  # None is whatever it now is
    about: str | None = None


class Editor:
    """Edits the games of one repository. Their answers are taught to the box only if it `teaches`."""

    def __init__(self, repository: Repository, teacher: Teacher, scanner: Scanner, teaches: bool = True) -> None:
        self.repository, self._teacher, self._scanner, self._teaches = repository, teacher, scanner, teaches
        self._learner, self._locks, self.reveals = Learner(repository, teacher), Locks(), Reveals()

    def game(self, game_id: str) -> Game:
        """Opens a game. If an update has changed a provisional result, the new one is stored."""
        game = self.repository.game(game_id)
        if (result := game.result) != game.stored:
            with suppress(sqlite3.OperationalError):  # a full disk must not keep it from opening
                self.repository.save_result(game, result)
        return game

    def start(self, upload: Upload, seating: Seating, also: Also = bool) -> Game:
        forget_crops()
        layers, photos = self._placed(upload, upload.views)
        table, log, revision = Table(layers), Log((Entry(Act.PHOTO),)), self._teacher.revision()
        game = Game(self.repository.new_id(), dated(), seating, table, log, (upload.name,), upload.sample, revision)
        return self._saved(game, photos=photos, also=also)

    def start_by_hand(self, seating: Seating, played: datetime, also: Also) -> Game:
        """Adds a game that has no photo, but the totals that its players counted."""
        if not seating.counted:
            raise GameError("bad-request", "expected each player's total")
        parts = changed(Seating(), seating), Table(()), Log((Entry(Act.PHOTO),))
        return self._saved(Game(self.repository.new_id(), _past(played), *parts, (), False, 0), also=also)

    def seat(self, game_id: str, version: int, seating: Seating, seen: Seating | None = None) -> Game:
        """Sets who played. If the seating has changed since it was `seen`, both changes are kept where they can be."""

        def change(game: Game) -> Seating:
            if version == game.seating_version:
                return changed(game.seating, seating)
            if seen is None:
                raise GameError("conflict")
            return changed(game.seating, merged(seen, seating, game.seating))

        return self.reseat(game_id, change)

    def reseat(self, game_id: str, change: Callable[[Game], Seating], played: datetime | None = None) -> Game:
        """Changes the seating as it stands, and the date if one is given."""
        with self._unconfirmed(game_id) as game:
            seating, created = change(game), _past(played) if played else game.created
            if bool(seating.counted) != game.by_hand:
                raise GameError("bad-request", "a game has either a photo or totals that were counted by hand")
            act = difference(game.seating, seating) or ("date" if created != game.created else None)
            game = replace(game, seating=seating, created=created, seating_version=game.seating_version + 1)
            self._note_winner(game)
            return self.repository.save_seating(game, act)

    def confirm(self, game_id: str, confirmed: bool, seen: tuple[int, int] | None = None) -> Game:
        """Locks a final game, or unlocks it. `seen` are the versions of the seating and the table that are meant."""
        with self._locks[game_id]:
            game = self.game(game_id)
            if confirmed != game.confirmed:
                if confirmed and not game.final:
                    raise GameError("not-final")
                if seen not in (None, (game.seating_version, game.table_version)):
                    raise GameError("conflict")
                self.repository.save_confirmation(game_id, confirmed)
            return self.repository.game(game_id)

    def answer(self, game_id: str, seen: Seen, entry_for: Callable[[Game], Entry]) -> Game:
        """Logs an answer. One that teaches something may settle other tiles too."""
        with self._as_seen(game_id, seen) as game:
            entry = entry_for(game)
            if not (again := entry.act is Act.AGAIN):
                entry = with_queries(entry, game.required_scan().inquiry.reading, self._teaches and not game.sample)
            now = _with_entry(game, entry)
            plan = self._learner.plan(now)
            lessons = zip(game.table.layers, self._learner.lessons(game), self._learner.lessons(now), strict=True)
            taught = [layer.photo for layer, old, new in lessons if again or old != new]
            return self._saved(self._learner.observed(now, plan, taught), plan)

    def read_again(self, game_id: str, seen: Seen) -> Game:
        """Observes the table with what the box now knows, and takes over what was relabelled there."""
        return self.answer(game_id, seen, self._learner.amended_entry)

    def undo(self, game_id: str, seen: Seen) -> Game:
        with self._as_seen(game_id, seen) as game:
            if not game.log.done[1:]:
                raise GameError("no-undo")
            return self._moved(game, -1)

    def redo(self, game_id: str, seen: Seen) -> Game:
        with self._as_seen(game_id, seen) as game:
            if not game.log.undone:
                raise GameError("no-redo")
            return self._moved(game, 1)

    def retake(self, game_id: str, upload: Upload, also: Also) -> Game:
        """Replaces the table. It needs no version: undo brings back the old photo with its answers."""
        with self._photographed(game_id) as game:
            layers, photos = self._placed(upload, [view.moved(_new_frame(game)) for view in upload.views])
            now = _with_entry(game, Entry(Act.PHOTO), Table(layers))
            now = replace(now, files=(upload.name,), sample=upload.sample, box_revision=self._teacher.revision())
            return self._saved(now, photos=photos, also=also)

    def add(self, game_id: str, read: Callable[[Part], Upload], also: Also = bool) -> Game:
        """Adds a photo or a video to the table. Answers stay, but for those about a tile that has changed."""
        with self._photographed(game_id) as game:
            before = game.table
        upload = read(part := self._part_of(before))  # the players may go on answering meanwhile
        with self._photographed(game_id) as game:
            views = _joined(part if game.table is before else self._part_of(game.table), upload.views)
            layers, photos = self._placed(upload, views)
            asked = check_of(game.scan, PhotoQuestion.kind) if game.scan else Entry(Act.VIEW)  # one photo is asked for
            entry = replace(asked, act=Act.VIEW, dropped=outdated(game.table, layers, game.log))
            now = replace(_with_entry(game, entry, Table(game.table.layers + layers)), files=(*game.files, upload.name))
            # A lesson moves to the photo that shows its tile best.
            return self._saved(now, self._learner.plan(now, photos), photos, also)

    def set_grid(self, game_id: str, seen: Seen, corners: Quad) -> Game:
        """Grows the grid from one tile of the first photo. A tile that is still there keeps its id and its answers."""
        with self._as_seen(game_id, seen) as game:
            photo = self._learner.photo(game.photo)
        catalogue = None if game.sample else self._teacher.catalogue()
        observation = self._scanner.run(partial(observe, photo, corners, catalogue))  # it may wait, so holds no lock
        with self._as_seen(game_id, seen) as game:
            first = Table(game.table.layers[:1])  # the others were placed by its grid
            placement = first.placement_of(observation)
            table = Table((Layer(observation, placement or _new_frame(game), game.photo),))
            kept = [c for c in game.log.answers if placement and same_place(first.corners(c), table.corners(c))]
            settled = SeveralLayouts.kind if first.layers[0].observation.layouts else ""
            entry = Entry(Act.GRID, dropped=tuple(c for c in game.log.answers if c not in kept), warning=settled)
            now = replace(_with_entry(game, entry, table), files=game.files[:1], box_revision=self._teacher.revision())
            plan = self._learner.plan(now)
            return self._saved(self._learner.observed(now, plan, [game.photo] if game.log.answers else []), plan)

    def choose_layout(self, game_id: str, seen: Seen, number: int) -> Game:
        """Keeps one of the several layouts that the first photo or video shows."""
        with self._as_seen(game_id, seen) as game:
            layouts = standing_layouts(game.table)
            if number >= len(layouts):
                raise GameError("bad-request", "this game has no such layout")
            if any(layer.layout for layer in game.table.layers):
                layers = tuple(replace(layer, layout=0) for layer in game.table.layers if layer.layout == number)
                entry = Entry(Act.GRID, dropped=tuple(game.log.answers) if number else (), warning=SeveralLayouts.kind)
                now = replace(_with_entry(game, entry, Table(layers)), files=game.files[:1] if number else game.files)
                return self._saved(now, self._learner.plan(now))
        return self.set_grid(game_id, seen, np.array(layouts[number].corners, float))

    @contextmanager
    def _unconfirmed(self, game_id: str) -> Iterator[Game]:
        """Locks a game that may be changed."""
        with self._locks[game_id]:
            if (game := self.repository.game(game_id)).confirmed:
                raise GameError("confirmed")
            yield game

    @contextmanager
    def _photographed(self, game_id: str) -> Iterator[Game]:
        """Locks a game whose table may be changed."""
        with self._unconfirmed(game_id) as game:
            if game.by_hand:
                raise GameError("by-hand")
            yield game

    @contextmanager
    def _as_seen(self, game_id: str, seen: Seen) -> Iterator[Game]:
        """Locks a game, and refuses the change unless what it is about is still as its author saw it."""
        with self._photographed(game_id) as game:
            if seen.version not in (None, game.table_version) and not (
                seen.about and subjects.is_open(seen.about, game)
            ):
                raise GameError("question-settled" if (seen.about or "").startswith("question") else "conflict")
            yield game

    def _moved(self, game: Game, steps: int) -> Game:
        """Moves the log's cursor. The table of that time comes back, but no lesson that has since been forgotten."""
        then = replace(self.repository.step(game, len(game.log.done) + steps), table_version=game.table_version + 1)
        plan = self._learner.plan(then, undone=game.table.layers if steps < 0 else ())
        return self._saved(self._learner.observed(then, plan, []), plan, act="undo" if steps < 0 else "redo")

    def _saved(
        self, game: Game, plan: Plan | None = None, photos: Sequence[NewPhoto] = (), also: Also = bool, act: str = ""
    ) -> Game:
        result = game.result  # inferred before the transaction, which every table waits for
        self._note_winner(game)

        def write() -> None:
            with self.repository.database.transaction():
                self.repository.save(game, result, photos, act)
                also(game.id)

        if plan and self._teaches and not game.sample:
            self._teacher.commit(plan, write)
        else:
            write()
        return game

    def _note_winner(self, game: Game) -> None:
        """Begins the reveal if this change decides the game: before it is stored, so that no screen skips ahead."""
        if not game.decided or game.table_version + game.seating_version <= 2:
            return
        if self.reveals.is_held(game.id) or not self.repository.game(game.id).decided:
            self.reveals.begin(game.id, held=bool(game.log.done[-1].queried))

    def _placed(self, upload: Upload, views: Sequence[View]) -> tuple[tuple[Layer, ...], list[NewPhoto]]:
        """The layers of an upload's views, each with a new id, and the photos to store under those."""
        layers = tuple(replace(view.layer, photo=self.repository.new_id()) for view in views)
        pairs = zip(layers, views, strict=True)
        return layers, [NewPhoto(a.photo, upload.name, *a.observation.size, upload.sample, b.jpeg) for a, b in pairs]

    def _part_of(self, table: Table) -> Part:
        """What a new photo is compared with. Only the photos that a cell is read from are decoded."""
        sources = {layer.photo: View.of(self._learner.photo(layer.photo), layer) for layer in table.sources}
        return Part(sources.get(layer.photo) or View(layer, {}) for layer in table.layers)


def _past(moment: datetime) -> str:
    if not _FIRST_DATE <= moment.timestamp() <= time.time() + _CLOCKS_APART:
        raise GameError("bad-date")
    return dated(moment)


def _with_entry(game: Game, entry: Entry, table: Table | None = None) -> Game:
    version = game.table_version + 1
    log = game.log.plus(replace(entry, serial=version))
    return replace(game, table=table or game.table, log=log, table_version=version, stored=None)


def _joined(table: Part, views: Sequence[View]) -> list[View]:
    """New views in their places on a table, as its next file."""
    known, file = len(table.views), table.views[-1].layer.file + 1
    if known + len(views) > MAX_VIEWS:
        raise GameError("enough-photos")
    for misfit in table.join([Part(replace(view, layer=replace(view.layer, file=file)) for view in views)]).values():
        raise GameError("no-overlap", text=MISFITS[misfit])
    return table.in_order(known)[known:]


def _new_frame(game: Game) -> Placement:
    """A place for a table that shares no cell with the game's earlier ones, so that no id is ever used twice."""
    return Placement(down=game.table_version * _FRAMES_APART)
