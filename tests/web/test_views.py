"""More photos, and sweeps, of a game's table."""

import json

import cv2
import numpy as np
import pytest

from moutons.games.scanner import MAX_PHOTO_BYTES
from moutons.scorer import parse_board, parse_face
from moutons.scorer.board.terrain import Side
from moutons.vision.inference.log import Act, Entry
from tests.games.commands import append, game_ids
from tests.tables import corrected, jpeg_of, named, sides_of
from tests.views import BOARD, halves, overhead, sweep
from tests.web.folders import opened
from tests.web.tables import form


def send(client, path, data, name="more.jpg", **headers):
    return client.post(path, data=form(data, name), headers=headers)


@pytest.fixture
def half(client):
    return send(client, "/api/games", halves()[0], "first.jpg").json["id"]


def kinds(game):
    return [warning["kind"] for warning in game["warnings"]]


def test_an_added_photo_completes_the_table_and_outlasts_a_restart(client, half, app, tmp_path):
    assert "cut-off" in kinds(client.get(f"/api/games/{half}").json)
    reply = send(client, f"/api/games/{half}/photos", halves()[1])
    assert (reply.status_code, sides_of(parse_board(reply.json["board"]))) == (200, sides_of(BOARD))
    assert "cut-off" not in kinds(reply.json)
    assert reply.json["photos"] == [{"photo": name, "merged": True} for name in ("first.jpg", "more.jpg")]
    assert {tile["photo"] for tile in reply.json["tiles"]} == {0, 1}
    app.close()
    with opened(tmp_path / "data") as again:
        assert sides_of(again.editor.game(half).scan.board) == sides_of(BOARD)


def test_another_table_changes_nothing(client, half, first_game):
    before = client.get(f"/page/games/{half}").json
    reply = send(client, f"/api/games/{half}/photos", first_game)
    assert (reply.status_code, reply.json["error"]) == (422, "no-overlap")
    assert client.get(f"/page/games/{half}").json == before


def test_a_repeat_adds_the_photo_once(client, half, app):
    replies = [send(client, f"/api/games/{half}/photos", halves()[1], **{"Idempotency-Key": "k"}) for _ in range(2)]
    assert replies[0].json == replies[1].json
    assert len(app.editor.game(half).files) == 2


def test_answers_stay_and_undo_removes_the_photo(client, half, app):
    append(app, half, corrected({(2, 1): "KKKK"}))
    before = app.editor.game(half).scan.board
    page = send(client, f"/page/games/{half}/photos", halves()[1]).json
    assert (app.editor.game(half).scan.board[2, 1].letters, page["undo"]) == ("KKKK", "the added photo")
    page = client.post(f"/page/games/{half}/undo", json={"version": page["versions"]["table"]}).json
    assert (app.editor.game(half).scan.board, "mosaic" in page["photo"]) == (before, False)


def test_the_page_shows_one_picture_with_each_tile_where_it_says(client, half):
    page = send(client, f"/page/games/{half}/photos", halves()[1]).json
    address = f"/page/{page['photo']['mosaic']}"
    picture = cv2.imdecode(np.frombuffer(client.get(address).data, np.uint8), cv2.IMREAD_COLOR)
    assert list(picture.shape[1::-1]) == page["photo"]["size"]
    for tile in page["scan"]["tiles"]:
        corners = np.array(tile["corners"])
        for side, letter in enumerate(tile["face"][:4]):
            x, y = (0.12 * corners.mean(axis=0) + 0.44 * (corners[side] + corners[(side + 1) % 4])).astype(int)
            assert letter != "F" or picture[y, x, 2] < 60, tile
    assert client.get(client.get("/page/games").json["games"][0]["thumbnail"]).status_code == 200
    assert client.get(f"{address}/close-up?corners={','.join(map(str, corners.ravel()))}").status_code == 200


