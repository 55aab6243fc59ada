"""A data folder of format 3, and an early backup of it. Every later version must open them: never make them anew.

They were written through the routes, from rendered tables. The folder fills every table, and has each kind of entry.
"""

import time
import zlib
from datetime import datetime

import pytest
from msgspec import json, msgpack

from moutons.calibration.teaching.events import Event
from moutons.calibration.teaching.examples import Batch
from moutons.games import evening
from moutons.games.result import Result
from moutons.games.storage.packing import pack, unpack
from moutons.scorer import Adjustment, Rulings, Setup, parse_board
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.log import Entry
from tests.games.commands import game_ids, labels, run_sql
from tests.web.folders import FIXTURES, copy_of, opened
from tests.web.tables import correct, edit, patch, seen

WRITTEN = datetime.fromisoformat("2026-12-31T21:00:00+00:00").timestamp()  # within the hour
DAY = 86400
GAMES = "untidy", "two layouts", "no grid", "several photos", "ponds", "corrected", "by hand"  # the newest first
LESSONS = [
    *("- .R..", "VVBR VVBR", "VRVR:joined=EW VRVR"),
    *("KBPP:fish=1 ..PP", "BPPB:fish=2 .PP.", "BYPP:fish=1 ..PP", "PPKY:fish=1 PP..", "PRYP P..P", "FFFF:wolf ..F."),
    "- ..K.",  # its answer was changed from yellow
    *("YYVY YYVY", "YYKK YYKK"),
    *("RYVR RYVR", "KFVV KFVV", "YVVF YVVF"),  # checked against the table, since the base box lacks them
    "RRBK RRBK",
    "FFFF:hunter FFFF",  # relabelled from a wolf
    "YYVV YYVV",  # forgotten and brought back, while KKKB stayed forgotten
    "FRVF FRVF",  # from the outbox
]


@pytest.fixture(autouse=True)
def set_clock(monkeypatch):
    """It is the evening of the writing, until a test says how many days later."""

    def set_clock(days):
        for module in (time, evening):
            monkeypatch.setattr(module, "time", lambda: WRITTEN + days * DAY)

    set_clock(0)
    return set_clock


@pytest.fixture
def app(tmp_path):
    with opened(copy_of("format-3", tmp_path)) as app:
        yield app


@pytest.fixture
def ids(app):
    return dict(zip(GAMES, game_ids(app), strict=True))


def step(client, game_id, route):
    assert edit(client, game_id, route, seen(client, game_id)["versions"]["table"]).status_code == 200
    return client.get(f"/api/games/{game_id}").json


def history(client, game_id):
    events = client.get(f"/page/games/{game_id}/history").json["events"][::-1]
    return [(each["device"], {seat["name"]: seat["total"] for seat in each["after"]["seats"]}) for each in events]


def test_each_game_has_its_result_and_the_season_adds_them_up(client, ids):
    listed = client.get("/api/games").json["games"]
    assert [each["status"] for each in listed] == ["provisional"] * 2 + ["no-tiles"] + ["final"] * 4
    assert [each["created"] for each in listed[1:]] == [f"2025-03-0{day}T12:00:00+00:00" for day in "764321"]
    opened_games = [client.get(f"/api/games/{each['id']}").json for each in listed[3:]]
    for games in (listed[3:], opened_games):
        assert [(game["names"], game["totals"], game["winners"], game["final"]) for game in games] == [
            ({"red": "Two", "yellow": "Three", "black": "Four"}, {"red": 4, "yellow": 2, "black": 2}, ["red"], True),
            ({"red": "One", "blue": "Three"}, {"red+black": 6, "blue+yellow": 4}, ["red+black"], True),
            ({"red": "One", "blue": "Two"}, {"red": 2, "blue": 8}, ["blue"], True),
            ({"red": "One", "blue": "Two"}, {"red": 30, "blue": 30}, ["blue"], True),
        ]
    assert seen(client, ids["no grid"])["scan"] is None
    season = client.get("/api/season").json["players"]
    assert [tuple(each[key] for key in ("name", "games", "wins", "best")) for each in season] == [
        ("Two", 3, 3, 4),
        ("One", 3, 1, 6),
        ("Three", 2, 0, 2),
        ("Four", 1, 0, 2),
    ]


