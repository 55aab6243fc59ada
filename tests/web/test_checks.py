"""A check is private, leaves nothing behind, and is sure of a field only when nothing that it rests on is in doubt."""

import json
import sqlite3
from contextlib import closing

import pytest

from moutons.games import learning
from moutons.games.storage.screens import Screen
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.tiles.flaws import Flaw, FlawKind
from tests.games.commands import seen_as
from tests.tables import observation_of
from tests.web.tables import correct, edit, expansion_photo, form

PHONE = Screen("12345678", big=False)


@pytest.fixture
def client(client):
    client.set_cookie("moutons-screen", f"small-{PHONE.id}")
    return client


@pytest.fixture
def check(client, app, upload, monkeypatch):
    """Of a table that reads as this, but for the doubts that `observation_of` takes, and cells lost in glare."""
    monkeypatch.setattr(learning, "observe_again", lambda _, seen, *__: seen)  # the photo shows other tiles

    def check(text, lost=(), **doubts):
        seen = observation_of(text.replace(" | ", "\n"), hidden=dict.fromkeys(lost, "NESW"), **doubts)
        check_id = app.checks.begin(PHONE, seen_as(upload, seen), DEFAULT_SETUP).id
        return client.get(f"/page/games/{check_id}").json

    return check


def field(view, row, col, side):
    return next(each for each in view["scan"]["enclosures"] if [row, col, side] in each["sides"])


def asked(view, named):
    cards = {card["about"]: card for card in named.get("doubts", view["scan"]["doubts"])}
    return [(cards[about]["kind"], *cards[about]["cells"][0]) for about in named["questions"]]


def can_close(client, view, *side):
    versions = "{table},{seating}".format(**view["versions"])
    path = f"/page/checks/{view['id']}/enclosures/{field(view, *side)['id']}/closing"
    return client.get(path, query_string={"versions": versions}).json


def test_it_is_private_and_nothing_of_it_reaches_the_disk(client, app, tmp_path):
    client.get("/page/pulse")

    def on_disk():
        with closing(sqlite3.connect(tmp_path / "data" / "games.sqlite3")) as db:
            return list(db.iterdump())

    before, elsewhere = on_disk(), app.poll()
    send = {"headers": {"Idempotency-Key": "once"}}
    view, again = (client.post("/page/checks", data=form(expansion_photo()), **send).json for _ in range(2))
    assert view == again
    assert app.poll() == elsewhere
    assert client.get("/page/pulse").json["game"] == view["id"]
    body = {"version": 1, "tiles": [{"id": view["scan"]["tiles"][0]["id"], "face": "FFFF:wolf"}]}
    view = client.post(f"/page/games/{view['id']}/answer", json=body, headers={"Idempotency-Key": "twice"}).json
    assert view["scan"]["tiles"][0]["face"] == "FFFF:wolf"
    assert [word for word in ("total", "winner", "best", "player", "names") if word in json.dumps(view)] == []
    assert client.get(f"/page/photos/{view['photo']['id']}").status_code == 200
    assert (client.get("/page/games").json["games"], client.get("/page/tables").json) == ([], [])
    assert client.get(f"/api/games/{view['id']}").status_code == 404
    assert (on_disk(), app.box.lessons()) == (before, [])
    assert client.delete("/page/checks").json["game"] is None
    assert client.get(f"/page/photos/{view['photo']['id']}").status_code == 404


def test_a_doubt_that_changes_no_result_is_asked_of_its_own_field_alone(client, check):
    view = check("VRVV VVBR | . BBVV", doubts={(1, 1, 1): {"B": 0.6, "Y": 0.4}})
    assert view["scan"]["tiles"][2]["face"] == "BBVV"
    assert (field(view, 0, 0, "E")["sure"], field(view, 0, 1, "S")["sure"]) == (True, False)
    assert asked(view, field(view, 0, 1, "S")) == [("face", 1, 1)]
    assert field(correct(client, view["id"], 1, (1, 1), "BBVV").json, 0, 1, "S")["sure"]


def test_an_unknown_character_is_asked_about_even_beside_an_open_field(client, check):
    view = check("FFFF FRRF")
    assert asked(view, field(view, 0, 1, "E")) == [("character", 0, 0)]
    named = edit(client, view["id"], "marks", 1, tiles=[{"id": [0, 0], "character": "wolf"}]).json
    assert field(named, 0, 1, "E")["sure"]
    assert field(named, 0, 1, "E")["threats"]


def test_a_place_lost_in_glare_or_a_clash_unsettles_the_field_beside_it(client, check):
    view = check("VRRV VVVR | RVVV", lost=[(1, 0)])
    assert asked(view, field(view, 0, 0, "E")) == [("place", 1, 0)]
    view = check("VRVV VVVB")
    assert [field(view, 0, 0, "E")[each] for each in ("sure", "warnings")] == [False, ["misplaced"]]
    assert can_close(client, view, 0, 0, "E")["answer"] == "Probably not"
    view = edit(client, view["id"], "dismiss", 1, kind="misplaced").json
    assert can_close(client, view, 0, 0, "E")["answer"] == "No"


def test_closing_rests_on_the_whole_table(client, check):
    row = "RVVV VVVV VYVV VVVY"
    assert can_close(client, check(row), 0, 0, "N")["answer"] == "Yes"
    view = check(row, flaws=[Flaw(FlawKind.TOO_SMALL, ((0, 3),), True)])
    found = can_close(client, view, 0, 0, "N")
    assert (field(view, 0, 0, "N")["sure"], found["answer"], found["warnings"]) == (True, "Probably", ["too-small"])


def test_a_far_tile_that_may_be_the_one_that_is_needed_is_asked_about(client, check):
    """Only RRVB fits the hole, and its back is YYKK."""
    table = "VKYV VVRK . | YBVV . VVVR | VYVV VVVY VVKV | . . KKYB"
    assert can_close(client, check(table), 0, 1, "S")["answer"] == "Yes"
    view = check(table, doubts={(3, 2, 3): {"B": 0.7, "Y": 0.3}})
    found = can_close(client, view, 0, 1, "S")
    assert (field(view, 0, 1, "S")["sure"], found["answer"]) == (True, "Probably")
    assert asked(view, found) == [("face", 3, 2)]


def test_wool_is_switched_and_an_old_question_is_refused(client, check):
    view = check("RPVV RVVP")
    woolly = client.put(f"/page/checks/{view['id']}/wool", json={"waterproof": True}).json
    assert [len(each["scan"]["enclosures"]) for each in (view, woolly)] == [2, 1]
    assert can_close(client, view, 0, 0, "N")["error"] == "conflict"
