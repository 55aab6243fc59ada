"""Changes to a game's table: each is an entry of its log, after which the photo may need observing again."""

from dataclasses import replace

from moutons.calibration.teaching.lessons import teachings
from moutons.vision.arrays import Quad
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.table import Layer, Table, same_place
from moutons.vision.inference.warnings import SeveralLayouts
from moutons.vision.merging.changes import outdated
from moutons.vision.merging.parts import Part, View
from moutons.vision.pipeline import observe, observe_again
from moutons.web.refusals import RefusalError
from moutons.web.services.scanner import Scanner
from moutons.web.services.teacher import Teacher
from moutons.web.storage.games import Game, Seating, Upload
from moutons.web.storage.store import Store, new_frame

MAX_VIEWS = 60  # photos and frames of one table, each of which is observed again at every answer that teaches


class Editor:
    def __init__(self, store: Store, teacher: Teacher, scanner: Scanner) -> None:
        self._store, self._teacher, self._scanner = store, teacher, scanner

    def start(self, upload: Upload, seating: Seating) -> str:
        return self._store.add(upload, seating, Entry(Act.PHOTO), self._teacher.amendments())

    def retake(self, game_id: str, upload: Upload) -> None:
        self._store.retake(game_id, upload, Entry(Act.PHOTO), self._teacher.amendments())

    def part_of(self, game: Game) -> Part:
        """What a new photo is compared with."""
        return Part(View.of(self._teacher.photo(layer.photo), layer) for layer in game.table.layers)

    def add(self, game: Game, table: Part, upload: Upload, part: Part) -> None:
        """Answers stay, but for those about a tile that has changed. Raises `RefusalError`."""
        known = len(table.views)
        if known + len(part.views) > MAX_VIEWS:
            raise RefusalError("enough-photos")
        file = game.table.layers[-1].file + 1
        left = table.join([Part(replace(view, layer=replace(view.layer, file=file)) for view in part.views)])
        if left:
            raise RefusalError("no-overlap", misfit=next(iter(left.values())))
        views = table.in_order(known)[known:]
        entry = Entry(Act.VIEW, dropped=outdated(game.table, [view.layer for view in views], game.log))
        self._store.extend(game, entry, replace(upload, views=[(view.layer, view.jpeg) for view in views]))

    def append(self, game: Game, entry: Entry) -> None:
        """An answer that teaches something may settle other tiles too."""
        entry = self._teacher.superseding(game.table, entry) if entry.act is Act.FACES else entry
        log, amendments = game.log.plus(entry), self._teacher.amendments()
        teaches = any(teachings(layer, log) != teachings(layer, game.log) for layer in game.table.layers)
        stale = teaches or bool(entry.supersedes) or entry.act is Act.AGAIN or amendments != game.amendments
        self._store.append(game, entry, self._observed(game.table, log) if stale else game.table, amendments)

    def read_again(self, game: Game) -> None:
        """Relabelling a picture of this game was the players' later word on that tile."""
        self.append(game, self._teacher.overruling(game.table, game.log))

    def move(self, game: Game, steps: int) -> None:
        """Undo or redo. The table of that time comes back, but no lesson that has since been forgotten."""
        log, amendments = game.log.moved(steps), self._teacher.amendments()
        then = self._store.game(game.id, len(log.done))
        table = then.table if amendments == then.amendments else self._observed(then.table, log)
        self._store.move(game, log, table, amendments)

    def set_grid(self, game: Game, corners: Quad) -> Entry:
        """A tile that is still there keeps its id, and so its answers."""
        photo, catalogue = self._teacher.photo(game.photo.id), None if game.photo.sample else self._teacher.catalogue()
        observation = self._scanner.in_turn(lambda: observe(photo, corners, catalogue))
        first = Table(game.table.layers[:1])  # the corners are in its photo, and the others were placed by its grid
        placement = first.placement_of(observation)
        table = Table((Layer(observation, placement or new_frame(game.table_version), game.photo.id),))
        kept = [c for c in game.log.answers if placement and same_place(first.corners(c), table.corners(c))]
        settled = SeveralLayouts.kind if first.layers[0].observation.layouts else ""
        entry = Entry(Act.GRID, dropped=tuple(cell for cell in game.log.answers if cell not in kept), warning=settled)
        table = self._observed(table, game.log.plus(entry)) if game.log.answers else table
        self._store.append(game, entry, table, self._teacher.amendments())
        return entry

    def _observed(self, table: Table, log: Log) -> Table:
        catalogue = self._teacher.catalogue_with(table, log)

        def again(layer: Layer) -> Layer:
            photo = self._teacher.photo(layer.photo)
            return replace(layer, observation=observe_again(photo, layer.observation, catalogue))

        return Table(tuple(again(layer) if layer.observation.cells else layer for layer in table.layers))
