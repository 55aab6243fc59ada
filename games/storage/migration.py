"""Brings the games of format 1 or 2 up to date. A step that is damaged stays so, and all else opens."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import msgspec
import numpy as np

from moutons.calibration.teaching.examples import Batch
from moutons.calibration.teaching.lessons import lessons_in
from moutons.games.result import Result
from moutons.games.seating import Seating, WholeSeating
from moutons.games.storage import legacy
from moutons.games.storage.box_migration import old_correction
from moutons.games.storage.files import create_tables
from moutons.games.storage.packing import layer_id, pack
from moutons.scorer import Board, parse_face, score
from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision.geometry import around, beside, inside
from moutons.vision.inference.layers import Layer, Placement
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.table import Table
from moutons.vision.photo.pixels import Photo, fingerprint_of
from moutons.vision.tiles.flaws import Flaw, FlawKind
from moutons.vision.tiles.observation import Cause, Layout, Observation, ObservedCell

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, msgspec.DecodeError)
_UNSEEN = ("cut-off", "apart", "covered")  # flaws of format 2 that are now cells not seen
_REMADE = ("layers", "rows")
_GONE = ("old_layers", "old_rows", "log", "untaught", "shown", "outcomes")
_LAYERS = "SELECT photo, placement, observation FROM old_layers WHERE game = ? AND number = ? ORDER BY rowid"
_LOG = "SELECT number, entry, amendments FROM log WHERE game = ? ORDER BY number"
_LAST_WITH = "SELECT game, max(number) FROM old_layers JOIN games ON id = game WHERE photo = ? AND number <= cursor"


def migrate_games(db: sqlite3.Connection, found: int, schema: str) -> None:
    if found == 1:
        legacy.upgrade_format_1(db)
    for name in _REMADE:
        db.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    db.execute("CREATE INDEX IF NOT EXISTS layers_of_entry ON old_layers (game, number)")
    create_tables(db, schema)
    for game_id, text, cursor in db.execute("SELECT id, seating, cursor FROM games").fetchall():
        _migrate_game(db, game_id, text, cursor)
    for rows_id, observation, choices, closed, jpeg in db.execute("SELECT * FROM old_rows ORDER BY rowid").fetchall():
        with suppress(*_DAMAGE):
            chosen = {(row, col): face and parse_face(face) for row, col, face in json.loads(choices)}
            values = rows_id, closed, pack(chosen), pack(_observation(json.loads(observation))), jpeg
            db.execute("INSERT INTO rows VALUES (?, ?, ?, ?, ?)", values)
    for (photo_id,) in db.execute("SELECT photo FROM untaught ORDER BY mark").fetchall():
        with suppress(*_DAMAGE):
            db.execute("INSERT INTO outbox VALUES (?, ?)", (photo_id, pack(_untaught(db, photo_id))))
    db.execute("REPLACE INTO screens SELECT screens, 1, game, game, 0 FROM shown")
    for name in _GONE:
        db.execute(f"DROP TABLE IF EXISTS {name}")


def _migrate_game(db: sqlite3.Connection, game_id: str, text: str, cursor: int) -> None:
    seating = None
    with suppress(*_DAMAGE):
        data = json.loads(text)
        # Format 1 lacks `ordered`: only an order that was entered shows that it was thought of.
        data.setdefault("ordered", bool(data["confirmed"] and data["setup"].get("left")))
        seating = msgspec.convert(data, WholeSeating).seating()
        db.execute(
            "UPDATE games SET seating = ? WHERE id = ?", (msgspec.json.encode(asdict(seating)).decode(), game_id)
        )
    log, names = db.execute(_LOG, (game_id,)).fetchall(), dict[tuple[str, ...], str]()
    for number, entry, amendments in log:
        rows, result, packed = list(map(tuple, db.execute(_LAYERS, (game_id, number)))), None, b""
        for row in (row for row in rows if row not in names):
            names[row] = _save_layer(db, game_id, row, f"damaged-{len(names)}")
        with suppress(*_DAMAGE):
            packed = pack(_entry(entry))
        if seating and number == cursor:
            result = b""  # which marks the game as damaged, unless it can be read
            with suppress(*_DAMAGE):
                found = _result([row[1:] for row in rows], [each["entry"] for each in log[:cursor]], seating)
                result = pack(found) if found else None
        photo = rows[0][0] if rows else ""
        (sample,) = db.execute("SELECT total(sample) > 0 FROM photos WHERE id = ?", (photo,)).fetchone()
        step = game_id, number, photo, sample, amendments, " ".join(names[row] for row in rows), result, packed
        db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", step)


def _save_layer(db: sqlite3.Connection, game_id: str, row: Sequence[str], name_if_damaged: str) -> str:
    name, data = name_if_damaged, b""
    with suppress(*_DAMAGE):
        layer = _layer(*row)
        name, data = layer_id(layer), pack(layer)
    db.execute("INSERT OR IGNORE INTO layers VALUES (?, ?, ?, ?)", (game_id, name, row[0], data))
    return name


def _result(layers: Sequence[Any], entries: Sequence[str], seating: Seating) -> Result | None:
    """A game's result as the last release of format 2 showed it."""
    if (found := legacy.read_board(layers, entries, seating.setup)) is None:
        return None
    faces, certain = found
    top, left = (min(axis) for axis in zip(*faces or [(0, 0)], strict=True))
    board = Board({(row - top, col - left): face for (row, col), face in faces.items()})
    return Result.of(board, (top, left), score(board, seating.setup), certain and seating.settled)


