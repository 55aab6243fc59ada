"""The way from formats 1 and 2 to today's.

The first release wrote `format-1-long` from rendered tables: retakes, a grid set by hand, tiles added and removed, and
a photo with no grid. `steps.json` is what it then answered for each game, and after each Undo. Never make them anew.

Likewise the last release of format 2 wrote `format-2-lessons`: every kind of amendment, and an answer that the box had
yet to learn. Its `steps.json` is what the box then held at the start, and after each Undo and Redo.
"""

import errno
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from moutons.calibration import DataFolderError, taught_catalogue
from moutons.games.storage import files
from moutons.games.storage.box import Box
from moutons.web.app import create_app
from tests.games.commands import game_ids, run_sql
from tests.web.folders import FIXTURES, copy_of, opened
from tests.web.tables import edit

OLD = FIXTURES / "format-1-long"
STEPS = json.loads((OLD / "steps.json").read_text())
LESSONS = OLD.with_name("format-2-lessons")
FILES = ("games", "box")

# Stops dead at one of the statements that the two migrations run.
KILLED = """
import os, sqlite3, sys
from pathlib import Path
from moutons.web.context import AppContext

connect = sqlite3.connect

def doomed(*arguments, **options):
    db = connect(*arguments, **options)
    db.execute("PRAGMA cache_size = 1")  # so that the file is half written by then
    db.set_trace_callback(lambda statement: statement.strip().startswith(sys.argv[2]) and os._exit(9))
    return db

sqlite3.connect = doomed
AppContext(Path(sys.argv[1]), None)
"""


@pytest.fixture
def folder(tmp_path):
    return copy_of(OLD, tmp_path)


@pytest.fixture(params=[OLD, LESSONS], ids=["format 1", "format 2"])
def either(request, tmp_path):
    """A copy of an old folder, the original, and what checks that the copy opens whole."""
    copy = copy_of(request.param, tmp_path)
    return copy, request.param, assert_opens_whole if request.param is OLD else assert_lessons_follow


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def state(app, game_id):
    game = create_app(app).test_client().get(f"/api/games/{game_id}").json
    kept = {
        key: game[key] for key in ("photo", "board", "totals", "certain", "names", "created", "error") if key in game
    }
    remarks = {key: [[e["kind"], e["row"], e["col"]] for e in game.get(key, [])] for key in ("warnings", "questions")}
    lessons = sorted({taught.lesson.label for taught in app.box.lessons()})
    return {**kept, **remarks, "corners": game["tiles"][0]["corners"] if "tiles" in game else None, "lessons": lessons}


def assert_opens_whole(folder):
    with opened(folder) as app:
        assert game_ids(app) == list(STEPS)
        for game_id, steps in STEPS.items():
            assert state(app, game_id) == {**steps[0], "lessons": STEPS[next(iter(STEPS))][0]["lessons"]}


def assert_lessons_follow(folder):
    with opened(folder) as app:
        client = create_app(app).test_client()
        for game_id, way, labels in json.loads((LESSONS / "steps.json").read_text()):
            if way:
                assert edit(client, game_id, way, app.editor.game(game_id).table_version).status_code == 200
            assert sorted(example.lesson.label for example in app.box.lessons()) == labels


def test_every_step_of_every_game_is_as_the_first_release_had_it(folder):
    with opened(folder) as app:
        client = create_app(app).test_client()
        for game_id, steps in STEPS.items():
            for step in steps:
                assert state(app, game_id) == step
                refusal = edit(client, game_id, "undo", app.editor.game(game_id).table_version).json.get("error")
            assert refusal == "no-undo"
        for _ in steps[1:]:
            edit(client, game_id, "redo", app.editor.game(game_id).table_version)
        assert state(app, game_id) == steps[0]  # without the lesson that had been forgotten
        acts = [entry.act.value for entry in app.editor.game(game_id).log.done]
        assert " ".join(acts) == "photo faces faces faces check faces again grid faces photo marks faces"


