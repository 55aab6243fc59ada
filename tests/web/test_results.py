"""A final result is stored, and no update of Moutons changes it.

The last release of format 2 wrote `format-2-season` from rendered tables, and answered as in its `results.json`. Never
make them anew.
"""

import json
from dataclasses import replace

import pytest

from moutons.games import game as game_module
from moutons.games import result as result_module
from moutons.games.seating import Seating
from moutons.scorer import parse_face
from moutons.scorer.scoring import standings
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.questions import FaceQuestion
from moutons.vision.inference.scan import infer
from moutons.vision.inference.warnings import TooSmall
from moutons.web.app import create_app
from tests.games.commands import set_seating
from tests.web.folders import FIXTURES, copy_of, opened
from tests.web.seasons import RED_4_BLUE_2, play, rename
from tests.web.tables import correct, edit

OLD = FIXTURES / "format-2-season"
KEPT = ("board", "points", "totals", "winners", "certain", "names")


def doubtful(table, log, setup):
    """Inference as an update might have it: it reads a tile otherwise, asks about it, and warns."""
    cell = min(table.cells)
    misread = Entry(Act.FACES, {cell: parse_face("KKKK")})
    scan = infer(table, Log((*log.done[:-1], misread, log.done[-1])), setup)
    question = FaceQuestion((0, 0), [parse_face("KKKK")])
    return replace(scan, questions=(question,), warnings=(TooSmall([(0, 0)]),), certain=False)


@pytest.fixture
def update(monkeypatch):
    def update():
        for module in (game_module, result_module):
            monkeypatch.setattr(module, "infer", doubtful)

    return update


def shown(client, game_id):
    game, page = client.get(f"/api/games/{game_id}").json, client.get(f"/page/games/{game_id}").json
    return {key: game[key] for key in KEPT if key in game} | {"final": bool(page["result"] and page["result"]["final"])}


def test_an_update_changes_no_final_game_until_its_players_do(app, client, lay, update, tmp_path, monkeypatch):
    game_id = play(app, lay, RED_4_BLUE_2, {"red": "One", "blue": "Two"})
    before, season = shown(client, game_id), client.get("/page/season").json
    assert before["final"]
    app.close()
    update()
    monkeypatch.setattr(standings, "leaving_bonus", lambda *_: 99)
    with opened(tmp_path / "data") as app:
        client = create_app(app).test_client()
        assert (shown(client, game_id), client.get("/page/season").json) == (before, season)
        assert client.get(f"/api/games/{game_id}").json["questions"] == []
        rename(app, game_id, red="Uno")
        assert shown(client, game_id) == before | {"names": {"red": "Uno", "blue": "Two"}}

        correct(client, game_id, 1, [0, 5], "VVPV")
        assert not shown(client, game_id)["final"]
        edit(client, game_id, "undo", 2)
        assert shown(client, game_id)["totals"] == before["totals"]
        assert client.get("/page/season").json["counted"] == 1

        set_seating(app, game_id, Seating(confirmed=True, ordered=True))
        assert not shown(client, game_id)["final"]


def test_a_game_that_an_update_settles_is_stored_as_final_when_it_is_opened(app, lay, tmp_path, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr(game_module, "infer", lambda *game: replace(infer(*game), certain=False))
        game_id = play(app, lay, RED_4_BLUE_2, {"red": "One", "blue": "Two"})
    app.close()
    with opened(tmp_path / "data") as app:
        client = create_app(app).test_client()
        assert client.get("/page/season").json["counted"] == 0
        assert shown(client, game_id)["final"]
        assert client.get("/page/season").json["counted"] == 1


@pytest.mark.parametrize("updated", [False, True])
def test_what_was_final_in_format_2_is_final_with_the_same_points(tmp_path, update, updated):
    expected = json.loads((OLD / "results.json").read_text(encoding="utf-8"))
    final = {game_id for game_id, game in expected.items() if game["final"]}
    assert 5 < len(final) < len(expected)
    if updated:
        update()
    with opened(copy_of(OLD, tmp_path)) as app:
        client = create_app(app).test_client()
        assert {game.id for game in app.repository.summaries() if game.counts} == final
        for game_id in final if updated else expected:
            assert shown(client, game_id) == {key: v for key, v in expected[game_id].items() if key in (*KEPT, "final")}
