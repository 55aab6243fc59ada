"""Games from format 1 to format 2.

Format 1 kept a whole "reading" for each step of a game: the photo's evidence and all answers so far in one, with the
cells numbered from 0 anew each time. Here each becomes an observation, and the log entry that led to it.
"""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from moutons.scorer import parse_face
from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import SIDES, Terrain
from moutons.vision.inference.log import Act, Answer, Entry, Log
from moutons.vision.inference.scan import check_of, infer
from moutons.vision.inference.table import Layer, Placement, Table
from moutons.vision.tiles.flaws import Flaw, FlawKind
from moutons.vision.tiles.observation import Observation, ObservedCell
from moutons.web.storage.games import Seating

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)
_FRAMES_APART = -1000  # upwards, since the frames of later changes go down
_REVISIONS = """
SELECT photo, reading, width, height FROM old_revisions JOIN photos ON photos.id = photo
WHERE old_revisions.game = ? ORDER BY old_revisions.id
"""


@dataclass(frozen=True)
class _Step:
    layer: Layer
    log: Log = field(default_factory=Log)
    dismissed: frozenset[str] = frozenset()


def migrate_games(db: sqlite3.Connection, _: Path) -> None:
    db.execute("ALTER TABLE games ADD COLUMN cursor INTEGER NOT NULL DEFAULT 0")
    for game_id, seating in db.execute("SELECT id, seating FROM games").fetchall():
        step = _Step(Layer(Observation((0, 0))))
        for number, revision in enumerate(db.execute(_REVISIONS, (game_id,)).fetchall(), start=1):
            try:
                step = _next_step(step, revision, seating)
                observation = json.dumps(step.layer.observation.to_json())
            except _DAMAGE:  # kept as it is: this step of this game stays damaged, and all else opens
                step, observation = replace(step, log=step.log.plus(Entry(Act.AGAIN))), revision["reading"] or ""
            entry, placement = json.dumps(step.log.done[-1].to_json()), json.dumps(step.layer.placement)
            db.execute("INSERT INTO log VALUES (?, ?, ?, 0)", (game_id, number, entry))
            values = game_id, number, revision["photo"], placement, observation
            db.execute("INSERT INTO layers VALUES (?, ?, ?, ?, ?)", values)
            db.execute("UPDATE games SET cursor = ? WHERE id = ?", (number, game_id))


def _next_step(last: _Step, revision: sqlite3.Row, seating: str) -> _Step:
    reading = json.loads(revision["reading"] or "null") or {"places": [], "checked": []}
    observation = _observation(reading) if reading["places"] else Observation((revision["width"], revision["height"]))
    same_photo = revision["photo"] == last.layer.photo
    placement = _same_grid(last, observation, reading) if same_photo else None
    if placement is None:  # both a new photo and a new grid dropped all that had been said
        placement = Placement(down=len(last.log.done) * _FRAMES_APART)
        start = Entry(Act.GRID, dropped=tuple(last.log.answers)) if same_photo else Entry(Act.PHOTO)
        entry, dismissed = _with_answers(start, {}, _answers(reading, placement)), frozenset[str]()
    else:
        removed = {cell: Answer(no_tile=True) for cell in last.layer.placed.cells}
        entry = _with_answers(Entry(Act.AGAIN), last.log.answers, removed | _answers(reading, placement))
        act = Act.MARKS if entry.marks else Act.TERRAINS if entry.terrains else Act.FACES if entry.faces else Act.AGAIN
        entry, dismissed = replace(entry, act=act), last.dismissed
    layer = Layer(observation, placement, revision["photo"])
    for kind in set(reading["checked"]) - dismissed:  # one at most: it covers the warnings that were then shown
        scan = infer(Table((layer,)), last.log.plus(entry), Seating.from_json(json.loads(seating)).setup)
        act = Act.CHECK if entry.act is Act.AGAIN else entry.act
        entry = replace(entry, act=act, warning=kind, checked=check_of(scan, kind).checked)
    return _Step(layer, last.log.plus(entry), frozenset(reading["checked"]))


def _observation(reading: Mapping[str, Any]) -> Observation:
    if reading["format"] != 1:
        raise ValueError("not format 1")
    cells = {
        (place["row"], place["col"]): ObservedCell(
            np.array(place["corners"], float).reshape(4, 2),
            place["odds"],
            place["in_sight"],
            place["presence"],
            np.array(place["likelihoods"], float).reshape(4, len(Terrain)),
            tuple(place["strange"]),
            figure=place["figure"],
            marked=place["recognised"] and parse_face(place["recognised"]),
        )
        for place in reading["places"]
    }
    flaws = tuple(
        Flaw(FlawKind(warning["kind"]), tuple(map(tuple, warning["values"]["cells"])), warning["values"]["serious"])
        for warning in reading["warnings"]
    )
    return Observation(tuple(reading["size"]), np.array(reading["lattice"], float).reshape(3, 3), cells, flaws)


def _same_grid(last: _Step, observation: Observation, reading: Mapping[str, Any]) -> Placement | None:
    """Numbering the cells anew moved the lattice by whole cells, and lost nothing that had been said."""
    if not (last.layer.observation.cells and observation.cells):
        return None
    move = np.linalg.inv(last.layer.placed.to_photo) @ observation.to_photo
    right, down = (round(value) for value in move[:2, 2])
    placement = Placement(0, down, right)
    now = _answers(reading, placement)
    wiped = any(now.get(cell) == Answer() for cell in last.log.answers) or not last.dismissed <= set(reading["checked"])
    return placement if np.allclose(move, [[1, 0, right], [0, 1, down], [0, 0, 1]], 0, 1e-5) and not wiped else None


def _answers(reading: Mapping[str, Any], placement: Placement) -> dict[Cell, Answer]:
    return {
        placement.of((place["row"], place["col"])): Answer(
            place["answer"] and parse_face(place["answer"]),
            place["marks"] and parse_face(place["marks"]),
            tuple(letter and Terrain(letter) for letter in place["told"]),
        )
        for place in reading["places"]
    }


def _with_answers(entry: Entry, before: Mapping[Cell, Answer], after: Mapping[Cell, Answer]) -> Entry:
    """The entry that leads from the ones to the others."""
    changes = [(cell, before.get(cell, Answer()), new) for cell, new in after.items()]
    return replace(
        entry,
        faces={cell: new.face for cell, old, new in changes if (new.face, new.no_tile) != (old.face, old.no_tile)},
        marks={cell: new.marks for cell, old, new in changes if new.marks and new.marks != old.marks},
        terrains={
            (*cell, side): terrain
            for cell, old, new in changes
            for side, terrain in zip(SIDES, new.terrains, strict=True)
            if terrain and terrain is not old.terrains[side]
        },
    )
