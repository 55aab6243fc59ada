"""The family's own box, as they have taught it, kept in the data folder."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from moutons.calibration.learning import catalogue_of
from moutons.calibration.lessons import Lesson
from moutons.calibration.migration import migrate_box
from moutons.calibration.storage import FORMAT, DataFolderError, format_of, prepare
from moutons.scorer import Face, parse_face
from moutons.scorer.terrain import Terrain
from moutons.vision.tiles.catalogue import Catalogue

FILE_NAME = "box.sqlite3"

# One row for each tile of a source. What its answers teach never overwrites what the players made of that.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    photo TEXT NOT NULL,
    subject TEXT NOT NULL,
    taught TEXT,      -- the label that the answers give, or NULL while they are undone
    jpeg BLOB,        -- NULL while there is nothing to learn
    amended TEXT,     -- the players' own label, or '' once they have had it forgotten
    overruled TEXT,   -- what was taught when they did so
    amendment INTEGER NOT NULL DEFAULT 0,
    UNIQUE (source, subject)
);
"""
# A file that was sent twice gives the same lesson twice. It is listed once, and amended as one.
_LESSON = "photo, subject, coalesce(amended, taught)"


@dataclass(frozen=True)
class Course:
    """The lessons of one photo."""

    source: str  # what teaches them: a game's photo, a photo of rows, or a calibration
    photo: str  # its fingerprint
    lessons: Sequence[Lesson]


@dataclass(frozen=True)
class Taught:
    id: int
    photo: str  # its fingerprint
    lesson: Lesson


class TaughtBox:
    """Each change is one transaction, and several programs may share the folder. Raises `DataFolderError`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._learnt: tuple[list[Taught], Catalogue] | None = None

    def lessons(self, pending: Course | None = None) -> list[Taught]:
        """The oldest first; with `pending`, as they would be once that is taught."""
        with self._reading(scratch=pending is not None) as db:
            if pending:
                _teach(db, pending)
            rows = db.execute(f"SELECT min(id), * FROM lessons WHERE jpeg IS NOT NULL GROUP BY {_LESSON} ORDER BY 1")
            return [Taught(row["id"], row["photo"], _lesson(row)) for row in rows]

    def catalogue(self, pending: Course | None = None) -> Catalogue:
        lessons, learnt = self.lessons(pending), self._learnt
        if learnt is None or learnt[0] != lessons:
            with self._faults():
                learnt = self._learnt = lessons, catalogue_of([(each.photo, each.lesson) for each in lessons])
        return learnt[1]

    def amendments(self) -> int:
        """It changes whenever a lesson is relabelled or forgotten."""
        with self._reading() as db:
            return int(db.execute("SELECT total(amendment) FROM lessons").fetchone()[0])

    def relabelled(self, source: str) -> list[Lesson]:
        """Those of a source whose answers still say what the players have since overruled."""
        with self._reading() as db:
            query = "SELECT * FROM lessons WHERE source = ? AND amended != '' AND taught = overruled"
            return list(map(_lesson, db.execute(query, (source,))))

    def teach(self, course: Course, *, whole: bool = True, afresh: bool = False) -> None:
        """A `whole` course takes back its source's other lessons. Only `afresh` overrides what the players amended."""
        with self._writing() as db:
            _teach(db, course, whole, afresh)

    def relabel(self, lesson_id: int, face: Face) -> bool:
        """Say what the whole picture shows. False if there is no such lesson."""
        return self._amend(Lesson("", face, face.sides, b"").label, lesson_id)

    def forget(self, lesson_id: int | None = None) -> None:
        """One lesson, or all."""
        self._amend("", lesson_id)

    def upgrade(self) -> None:
        """Bring the file up to date now, rather than at the next change."""
        with self._faults():
            if self._path.exists():
                with self._writing():
                    pass

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._faults():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=20)) as db:
                prepare(db, self._path, _SCHEMA, migrate_box)
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    yield db

    def _amend(self, label: str, lesson_id: int | None) -> bool:
        query = f"""
            UPDATE lessons SET amended = :label, overruled = taught, amendment = amendment + 1,
                               jpeg = CASE WHEN :label != '' THEN jpeg END
            WHERE :id IS NULL OR ({_LESSON}) = (SELECT {_LESSON} FROM lessons WHERE id = :id AND jpeg IS NOT NULL)
        """
        with self._writing() as db:
            return db.execute(query, {"label": label, "id": lesson_id}).rowcount > 0

    @contextmanager
    def _reading(self, scratch: bool = False) -> Iterator[sqlite3.Connection]:
        """It never writes to the folder: a file of format 1 is brought up to date in memory."""
        with (
            self._faults(),
            closing(sqlite3.connect(":memory:")) as copy,
            closing(sqlite3.connect(self._path if self._path.exists() else ":memory:", timeout=20)) as file,
        ):
            db = file if format_of(file) == FORMAT and not scratch else copy
            if db is copy:
                file.backup(copy)
            prepare(db, self._path, _SCHEMA, migrate_box, keep_copy=False)
            yield db

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise DataFolderError.of(error, self._path) from error
        except ValueError as error:  # a label or a picture that cannot be read
            raise DataFolderError.of(sqlite3.DatabaseError("malformed"), self._path) from error


def _teach(db: sqlite3.Connection, course: Course, whole: bool = True, afresh: bool = False) -> None:
    kin = db.execute("SELECT * FROM lessons WHERE source = ? OR photo = ?", (course.source, course.photo)).fetchall()
    own = {row["subject"]: row for row in kin if row["source"] == course.source}
    subjects = [*own, *{row["subject"] for row in kin}]
    for lesson in course.lessons:
        subject = next(filter(lesson.is_about, subjects), lesson.subject)
        row = own.pop(subject, None)
        if row and row["amended"] is not None and not afresh:
            jpeg = lesson.jpeg if row["amended"] else None
            db.execute("UPDATE lessons SET taught = ?, jpeg = ? WHERE id = ?", (lesson.label, jpeg, row["id"]))
        elif not row or row["taught"] != lesson.label or row["amended"] is not None:
            query = "INSERT OR REPLACE INTO lessons (source, photo, subject, taught, jpeg) VALUES (?, ?, ?, ?, ?)"
            db.execute(query, (course.source, course.photo, subject, lesson.label, lesson.jpeg))
    for row in own.values() if whole else ():
        db.execute("UPDATE lessons SET taught = NULL, jpeg = NULL WHERE id = ?", (row["id"],))
        db.execute("DELETE FROM lessons WHERE id = ? AND amended IS NULL", (row["id"],))


def _lesson(row: sqlite3.Row) -> Lesson:
    face, (north, east, south, west) = (row["amended"] or row["taught"]).split()
    sides = tuple(None if letter == "." else Terrain(letter) for letter in (north, east, south, west))
    return Lesson(row["subject"], None if face == "-" else parse_face(face), sides, row["jpeg"])
