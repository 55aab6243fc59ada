import pytest

from moutons.scorer import Rulings, Setup, parse_board
from moutons.vision.tiles.flaws import Flaw, FlawKind
from tests.web.tables import FOREST, PLAIN, correct, edit, form


def seat(client, game_id, version=1, names=None, **setup):
    seating = {"setup": setup, "names": names or {}, "confirmed": True, "ordered": True}
    return edit(client, game_id, "seating", version, seating=seating)


def test_an_answer_and_its_undo_show_through_the_public_route(client, lay):
    game = lay(FOREST.format(who="?"))
    before = client.get(f"/api/games/{game}").json
    assert (before["points"]["red"], [question["kind"] for question in before["questions"]]) == (2, ["character"])
    correct(client, game, 1, (0, 0), "FFFF:wolf")
    after = client.get(f"/api/games/{game}").json
    assert (after["points"]["red"], after["questions"]) == (0, [])
    edit(client, game, "undo", 2)
    assert client.get(f"/api/games/{game}").json == before | {"version": 3}
    assert edit(client, game, "undo", 3).json["error"] == "no-undo"


def test_tiles_are_added_and_removed(client, lay):
    game = lay("VRVV VVVR")
    assert correct(client, game, 1, (0, -1), "BVBB").status_code == 200
    correct(client, game, 2, (0, 1), None)  # its id, though it is now in column 2
    assert parse_board(client.get(f"/page/games/{game}/board.txt").text) == parse_board("BVBB VRVV")
    correct(client, game, 3, (0, -1), None)
    assert correct(client, game, 4, (0, 0), None).json["error"] == "last-tile"


def test_a_change_to_a_game_that_has_moved_on_is_refused(client, lay):
    game = lay(PLAIN)
    correct(client, game, 1, (0, 0), "VRRV")
    assert seat(client, game, box="red").status_code == 200  # the seating has a version of its own
    now = client.get(f"/page/games/{game}").json
    late = [
        correct(client, game, 1, (0, 0), "BBBB"),
        edit(client, game, "undo", 1),
        seat(client, game, box="blue"),
    ]
    assert [(response.status_code, response.json["error"]) for response in late] == [(409, "conflict")] * 3
    assert client.get(f"/page/games/{game}").json == now


def test_undo_never_makes_an_old_version_current_again(client, lay):
    game = lay(PLAIN)
    correct(client, game, 1, (0, 0), "VRRV")
    edit(client, game, "undo", 2)
    assert correct(client, game, 1, (0, 0), "BBBB").status_code == 409


def test_a_retake_keeps_the_seating_and_can_be_undone(client, lay, first_game):
    game = lay(PLAIN)
    before = seat(client, game, names={"red": "Red's"}, players=["red", "blue"], left=["blue"]).json
    after = client.post(f"/page/games/{game}/photo", data=form(first_game)).json
    assert after["seating"] == before["seating"]
    assert len(after["scan"]["tiles"]) > len(before["scan"]["tiles"])
    assert edit(client, game, "undo", 2).json["scan"] == before["scan"]
    assert edit(client, game, "redo", 3).json["scan"] == after["scan"]
    edit(client, game, "undo", 4)
    correct(client, game, 5, (0, 0), "VRRV")  # after which the retake cannot be redone
    assert client.get(f"/page/photos/{after['photo']['id']}").status_code == 404


def test_a_failed_retake_changes_nothing(client, lay):
    game = lay(PLAIN)
    before = client.get(f"/page/games/{game}").json
    assert client.post(f"/page/games/{game}/photo", data=form(b"junk")).status_code == 422
    assert client.get(f"/page/games/{game}").json == before


def test_a_dismissed_warning_goes(client, lay):
    game = lay(PLAIN, flaws=(Flaw(FlawKind.TOO_SMALL, ((0, 3),)),))
    warnings = edit(client, game, "dismiss", 1, kind="too-small").json["scan"]["warnings"]
    assert "too-small" not in [warning["kind"] for warning in warnings]


