"""Stored games. Each change to the table adds a revision, and undo takes the last one away."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timezone
from functools import lru_cache

from moutons.vision.inference.reading import Reading
from moutons.vision.photo.pixels import Photo
from moutons.web.refusals import RefusalError
from moutons.web.services import pictures
from moutons.web.services.scanner import Shot
from moutons.web.storage.database import Database
from moutons.web.storage.games import Game, Seating, Snapshot

_LATEST_REVISION = """
SELECT games.*, photo, reading, name, width, height, sample,
       (SELECT count(*) FROM revisions WHERE game = games.id) AS revisions
FROM games JOIN revisions ON revisions.game = games.id JOIN photos ON photos.id = revisions.photo
WHERE games.id = ? ORDER BY revisions.id DESC LIMIT 1
"""


class Store:
    """A change names the version that its author saw, and is refused as a conflict if that is no longer the last."""

    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction

    def add(self, shot: Shot, seating: Seating) -> str:
        game_id = secrets.token_hex(8)
        created = datetime.now(timezone.utc).isoformat(timespec="seconds")
        with self._transaction() as db:
            db.execute("INSERT INTO games VALUES (?, ?, ?, 1, 1)", (game_id, created, json.dumps(seating.to_json())))
            _add_revision(db, game_id, _add_photo(db, game_id, shot), shot.reading)
        return game_id

    def game(self, game_id: str) -> Game:
        with self._transaction() as db:
            row = db.execute(_LATEST_REVISION, (game_id,)).fetchone()
            if row is None:
                raise RefusalError("not-found")
            return _game_from(row)

    def newest(self, count: int) -> list[str]:
        with self._transaction() as db:
            return [row["id"] for row in db.execute("SELECT id FROM games ORDER BY rowid DESC LIMIT ?", (count,))]

    def recent_seatings(self) -> list[Seating]:
        """Those of the last games in which somebody said who played, the newest first."""
        seatings = []
        with self._transaction() as db:
            for row in db.execute("SELECT seating FROM games ORDER BY rowid DESC LIMIT 50"):
                with suppress(ValueError):  # a damaged game must not stop a new one
                    seatings.append(Seating.from_json(json.loads(row["seating"])))
        return [seating for seating in seatings if seating.confirmed]

    def photo(self, photo_id: str) -> tuple[Snapshot, bytes]:
        with self._transaction() as db:
            row = db.execute("SELECT * FROM photos WHERE id = ?", (photo_id,)).fetchone()
        if row is None:
            raise RefusalError("not-found")
        return _snapshot(photo_id, row), row["jpeg"]

    def pixels(self, photo_id: str) -> Photo:
        snapshot, jpeg = self.photo(photo_id)
        return pictures.decode(jpeg, snapshot.size)

    def seat(self, game_id: str, seen: int, seating: Seating) -> None:
        with self._transaction() as db:
            _advance(db, game_id, "seating_version", seen)
            db.execute("UPDATE games SET seating = ? WHERE id = ?", (json.dumps(seating.to_json()), game_id))

    def revise(self, game: Game, reading: Reading) -> None:
        with self._transaction() as db:
            _advance(db, game.id, "table_version", game.table_version)
            _add_revision(db, game.id, game.photo.id, reading)
            _mark_untaught(db, game.id)

    def retake(self, game_id: str, shot: Shot) -> None:
        """It needs no version: every screen shows the new photo, and undo brings back the old with its answers."""
        with self._transaction() as db:
            _advance(db, game_id, "table_version", None)
            _add_revision(db, game_id, _add_photo(db, game_id, shot), shot.reading)

    def undo(self, game_id: str, seen: int) -> None:
        with self._transaction() as db:
            _advance(db, game_id, "table_version", seen)
            count, last = db.execute("SELECT count(*), max(id) FROM revisions WHERE game = ?", (game_id,)).fetchone()
            if count == 1:
                raise RefusalError("no-undo")
            _mark_untaught(db, game_id)
            db.execute("DELETE FROM revisions WHERE id = ?", (last,))
            db.execute("DELETE FROM photos WHERE game = ? AND id NOT IN (SELECT photo FROM revisions)", (game_id,))

    def delete(self, game_id: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def untaught(self) -> list[tuple[int, str]]:
        """Each mark with its photo. A photo that changes again gets a new mark."""
        with self._transaction() as db:
            return [(row["mark"], row["photo"]) for row in db.execute("SELECT * FROM untaught ORDER BY mark")]

    def mark_taught(self, mark: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM untaught WHERE mark = ?", (mark,))

    def last_reading(self, photo_id: str) -> Reading | None:
        """None if the photo has no grid, or is gone."""
        with self._transaction() as db:
            row = db.execute("SELECT reading FROM revisions WHERE photo = ? ORDER BY id DESC", (photo_id,)).fetchone()
        with _decoding():
            return _reading_from(row["reading"]) if row else None


@lru_cache(maxsize=32)
def _game_from(row: sqlite3.Row) -> Game:
    """An unchanged row gives the same game again, with its scan already judged."""
    with _decoding():
        return Game(
            id=row["id"],
            created=row["created"],
            seating=Seating.from_json(json.loads(row["seating"])),
            seating_version=row["seating_version"],
            photo=_snapshot(row["photo"], row),
            reading=_reading_from(row["reading"]),
            table_version=row["table_version"],
            can_undo=row["revisions"] > 1,
        )


def _reading_from(text: str | None) -> Reading | None:
    return None if text is None else Reading.from_json(json.loads(text))


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise RefusalError("damaged", str(error)) from error


def _advance(db: sqlite3.Connection, game_id: str, version: str, seen: int | None) -> None:
    row = db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise RefusalError("not-found")
    if seen not in (None, row[version]):
        raise RefusalError("conflict")
    db.execute(f"UPDATE games SET {version} = {version} + 1 WHERE id = ?", (game_id,))


def _mark_untaught(db: sqlite3.Connection, game_id: str) -> None:
    """The game's present photo, unless it is a sample: those never teach the family's box."""
    row = db.execute(_LATEST_REVISION, (game_id,)).fetchone()
    if not row["sample"]:
        db.execute("INSERT OR REPLACE INTO untaught (photo) VALUES (?)", (row["photo"],))


def _add_photo(db: sqlite3.Connection, game_id: str, shot: Shot) -> str:
    photo_id = secrets.token_hex(8)
    values = (photo_id, game_id, shot.name, *shot.size, shot.sample, shot.jpeg)
    db.execute("INSERT INTO photos VALUES (?, ?, ?, ?, ?, ?, ?)", values)
    return photo_id


def _add_revision(db: sqlite3.Connection, game_id: str, photo_id: str, reading: Reading | None) -> None:
    stored = reading and json.dumps(reading.to_json())
    db.execute("INSERT INTO revisions (game, photo, reading) VALUES (?, ?, ?)", (game_id, photo_id, stored))


def _snapshot(photo_id: str, row: sqlite3.Row) -> Snapshot:
    return Snapshot(photo_id, row["name"], (row["width"], row["height"]), bool(row["sample"]))
