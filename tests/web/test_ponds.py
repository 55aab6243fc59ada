"""The route that answers the question about ponds."""

import pytest

from tests.ponds import photographed
from tests.web.tables import edit, form


@pytest.fixture
def game(client):
    return client.post("/page/games", data=form(photographed()[0])).json


def as_proposed(game, **more):
    ponds = next(question for question in game["scan"]["questions"] if question["kind"] == "fish")["ponds"]
    return [{"shores": [rings_of(shore) for shore in pond["shores"]], **more} for pond in ponds[:1]]


def rings_of(shore):
    return {"id": shore["id"], "side": shore["sides"][0], "rings": [t["spot"] for t in shore["things"] if t["fish"]]}


@pytest.mark.parametrize(
    "change", [{"side": 0}, {"id": [40, 40]}, {"rings": [[3, 0]]}, {"rings": [[0, 0.3]] * 100}, {"rings": [[0]]}]
)
def test_rings_that_cannot_be_are_refused(client, game, change):
    [pond] = as_proposed(game)
    pond["shores"][0] |= change
    assert edit(client, game["id"], "ponds", 1, tiles=[pond]).status_code == 400
    assert client.get(f"/page/games/{game['id']}").json["versions"]["table"] == 1


@pytest.mark.parametrize("typed", [-1, 100, 2.5, "3"])
def test_a_number_that_cannot_be_is_refused(client, game, typed):
    assert edit(client, game["id"], "ponds", 1, tiles=as_proposed(game, typed=typed)).status_code == 400


def test_a_wrong_number_from_two_screens_does_not_confirm_itself(client, game):
    sent = {"about": game["scan"]["questions"][0]["about"], "tiles": as_proposed(game, typed=9)}
    assert edit(client, game["id"], "ponds", 1, **sent).json["scan"]["questions"][0]["ponds"][0]["said"] == 9
    assert edit(client, game["id"], "ponds", 1, **sent).json["error"] == "question-settled"


def test_a_stored_game_gives_programs_the_fish_that_were_ringed(client, game):
    edit(client, game["id"], "ponds", 1, tiles=as_proposed(game))
    tiles = client.get(f"/api/games/{game['id']}").json["tiles"]
    assert [(tile["face"], len(tile["fish"])) for tile in tiles[:2]] == [("BPPB:fish=2", 2), ("BYPP:fish=1", 1)]
