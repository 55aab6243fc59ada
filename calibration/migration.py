"""From format 1 to format 2: the steps that both files share, and the box's own."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from moutons.vision.photo.pixels import fingerprint_of

# Runs inside the transaction, once the new tables are there. The old ones have "old_" before their names.
Migration = Callable[[sqlite3.Connection, Path], None]

_REMADE = ("lessons", "revisions")


def upgrade(db: sqlite3.Connection, path: Path, schema: str, migrate: Migration, version: int, keep_copy: bool) -> None:
    """One transaction, after keeping a copy: wherever it is cut short, the file is still whole in format 1."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        if db.execute("PRAGMA user_version").fetchone()[0] == version:  # another program was quicker
            return
        if keep_copy:
            _keep_copy(path)
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master").fetchall() if name in _REMADE]
        for name in names:
            db.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
        for statement in schema.split(";"):  # executescript would commit
            db.execute(statement)
        migrate(db, path)
        for name in names:
            db.execute(f"DROP TABLE old_{name}")
        db.execute(f"PRAGMA user_version = {version}")


def _keep_copy(path: Path) -> None:
    """It gets its name only once it is whole."""
    partial = path.with_suffix(".partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as original, closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            original.backup(copy)
        partial.replace(path.with_suffix(".format-1.sqlite3"))
    finally:
        partial.unlink(missing_ok=True)


def migrate_box(db: sqlite3.Connection, path: Path) -> None:
    """Format 1 kept a forgotten lesson without its picture, and a relabelled one with two labels."""
    db.execute("""
        INSERT OR REPLACE INTO lessons (id, source, photo, subject, taught, jpeg, amended, overruled)
        SELECT id, source, source, subject, taught, jpeg,
               CASE WHEN jpeg IS NULL THEN '' WHEN label != taught THEN label END, taught
        FROM old_lessons ORDER BY id
    """)
    for source, photo in _fingerprints(path.with_name("games.sqlite3"), db).items():
        db.execute("UPDATE lessons SET photo = ? WHERE source = ?", (photo, source))


def _fingerprints(games: Path, box: sqlite3.Connection) -> dict[str, str]:
    """Lessons from a game named its photo by id. Where the games are not at hand, that id has to do."""
    sources = [source for (source,) in box.execute("SELECT DISTINCT source FROM lessons").fetchall()]
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{games.absolute().as_uri()}?mode=ro", uri=True)) as db:
        query = "SELECT jpeg FROM photos WHERE id = ?"
        return {source: fingerprint_of(jpeg) for source in sources for (jpeg,) in db.execute(query, (source,))}
    return {}