def test_the_corrected_game_has_its_log_and_history_and_goes_on(client, app, ids):
    game = app.editor.game(game_id := ids["corrected"])
    assert game.seating.setup == Setup(("red", "blue"), left=("blue",), box="red")
    assert game.scan.board == parse_board("VRVV VRVR:joined=EW VVBR\nVBVV VVVB VVPV")
    acts = "photo photo grid terrains faces faces faces faces check again"
    assert " ".join(entry.act.value for entry in game.log.done) == acts
    answers = game.log.answers
    assert (answers[1000, 0].terrains, answers[1001, 0].ruled_out) == ((None, "R", None, None), {(1, "Y")})
    assert (answers[1001, 2].agreed, game.log.done[-2].warning) == (True, "misplaced")
    right, wrong = {"One": 2, "Two": 8}, {"One": -2, "Two": 8}
    on_the_phone = [("phone 4159", totals) for totals in (right, wrong, right, wrong, right)]
    assert history(client, game_id) == [("the computer", right)] * 2 + on_the_phone + [("the computer", right)]

    assert step(client, game_id, "redo")["board"].split()[1] == "VVVV"
    assert "VVVV VVVV" in labels(app)
    undone = step(client, game_id, "undo")
    assert (undone["totals"], undone["final"]) == ({"red": 2, "blue": 8}, True)
    for _ in range(9):
        first = step(client, game_id, "undo")
    assert (first["error"], set(labels(app))) == ("no-tiles", set(LESSONS[3:]))


def test_the_ponds_are_confirmed_with_their_fish_rules_note_and_adjustment(client, app, ids):
    game = app.editor.game(game_id := ids["ponds"])
    rulings, penalty = Rulings(best_by_sheep=True, shared_ties=True), Adjustment("blue+yellow", -2, "late")
    assert game.seating.setup == Setup(("red+black", "blue+yellow"), ("blue+yellow",), None, True, rulings, (penalty,))
    assert game.seating.note == "Une note, très brève"
    assert [str(game.scan.board[cell]) for cell in [(0, 0), (0, 5)]] == ["BPPB:fish=2", "FFFF:wolf"]
    assert game.log.answers[0, 0].rings == ((0.324, 0.145), (-0.145, 0.37))
    assert [each.is_fish for each in game.table.cells[0, 0].water.things] == [True, True]
    assert [totals["Three"] for _, totals in history(client, game_id)] == [6, 4, 4, 4]

    assert patch(client, game_id, note="").json["error"] == "confirmed"
    client.delete(f"/api/games/{game_id}/confirmation")
    step(client, game_id, "undo")
    assert step(client, game_id, "undo")["points"]["red"] == 8  # six fish had been typed, twice
    assert app.editor.game(game_id).log.answers[0, 0].pooled


def test_several_photos_and_a_video_make_one_table_and_its_key_is_known(client, app, ids):
    game = app.editor.game(game_id := ids["several photos"])
    assert game.scan.board == parse_board(
        "BBVB RRVB RYVR YYVY YYKK\nVRRV VVKR VBBV VVYB KVVV\nRVVV KFVV BFFF YVVF VVVV"
    )
    assert game.files == ("left.jpg", "sweep.mp4", "right.jpg")
    assert [(each.file, each.frame, each.placement, each.changed) for each in game.table.layers] == [
        (0, None, (0, 0, 0), set()),
        (1, 1, (0, 0, 0), set()),
        (1, 2, (0, 0, 1), set()),
        (1, 8, (0, 0, 2), set()),
        (2, None, (1, 0, 4), {(0, 4)}),
    ]
    assert client.get(f"/page/{seen(client, game_id)['photo']['mosaic']}").mimetype == "image/jpeg"
    repeat = client.post("/api/games", headers={"Idempotency-Key": "the left half"})
    assert (repeat.status_code, repeat.json["id"], repeat.json["version"]) == (201, game_id, 1)


def test_the_provisional_games_keep_their_doubts_and_take_an_answer(client, app, ids):
    [layer] = app.editor.game(ids["two layouts"]).table.layers
    assert len(layer.observation.layouts) == 2
    game = app.editor.game(game_id := ids["untidy"])
    assert {cell for cell, answer in game.log.answers.items() if answer.present} == {(0, 1), (1, 3), (2, 0), (2, 1)}
    [[likeliest, *_]] = game.table.layers[0].observation.joins
    assert (likeliest.cells, likeliest.turns, game.table.cells[2, 1].hidden) == (((1, 3),), 0, "glare")
    assert (str(game.scan.board[0, 0]), game.final, game.result.points["red"]) == ("FFFF:?", False, 2)
    assert correct(client, game_id, game.table_version, (0, 0), "FFFF:wolf").status_code == 200
    assert (app.editor.game(game_id).result.points["red"], labels(app)) == (0, [*LESSONS, "FFFF:wolf FFFF"])


