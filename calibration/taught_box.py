"""The family's own box, as they have taught it, kept in the data folder."""

from __future__ import annotations

import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from operator import attrgetter
from pathlib import Path

from moutons.calibration import tuning
from moutons.calibration.learning import cache as derived
from moutons.calibration.learning.cache import Cache
from moutons.calibration.learning.learn import Learnt, learn
from moutons.calibration.migration import migrate_box
from moutons.calibration.storage import FORMAT, DataFolderError, format_of, prepare
from moutons.calibration.teaching.answers import Mends, is_empty, mended, parts_of
from moutons.calibration.teaching.lessons import Lesson
from moutons.calibration.teaching.taught import Taught
from moutons.scorer import Face, parse_face
from moutons.scorer.board.terrain import Terrain
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.templates import TERRAINS

FILE_NAME = "box.sqlite3"
_TRIES = 5  # at learning, while another program keeps changing the lessons

# One row for each tile of a source. What its answers teach never overwrites what the players made of that
# afterwards.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    photo TEXT NOT NULL,
    subject TEXT NOT NULL,
    taught TEXT,      -- the label that the answers give, or NULL while they are undone
    answers TEXT NOT NULL DEFAULT '',  -- which answer gave each part of that label
    mends TEXT NOT NULL DEFAULT '',    -- in JSON, the parts that the players amended along with their answer
    jpeg BLOB,        -- NULL while there is nothing to learn
    amended TEXT,     -- the players' own label, or '' once they have had it forgotten
    overruled TEXT,   -- what was taught when they did so
    amendment INTEGER NOT NULL DEFAULT 0,
    superseded TEXT NOT NULL DEFAULT '',  -- in JSON, the last amendment, while a later correction stands in its place
    UNIQUE (source, subject)
);
"""
_LATER_COLUMNS = ("answers", "mends", "superseded")  # the first boxes of format 2 lack them
# A file that was sent twice gives the same lesson twice. It is listed once, and amended as one.
_LESSON = "photo, subject, coalesce(amended, taught || mends)"
_LISTED = "photo, subject, taught, answers, mends, amended, length(jpeg) AS size"
# The limit keeps SQLite from merging the two steps, which would carry every picture through its sorting.
_LISTING = f"""
    SELECT min(id) AS id, * FROM (SELECT id, {_LISTED} FROM lessons WHERE length(jpeg) IS NOT NULL LIMIT -1)
    GROUP BY {_LESSON} ORDER BY 1
