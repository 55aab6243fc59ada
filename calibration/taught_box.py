"""The family's own box, as they have taught it, kept in the data folder."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from moutons.calibration.learning import catalogue_of
from moutons.calibration.lessons import Lesson
from moutons.calibration.storage import DataFolderError, prepare
from moutons.scorer import Face, parse_face
from moutons.scorer.terrain import Terrain
from moutons.vision.tiles.catalogue import Catalogue

FORMAT = 1
FILE_NAME = "box.sqlite3"

# `taught` is the label that the photo's answers gave, and `label` what the players have made of it since. A forgotten
# lesson keeps its row, without its picture, so that the next answer about the same photo does not bring it back.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    subject TEXT NOT NULL,
    taught TEXT NOT NULL,
    label TEXT NOT NULL,
    jpeg BLOB,
    UNIQUE (source, subject, taught)
);
"""


@dataclass(frozen=True)
class Taught:
    id: int
    source: str  # names the photo
    lesson: Lesson


class TaughtBox:
    """Each change is one transaction, and several programs may share the folder. Raises `DataFolderError`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._learnt: tuple[list[Taught], Catalogue] | None = None

    def lessons(self) -> list[Taught]:
        """The oldest first."""
        with self._faults():
            if not self._path.exists():
                return []
        with self._transaction() as db:
            rows = db.execute("SELECT * FROM lessons WHERE jpeg IS NOT NULL ORDER BY id")
            return [Taught(row["id"], row["source"], _lesson(row)) for row in rows]

    def catalogue(self) -> Catalogue:
        lessons, learnt = self.lessons(), self._learnt
        if learnt is None or learnt[0] != lessons:
            with self._faults():
                learnt = self._learnt = lessons, catalogue_of([(each.source, each.lesson) for each in lessons])
        return learnt[1]

    def teach(self, source: str, lessons: Iterable[Lesson], afresh: bool = False) -> None:
        """Make these all that one photo teaches. So an answer that was changed or undone takes its lesson back.

        Those that the players have relabelled or forgotten stay so, unless the photo is taught `afresh`.
        """
        wanted = {(lesson.subject, lesson.label): lesson for lesson in lessons}
        with self._transaction() as db:
            db.execute("DELETE FROM lessons WHERE source = ? AND ?", (source, afresh))
            for row in db.execute("SELECT id, subject, taught FROM lessons WHERE source = ?", (source,)).fetchall():
                if wanted.pop((row["subject"], row["taught"]), None) is None:
                    db.execute("DELETE FROM lessons WHERE id = ?", (row["id"],))
            rows = [(source, subject, label, label, lesson.jpeg) for (subject, label), lesson in wanted.items()]
            db.executemany("INSERT INTO lessons (source, subject, taught, label, jpeg) VALUES (?, ?, ?, ?, ?)", rows)

    def relabel(self, lesson_id: int, face: Face) -> bool:
        """Say what the whole picture shows. False if there is no such lesson."""
        with self._transaction() as db:
            query = "UPDATE lessons SET label = ? WHERE id = ? AND jpeg IS NOT NULL"
            return db.execute(query, (Lesson("", face, face.sides, b"").label, lesson_id)).rowcount == 1

    def forget(self, lesson_id: int) -> None:
        with self._transaction() as db:
            db.execute("UPDATE lessons SET jpeg = NULL WHERE id = ?", (lesson_id,))

    def forget_all(self) -> None:
        with self._transaction() as db:
            db.execute("UPDATE lessons SET jpeg = NULL")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._faults():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=20)) as connection:
                prepare(connection, self._path, FORMAT, _SCHEMA)
                with connection:
                    yield connection

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise DataFolderError.of(error, self._path) from error
        except ValueError as error:  # a label or a picture that cannot be read
            raise DataFolderError.of(sqlite3.DatabaseError("malformed"), self._path) from error


def _lesson(row: sqlite3.Row) -> Lesson:
    face, (north, east, south, west) = row["label"].split()
    sides = tuple(None if letter == "." else Terrain(letter) for letter in (north, east, south, west))
    return Lesson(row["subject"], None if face == "-" else parse_face(face), sides, row["jpeg"])
