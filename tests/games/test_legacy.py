"""The frozen reading of stored games, against what release 59696d7 itself made of them.

`legacy-cases.json.xz` holds that release's answers: never make it anew. Its steps are small made-up tables, chosen so
that leaving out a rule of the reading changes one, and the numbers measured on nine photographed tables. Its upgrades
are the folders of format 1, as they are and with other checks or a damaged step.
"""

import json
import lzma
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from moutons.games.storage.legacy import read_board, upgrade_format_1
from moutons.scorer import Board, Setup, parse_board, parse_face, score

FOLDERS = Path(__file__).parents[1] / "web"
CASES = json.loads(lzma.decompress(Path(__file__).with_name("legacy-cases.json.xz").read_bytes()))
SEASON = json.loads((FOLDERS / "format-2-season" / "results.json").read_bytes())


def opened(folder, tmp_path):
    db = sqlite3.connect(shutil.copy(FOLDERS / folder / "games.sqlite3", tmp_path))
    db.row_factory = sqlite3.Row
    return closing(db)


def decoded(value):
    with suppress(ValueError, TypeError):
        return json.loads(value)
    return value


@pytest.mark.parametrize("step", CASES["steps"])
def test_a_step_is_read_as_the_release_read_it(step):
    expected = step["expected"]
    if expected:
        expected = {(row, col): parse_face(face) for row, col, face in expected[0]}, expected[1]
    assert read_board(step["layers"], step["entries"], Setup.from_json(step["setup"])) == expected


@pytest.mark.parametrize("game_id", SEASON)
def test_a_game_of_the_season_has_the_result_that_the_release_gave(game_id, tmp_path):
    with opened("format-2-season", tmp_path) as db:
        seating, cursor = db.execute("SELECT seating, cursor FROM games WHERE id = ?", (game_id,)).fetchone()
        query = "SELECT placement, observation FROM layers WHERE game = ? AND number = ? ORDER BY rowid"
        layers = db.execute(query, (game_id, cursor)).fetchall()
        query = "SELECT entry FROM log WHERE game = ? AND number <= ? ORDER BY number"
        entries = [entry for (entry,) in db.execute(query, (game_id, cursor))]
    setup, expected = Setup.from_json(json.loads(seating)["setup"]), SEASON[game_id]
    reading = read_board(layers, entries, setup)
    if "error" in expected:
        assert reading is None
    else:
        board = Board(reading[0]).turned(0)
        assert (board, reading[1]) == (parse_board(expected["board"]), expected["certain"])
        assert score(board, setup).totals == expected["totals"]


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("placement", "[", "[0, "),
        ("observation", "{", ""),
        ("observation", '"format": 2', '"format": 1'),
        ("observation", '"flaws": [', '"flaws": [["fog", [], true]'),
        ("observation", '"likelihoods"', '"chances"'),
        ("observation", '"marked": null', '"marked": 5'),
        ("observation", '"corners": [', '"corners": [[0, 0], '),
        ("entry", '"photo"', '"shout"'),
        ("entry", '"faces": []', '"faces": [[0, 0, "XXXX"]]'),
        ("entry", '"terrains": []', '"terrains": [[0, 0, 0, "X"]]'),
        ("entry", '"terrains": []', '"terrains": [[0, 0, 4, "R"]]'),
    ],
)
def test_a_damaged_step_is_refused(part, old, new, tmp_path):
    with opened("format-2-season", tmp_path) as db:
        step = dict(db.execute("SELECT * FROM layers JOIN log USING (game, number) ORDER BY layers.rowid").fetchone())

    def read():
        return read_board([(step["placement"], step["observation"])], [step["entry"]], Setup())

    assert read()[1]
    step[part] = step[part].replace(old, new, 1)
    with pytest.raises((ValueError, LookupError, TypeError)):
        read()


@pytest.mark.parametrize("upgrade", CASES["upgrades"])
def test_format_1_is_upgraded_as_the_release_upgraded_it(upgrade, tmp_path):
    with opened(upgrade["folder"], tmp_path) as db:
        db.executemany("UPDATE revisions SET reading = ? WHERE id = ?", upgrade["readings"])
        upgrade_format_1(db)
        for table, expected in upgrade["expected"].items():
            rows = db.execute(f"SELECT * FROM {table} ORDER BY rowid")
            assert [list(map(decoded, row)) for row in rows] == [list(map(decoded, row)) for row in expected]
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        assert tables == {"games", "photos", "log", "layers", "untaught", "shown", "rows", "sqlite_sequence"}


def test_an_upgrade_is_taken_back_with_its_transaction(tmp_path):
    with opened("format-1-long", tmp_path) as db:
        before = list(db.iterdump())
        db.execute("BEGIN")
        upgrade_format_1(db)
        db.rollback()
        assert list(db.iterdump()) == before
