"""Data folders of format 2, made from rendered tables. Every later version must open them: never make them anew."""

import shutil

import pytest

from moutons.calibration import BOX_FILE
from moutons.games.pictures import decode
from moutons.games.storage.box import Box
from moutons.scorer import parse_board
from moutons.web.app import create_app
from tests.games.commands import game_ids, labels
from tests.web.folders import FIXTURES, copy_of, opened
from tests.web.tables import edit

BOARD = "BBVB      .    .\nVRVV      VBKR VVVB\nVVVV      KVKV ."


@pytest.fixture
def app(tmp_path):
    with opened(copy_of("format-2", tmp_path)) as app:
        yield app


def test_the_game_on_show_has_its_board_players_and_log(client, app):
    game = app.editor.game(app.poll()["game"])
    stored = client.get(f"/api/games/{game.id}").json
    assert (parse_board(stored["board"]), stored["names"]) == (parse_board(BOARD), {"red": "Bêêê"})
    assert "not-in-box" not in [warning["kind"] for warning in stored["warnings"]]
    assert " ".join(entry.act.value for entry in game.log.done) == "photo terrains faces faces faces faces grid check"
    assert decode(*app.repository.photo(game.photo)).size == (420, 315)


def test_its_retake_can_be_redone_with_the_lesson_that_was_relabelled(client, app):
    game = app.editor.game(app.poll()["game"])
    assert labels(app) == ["- .R..", "VVVV VVVV"]  # that of VBKR was forgotten
    for step in range(2):
        scan = edit(client, game.id, "redo", game.table_version + step).json["scan"]
    assert parse_board(scan["board"])[0, 0] == parse_board("FFFF:wolf")[0, 0]
    assert labels(app) == ["- .R..", "VVVV VVVV", "FFFF:hunter FFFF"]


def test_the_rows_are_half_checked(app):
    [rows] = map(app.rows.repository.get, app.rows.repository.waiting())
    assert [face and str(face) for face in rows.choices.values()] == ["RRBK", None]


def test_lessons_without_their_answers_are_grouped_and_mended(client, app):
    picture, answer = client.get("/page/box").json["lessons"]
    assert (picture["face"], answer["label"]) == ("VVVV", "red")
    client.put(f"/page/box/lessons/{answer['id']}", json={"value": "K"})
    assert labels(app) == ["- .K..", "VVVV VVVV"]


def test_its_box_is_read_without_being_written_to(tmp_path):
    stored = FIXTURES / "format-2" / BOX_FILE
    shutil.copy(stored, tmp_path)
    assert len(Box(tmp_path).lessons()) == 2
    assert (tmp_path / BOX_FILE).read_bytes() == stored.read_bytes()


def test_a_game_of_two_photos_where_nobody_stopped_early_is_final_and_in_the_season(tmp_path):
    with opened(copy_of("format-2-evening", tmp_path)) as app:
        client, [game_id] = create_app(app).test_client(), game_ids(app)
        stored = client.get(f"/api/games/{game_id}").json
        assert (stored["totals"], len(stored["photos"])) == ({"red+black": 10, "blue+yellow": 14}, 2)
        season = client.get("/page/season").json
        assert [(player["name"], player["wins"]) for player in season["players"]] == [("=1+1", 1), ("Bêêê", 0)]
        repeat = client.post(f"/api/games/{game_id}/photos", headers={"Idempotency-Key": "the second half"})
        assert repeat.json["photos"] == stored["photos"]
