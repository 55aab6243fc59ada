"""Deleting and forgetting can be undone."""

from unittest.mock import ANY

import pytest

from tests.games.commands import labels
from tests.web.tables import PLAIN, correct, edit


def test_a_deleted_game_comes_back_whole_and_on_show(client, lay):
    game_id = lay(PLAIN)
    correct(client, game_id, 1, (0, 0), "VRRV")
    before = edit(client, game_id, "undo", 2).json
    for _ in range(2):
        client.delete(f"/page/games/{game_id}")
    assert [each["game"]["id"] for each in client.get("/page/trash").json["games"]] == [game_id]
    assert client.post(f"/page/games/{game_id}/restore").json["game"] == game_id
    assert client.get(f"/page/games/{game_id}").json == before | {"stamp": ANY}
    assert client.get(f"/page/photos/{before['photo']['id']}").status_code == 200
    assert edit(client, game_id, "redo", 3).status_code == 200
    assert client.post(f"/page/games/{game_id}/restore").json["error"] == "gone-for-good"


def test_it_does_not_push_aside_the_game_that_took_its_place(client, lay):
    client.delete(f"/page/games/{(deleted := lay(PLAIN))}")
    newer = lay(PLAIN)
    assert client.post(f"/page/games/{deleted}/restore").json["game"] == newer


@pytest.mark.parametrize("what", ["all", "picture", "answer"])
def test_what_was_forgotten_comes_back(client, app, answered, what):
    before, listed = labels(app), client.get("/page/box").json["lessons"]
    path = {"all": "", "picture": f"/{app.box.lessons()[0].id}", "answer": f"/{listed[0]['id']}"}[what]
    forgotten = client.delete(f"/page/box/lessons{path}").json["forgotten"]
    assert labels(app) != before
    amendments = app.box.revision()
    box = client.post(f"/page/box/forgotten/{forgotten}/restore").json
    assert (labels(app), box["lessons"], box["forgotten"]) == (before, listed, None)
    assert app.box.revision() > amendments  # so that games are observed again


def test_an_answer_that_was_undone_meanwhile_does_not_come_back(client, app, answered):
    forgotten = client.delete("/page/box/lessons").json["forgotten"]
    for _ in range(3):  # the fish, and the wolves, which took a second tap
        assert edit(client, answered, "undo", app.editor.game(answered).table_version).status_code == 200
    client.post(f"/page/box/forgotten/{forgotten}/restore")
    assert len(labels(app)) == 4
    assert not any("wolf" in label or "fish" in label for label in labels(app))