"""
_KIN = "SELECT * FROM lessons WHERE source = ? OR photo = ?"
_STAMP = attrgetter("st_ino", "st_size", "st_mtime_ns", "st_ctime_ns")

Before = list[sqlite3.Row]  # lessons as they were before an amendment, with their pictures


@dataclass(frozen=True)
class Course:
    """The lessons of one photo."""

    source: str  # what teaches them: a game's photo, a photo of rows, or a calibration
    photo: str  # its fingerprint; of a table's several photos, the first one's, since they share their answers
    lessons: Sequence[Lesson]


class _ChangedError(Exception):
    """A lesson went, between the listing and the fetching of its picture."""


class TaughtBox:
    """Each change is one transaction, and several programs may share the folder. Raises `DataFolderError`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._derived, self._learning = Cache(folder / derived.FILE_NAME), threading.Lock()
        self._learnt: tuple[list[Taught], Learnt] | None = None
        self._sound: object = None  # the file's stamp when it was last known to be undamaged
        self._listed: dict[tuple[object, ...], Taught] = {}  # by row, so that each is parsed once

    def lessons(self) -> list[Taught]:
        """The oldest first, without their pictures."""
        with self._reading() as db:
            rows, known = db.execute(_LISTING), self._listed
            self._listed = listed = {(key := tuple(row)): known.get(key) or _taught(row) for row in rows}
        return list(listed.values())

    def picture(self, lesson_id: int) -> tuple[Taught, bytes] | None:
        """One lesson and its JPEG, unless it is gone."""
        with self._reading() as db:
            query = f"SELECT id, jpeg, {_LISTED} FROM lessons WHERE id = ? AND jpeg IS NOT NULL"
            row = db.execute(query, (lesson_id,)).fetchone()
            return (_taught(row), row["jpeg"]) if row else None

    def catalogue(self, *pending: Course) -> Catalogue:
        """With `pending`, as it will be once those are taught."""
        return self._learn(*pending).catalogue

    def looks(self) -> dict[int, list[Terrain]]:
        """What each lesson's sides look like, whatever it says of them."""
        return {look.taught.id: [TERRAINS[each] for each in look.terrains] for look in self._learn().looks}

    def amendments(self) -> int:
        """It changes whenever a lesson is relabelled or forgotten."""
        with self._reading() as db:
            return int(db.execute("SELECT total(amendment) FROM lessons").fetchone()[0])

    def relabelled(self, source: str) -> list[Lesson]:
        """Those of a source whose answers still say what the players have since overruled."""
        with self._reading() as db:
            query = "SELECT * FROM lessons WHERE source = ? AND amended != '' AND taught = overruled"
            return list(map(_lesson, db.execute(query, (source,))))

    def last_amendments(self, source: str) -> dict[str, int]:
        """By subject, for the lessons of a source that were relabelled. What was forgotten stays so."""
        with self._reading() as db:
            query = """SELECT subject, amendment FROM lessons
                       WHERE source = ? AND (superseded != '' OR amendment > 0 AND jpeg IS NOT NULL)"""
            return {row["subject"]: row["amendment"] for row in db.execute(query, (source,))}

    def teach(self, course: Course, *, whole: bool = True, afresh: bool = False) -> None:
        """A `whole` course takes back its source's other lessons. Only `afresh` overrides what the players amended."""
        with self._writing() as db:
            _teach(db, course, whole, afresh)

    def relabel(self, lesson_id: int, face: Face) -> bool:
        """Say what the whole picture shows. False if there is no such lesson."""
        return bool(self._amend(Lesson("", face, face.sides, b"").label, lesson_id))

    def forget(self, lesson_id: int | None = None) -> Before:
        """One lesson, or all."""
        return self._amend("", lesson_id)

    def restore(self, before: Before) -> None:
        """Take back an amendment. A lesson that was amended again keeps that, and an undone answer stays undone."""
        query = "SELECT * FROM lessons WHERE id = ? AND photo = ? AND subject = ? AND amendment = ?"
        change = "UPDATE lessons SET amended = ?, overruled = ?, mends = ?, jpeg = ?, amendment = ? WHERE id = ?"
        with self._writing() as db:
            for old in before:
                if row := db.execute(query, (old["id"], old["photo"], old["subject"], old["amendment"] + 1)).fetchone():
                    teaches = row["taught"] and (old["amended"] or not is_empty(mended(_as_answered(row), _mends(old))))
                    values = old["amended"], old["overruled"], old["mends"], old["jpeg"] if teaches else None
                    db.execute(change, (*values, row["amendment"] + 1, row["id"]))
        self._unlearn()

    def mend(self, members: Mapping[int, Sequence[str]], word: str) -> Before:
        """Relabel or forget these parts of these lessons, and leave their other parts to the answers."""
        query = f"SELECT * FROM lessons WHERE ({_LESSON}) = (SELECT {_LESSON} FROM lessons WHERE id = ?)"
        change = "UPDATE lessons SET mends = ?, amendment = amendment + 1, jpeg = ? WHERE id = ?"
        before = []
        with self._writing() as db:
            for lesson_id, parts in members.items():
                for row in db.execute(f"{query} AND amended IS NULL AND jpeg IS NOT NULL", (lesson_id,)).fetchall():
                    lesson = _as_answered(row)
                    mends = {**_mends(row), **{p: (said, word) for p, said in parts_of(lesson).items() if p in parts}}
                    jpeg = None if is_empty(mended(lesson, mends)) else row["jpeg"]
                    db.execute(change, (json.dumps(mends), jpeg, row["id"]))
                    before.append(row)
        self._unlearn()
        return before

    def mends(self, source: str) -> dict[str, Mends]:
        """By subject."""
        with self._reading() as db:
            query = "SELECT subject, mends FROM lessons WHERE source = ? AND mends != '' AND amended IS NULL"
            return {row["subject"]: _mends(row) for row in db.execute(query, (source,))}

    def upgrade(self) -> None:
        """Bring the file up to date now, rather than at the next change."""
        with self._faults():
            if self._path.exists():
                with self._writing():
                    pass

    def _learn(self, *pending: Course) -> Learnt:
        for _ in range(_TRIES):
            with self._learning, self._faults(), suppress(_ChangedError):
                lessons, jpegs = self._with(pending) if pending else (self.lessons(), {})
                if self._learnt and self._learnt[0] == lessons:
                    return self._learnt[1]
                self._derived.begin()
                with closing(self._connect()) as db:
                    learnt = learn(lessons, partial(_fetch, db, jpegs), self._derived)
                if not pending:
                    self._derived.sweep(store=len(lessons) >= tuning.FEW_LESSONS)
                    self._learnt = lessons, learnt
                return learnt
        raise DataFolderError.of(sqlite3.OperationalError("is locked"), self._path)

    def _with(self, courses: Sequence[Course]) -> tuple[list[Taught], dict[int, bytes]]:
        """The lessons as they would be, and the JPEGs of the courses' photos. Only their kin are copied, as a trial."""
        lessons = self.lessons()
        with self._reading() as db, closing(sqlite3.connect(":memory:")) as trial:
            prepare(trial, self._path, _SCHEMA, migrate_box)
            kin = {row["id"]: row for course in courses for row in db.execute(_KIN, (course.source, course.photo))}
            for row in kin.values():
                trial.execute(f"INSERT INTO lessons ({', '.join(row.keys())}) VALUES (?{', ?' * (len(row) - 1)})", row)
            trial.execute("DELETE FROM sqlite_sequence")
            trial.execute("INSERT INTO sqlite_sequence VALUES ('lessons', ?)", (lessons[-1].id if lessons else 0,))
            for course in courses:
                _teach(trial, course)
            lessons = [each for each in lessons if each.id not in kin] + list(map(_taught, trial.execute(_LISTING)))
            return sorted(lessons, key=attrgetter("id")), dict(trial.execute("SELECT id, jpeg FROM lessons"))

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._faults():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=20)) as db:
                prepare(db, self._path, _SCHEMA, migrate_box, sound=self._stamp() == self._sound)
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    _add_columns(db)
                    yield db
                self._sound = self._stamp()

    def _amend(self, label: str, lesson_id: int | None) -> Before:
        which = f":id IS NULL OR ({_LESSON}) = (SELECT {_LESSON} FROM lessons WHERE id = :id AND jpeg IS NOT NULL)"
        change = f"""
            UPDATE lessons SET amended = :label, overruled = taught, amendment = amendment + 1,
                               jpeg = CASE WHEN :label != '' THEN jpeg END
            WHERE {which}
        """
        values = {"label": label, "id": lesson_id}
        with self._writing() as db:
            before = db.execute(f"SELECT * FROM lessons WHERE ({which}) AND jpeg IS NOT NULL", values).fetchall()
            db.execute(change, values)
        self._unlearn()
        return before

    def _unlearn(self) -> None:
        """Nothing that was derived from an old label may stay, even if the rest cannot be learnt."""
        try:
            self._learn()
        except DataFolderError:
            with self._learning:
                self._derived.begin()
                self._derived.sweep(store=False)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """It never writes to the box: an older file is brought up to date in memory."""
        with self._faults(), closing(sqlite3.connect(":memory:")) as copy, closing(self._connect()) as file:
            stamp = self._stamp()
            db = file if format_of(file) == FORMAT and not _missing_columns(file) else copy
            if db is copy:
                file.backup(copy)
            prepare(db, self._path, _SCHEMA, migrate_box, keep_copy=False, sound=stamp == self._sound)
            _add_columns(db)
            self._sound = stamp
            yield db

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self._path if self._path.exists() else ":memory:", timeout=20)

    def _stamp(self) -> object:
        """It changes when anything writes to the file, or takes its place."""
        return _STAMP(self._path.stat()) if self._path.exists() else ()

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise DataFolderError.of(error, self._path) from error
        except ValueError as error:  # a label or a picture that cannot be read
            raise DataFolderError.of(sqlite3.DatabaseError("malformed"), self._path) from error


