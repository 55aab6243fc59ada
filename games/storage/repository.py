"""Stored games. A game is its steps: each is an entry of the log, with the table and the result as they then stood.

Steps share the layers that they have in common, so a step takes room only for what it changed.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from moutons.games.errors import GameError, decoding
from moutons.games.game import Game
from moutons.games.locks import SharedCache
from moutons.games.result import Result
from moutons.games.seating import Seating, WholeSeating
from moutons.games.storage.database import Database
from moutons.games.storage.history import FINAL, add_event, current_device, has_begun
from moutons.games.storage.idempotency import note_change
from moutons.games.storage.packing import layer_id, pack, unpack
from moutons.games.summary import Summary, dated, timestamp_of
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.log import Entry, Log
from moutons.vision.inference.table import Table

_NEWEST_FIRST = "ORDER BY created DESC, rank DESC"
SUMMARY_COLUMNS = "id, created, seating, seating_version, table_version, photo, instr(layers, ' ') > 0, sample, result"
_SUMMARIES = f"SELECT {SUMMARY_COLUMNS}, confirmed FROM kept_games LEFT JOIN steps ON game = id AND number = cursor"
_SET_RESULT = """
UPDATE steps SET result = ? WHERE (game, number) =
    (SELECT id, cursor FROM games WHERE id = ? AND seating_version = ? AND table_version = ?)
"""
_MOVE = "UPDATE games SET table_version = ?1, cursor = ?2 WHERE id = ?3 AND table_version IN (?1 - 1, ?1)"


class NewPhoto(NamedTuple):
    """A photo's row, but for its game."""

    id: str
    name: str  # of the file that was sent
    width: int  # of the full-size photo
    height: int
    sample: bool
    jpeg: bytes


