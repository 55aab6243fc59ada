"""The games' tables from format 1 to format 2.

Format 1 kept a whole "reading" for each step of a game: the photo's evidence and all answers so far in one, with the
cells numbered from 0 anew each time. Here each becomes an observation, and the log entry that led to it.
"""

import json
import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from moutons.games.storage.legacy.doubts import find_doubts
from moutons.games.storage.legacy.layers import Layer
from moutons.games.storage.legacy.log import Answer, Cell, Json, Log, terrain_of
from moutons.games.storage.legacy.reading import Reading
from moutons.games.storage.legacy.table import Table
from moutons.scorer import Rulings, Setup, parse_face

_FRAMES_APART = -1000  # rows; upwards, since the frames of later changes go down
_SCHEMA = """
ALTER TABLE games ADD COLUMN cursor INTEGER NOT NULL DEFAULT 0;
CREATE TABLE log (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    entry TEXT NOT NULL, amendments INTEGER NOT NULL, PRIMARY KEY (game, number)
);
CREATE TABLE layers (
    game TEXT NOT NULL, number INTEGER NOT NULL, photo TEXT NOT NULL REFERENCES photos,
    placement TEXT NOT NULL, observation TEXT NOT NULL, FOREIGN KEY (game, number) REFERENCES log ON DELETE CASCADE
);
CREATE INDEX layers_of_entry ON layers (game, number);
CREATE INDEX layers_of_photo ON layers (photo);
CREATE TABLE IF NOT EXISTS untaught (mark INTEGER PRIMARY KEY AUTOINCREMENT, photo TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS shown (screens TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE);
CREATE TABLE IF NOT EXISTS rows (
    id TEXT PRIMARY KEY, observation TEXT NOT NULL, choices TEXT NOT NULL, closed INTEGER NOT NULL, jpeg BLOB NOT NULL
)
"""
_REVISIONS = """
SELECT photo, reading, width, height FROM revisions JOIN photos ON photos.id = photo
WHERE revisions.game = ? ORDER BY revisions.id
"""


class _Step(NamedTuple):
    """A game as it stood after one revision."""

    observation: Json
    placement: tuple[int, int, int] = (0, 0, 0)
    photo: str = ""
    entries: tuple[Json, ...] = ()
    dismissed: frozenset[str] = frozenset()


def upgrade_format_1(db: sqlite3.Connection) -> None:
    """Rewrites the tables inside the caller's transaction, and leaves `user_version` to the caller."""
    for statement in _SCHEMA.split(";"):  # executescript would commit
        db.execute(statement)
    for game_id, seating in db.execute("SELECT id, seating FROM games").fetchall():
        step = _Step({})
        for number, revision in enumerate(db.execute(_REVISIONS, (game_id,)).fetchall(), start=1):
            try:
                step = _next_step(step, revision, seating)
                observation = json.dumps(step.observation)
            except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
                # This step of this game stays damaged, and all else opens.
                step, observation = step._replace(entries=(*step.entries, _entry("again"))), revision["reading"] or ""
            db.execute("INSERT INTO log VALUES (?, ?, ?, 0)", (game_id, number, json.dumps(step.entries[-1])))
            values = game_id, number, revision["photo"], json.dumps(step.placement), observation
            db.execute("INSERT INTO layers VALUES (?, ?, ?, ?, ?)", values)
            db.execute("UPDATE games SET cursor = ? WHERE id = ?", (number, game_id))
    db.execute("DROP TABLE revisions")


def _next_step(last: _Step, revision: sqlite3.Row, seating: str) -> _Step:
    reading = json.loads(revision["reading"] or "null") or {"places": [], "checked": []}
    observation, before = _observation(reading, revision), Log(last.entries).answers
    same_photo, checked = revision["photo"] == last.photo, frozenset(reading["checked"])
    placement = _same_grid(last, observation, reading, before) if same_photo else None
    if placement is None:  # both a new photo and a new grid dropped all that had been said
        placement, dismissed = (0, len(last.entries) * _FRAMES_APART, 0), frozenset[str]()
        entry = _entry("grid") | {"dropped": list(before)} if same_photo else _entry("photo")
        entry |= _changes({}, _answers(reading, placement))
    else:
        removed = dict.fromkeys(Layer(last.placement, last.observation).cells, Answer(no_tile=True))
        changes, dismissed = _changes(before, removed | _answers(reading, placement)), last.dismissed
        entry = _entry(next((act for act in ("marks", "terrains", "faces") if changes[act]), "again")) | changes
    for kind in sorted(checked - dismissed)[:1]:  # there is one at most, unless a step is damaged
        settings = json.loads(seating)["setup"]
        setup = Setup(**settings | {"rulings": Rulings(**settings["rulings"])})
        now = Reading(Table([Layer(placement, observation)]), Log([*last.entries, entry]), setup)
        act = "check" if entry["act"] == "again" else entry["act"]
        entry |= {
            "act": act,
            "warning": kind,
            "checked": [[*cell, shown] for cell, shown in _covered(now, kind).items()],
        }
    return _Step(observation, placement, revision["photo"], (*last.entries, entry), checked)