def _teach(db: sqlite3.Connection, course: Course, whole: bool = True, afresh: bool = False) -> None:
    kin = db.execute(_KIN, (course.source, course.photo)).fetchall()
    own = {row["subject"]: row for row in kin if row["source"] == course.source}
    subjects = [*own, *{row["subject"] for row in kin}]
    for lesson in course.lessons:
        subject = next(filter(lesson.is_about, subjects), lesson.subject)
        row = own.pop(subject, None)
        row = row and _in_order(db, row, lesson.supersedes)
        amended = row and (row["amended"] is not None or row["mends"] or row["superseded"])
        if row and amended and not afresh:
            kept = not is_empty(mended(lesson, _mends(row))) if row["amended"] is None else row["amended"]
            query = "UPDATE lessons SET taught = ?, answers = ?, jpeg = ? WHERE id = ?"
            db.execute(query, (lesson.label, lesson.answers, lesson.jpeg if kept else None, row["id"]))
        elif not row or row["taught"] != lesson.label or amended:
            columns = "source, photo, subject, taught, answers, jpeg"
            query = f"INSERT OR REPLACE INTO lessons ({columns}) VALUES (?, ?, ?, ?, ?, ?)"
            db.execute(query, (course.source, course.photo, subject, lesson.label, lesson.answers, lesson.jpeg))
        elif row["answers"] != lesson.answers:
            db.execute("UPDATE lessons SET answers = ? WHERE id = ?", (lesson.answers, row["id"]))
    for row in own.values() if whole else ():
        _in_order(db, row, 0)
        db.execute("UPDATE lessons SET taught = NULL, jpeg = NULL WHERE id = ?", (row["id"],))
        db.execute("DELETE FROM lessons WHERE id = ? AND amended IS NULL AND mends = ''", (row["id"],))