def test_a_copy_of_each_file_is_kept(either):
    folder, old, assert_whole = either
    assert_whole(folder)
    for name in FILES:
        assert dump(folder / f"{name}.sqlite3")[0] == 3
        original = dump(old / f"{name}.sqlite3")
        assert dump(folder / f"{name}.format-{original[0]}.sqlite3") == original


def test_lessons_from_one_file_are_known_for_that(folder):
    """The first and the last game were photographed with the same file."""
    photos = {str(taught.lesson.face): taught.photo for taught in Box(folder).lessons()}
    assert photos["VRVV"] == photos["VBKR"] != photos["FFFF:wolf"]


def test_a_scan_reads_an_old_box_and_leaves_it_alone(folder):
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert len(taught_catalogue(folder).pictures) == 3
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize("statement", ["ALTER TABLE layers", "INSERT INTO steps", "COMMIT", "DROP TABLE lessons"])
def test_a_kill_loses_nothing(either, statement):
    folder, old, assert_whole = either
    assert subprocess.run([sys.executable, "-c", KILLED, folder, statement]).returncode == 9
    unfinished = "box" if "lessons" in statement else "games"
    assert dump(folder / f"{unfinished}.sqlite3") == dump(old / f"{unfinished}.sqlite3")
    assert_whole(folder)


@pytest.mark.parametrize("during", ["the copy", "the migration"])
def test_a_full_disk_loses_nothing(either, monkeypatch, during):
    folder, old, assert_whole = either
    keep_copy, connect = files._keep_copy, sqlite3.connect

    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def cramped(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 1")
        return db

    def roomy_copy(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", connect)
            keep_copy(*arguments)

    with monkeypatch.context() as patch:
        if during == "the copy":
            patch.setattr(Path, "replace", no_room)
        else:
            patch.setattr(sqlite3, "connect", cramped)
            patch.setattr(files, "_keep_copy", roomy_copy)
        with pytest.raises(DataFolderError, match="is full"):
            opened(folder)
    assert not list(folder.glob("*.partial"))
    assert [dump(folder / f"{name}.sqlite3") for name in FILES] == [dump(old / f"{name}.sqlite3") for name in FILES]
    assert_whole(folder)


def test_one_damaged_game_stops_no_migration(folder):
    newest, *others = STEPS
    run_sql(folder / "games.sqlite3", "UPDATE revisions SET reading = '{' WHERE game = ?", newest)
    with opened(folder) as app:
        assert state(app, newest)["error"] == "damaged"
        assert state(app, others[-1])["board"] == STEPS[others[-1]][0]["board"]


@pytest.mark.parametrize(
    "harm",
    ["layers SET observation = '{'", "log SET entry = '{}'", "games SET seating = '[]'", "layers SET photo = 'x'"],
)
def test_a_damaged_game_of_format_2_stays_so_and_stops_no_other(tmp_path, harm):
    folder = copy_of(LESSONS, tmp_path)
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db, db:
        sound, damaged = (game_id for (game_id,) in db.execute("SELECT id FROM games ORDER BY rowid"))
        db.execute(f"UPDATE {harm} WHERE {'id' if harm.startswith('games') else 'game'} = ?", (damaged,))
    with opened(folder) as app:
        assert [state(app, each).get("error") for each in (sound, damaged)] == [None, "damaged"]


@pytest.mark.parametrize(
    ("left", "confirmed", "ordered"), [([], True, False), (["red"], True, True), (["red"], False, False)]
)
def test_a_game_of_format_1_has_an_order_only_if_one_was_entered(folder, left, confirmed, ordered):
    seating = {"setup": {"left": left}, "names": {}, "confirmed": confirmed}
    run_sql(folder / "games.sqlite3", "UPDATE games SET seating = ?", json.dumps(seating))
    with opened(folder) as app:
        assert {game.seating.ordered for game in app.repository.summaries()} == {ordered}