def _entry(act: str) -> Json:
    lists = ("faces", "marks", "terrains", "dropped", "checked", "agreed", "supersedes")
    return {"act": act, "warning": ""} | {name: [] for name in lists}


def _observation(reading: Json, revision: sqlite3.Row) -> Json:
    size = [revision["width"], revision["height"]]
    empty = {"format": 2, "size": size, "to_photo": np.eye(3).tolist(), "cells": [], "flaws": [], "layouts": []}
    if not reading["places"]:
        return empty
    if reading["format"] != 1:
        raise ValueError("this reading is not of format 1")
    kept = ("corners", "odds", "in_sight", "presence", "likelihoods", "strange", "figure")
    added = {"unproven": [False] * 4, "lost": None, "lost_sides": [False] * 4, "clarity": 1.0}
    cells = [
        [place["row"], place["col"], {name: place[name] for name in kept} | {"marked": place["recognised"]} | added]
        for place in reading["places"]
    ]
    flaws = [[each["kind"], each["values"]["cells"], each["values"]["serious"]] for each in reading["warnings"]]
    observation = empty | {"size": reading["size"], "to_photo": reading["lattice"], "cells": cells, "flaws": flaws}
    Layer((0, 0, 0), observation)  # raises if it is damaged, which must not spread to the next step
    return observation


def _same_grid(
    last: _Step, observation: Json, reading: Json, before: Mapping[Cell, Answer]
) -> tuple[int, int, int] | None:
    """The placement, if the lattice only moved by whole cells and nothing that had been said was lost."""
    if not (last.observation["cells"] and observation["cells"]):
        return None
    move = np.linalg.inv(Layer(last.placement, last.observation).to_photo) @ observation["to_photo"]
    right, down = (round(value) for value in move[:2, 2])
    now = _answers(reading, (0, down, right))
    wiped = any(now.get(cell) == Answer() for cell in before) or not last.dismissed <= set(reading["checked"])
    moved = np.allclose(move, [[1, 0, right], [0, 1, down], [0, 0, 1]], 0, 1e-5)
    return (0, down, right) if moved and not wiped else None


def _answers(reading: Json, placement: tuple[int, int, int]) -> dict[Cell, Answer]:
    _, down, right = placement
    return {
        (place["row"] + down, place["col"] + right): Answer(
            place["answer"] and parse_face(place["answer"]),
            place["marks"] and parse_face(place["marks"]),
            tuple(letter and terrain_of(letter) for letter in place["told"]),
        )
        for place in reading["places"]
    }


def _changes(before: Mapping[Cell, Answer], after: Mapping[Cell, Answer]) -> Json:
    """The fields of the entry that leads from one set of answers to another."""
    changes: Json = {"faces": [], "marks": [], "terrains": []}
    for cell, new in after.items():
        old = before.get(cell, Answer())
        if (new.face, new.no_tile) != (old.face, old.no_tile):
            changes["faces"].append([*cell, new.face and str(new.face)])
        if new.marks and new.marks != old.marks:
            changes["marks"].append([*cell, str(new.marks)])
        sides = enumerate(zip(old.terrains, new.terrains, strict=True))
        changes["terrains"] += [[*cell, side, letter] for side, (was, letter) in sides if letter and letter != was]
    return changes


def _covered(now: Reading, kind: str) -> dict[Cell, str]:
    """The cells and letters that the warnings of one kind showed. Format 1 knew no lost or changed cells."""
    of_photo = [cells for each, cells, _ in now.table.flaws() if each == kind]
    if kind == "unclear" and find_doubts(now.evidence, now.chances, now.board, now.setup, now.unseen())[1]:
        of_photo = [[]]
    if kind == "recognised":
        taught = [cell for cell, face in now.board.items() if face.letters == "FFFF" or "P" in face.letters]
        unsaid = [cell for cell in taught if not (now.log.answer(cell).face or now.log.answer(cell).marks)]
        cells = [cell for cell in unsaid if now.board[cell] == now.evidence[cell].marked]
        of_photo = [cells] if cells else []
    standing = [cells for cells in of_photo if now.stands(kind, cells, of_photo=True)]
    standing += [list(each.cells) for each in now.score.warnings if each.kind == kind and now.stands(kind, each.cells)]
    return {cell: letters for cells in standing for cell, letters in now.shown(cells).items()}