def _in_order(db: sqlite3.Connection, row: sqlite3.Row, supersedes: int) -> sqlite3.Row:
    """The later word stands: an amendment is set aside for a correction, and is back once that is undone."""
    aside = json.loads(row["superseded"] or "null")
    aside = aside if aside and aside[0] == row["amendment"] else None  # or it has been amended again
    values: tuple[str | None, ...]
    if supersedes and supersedes == row["amendment"]:
        values = None, "", json.dumps(aside or [row["amendment"], row["amended"], row["mends"]])
    elif row["superseded"]:
        values = *(aside[1:] if aside else (row["amended"], row["mends"])), ""
    else:
        return row
    db.execute("UPDATE lessons SET amended = ?, mends = ?, superseded = ? WHERE id = ?", (*values, row["id"]))
    now: sqlite3.Row = db.execute("SELECT * FROM lessons WHERE id = ?", (row["id"],)).fetchone()
    return now


def _missing_columns(db: sqlite3.Connection) -> list[str]:
    present = {column[1] for column in db.execute("PRAGMA table_info(lessons)")}
    return [name for name in _LATER_COLUMNS if name not in present]


def _add_columns(db: sqlite3.Connection) -> None:
    for name in _missing_columns(db):
        db.execute(f"ALTER TABLE lessons ADD COLUMN {name} TEXT NOT NULL DEFAULT ''")


def _mends(row: sqlite3.Row) -> Mends:
    return {part: (said, word) for part, (said, word) in json.loads(row["mends"]).items()} if row["mends"] else {}


def _fetch(db: sqlite3.Connection, jpegs: Mapping[int, bytes], taught: Taught) -> Lesson:
    """This much is the same in format 1."""
    if taught.id in jpegs:
        return replace(taught.lesson, jpeg=jpegs[taught.id])
    query = "SELECT jpeg FROM lessons WHERE id = ? AND length(jpeg) = ?"
    for (jpeg,) in db.execute(query, (taught.id, taught.size)).fetchall():
        if not isinstance(jpeg, bytes):
            raise ValueError("a lesson's picture is damaged")
        return replace(taught.lesson, jpeg=jpeg)
    raise _ChangedError


def _taught(row: sqlite3.Row) -> Taught:
    return Taught(row["id"], row["photo"], _lesson(row), row["size"])


def _lesson(row: sqlite3.Row) -> Lesson:
    if row["amended"]:
        return Lesson(row["subject"], *_parsed(row["amended"]), b"")
    return mended(_as_answered(row), _mends(row))


def _as_answered(row: sqlite3.Row) -> Lesson:
    return Lesson(row["subject"], *_parsed(row["taught"]), b"", answers=row["answers"])


@cache
def _parsed(label: str) -> tuple[Face | None, tuple[Terrain | None, ...]]:
    face, letters = label.split()
    north, east, south, west = list(letters)
    sides = tuple(None if letter == "." else Terrain(letter) for letter in (north, east, south, west))
    return None if face == "-" else parse_face(face), sides