def test_a_hunter_on_a_wolf_takes_back_the_answer_and_teaches_no_false_picture(client, app):
    wolf, hunter = (jpeg_of(overhead(instead={(1, 2): parse_face(f"FFFF:{who}")})) for who in ("wolf", "hunter"))
    game_id = send(client, "/api/games", wolf).json["id"]
    append(app, game_id, Entry(Act.MARKS, marks={(1, 2): parse_face("FFFF:wolf")}))
    page = send(client, f"/page/games/{game_id}/photos", hunter).json
    assert (str(app.editor.game(game_id).scan.board[1, 2]), page["dropped"]) == ("FFFF:?", 1)
    assert [card["cells"] for card in page["scan"]["warnings"] if card["kind"] == "changed"] == [[[1, 2]]]
    append(app, game_id, Entry(Act.MARKS, marks={(1, 2): parse_face("FFFF:hunter")}))
    assert [str(each.lesson.face) for each in app.box.lessons()] == ["FFFF:hunter"]


def test_one_answer_about_two_photos_is_one_witness(client, half, app):
    send(client, f"/api/games/{half}/photos", halves()[1])
    sides = [(*cell, n) for cell, face in BOARD.items() for n in Side if face.letters[n] == "V"]
    append(app, half, named(sides, BOARD[4, 6].sides[0]))
    lessons = app.box.lessons()
    assert len(lessons) == len({side[:2] for side in sides})
    assert len({each.witness(n) for each in lessons for n in Side if each.lesson.sides[n]}) == 1


@pytest.mark.parametrize("path", ["/api/games", "/page/games/{}/photo", "/api/games/{}/photos"])
def test_a_sweep_starts_replaces_or_joins_a_table(client, half, app, path):
    game = app.editor.game(send(client, path.format(half), sweep(), "IMG.bin").json["id"])
    assert sides_of(game.scan.board) == sides_of(BOARD)
    assert app.poll()["progress"] is None


def test_only_a_video_may_be_larger_than_a_photo(client, half):
    padding = bytes(MAX_PHOTO_BYTES)
    box = (len(padding) + 8).to_bytes(4, "big") + b"free" + padding
    assert send(client, f"/api/games/{half}/photos", sweep() + box).status_code == 200
    assert send(client, f"/api/games/{half}/photos", halves()[1] + padding).json["error"] == "too-large"


def preview(client, picture, trail=""):
    return client.post("/page/preview", data=form(picture, "frame.jpg") | {"trail": trail})


def test_the_preview_follows_a_table_and_keeps_nothing(client, app, monkeypatch):
    first = preview(client, jpeg_of(overhead())).json
    monkeypatch.setattr("moutons.vision.grid.following.best_view", None)
    moved = preview(client, jpeg_of(np.roll(overhead(), 25, axis=1)), first["trail"]).json
    assert (first["trouble"], moved["trouble"], len(moved["tiles"])) == (None, None, len(BOARD))
    shift = np.mean(moved["tiles"], axis=(0, 1)) - np.mean(first["tiles"], axis=(0, 1))
    assert shift == pytest.approx((25, 0), abs=2)
    assert game_ids(app) == []


def test_the_preview_says_what_is_wrong(client, bare_table):
    covered = cv2.ellipse(overhead(), (900, 900), (330, 75), 70, 0, 360, (120, 150, 215), -1)
    one_tile = overhead(without=BOARD.keys() - {(3, 4)})[450:750, 520:920]
    frames = [jpeg_of(overhead() // 8), bare_table, jpeg_of(one_tile), jpeg_of(covered), halves()[0]]
    troubles = [preview(client, frame).json["trouble"] for frame in frames]
    assert troubles == ["dark", "no-tiles", "no-tiles", "covered", "cut-off"]


@pytest.mark.parametrize("trail", ["[", "3", "[[1], []]", json.dumps([[0] * 9, [0, 0]]), "[[1,0,0,0,1,0,0,0,1], []]"])
def test_a_false_trail_is_refused(client, bare_table, trail):
    assert preview(client, bare_table, trail).json["error"] == "bad-request"