def test_names_and_house_rules_are_remembered(client, lay, bare_table):
    seat(client, lay(PLAIN), names={"red": "  one\ttwo\0 ", "blue": ""}, box="red", rulings={"shared_ties": True})
    seating = client.post("/page/games", data=form(bare_table)).json["seating"]
    assert seating["setup"]["rulings"]["shared_ties"]
    assert (seating["names"], seating["setup"]["box"], seating["confirmed"]) == ({}, None, False)
    assert [each["name"] for each in client.get("/page/players").json] == ["one two"]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("answer", {"tiles": [{"id": [0, 0], "face": "RRRR:wolf"}]}),
        ("answer", {"tiles": [{"id": [50, 0], "face": "RRRR"}]}),
        ("answer", {"tiles": [{"id": ["0", 0], "face": "RRRR"}]}),
        ("answer", {"tiles": [{"id": [0, 0]}]}),
        ("answer", {}),
        ("marks", {"tiles": []}),
        ("marks", {"tiles": [{"id": [0, 0], "face": "FFFF:wolf"}]}),
        ("marks", {"tiles": [{"id": [0, 0], "character": "wolf"}]}),
        ("marks", {"tiles": [{"id": [0, 0], "fish": [2]}]}),
        ("marks", {"tiles": [{"id": [9, 0], "character": None}]}),
        ("terrains", {"tiles": []}),
        ("terrains", {"tiles": [{"id": [0, 0], "side": "up", "terrain": "pond"}]}),
        ("terrains", {"tiles": [{"id": [0, 0], "side": 0, "terrain": ""}]}),
        ("terrains", {"tiles": [{"id": [9, 0], "side": 0, "terrain": "pond"}]}),
        ("dismiss", {"kind": "blur"}),
        ("grid", {"corners": [[0, 0], [1, "x"]]}),
        ("grid", {"corners": [[0, 0], [50, 50], [100, 100], [150, 150]]}),
        ("grid", {"corners": [[0, 0], [1e300, 0], [100, None], [0, 100]]}),
        ("seating", {"seating": {}}),
        ("seating", {"seating": {"setup": {"players": []}, "names": {}, "confirmed": True}}),
        ("seating", {"seating": {"setup": {}, "names": {"green": "x"}, "confirmed": True}}),
        ("seating", {"seating": {"setup": {}, "names": {"red": "x" * 25}, "confirmed": True}}),
    ],
)
def test_a_senseless_change_is_refused(client, lay, route, body):
    game = lay(PLAIN)
    response = edit(client, game, route, 1, **body)
    assert response.status_code in (400, 422)
    assert response.json["text"]
    assert client.get(f"/page/games/{game}").json["versions"] == {"seating": 1, "table": 1}


def test_past_games_are_listed_newest_first_and_deleted_with_their_photos(client, lay):
    older, newer = lay(PLAIN), lay(PLAIN)
    listing = client.get("/page/games?count=1").json
    assert ([game["id"] for game in listing["games"]], listing["more"]) == ([newer], True)
    photo = client.get(f"/page/games/{newer}").json["photo"]["id"]
    pictures = [listing["games"][0]["thumbnail"], f"/page/photos/{photo}"]
    assert [client.get(each).status_code for each in pictures] == [200, 200]
    assert client.delete(f"/page/games/{newer}").json["game"] is None
    assert [client.get(each).status_code for each in pictures] == [404, 404]
    assert [game["id"] for game in client.get("/page/games").json["games"]] == [older]


@pytest.mark.parametrize(("names", "headline"), [({}, "Red and black win!"), ({"red": "Bee"}, "Bee wins!")])
def test_the_verb_agrees_with_a_player_of_two_colours(client, lay, names, headline):
    game = seat(client, lay("VRVV VVVR", confirmed=False), names=names, players=["red+black", "blue+yellow"]).json
    assert game["result"]["headline"] == headline


def test_a_set_up_that_leaves_things_out_is_served_whole(client, lay):
    game = seat(client, lay(PLAIN), rulings={"shared_ties": True}).json
    assert game["seating"]["setup"] == Setup(rulings=Rulings(shared_ties=True)).to_json() | {"adjustments": []}
