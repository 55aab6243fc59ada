from dataclasses import replace

import pytest

from tests.games.commands import set_seating
from tests.web.tables import PLAIN, POND, seen

PAIRS = ("red+black", "blue+yellow")


def seat(client, game, **changes):
    """As a screen that still shows `game` would."""
    seating = game["seating"] | changes | {"setup": game["seating"]["setup"] | changes.get("setup", {})}
    body = {"version": game["versions"]["seating"], "seen": game["seating"], "seating": seating, "stamp": game["stamp"]}
    return client.post(f"/page/games/{game['id']}/seating", json=body).json


def listed(client):
    return {player["name"]: player["games"] for player in client.get("/page/players").json}


def rename(client, name, to, merging=False):
    return client.post("/page/players/renamings", json={"name": name, "to": to, "merging": merging}).json


def test_the_podium_is_provisional_until_the_order_of_leaving_is_given_and_programs_see_that_alone(client, lay):
    game = seen(client, lay(POND.format(fish=3), ordered=False))
    public = client.get(f"/api/games/{game['id']}").json
    assert public["certain"]
    assert not game["result"]["final"]
    assert not seat(client, game, setup={"left": ["blue"]})["result"]["final"]
    assert seat(client, seen(client, game["id"]), setup={"left": []}, ordered=True)["result"]["final"]
    assert client.get(f"/api/games/{game['id']}").json == public | {"final": True}


def test_the_order_is_asked_again_when_the_players_change_but_not_of_a_lone_one(client, lay):
    game = seat(client, seen(client, lay(POND.format(fish=3))), names={"red": "One"}, setup={"box": "red"})
    assert game["result"]["final"]
    game = seat(client, game, setup={"players": ["red", "blue"]})
    assert not game["result"]["final"]
    assert seat(client, game, setup={"players": ["red"]})["result"]["final"]


@pytest.mark.parametrize("meanwhile", [{"left": ["blue"]}, {"players": ["red", "blue"]}])
def test_nobody_stopped_early_never_confirms_what_its_author_did_not_see(client, lay, meanwhile):
    game = seen(client, lay(PLAIN, ordered=False))
    seat(client, game, setup=meanwhile)
    assert seat(client, game, ordered=True)["error"] == "seating-settled"


def test_the_list_holds_those_who_played_and_the_last_games_people(client, played, lay):
    played({"red": "One", "blue": "Two"}, players=("red", "blue"))
    other_table = played({"red": "Three", "black": "Absent"}, players=("red", "yellow"))
    last = played({"red": "Two", "blue": "One"}, players=PAIRS, waterproof=True)
    assert listed(client) == {"Two": 2, "One": 2, "Three": 1}
    party = seen(client, lay(PLAIN, confirmed=False))["party"]
    assert (party["people"], party["paired"], party["waterproof"]) == (
        dict(zip(PAIRS, ["Two", "One"], strict=True)),
        True,
        True,
    )
    assert seat(client, seen(client, last), confirmed=False)["party"]["people"] == {"red": "Three", "yellow": None}
    assert set(seen(client, other_table)["names"]) == {"Two", "One"}


def test_a_newcomer_has_the_whole_order_asked_again(client, played):
    game = seen(client, played({}, players=("red", "blue", "yellow"), left=("red", "blue", "yellow")))
    seating = seat(client, game, setup={"players": ["red", "blue", "yellow", "black"]})["seating"]
    assert (seating["setup"]["left"], seating["ordered"]) == ([], False)


def test_namesakes_are_never_stored_even_from_two_screens(client, lay):
    game = seen(client, lay(PLAIN, confirmed=False))
    assert seat(client, game, names={"red": "Bee", "blue": "bee"})["error"] == "namesakes"
    seat(client, game, names={"red": "Bee"})
    assert seat(client, game, names={"blue": "BEE"})["error"] == "namesakes"
    assert seen(client, game["id"])["seating"]["names"] == {"red": "Bee"}


def test_a_corrected_name_does_not_come_back_from_a_screen_that_had_it(client, played, lay):
    played({"red": "Oen"})
    game = seen(client, lay(PLAIN, confirmed=False))
    rename(client, "Oen", "One")
    assert seat(client, game, names={"blue": "Oen"})["seating"]["names"] == {"blue": "One"}
    assert seat(client, seen(client, game["id"]), names={"red": "Oen"})["seating"]["names"] == {"red": "Oen"}


def test_a_name_typed_otherwise_makes_no_second_player(client, played, lay):
    played({"red": "Bêê"})
    game = seat(client, seen(client, lay(PLAIN)), names={"blue": "be\u0302e\u0302", "black": "new"})
    assert game["seating"]["names"] == {"blue": "Bêê", "black": "new"}
    assert seat(client, game, names={"black": "New"})["seating"]["names"] == {"black": "New"}


def test_a_name_is_corrected_in_every_game(client, played):
    games = [played({"red": "Oen"}), played({"blue": "Oen", "red": "Two"})]
    before = seen(client, games[1])
    rename(client, "Oen", " One ")
    assert [client.get(f"/api/games/{each}").json["names"] for each in games] == [
        {"red": "One"},
        {"blue": "One", "red": "Two"},
    ]
    assert seat(client, before, setup={"box": "red"})["seating"]["names"]["blue"] == "One"


@pytest.mark.parametrize(("to", "after"), [("One", {"One": 3}), ("", {"One": 2})])
def test_a_merger_or_a_removal_is_undone(client, played, to, after):
    for name in ("One", "1", "One"):
        played({"red": name})
    renaming = rename(client, "1", to, merging=bool(to))["renaming"]
    assert listed(client) == after
    client.delete(f"/page/players/renamings/{renaming}")
    assert listed(client) == {"One": 2, "1": 1}
    assert client.delete(f"/page/players/renamings/{renaming}").json["error"] == "gone-for-good"


def test_undo_leaves_a_seat_that_was_named_since(client, app, played):
    game_id = played({"red": "One"})
    renaming = rename(client, "One", "Two")["renaming"]
    game = app.editor.game(game_id)
    set_seating(app, game_id, replace(game.seating, names={"red": "Three"}))
    client.delete(f"/page/players/renamings/{renaming}")
    assert listed(client) == {"Three": 1}


@pytest.mark.parametrize(
    ("name", "to", "merging", "error"),
    [
        ("One", "Two", True, "played-together"),
        ("One", "Three", False, "name-taken"),
        ("Nobody", "Four", False, "player-gone"),
        ("One", "x" * 25, False, "bad-request"),
    ],
)
def test_a_renaming_that_is_refused_changes_nothing(client, played, name, to, merging, error):
    for names in ({"red": "One"}, {"red": "One", "blue": "Two"}, {"red": "Three"}):
        played(names)
    assert rename(client, name, to, merging)["error"] == error
    assert listed(client) == {"One": 2, "Two": 1, "Three": 1}