def test_the_box_has_its_lessons_and_the_rows_are_half_checked(client, app):
    assert labels(app) == LESSONS
    assert {"FFFF:wolf", "FFFF:hunter"} <= {str(picture.face) for picture in app.box.catalogue().pictures}
    assert app.box.catalogue().fish.is_fish.sum() == 5
    [rows_id] = client.get("/page/box").json["rows"]
    kept, dropped, *_ = client.get(f"/page/box/rows/{rows_id}").json["tiles"]
    assert (kept["face"], kept["status"], dropped["status"]) == ("VRVV", "ready", "dropped")
    client.post(f"/page/box/rows/{rows_id}", json={"tiles": [kept]})
    assert labels(app) == [*LESSONS, "VRVV VRVV"]


def test_each_screen_is_on_its_game(client, ids):
    for cookie, game, own in (("big-11111111", "ponds", []), ("small-22222222", "untidy", [ids["untidy"]])):
        client.set_cookie("moutons-screen", cookie)
        pulse = client.get("/page/pulse").json
        assert (pulse["game"], pulse["own"]) == (ids[game], own)


def test_the_deletion_and_the_renaming_can_be_undone(client, app, ids, set_clock):
    set_clock(29)
    app.deletions.expire()
    trash = client.get("/page/trash").json
    [deleted], [renaming] = trash["games"], trash["renamings"]
    client.post(f"/page/games/{deleted['game']['id']}/restore")
    game = client.get(f"/api/games/{deleted['game']['id']}").json
    assert (game["names"], game["totals"]) == ({"red": "One", "black": "Five"}, {"red": 7, "black": 9})
    client.delete(f"/page/players/renamings/{renaming['id']}")
    assert [app.editor.game(ids[each]).seating.names["blue"] for each in ("corrected", "by hand")] == ["Tow", "Two"]
    assert history(client, ids["corrected"])[0][1] == {"One": 2, "Tow": 8}


def test_years_later_only_the_trash_has_gone(client, app, ids, set_clock):
    set_clock(3650)
    app.deletions.expire()
    assert client.get("/page/trash").json == {"games": [], "renamings": []}
    assert (game_ids(app), labels(app)) == (list(ids.values()), LESSONS)


def names_in(part):
    """The names of a record's fields, at any depth."""
    if isinstance(part, dict):
        return {key for key in part if isinstance(key, str)} | names_in(list(part.values()))
    return set().union(*map(names_in, part)) if isinstance(part, list) else set()


def packed_names(data):
    return names_in(msgpack.decode(zlib.decompress(data)))


@pytest.mark.parametrize(
    ("query", "kind"),
    [
        ("entry FROM steps", Entry),
        ("result FROM steps WHERE result NOT NULL", Result),
        ("layer FROM layers", Layer),
        ("batch FROM outbox", Batch),
    ],
)
def test_no_stored_field_is_passed_over(tmp_path, query, kind):
    """A field that has a default would be renamed, and its data lost, without any error."""
    records = run_sql(copy_of("format-3", tmp_path) / "games.sqlite3", f"SELECT {query}")
    assert records
    for (data,) in records:
        assert packed_names(data) - packed_names(pack(unpack(data, kind))) == set()


def test_no_field_of_an_event_is_passed_over(tmp_path):
    for (text,) in run_sql(copy_of("format-3", tmp_path) / "box.sqlite3", "SELECT events FROM examples"):
        kept = json.encode(json.decode(text, type=list[Event]))
        assert names_in(json.decode(text)) - names_in(json.decode(kept)) == set()


def test_the_backup_is_restored(client, app):
    with (FIXTURES / "format-3-backup.zip").open("rb") as file:
        assert client.post("/page/backups/restore", data={"backup": file}).json == {"games": 2}
    games = [client.get(f"/api/games/{each}").json for each in game_ids(app)]
    assert [(game["names"], game["totals"], game["final"]) for game in games] == [
        ({"red": "One", "blue": "Tow"}, {"red": 2, "blue": 8}, True),
        ({"red": "One", "blue": "Two"}, {"red": 30, "blue": 30}, True),
    ]
    assert sorted(labels(app)) == sorted(LESSONS[:3])
