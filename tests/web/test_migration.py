"""The way from format 1 to format 2.

The first release wrote `format-1-long` from rendered tables: retakes, a grid set by hand, tiles added and removed, and
a photo with no grid. `steps.json` is what it then answered for each game, and after each Undo. Never make them anew.
"""

import errno
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from moutons.calibration import DataFolderError, migration, taught_catalogue
from moutons.calibration.taught_box import TaughtBox
from moutons.web.app import create_app
from moutons.web.net.addresses import Site
from moutons.web.services.room import Room
from tests.web.tables import edit

OLD = Path(__file__).parent / "format-1-long"
STEPS = json.loads((OLD / "steps.json").read_text())
FILES = ("games", "box")
SITE = Site("127.0.0.1", 80)

# Stops dead at one of the statements that the two migrations run.
KILLED = """
import os, sqlite3, sys
from pathlib import Path
from moutons.web.services.room import Room

connect, statements = sqlite3.connect, []

def doomed(*arguments, **options):
    db = connect(*arguments, **options)
    db.execute("PRAGMA cache_size = 1")  # so that the file is half written by then
    db.set_trace_callback(lambda statement: statement.strip().startswith(sys.argv[2]) and os._exit(9))
    return db

sqlite3.connect = doomed
Room(Path(sys.argv[1]), None)
"""


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(OLD, tmp_path / "d'été #1")


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def state(room, game_id):
    game = create_app(room).test_client().get(f"/api/games/{game_id}").json
    kept = {
        key: game[key] for key in ("photo", "board", "totals", "certain", "names", "created", "error") if key in game
    }
    remarks = {key: [[e["kind"], e["row"], e["col"]] for e in game.get(key, [])] for key in ("warnings", "questions")}
    lessons = sorted({taught.lesson.label for taught in room.box.lessons()})
    return {**kept, **remarks, "corners": game["tiles"][0]["corners"] if "tiles" in game else None, "lessons": lessons}


def assert_opens_whole(folder):
    with closing(Room(folder, SITE)) as room:
        assert room.store.newest(9) == list(STEPS)
        for game_id, steps in STEPS.items():
            assert state(room, game_id) == {**steps[0], "lessons": STEPS[next(iter(STEPS))][0]["lessons"]}


def test_every_step_of_every_game_is_as_the_first_release_had_it(folder):
    with closing(Room(folder, SITE)) as room:
        client = create_app(room).test_client()
        for game_id, steps in STEPS.items():
            for step in steps:
                assert state(room, game_id) == step
                refusal = edit(client, game_id, "undo", room.store.game(game_id).table_version).json.get("error")
            assert refusal == "no-undo"
        for _ in steps[1:]:
            edit(client, game_id, "redo", room.store.game(game_id).table_version)
        assert state(room, game_id) == steps[0]  # without the lesson that had been forgotten
        acts = [entry.act.value for entry in room.store.game(game_id).log.done]
        assert " ".join(acts) == "photo faces faces faces check faces again grid faces photo marks faces"


def test_a_copy_of_each_file_is_kept(folder):
    assert_opens_whole(folder)
    for name in FILES:
        assert dump(folder / f"{name}.sqlite3")[0] == 2
        assert dump(folder / f"{name}.format-1.sqlite3") == dump(OLD / f"{name}.sqlite3")


def test_lessons_from_one_file_are_known_for_that(folder):
    """The first and the last game were photographed with the same file."""
    photos = {str(taught.lesson.face): taught.photo for taught in TaughtBox(folder).lessons()}
    assert photos["VRVV"] == photos["VBKR"] != photos["FFFF:wolf"]


def test_a_scan_reads_an_old_box_and_leaves_it_alone(folder):
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert len(taught_catalogue(folder).pictures) == 3
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("statement", ["ALTER TABLE rev", "UPDATE games", "COMMIT", "DROP TABLE old_lessons"])
def test_a_kill_loses_nothing(folder, statement):
    assert subprocess.run([sys.executable, "-c", KILLED, folder, statement]).returncode == 9
    unfinished = "box" if "lessons" in statement else "games"
    assert dump(folder / f"{unfinished}.sqlite3") == dump(OLD / f"{unfinished}.sqlite3")
    assert_opens_whole(folder)


@pytest.mark.parametrize("during", ["the copy", "the migration"])
def test_a_full_disk_loses_nothing(folder, monkeypatch, during):
    keep_copy, connect = migration._keep_copy, sqlite3.connect

    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def cramped(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 1")
        return db

    def roomy_copy(path):
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", connect)
            keep_copy(path)

    with monkeypatch.context() as patch:
        if during == "the copy":
            patch.setattr(Path, "replace", no_room)
        else:
            patch.setattr(sqlite3, "connect", cramped)
            patch.setattr(migration, "_keep_copy", roomy_copy)
        with pytest.raises(DataFolderError, match="is full"):
            Room(folder, SITE)
    assert not list(folder.glob("*.partial"))
    assert [dump(folder / f"{name}.sqlite3") for name in FILES] == [dump(OLD / f"{name}.sqlite3") for name in FILES]
    assert_opens_whole(folder)


def test_one_damaged_game_stops_no_migration(folder):
    newest, *others = STEPS
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db, db:
        db.execute("UPDATE revisions SET reading = '{' WHERE game = ?", (newest,))
    with closing(Room(folder, SITE)) as room:
        assert state(room, newest)["error"] == "damaged"
        assert state(room, others[-1])["board"] == STEPS[others[-1]][0]["board"]
