"""A change names what it is about: it is refused if that is settled, and nothing else is a conflict."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest

from moutons.vision.tiles.flaws import Flaw, FlawKind
from tests.web.tables import PLAIN, TWO_FORESTS, edit, form, seen


def name(client, game, number, character):
    question = game["scan"]["questions"][number]
    tiles = [subject | {"character": character} for subject in question["subjects"]]
    return edit(client, game["id"], "marks", game["versions"]["table"], about=question["about"], tiles=tiles)


def change(client, game, cell, face):
    tiles = [{"id": cell["id"], "face": face}]
    return edit(client, game["id"], "answer", game["versions"]["table"], about=cell["about"], tiles=tiles)


def seat(client, game, names=None, **setup):
    wanted = deepcopy(game["seating"])
    wanted["names"] |= names or {}
    wanted["setup"] |= setup
    return edit(client, game["id"], "seating", game["versions"]["seating"], seen=game["seating"], seating=wanted)


def test_a_settled_question_is_refused_and_another_is_not(client, lay):
    game = seen(client, lay(TWO_FORESTS))
    now = name(client, game, 0, "wolf").json
    assert name(client, game, 0, "hunter").json["error"] == "question-settled"
    assert seen(client, game["id"]) == now
    assert name(client, game, 1, "hunter").json["scan"]["questions"] == []


def test_answers_that_come_at_once_are_judged_in_turn(client, lay, app):
    game = seen(client, lay(TWO_FORESTS))
    with ThreadPoolExecutor(4) as screens:
        replies = screens.map(lambda n: name(client.application.test_client(), game, n % 2, "wolf"), range(4))
        assert sorted(reply.status_code for reply in replies) == [200, 200, 409, 409]
    assert len(app.editor.game(game["id"]).log.done) == 3


def test_a_question_keeps_its_name_when_the_rows_are_renumbered(client, lay):
    game = seen(client, lay(TWO_FORESTS))
    above = next(cell for cell in game["vacancies"] if cell["id"] == [-1, 3])
    assert change(client, game, above, "VVVV").status_code == 200
    assert name(client, game, 0, "wolf").status_code == 200


def test_a_question_goes_with_its_tile_and_with_its_photo(client, lay, first_game):
    game = seen(client, lay(TWO_FORESTS))
    asked = game["scan"]["questions"][0]["subjects"][0]["id"]
    change(client, game, next(tile for tile in game["scan"]["tiles"] if tile["id"] == asked), "PPPP:?")
    assert name(client, game, 0, "wolf").json["error"] == "question-settled"
    client.post(f"/page/games/{game['id']}/photo", data=form(first_game))
    assert name(client, game, 1, "wolf").json["error"] == "question-settled"


def test_only_a_change_to_the_same_tile_is_a_conflict(client, lay):
    game = seen(client, lay(PLAIN))
    one, other, *_ = game["scan"]["tiles"]
    statuses = [change(client, game, *each).status_code for each in ((one, "VRRV"), (one, "BBBB"), (other, "VVVV"))]
    assert statuses == [200, 409, 200]


def test_a_check_covers_only_the_warning_that_was_shown(client, lay):
    game = seen(client, lay(TWO_FORESTS, flaws=(Flaw(FlawKind.TOO_SMALL, ((1, 0),)),)))
    [about] = [each["about"] for each in game["scan"]["warnings"] if each["kind"] == "too-small"]
    name(client, game, 0, "wolf")
    statuses = [edit(client, game["id"], "dismiss", 1, kind="too-small", about=about).status_code for _ in range(2)]
    assert statuses == [200, 409]


def test_changes_to_different_seats_are_all_kept(client, lay):
    game = seen(client, lay(PLAIN, confirmed=False))
    seat(client, game, {"red": "One"})
    seat(client, game, {"blue": "Two"})
    seat(client, game, players=["red", "blue", "yellow"])
    seat(client, game, players=["red", "blue", "black"])
    seat(client, game, left=["blue"])
    now = seat(client, game, left=["blue"], box="red").json["seating"]
    assert now["names"] == {"red": "One", "blue": "Two"}
    assert [now["setup"][key] for key in ("players", "left", "box")] == [["red", "blue"], ["blue"], "red"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"names": {"red": "One"}}, {"names": {"red": "Two"}}),
        ({"left": ["red"]}, {"left": ["blue"]}),
        ({"players": ["red", "blue"]}, {"box": "black"}),
        ({"players": ["red"]}, {"players": ["blue"]}),
    ],
)
def test_changes_to_the_seating_that_disagree_are_refused(client, lay, first, second):
    game = seen(client, lay(PLAIN))
    now = seat(client, game, **first).json
    assert seat(client, game, **second).json["error"] == "seating-settled"
    assert seen(client, game["id"]) == now
