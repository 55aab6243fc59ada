"""Brings a box of format 1 or 2 up to date. Their columns become each example's events."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec

from moutons.calibration.teaching.events import NO_LABEL, Answered, Event, Forgotten, Overridden, Relabelled
from moutons.games.storage.files import create_tables
from moutons.vision.photo.pixels import fingerprint_of

# Format 1 kept a forgotten lesson without its picture, and a relabelled one with two labels.
_FORMAT_1 = """
SELECT id, source, source AS photo, subject, taught, jpeg, taught AS overruled,
       CASE WHEN jpeg IS NULL THEN '' WHEN label != taught THEN label END AS amended
FROM lessons ORDER BY id
"""
_DEFAULTS: dict[str, Any] = {"answers": "", "mends": "", "superseded": "", "amendment": 0}  # which the first boxes lack


def migrate_box(db: sqlite3.Connection, found: int, schema: str, path: Path) -> None:
    create_tables(db, schema)
    cursor = db.execute(_FORMAT_1 if found == 1 else "SELECT * FROM lessons ORDER BY id")
    rows = [_DEFAULTS | dict(zip((each[0] for each in cursor.description), row, strict=True)) for row in cursor]
    photos = _fingerprints(path.with_name("games.sqlite3"), {row["source"] for row in rows}) if found == 1 else {}
    for row in rows:
        tile = row["source"], photos.get(row["source"], row["photo"]), row["subject"]
        events = msgspec.json.encode(_events(row)).decode()
        db.execute("REPLACE INTO examples VALUES (?1, ?1, ?2, ?3, ?4, ?5, ?6)", (row["id"], *tile, events, row["jpeg"]))
    db.execute("UPDATE revision SET number = ?", (sum(row["amendment"] for row in rows),))
    db.execute("DROP TABLE lessons")


def old_correction(supersedes: int) -> int:
    """The serial for a correction of format 2, which noted how many amendments its lesson had had by then."""
    return -supersedes


def _events(row: Mapping[str, Any]) -> list[Event]:
    count, label, aside = row["amendment"], row["taught"] or NO_LABEL, json.loads(row["superseded"] or "null")
    superseded = bool(aside) and aside[0] == count
    amended, mends = aside[1:] if superseded else (row["amended"], row["mends"])
    amendments: list[Event] = [Overridden(json.loads(mends))] if mends and amended is None else []
    if amended is not None:
        amendments = [Relabelled(amended.split()[0], row["overruled"] or NO_LABEL) if amended else Forgotten()]
    # Corrections that came before the last amendment must not pass for new ones when they are next taught.
    earlier = [Answered(label, row["answers"], old_correction(n)) for n in range(1, count + (not amendments))]
    later = [Answered(label, row["answers"], old_correction(count))] if superseded else []
    return [*earlier, Answered(label, row["answers"]), *amendments, *later]


def _fingerprints(games: Path, sources: set[str]) -> dict[str, str]:
    """The fingerprints of the photos that format 1 named by id. Where the games are not at hand, the id has to do."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{games.absolute().as_uri()}?mode=ro", uri=True)) as db:
        query = "SELECT jpeg FROM photos WHERE id = ?"
        return {source: fingerprint_of(jpeg) for source in sources for (jpeg,) in db.execute(query, (source,))}
    return {}
