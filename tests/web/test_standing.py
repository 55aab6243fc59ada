"""A result that stands: its history, its confirmation, adjustments, dates, and games with no photo."""

import pytest

from tests.games.commands import game_ids
from tests.web.seasons import RED_2_BLUE_6, RED_4_BLUE_2, play
from tests.web.tables import FOREST, correct, edit, form, patch

NAMES = {"red": "One", "blue": "Two"}
PENALTY = {"player": "blue", "points": -5, "reason": "# setup: --players red"}


@pytest.fixture
def game(app, lay):
    """Red has 4, and blue 2 and 6 for leaving."""
    return play(app, lay, RED_4_BLUE_2, NAMES)


@pytest.fixture
def as_a_phone(client, app):
    def as_a_phone():
        client.set_cookie("moutons-screen", "small-12345678")
        client.environ_base["REMOTE_ADDR"] = "192.168.1.50"
        client.get(f"/?token={app.code.token}")

    return as_a_phone


def history(client, game_id):
    def totals(outcome):
        return outcome and [(seat["name"], seat["total"]) for seat in outcome["seats"]]

    events = client.get(f"/page/games/{game_id}/history").json["events"]
    return [(each["what"], each["device"], totals(each["before"]), totals(each["after"])) for each in events]


def by_hand(client, counted, played="2026-03-01T20:00:00Z", **more):
    seating = {"setup": {"players": list(counted)}, "names": NAMES, "confirmed": True, "ordered": True}
    return client.post(
        "/page/games/by-hand", json={"seating": seating | {"counted": counted, **more}, "played": played}
    )


def test_each_change_after_the_first_final_is_in_the_history(client, lay, as_a_phone):
    game = lay(FOREST.format(who="?"))
    patch(client, game, players=["red", "blue"], names=NAMES, left=[])
    assert history(client, game) == []
    correct(client, game, 1, (0, 0), "FFFF:hunter")
    as_a_phone()
    correct(client, game, 2, (0, 0), "FFFF:wolf")
    patch(client, game, names={"red": "Two", "blue": "One"})
    first, wolf, swapped = [("One", 2), ("Two", 2)], [("One", 0), ("Two", 2)], [("Two", 0), ("One", 2)]
    phone = history(client, game)[0][1]
    assert phone.startswith("phone ")
    assert history(client, game) == [
        ("the names", phone, wolf, swapped),
        ("the change to a tile", phone, first, wolf),
        ("The result turned final", "a program on the computer", None, first),
    ]
    assert client.get(f"/page/games/{game}").json["changes"] == 2


def test_a_game_that_was_final_before_it_had_a_history_starts_one(app, client, game):
    app.database.write("DELETE FROM history")
    patch(client, game, box="blue")
    assert history(client, game)[0][2:] == ([("One", 4), ("Two", 8)], [("One", 4), ("Two", 6)])


def test_a_confirmed_game_takes_no_change_until_the_computer_unlocks_it(client, game, first_game, as_a_phone):
    correct(client, game, 1, (0, 5), "PVVV")
    as_a_phone()
    before = client.post(f"/api/games/{game}/confirmation").json
    seating, api, page = client.get(f"/page/games/{game}").json["seating"], f"/api/games/{game}", f"/page/games/{game}"
    refusals = [
        patch(client, game, left=["red"]),
        patch(client, game, note="a note"),
        client.post(f"{api}/tiles", json={"tiles": [{"row": 0, "col": 0, "face": "VVVV"}]}),
        client.post(f"{api}/photos", data=form(first_game)),
        client.post(f"{page}/photo", data=form(first_game)),
        client.post(f"{page}/date", json={"played": "2026-01-01T00:00:00Z"}),
        edit(client, game, "undo", 2),
        edit(client, game, "again", 2),
        edit(client, game, "seating", 3, seating=seating | {"names": {}}),
        client.delete(page),
    ]
    assert {(each.status_code, each.json["error"]) for each in refusals} == {(409, "confirmed")}
    renaming = {"name": "One", "to": "Three", "merging": False}
    assert client.post("/page/players/renamings", json=renaming).json["error"] == "confirmed-player"
    assert [client.delete(f"{path}/confirmation").status_code for path in (api, page)] == [403, 403]
    assert (before["confirmed"], client.get(api).json) == (True, before)

    client.environ_base["REMOTE_ADDR"] = "127.0.0.1"
    assert not client.delete(f"{api}/confirmation").json["confirmed"]
    assert patch(client, game, left=["red"]).json["winners"] == ["red"]
    assert [each[0] for each in history(client, game)[:3]] == ["the order of leaving", "Unlocked", "Confirmed"]


