"""Stored games. A game is its steps: each is an entry of the log, with the table and the result as they then stood.

Steps share the layers that they have in common, so a step takes room only for what it changed.
"""

import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from typing import NamedTuple

import msgspec

from moutons.games.errors import GameError, decoding
from moutons.games.game import Game
from moutons.games.locks import SharedCache
from moutons.games.result import Result
from moutons.games.seating import Seating, WholeSeating
from moutons.games.storage.database import Database
from moutons.games.storage.idempotency import drop_replies, note_change
from moutons.games.storage.packing import layer_id, pack, unpack
from moutons.games.summary import Summary
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.log import Entry, Log
from moutons.vision.inference.table import Table

_TABLES_OF_A_GAME = {"games": "id", "photos": "game", "steps": "game", "layers": "game"}
_NEWEST_FIRST = "ORDER BY created DESC, games.rowid DESC"  # a game that is brought back has a new rowid
_SUMMARIES = """
SELECT id, created, seating, seating_version, table_version, photo, instr(layers, ' ') > 0, sample, result
FROM games LEFT JOIN steps ON game = id AND number = cursor
"""
_SET_RESULT = """
UPDATE steps SET result = ? WHERE (game, number) =
    (SELECT id, cursor FROM games WHERE id = ? AND seating_version = ? AND table_version = ?)
"""

Deleted = dict[str, list[sqlite3.Row]]  # a game's rows, by table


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

    def step(self, game: Game, cursor: int) -> Game:
        """Loads a game as it would be with its cursor elsewhere."""
        return self._load(game.id, cursor)

    def photo(self, photo_id: str) -> tuple[bytes, tuple[int, int]]:
        """A photo's JPEG, and the size of its original."""
        for jpeg, width, height in self.database.read("SELECT jpeg, width, height FROM photos WHERE id = ?", photo_id):
            return jpeg, (width, height)
        raise GameError("not-found")

    def summaries(self, count: int = -1, ids: Sequence[str] | None = None) -> list[Summary]:
        """The newest games, or those with these ids, the newest first."""
        where = "" if ids is None else f"WHERE id IN ({', '.join('?' * len(ids))})"
        rows = self.database.read(f"{_SUMMARIES} {where} {_NEWEST_FIRST} LIMIT ?", *(ids or ()), count)
        return list(map(_summary, rows))

    def seatings(self) -> dict[str, Seating]:
        """Each game's seating, the newest first. A damaged one is left out, for it must not stop a new game."""
        rows = self.database.read(f"SELECT id, seating FROM games {_NEWEST_FIRST}")
        return {game_id: seating for game_id, text in rows if (seating := _seating(text))}

    def save(self, game: Game, result: Result | None, photos: Sequence[NewPhoto] = ()) -> None:
        """Stores a game's table and log. After a new entry, what was undone goes, with its photos."""
        cursor, layers = len(game.log.done), {layer_id(layer): layer for layer in game.table.layers}
        step = game.id, cursor, game.photo, game.sample, game.box_revision, " ".join(layers), result and pack(result)
        with self.database.transaction() as db:
            if game.table_version == 1:
                db.execute(
                    "INSERT OR IGNORE INTO games VALUES (?, ?, ?, 1, 0, 0)",
                    (game.id, game.created, _text(game.seating)),
                )
            move = "UPDATE games SET table_version = ?, cursor = ? WHERE id = ?"
            if not db.execute(move, (game.table_version, cursor, game.id)).rowcount:
                raise GameError("not-found")
            if not game.log.undone:
                db.execute("DELETE FROM steps WHERE game = ? AND number > ?", (game.id, cursor))
            db.execute("REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*step, pack(game.log.done[-1])))
            db.executemany("INSERT INTO photos VALUES (?2, ?1, ?3, ?4, ?5, ?6, ?7)", [(game.id, *p) for p in photos])
            _save_layers(db, game.id, layers)
            note_change(db, game.id)
            self._remember(game, result)

    def save_seating(self, game: Game) -> Game:
        """Stores a game's seating, and the result that follows."""
        result = game.result  # inferred before the transaction, which every table waits for
        change = "UPDATE games SET seating = ?1, seating_version = ?2 WHERE id = ?3 AND seating_version = ?2 - 1"
        with self.database.transaction() as db:
            if not db.execute(change, (_text(game.seating), game.seating_version, game.id)).rowcount:
                raise GameError("seating-settled")  # a player has just been renamed in every game
            note_change(db, game.id)
            self.save_result(game, result)
        return game

    def save_result(self, game: Game, result: Result | None) -> None:
        """Stores a game's result, unless the game has moved on."""
        with self.database.transaction() as db:
            db.execute(_SET_RESULT, (result and pack(result), game.id, game.seating_version, game.table_version))
            self._remember(game, result)

    def save_names(self, seatings: Mapping[str, Seating]) -> None:
        """Stores seatings that differ only in their names, and so change no result."""
        change = "UPDATE games SET seating = ?, seating_version = seating_version + 1 WHERE id = ?"
        with self.database.transaction() as db:
            db.executemany(change, [(_text(seating), game_id) for game_id, seating in seatings.items()])

    def delete(self, game_id: str) -> Deleted | None:
        """Deletes a game, and gives its rows, or None if it was already gone."""
        with self.database.transaction() as db:
            rows = {
                table: db.execute(f"SELECT * FROM {table} WHERE {key} = ? ORDER BY rowid", (game_id,)).fetchall()
                for table, key in _TABLES_OF_A_GAME.items()
            }
            drop_replies(db, game_id)
            return rows if db.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount else None

    def restore(self, deleted: Deleted) -> None:
        with self.database.transaction() as db:
            for table, rows in deleted.items():
                for row in rows:
                    db.execute(f"INSERT INTO {table} VALUES (?{', ?' * (len(row) - 1)})", row)

    def _row(self, game_id: str) -> sqlite3.Row:
        for row in self.database.read("SELECT * FROM games WHERE id = ?", game_id):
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
        )


@lru_cache(maxsize=64)
def _layer(data: bytes) -> Layer:
    return unpack(data, Layer)


@lru_cache(maxsize=16_384)
def _summary(row: sqlite3.Row) -> Summary:
    """Decodes a row of `_SUMMARIES` once, since every screen asks for the same ones at each change."""
    game_id, created, text, seating_version, table_version, photo, several, sample, stored = row
    seating = result = None
    with suppress(ValueError):
        if photo and _seating(text):
            result, seating = None if stored is None else unpack(stored, Result), _seating(text)
    return Summary(game_id, created, (seating_version, table_version), photo, several, sample, seating, result)


@lru_cache(maxsize=16_384)
def _seating(text: str) -> Seating | None:
    with suppress(msgspec.DecodeError, TypeError):
        return msgspec.json.decode(text, type=WholeSeating).seating()
    return None


def _text(seating: Seating) -> str:
    return msgspec.json.encode(asdict(seating)).decode()