class Repository:
    """Loads and saves games. The ids of its games and photos begin with `prefix`."""

    def __init__(self, database: Database, prefix: str = "") -> None:
        self.database, self._prefix = database, prefix
        self._games = SharedCache[Game](16)  # with their scans, since every open screen asks for the same one

    def new_id(self) -> str:
        return self._prefix + secrets.token_hex(8)

    def game(self, game_id: str) -> Game:
        """Loads a game as it stands."""
        return self._games.get(_key(self._row(game_id)), lambda: self._load(game_id))

    def forget_cached(self) -> None:
        self._games.clear()

    def step(self, game: Game, cursor: int) -> Game:
        """Loads a game as it would be with its cursor elsewhere."""
        return self._load(game.id, cursor)

    def photo(self, photo_id: str) -> tuple[bytes, tuple[int, int]]:
        """A photo's JPEG, and the size of its original."""
        query = "SELECT jpeg, width, height FROM photos JOIN kept_games ON kept_games.id = game WHERE photos.id = ?"
        for jpeg, width, height in self.database.read(query, photo_id):
            return jpeg, (width, height)
        raise GameError("not-found")

    def summaries(self, count: int = -1, ids: Sequence[str] | None = None) -> list[Summary]:
        """The newest games, or those with these ids, the newest first."""
        where = "" if ids is None else f"WHERE id IN ({', '.join('?' * len(ids))})"
        rows = self.database.read(f"{_SUMMARIES} {where} {_NEWEST_FIRST} LIMIT ?", *(ids or ()), count)
        return [decode_summary(tuple(row)) for row in rows]

    def seatings(self) -> dict[str, Seating]:
        """Each game's seating, the last played first. A damaged one is left out, for it must not stop a new game."""
        now = after = time.time()
        games = []
        for game_id, created, text in self.database.read("SELECT id, created, seating FROM kept_games ORDER BY -rank"):
            # A date in the future is that of a wrong clock. Its game came just before the next that was stored.
            after = at if (at := timestamp_of(created)) <= now else after
            games.append((after, game_id, _seating(text)))
        return {game_id: seating for _, game_id, seating in sorted(games, key=lambda each: -each[0]) if seating}

    def save(self, game: Game, result: Result | None, photos: Sequence[NewPhoto] = (), act: str = "") -> None:
        """Stores a game's table and log. After a new entry, what was undone goes, with its photos."""
        cursor, layers = len(game.log.done), {layer_id(layer): layer for layer in game.table.layers}
        step = game.id, cursor, game.photo, game.sample, game.box_revision, " ".join(layers), result and pack(result)
        with self.database.transaction() as db:
            if game.table_version == 1:
                row = game.id, game.created, _text(game.seating)
                db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, 1, 0, 0)", row)
            with self._changing(game.id, act or game.log.done[-1].act.value):
                if not db.execute(_MOVE, (game.table_version, cursor, game.id)).rowcount:
                    raise GameError("conflict")  # a backup has just been restored
                if not game.log.undone:
                    db.execute("DELETE FROM steps WHERE game = ? AND number > ?", (game.id, cursor))
                db.execute("REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*step, pack(game.log.done[-1])))
                rows = [(game.id, *photo) for photo in photos]
                db.executemany("INSERT INTO photos VALUES (?2, ?1, ?3, ?4, ?5, ?6, ?7)", rows)
                _save_layers(db, game.id, layers)
            self._remember(game, result)

    def save_seating(self, game: Game, act: str | None) -> Game:
        """Stores a game's seating and date, and the result that follows. With no `act`, its history is not told."""
        result = game.result  # inferred before the transaction, which every table waits for
        change = (
            "UPDATE games SET seating = ?, created = ?, seating_version = ?3 WHERE id = ? AND seating_version = ?3 - 1"
        )
        with self._changing(game.id, act) as db:
            if not db.execute(change, (_text(game.seating), game.created, game.seating_version, game.id)).rowcount:
                raise GameError("seating-settled")  # a player has just been renamed in every game
            self.save_result(game, result)
        return game

    def save_confirmation(self, game_id: str, confirmed: bool) -> None:
        with self._changing(game_id, "confirmation" if confirmed else "unlocking", even_confirmed=True) as db:
            statement = (
                "INSERT INTO confirmations VALUES (?)" if confirmed else "DELETE FROM confirmations WHERE game = ?"
            )
            db.execute(statement, (game_id,))
            db.execute("UPDATE games SET seating_version = seating_version + 1 WHERE id = ?", (game_id,))

    def save_result(self, game: Game, result: Result | None) -> None:
        """Stores a game's result, unless the game has moved on."""
        with self.database.transaction() as db:
            db.execute(_SET_RESULT, (result and pack(result), game.id, game.seating_version, game.table_version))
            self._remember(game, result)

    def note(self, game_id: str, act: str) -> None:
        """Adds to a game's history what has just been done to it. That history begins when it first turns final."""
        with self.database.transaction() as db:
            for game in self.summaries(ids=[game_id]):
                if has_begun(db, game_id):
                    add_event(db, game, dated(), current_device.get(), act)
                elif game.result and game.result.final:
                    add_event(db, game, dated(), current_device.get(), FINAL)

    @contextmanager
    def _changing(self, game_id: str, act: str | None, even_confirmed: bool = False) -> Iterator[sqlite3.Connection]:
        """The transaction of a change to a game, with its receipt and its history."""
        with self.database.transaction() as db:
            if not (found := self.summaries(ids=[game_id])):
                raise GameError("not-found")
            if found[0].confirmed and not even_confirmed:
                raise GameError("confirmed")
            if found[0].result and found[0].result.final and not has_begun(db, game_id):
                add_event(db, found[0], found[0].created, "", FINAL)  # in an older format, or by an update
            yield db
            note_change(db, game_id)
            if act:
                self.note(game_id, act)

    def _row(self, game_id: str) -> sqlite3.Row:
        for row in self.database.read("SELECT * FROM kept_games WHERE id = ?", game_id):
            return row
        raise GameError("not-found")

    def _remember(self, game: Game, result: Result | None) -> None:
        self._games.put(
            (game.id, _text(game.seating), game.seating_version, game.table_version), game.with_stored(result)
        )

    def _load(self, game_id: str, cursor: int | None = None) -> Game:
        query = (
            "SELECT layer, name FROM layers JOIN photos ON photos.id = photo WHERE layers.game = ? AND layers.id = ?"
        )
        with self.database.snapshot() as db, decoding():
            row = self._row(game_id)
            steps = db.execute("SELECT * FROM steps WHERE game = ? ORDER BY number", (game_id,)).fetchall()
            cursor = cursor or row["cursor"]
            layers = [db.execute(query, (game_id, name)).fetchall()[0] for name in steps[cursor - 1]["layers"].split()]
        return _game(row, steps, cursor, layers)


def _key(row: sqlite3.Row) -> tuple[object, ...]:
    return row["id"], row["seating"], row["seating_version"], row["table_version"]


def _save_layers(db: sqlite3.Connection, game_id: str, layers: Mapping[str, Layer]) -> None:
    """Stores the layers that are new, and deletes the layers and photos that no step uses any more."""
    stored = {name for (name,) in db.execute("SELECT id FROM layers WHERE game = ?", (game_id,))}
    steps = db.execute("SELECT layers FROM steps WHERE game = ?", (game_id,))
    unused = stored.difference(*(names.split() for (names,) in steps))
    new = [(game_id, name, layer.photo, pack(layer)) for name, layer in layers.items() if name not in stored]
    db.executemany("INSERT INTO layers VALUES (?, ?, ?, ?)", new)
    if unused:
        db.executemany("DELETE FROM layers WHERE game = ? AND id = ?", [(game_id, name) for name in unused])
        db.execute(
            "DELETE FROM photos WHERE game = ?1 AND id NOT IN (SELECT photo FROM layers WHERE game = ?1)", (game_id,)
        )


def _game(row: sqlite3.Row, steps: list[sqlite3.Row], cursor: int, layers: list[sqlite3.Row]) -> Game:
    with decoding():
        step, entries = steps[cursor - 1], tuple(unpack(each["entry"], Entry) for each in steps)
        table = Table(tuple(_layer(each["layer"]) for each in layers))
        if (seating := _seating(row["seating"])) is None:
            raise ValueError("its seating cannot be read")
        return Game(
            id=row["id"],
            created=row["created"],
            seating=seating,
            table=table,
            log=Log(entries[:cursor], entries[cursor:]),
            files=tuple({layer.file: each["name"] for layer, each in zip(table.layers, layers, strict=True)}.values()),
            sample=bool(step["sample"]),
            box_revision=step["box_revision"],
            stored=None if step["result"] is None else unpack(step["result"], Result),
            seating_version=row["seating_version"],
            table_version=row["table_version"],
            confirmed=bool(row["confirmed"]),
        )


@lru_cache(maxsize=64)
def _layer(data: bytes) -> Layer:
    return unpack(data, Layer)


def decode_summary(row: tuple[Any, ...]) -> Summary:
    """Decodes a row of `SUMMARY_COLUMNS`, and whether it is confirmed. It is too quick to be worth a cache."""
    game_id, created, text, seating_version, table_version, photo, several, sample, stored, confirmed = row
    seating = result = None
    with suppress(ValueError):
        if photo and _seating(text):
            result, seating = None if stored is None else unpack(stored, Result), _seating(text)
    return Summary(
        game_id, created, (seating_version, table_version), photo, several, sample, seating, result, bool(confirmed)
    )


@lru_cache(maxsize=16_384)
def _seating(text: str) -> Seating | None:
    with suppress(msgspec.DecodeError, TypeError):
        return msgspec.json.decode(text, type=WholeSeating).seating()
    return None


def _text(seating: Seating) -> str:
    return msgspec.json.encode(asdict(seating)).decode()