def _untaught(db: sqlite3.Connection, photo_id: str) -> Batch:
    """The lessons that format 2 had yet to teach from a photo: those of the last step that had it on the table."""
    game_id, number = db.execute(_LAST_WITH, (photo_id,)).fetchone()
    if number is None:
        return Batch(photo_id, "", [])
    table = Table(tuple(_layer(*row) for row in db.execute(_LAYERS, (game_id, number))))
    log = Log(tuple(_entry(row["entry"]) for row in db.execute(_LOG, (game_id,)).fetchall()[:number]))
    layer, query = next(each for each in table.layers if each.photo == photo_id), "SELECT jpeg FROM photos WHERE id = ?"
    first, own = (db.execute(query, (each.photo,)).fetchone()[0] for each in (table.layers[0], layer))
    lessons = lessons_in(Photo.decoded(own, layer.observation.size), layer, table.log_of(layer, log))
    return Batch(photo_id, fingerprint_of(first), list(lessons.values()))


def _entry(text: str) -> Entry:
    data = json.loads(text)
    return Entry(
        Act(data["act"]),
        {(row, col): face and parse_face(face) for row, col, face in data["faces"]},
        {(row, col): parse_face(face) for row, col, face in data["marks"]},
        {(row, col, Side(side)): Terrain(letter) for row, col, side, letter in data["terrains"]},
        tuple(map(tuple, data["dropped"])),
        data["warning"],
        {(row, col): letters for row, col, letters in data["checked"]},
        tuple(map(tuple, data.get("agreed", ()))),
        old_correction(max((number for *_, number in data.get("supersedes", ())), default=0)),
    )


def _layer(photo: str, placement: str, observation: str) -> Layer:
    data = json.loads(observation)
    source = data.get("file", 0), data.get("frame"), frozenset(map(tuple, data.get("changed", ())))
    return Layer(_observation(data), Placement(*json.loads(placement)), photo, *source)


def _observation(data: Mapping[str, Any]) -> Observation:
    if data["format"] != 2:
        raise ValueError("not format 2")
    flaws = [(kind, list(map(tuple, some)), serious) for kind, some, serious in data["flaws"]]
    flawed = {cell: kind for kind, some, _ in flaws for cell in some if kind in _UNSEEN}
    cells = {(row, col): _cell(cell, flawed.get((row, col)) == "covered") for row, col, cell in data["cells"]}
    layouts = msgspec.convert(data.get("layouts", ()), tuple[Layout, ...])
    kept = msgspec.convert([flaw for flaw in flaws if flaw[0] in list(FlawKind)], tuple[Flaw, ...])
    seen = Observation(tuple(data["size"]), np.array(data["to_photo"], float), cells, kept, layouts)
    return replace(seen, bare=_bare(seen, flawed))


def _bare(seen: Observation, flawed: Mapping[Cell, str]) -> frozenset[Cell]:
    """Format 2 took every cell for table, but for those beside a tile that was cut off, or had others apart."""
    tiles = [cell for cell, each in seen.cells.items() if each.holds_tile]
    near = {far for tile in tiles for cell in around(tile) for far in around(cell)} - seen.cells.keys()
    edge = {cell for tile in tiles for cell in beside(tile)}

    def is_bare(cell: Cell) -> bool:
        warned = {flawed.get(other) for other in beside(cell)}
        in_frame = inside(seen.corners(cell), seen.size).all()
        return "apart" not in warned and bool(in_frame or (cell in edge and "cut-off" not in warned))

    return frozenset(filter(is_bare, near))


def _cell(data: Mapping[str, Any], covered: bool) -> ObservedCell:
    lost_sides = tuple(data.get("lost_sides", [False] * 4))
    # Format 2 did not say which sides a cover hid.
    if covered or not (data["in_sight"] or data["presence"] >= 0.5):
        lost_sides = lost_sides if any(lost_sides) else (True,) * 4
    cause = data.get("lost") or ("covered" if any(lost_sides) else "cut-off")
    return ObservedCell(
        corners=np.array(data["corners"], float),
        odds=data["odds"],
        shows_table=data["in_sight"] and data["odds"] <= 0,
        presence=data["presence"],
        likelihoods=np.array(data["likelihoods"], float),
        outliers=tuple(data["strange"]),
        figure=data["figure"],
        marked=data["marked"] and parse_face(data["marked"]),
        hidden=None if data["in_sight"] and not any(lost_sides) else Cause(cause),
        clarity=data.get("clarity", 1.0),
        unproven=tuple(data.get("unproven", [False] * 4)),
        lost_sides=lost_sides,
    )
