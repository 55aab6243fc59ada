"""The family's own box, as they have taught it: its examples in a SQLite file, and the catalogue that they give."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import lru_cache, partial
from operator import attrgetter
from pathlib import Path

import msgspec

from moutons.calibration import BOX_FILE
from moutons.calibration.errors import DataFolderError
from moutons.calibration.learning.cache import Cache
from moutons.calibration.learning.fish import Portrait
from moutons.calibration.learning.learn import Learnt, learn
from moutons.calibration.teaching.events import Answered, Event
from moutons.calibration.teaching.examples import Batch, Change, Example, after, changes_for, is_news, listed
from moutons.calibration.teaching.lessons import Lesson
from moutons.games.storage.box_cache import BoxCache
from moutons.games.storage.box_migration import migrate_box
from moutons.games.storage.database import Database
from moutons.games.storage.files import FORMAT, damaged, format_of, make_durable, prepare, reporting
from moutons.scorer.board.terrain import Terrain
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.templates import TERRAINS

_MIN_CACHED = 8  # lessons, below which a cache is not worth a folder
_TRIES = 5  # at learning, while the lessons keep changing
_STAMP = attrgetter("st_ino", "st_size", "st_mtime_ns", "st_ctime_ns")

# `position` orders the examples by when their labels were answered. A picture is NULL while it teaches nothing.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT, position INTEGER NOT NULL,
    source TEXT NOT NULL, photo TEXT NOT NULL, subject TEXT NOT NULL, events TEXT NOT NULL, jpeg BLOB,
    UNIQUE (source, subject)
);
CREATE INDEX IF NOT EXISTS examples_in_order ON examples (position);
CREATE TABLE IF NOT EXISTS revision AS SELECT 0 AS number;
"""
_EXAMPLES = "SELECT source, photo, subject, events, coalesce(length(jpeg), 0), id FROM examples"
_PUT = """
INSERT INTO examples VALUES (NULL, (SELECT coalesce(max(position), 0) + 1 FROM examples), :source, :photo, :subject,
                             :events, CASE WHEN :teaches THEN :jpeg END)
ON CONFLICT (source, subject) DO UPDATE SET
    events = :events, position = CASE WHEN :newest THEN excluded.position ELSE position END,
    jpeg = CASE WHEN :teaches THEN coalesce(:jpeg, jpeg) END
"""


class _ChangedError(Exception):
    """A picture went, between the listing and its fetching."""