def test_only_the_computer_backs_up_restores_and_deletes_for_good(client, game, as_a_phone):
    name = client.post("/page/backups").json["name"]
    client.delete(f"/page/games/{game}")
    as_a_phone()
    backups = "/page/backups"
    refusals = [
        *(client.get(backups + path) for path in ("", f"/files/{name}")),
        *(client.post(backups + path) for path in ("", "/restore", f"/files/{name}/restore", f"/files/{name}/fill")),
        *(client.delete(path) for path in (f"{backups}/files/{name}", f"/page/trash/games/{game}")),
    ]
    assert {each.json["error"] for each in refusals} == {"computer-only"}
    assert client.post(f"/page/games/{game}/restore").status_code == 200


def test_only_the_final_result_that_was_seen_is_confirmed(client, lay, game):
    assert client.post(f"/api/games/{lay(RED_4_BLUE_2, ordered=False)}/confirmation").json["error"] == "not-final"
    seen = client.get(f"/page/games/{game}").json["versions"]
    patch(client, game, box="red")
    assert client.post(f"/page/games/{game}/confirmation", json=seen).json["error"] == "conflict"


def test_an_adjustment_changes_the_winner_and_shows_as_such(client, game):
    changed = patch(client, game, adjustments=[PENALTY], note="left early\n--players blue").json
    assert (changed["totals"], changed["winners"], changed["final"]) == ({"red": 4, "blue": 3}, ["red"], True)
    assert client.get(f"/page/games/{game}").json["result"]["places"][1]["sum"].endswith("5 as an adjustment")
    assert client.get("/page/season/games").json["games"][0]["seats"][1]["adjustments"] == [PENALTY]
    assert [each["name"] for each in client.get("/api/season").json["players"]] == ["One", "Two"]
    assert patch(client, game, players=["red+yellow", "black+blue"]).json["sums"]["black+blue"]["adjustment"] == -5
    assert "adjustments" not in patch(client, game, players=["red", "yellow"]).json["setup"]


def test_a_game_counted_by_hand_is_in_the_season(client, game):
    added = by_hand(client, {"red": 30, "blue": 30}, tie_winner="red").json
    assert (added["result"]["headline"], added["scan"]) == ("One wins!", None)
    assert patch(client, added["id"], adjustments=[PENALTY]).json["totals"] == {"red": 30, "blue": 25}
    assert client.post(f"/api/games/{added['id']}/confirmation").json["confirmed"]
    season = client.get("/api/season").json
    assert [(each["name"], each["wins"], each["average"]) for each in season["players"]] == [
        ("One", 1, 17),
        ("Two", 1, 16.5),
    ]
    listed = client.get("/page/games").json["games"][1]
    assert (listed["totals"], client.get(listed["thumbnail"]).status_code) == ({"red": 30, "blue": 25}, 200)


def test_a_game_has_either_a_photo_or_totals(app, client, game, first_game):
    added = by_hand(client, {"red": 3}).json["id"]
    seating = client.get(f"/page/games/{game}").json["seating"] | {"counted": {"red": 99, "blue": 0}}
    refusals = [
        edit(client, game, "seating", 2, seating=seating),
        by_hand(client, {}),
        by_hand(client, {"red": 1000}),
        by_hand(client, {"red": 1}, played="2099-01-01T00:00:00Z"),
        patch(client, added, players=["red", "blue"]),
        client.post(f"/page/games/{added}/photo", data=form(first_game)),
        edit(client, added, "layout", 1, number=0),
    ]
    assert [each.status_code for each in refusals] == [400] * 5 + [409] * 2
    assert len(game_ids(app)) == 2


def test_a_photo_that_is_scored_later_is_dated_when_it_was_taken(client, game):
    assert patch(client, game, created="2025-12-24T21:00:00+01:00").json["created"] == "2025-12-24T20:00:00+00:00"
    counted = [client.get(f"/api/season?{span}").json["counted"] for span in ("to=2025-12-26", "from=2025-12-26")]
    assert (counted, client.get(f"/page/games/{game}").json["created"][:10]) == ([1, 0], "2025-12-24")


def test_a_game_dated_in_the_future_does_not_pass_for_the_last(app, client, lay, bare_table):
    play(app, lay, RED_2_BLUE_6, {"red": "Old"}, "2099-01-01T00:00:00+00:00", waterproof=True)
    play(app, lay, RED_4_BLUE_2, NAMES)
    new = client.post("/page/games", data=form(bare_table)).json
    assert (new["seating"]["setup"]["waterproof"], new["party"]["people"]) == (False, NAMES)


@pytest.mark.parametrize(
    "name", ["O\u200bne", "\ufeffOne\u200d", "\u202eOne", "O\xadne\ufe0f", "One\u3164", "One\u200b\u200d"]
)
def test_invisible_characters_make_no_second_player(client, lay, game, name):
    other = lay(RED_4_BLUE_2)
    assert patch(client, other, names={"black": name}).json["names"] == {"black": "One"}
    assert patch(client, other, names={"red": name}).json["error"] == "namesakes"


def test_an_emoji_keeps_what_joins_it(client, game):
    name = "\U0001f469\u200d\U0001f33e"
    assert patch(client, game, names={"red": name}).json["names"]["red"] == name