class Box:
    """Several programs may share the box. Its methods raise `DataFolderError`.

    It is written through `database`, to which it is attached meanwhile, so that a game can change along with it.
    """

    def __init__(self, folder: Path, database: Database | None = None) -> None:
        self._path, self._database, self._cache = folder / BOX_FILE, database, BoxCache(folder)
        self._sound: object = None  # the file's stamp when it was last known to be whole and of today's format
        self._learnt: tuple[object, Learnt, dict[bytes, bytes]] | None = None  # lessons, and all that came of them

    def examples(self) -> list[Example]:
        """Every example, the oldest first, also those that are forgotten or taken back."""
        with self._reading() as db:
            return _examples(db)

    def lessons(self) -> list[Example]:
        """The examples that teach something, the oldest first."""
        return listed(self.examples())

    def jpeg(self, example_id: int) -> bytes:
        """An example's picture, which is empty if it has none."""
        with self._reading() as db:
            return _jpeg(db, example_id)

    def revision(self) -> int:
        """A number that grows whenever a lesson is amended."""
        with self._reading() as db:
            return int(db.execute("SELECT total(number) FROM revision").fetchone()[0])

    def catalogue(self, pending: Sequence[Change] = ()) -> Catalogue:
        """What the box knows, or will once these changes are stored."""
        return self._learn(pending).catalogue

    def looks(self) -> dict[str, list[Terrain]]:
        """What each lesson's sides look like, by its name. Empty if a picture is damaged: that must still open."""
        with suppress(DataFolderError):
            return {look.example.name: [TERRAINS[each] for each in look.terrains] for look in self._learn().looks}
        return {}

    def fish_portrait(self) -> Portrait | None:
        """Where the clearest taught fish is. None too if a picture is damaged."""
        with suppress(DataFolderError):
            return self._learn().fish
        return None

    def relearn(self) -> None:
        """Learns at once, so that nothing stays that came of an old label. If that fails, nothing stays at all."""
        try:
            self._learn()
        except DataFolderError:
            self._cache.keep({})
            raise

    def teach(self, batch: Batch) -> None:
        with self.transaction():
            self.store(list(changes_for(self.examples(), batch)))

    def store(self, changes: Sequence[Change]) -> None:
        """Adds each event to its example as that now stands. An example with nothing left to remember is deleted."""
        with self.transaction() as db:
            for example, event, jpeg in changes:
                tile = example.source, example.subject
                found = db.execute(f"{_EXAMPLES} WHERE source = ? AND subject = ?", tile).fetchone()
                before = _example(*found) if found else replace(example, events=())
                now = before.plus(event)
                values = {"source": now.source, "photo": now.photo, "subject": now.subject, "jpeg": jpeg or None}
                flags = {"teaches": not now.lesson.is_empty, "newest": is_news(before, now)}
                db.execute(_PUT, {**values, **flags, "events": msgspec.json.encode(now.events).decode()})
                if now.lesson.is_empty and all(isinstance(each, Answered) for each in now.events):
                    db.execute("DELETE FROM examples WHERE source = ? AND subject = ?", tile)
            if any(not isinstance(event, Answered) or event.afresh for _, event, _ in changes):
                db.execute("UPDATE revision SET number = number + 1")

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """One transaction of the box and the database together. Inside another of its own, it is part of that."""
        self._database = database = self._database or Database(timeout=20)
        with self._reporting(), database.snapshot() as db:
            if db.in_transaction:
                yield db
                return
            self._prepare()
            db.execute("ATTACH ? AS box", (str(self._path),))
            try:
                make_durable(db, "box")
                with database.transaction():
                    yield db
                self._sound = self._stamp()
            finally:
                db.execute("DETACH box")

    def forget_cached(self) -> None:
        self._learnt = None

    def upgrade(self) -> None:
        """Brings the file up to date now, rather than at the next change."""
        with self._reporting():
            if self._path.exists():
                self._prepare()

    def _prepare(self) -> None:
        # Looking for damage reads the whole file, so it is done only when something else has touched it.
        if self._stamp() != self._sound or not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, isolation_level=None)) as db:
                prepare(db, self._path, _SCHEMA, self._migrate)
            self._sound = self._stamp()
            self._cache.remove_old()

    def _migrate(self, db: sqlite3.Connection, found: int) -> None:
        migrate_box(db, found, _SCHEMA, self._path)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """A connection that never writes to the box: an older or missing file is brought up to date in memory."""
        with self._reporting(), closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            stamp = self._stamp()
            with closing(sqlite3.connect(self._path if stamp else ":memory:")) as file:
                db = file if format_of(file) >= FORMAT else copy
                if db is copy:
                    file.backup(copy)
                if db is copy or stamp != self._sound:
                    prepare(db, self._path, _SCHEMA, self._migrate, keep_copy=False)
                self._sound = stamp if db is file else None
                yield db

    def _learn(self, pending: Sequence[Change] = ()) -> Learnt:
        jpegs = {(example.source, example.subject): jpeg for example, _, jpeg in pending if jpeg}
        for _ in range(_TRIES):
            with self._reading() as db, suppress(_ChangedError):
                lessons, last = listed(after(_examples(db), pending)), self._learnt
                taught = [(each.picture_name, each.lesson) for each in lessons]
                if last is None or last[0] != taught:
                    cache = Cache(self._recall)
                    self._learnt = last = taught, learn(lessons, partial(_fetch, db, jpegs), cache), cache.results
                if not pending:
                    self._cache.keep(last[2] if len(lessons) >= _MIN_CACHED else {})
                return last[1]
        with self._reporting():
            raise sqlite3.OperationalError("is locked")

    def _recall(self, name: bytes) -> bytes | None:
        last = self._learnt
        return last[2][name] if last and name in last[2] else self._cache.get(name)

    def _stamp(self) -> object:
        """What changes when anything writes to the file, or takes its place."""
        return _STAMP(self._path.stat()) if self._path.exists() else ()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        with reporting(self._path):
            try:
                yield
            except ValueError as error:  # a label or a picture that cannot be read
                raise damaged() from error


def _examples(db: sqlite3.Connection) -> list[Example]:
    return [_example(*row) for row in db.execute(f"{_EXAMPLES} ORDER BY position")]


@lru_cache(maxsize=16_384)
def _example(source: str, photo: str, subject: str, events: str, size: int, example_id: int) -> Example:
    """Decodes and folds a row once. Raises `ValueError` if it is damaged."""
    try:
        example = Example(source, photo, subject, msgspec.json.decode(events, type=tuple[Event, ...]), size, example_id)
        example.twin_key  # noqa: B018
    except (msgspec.DecodeError, LookupError, TypeError) as error:
        raise ValueError(str(error)) from error
    return example


def _jpeg(db: sqlite3.Connection, example_id: int) -> bytes:
    found = db.execute("SELECT CAST(jpeg AS BLOB) FROM examples WHERE id = ?", (example_id,)).fetchone()
    return (found and found[0]) or b""


def _fetch(db: sqlite3.Connection, pending: Mapping[tuple[str, str], bytes], example: Example) -> Lesson:
    jpeg = pending.get((example.source, example.subject)) or _jpeg(db, example.id)
    if len(jpeg) != example.size:
        raise _ChangedError
    return replace(example.lesson, jpeg=jpeg)
