"""What the stored games add up to."""

from datetime import datetime
from functools import partial

import pytest

from moutons.games.seating import Seating
from moutons.games.storage.repository import Repository
from moutons.scorer import Rulings
from moutons.web.app import create_app
from tests.games.commands import set_seating
from tests.web import seasons
from tests.web.folders import copy_of, opened
from tests.web.seasons import RED_2_BLUE_2, RED_2_BLUE_6, RED_4_BLUE_2, rename
from tests.web.tables import FOREST, correct, edit

PAIR = {"red": "Ann", "blue": "Bob"}


@pytest.fixture
def play(app, lay):
    return partial(seasons.play, app, lay)


def season(client, **span):
    return client.get("/page/season", query_string=span).json


def table(client, **span):
    keys = "rank", "name", "games", "wins", "average", "best"
    return [tuple(player[key] for key in keys) for player in season(client, **span)["players"]]


def test_players_are_followed_from_colour_to_colour(client, play):
    play(RED_4_BLUE_2, PAIR)
    record = play(RED_2_BLUE_6, {"red": "Bob", "blue": "Ann"}, "2026-03-08T20:00:00+00:00")
    play(RED_2_BLUE_6, {"red": "Ann", "blue": "Bob", "black": "Cat"}, "2026-03-09T20:00:00+00:00")
    assert table(client) == [(1, "Bob", 3, 2, 19 / 3, 6), (2, "Ann", 3, 1, 6, 6), (3, "Cat", 1, 0, 6, 0)]
    answer = season(client)
    assert [answer["record"][key] for key in ("id", "name", "colour", "points")] == [record, "Ann", "blue", 6]
    assert [moment[:10] for moment in answer["players"][0]["won"]] == ["2026-03-07", "2026-03-09"]
    assert answer["notes"] == []


def test_a_span_takes_its_start_and_leaves_its_end(client, play):
    for day in (7, 8, 9):
        play(RED_4_BLUE_2, PAIR, f"2026-03-0{day}T23:00:00+00:00")
    start, end = (datetime.fromisoformat(f"2026-03-{day}T00:00:00+01:00").timestamp() for day in ("09", "10"))
    assert season(client, start=start, end=end)["period"] == ["2026-03-08T23:00:00+00:00"] * 2
    assert [season(client, start=start)["counted"], season(client, end=start)["counted"]] == [2, 1]
    assert season(client, start=end, end=start)["counted"] == 0


def test_an_empty_season(client):
    answer = season(client)
    assert (answer["counted"], answer["players"], answer["record"], answer["period"]) == (0, [], None, None)


def test_only_final_games_of_real_tables_count(client, play, lay, app):
    play(RED_4_BLUE_2, PAIR)
    play(RED_2_BLUE_6, PAIR, ordered=False, left=())
    play(FOREST.format(who="?"), PAIR)
    lay(RED_2_BLUE_6)
    for column, where in (("steps SET result", "game"), ("games SET seating", "id")):
        app.database.write(f"UPDATE {column} = '[' WHERE {where} = ?", play(RED_2_BLUE_6, PAIR))
    answer = season(client)
    assert (answer["counted"], answer["record"]["points"]) == (1, 4)
    assert [game["status"] for game in answer["left_out"]] == ["damaged", "damaged", "provisional", "provisional"]
    assert answer["notes"] == ["1 rendered sample is left out."]
    games = client.get("/page/season/games").json["games"]
    assert [game["status"] for game in games] == ["final", "provisional", "provisional"]


def test_a_shared_win_counts_for_each(client, play):
    play(RED_2_BLUE_6, {"blue": "Bob", "red": "Ann"}, box="red", rulings=Rulings(shared_ties=True))
    assert [row[:5] for row in table(client)] == [(1, "Ann", 1, 1, 6), (1, "Bob", 1, 1, 6)]
    assert "shared win" in season(client)["notes"][0]


def test_two_colours_make_one_total_and_one_best_enclosure(client, play):
    play(RED_2_BLUE_6, {"red+blue": "Ann", "yellow+black": "Bob"})
    assert table(client) == [(1, "Ann", 1, 1, 8, 6), (2, "Bob", 1, 0, 6, 0)]
    assert season(client)["record"]["colour"] == "blue"


def test_a_colour_is_nobody_but_may_hold_the_record(client, play, app):
    rename(app, play(RED_2_BLUE_6, {"red": "Ann", "blue": None}), black="Absent")
    answer = season(client)
    assert (table(client), answer["record"]["name"]) == ([(1, "Ann", 1, 0, 2, 2)], None)
    assert "without a name" in answer["notes"][0]


def test_one_name_on_two_flocks_has_played_once(client, play):
    play(RED_2_BLUE_2, {"red": "Ann", "blue": "Ann"})
    assert table(client) == [(1, "Ann", 1, 1, 8, 2)]


def test_the_season_follows_each_change_and_opens_no_game_itself(client, play, app, monkeypatch):
    def counted():
        with monkeypatch.context() as patch:
            patch.setattr(Repository, "game", None)
            return season(client)["counted"], [row[1] for row in table(client)]

    game_id = play(RED_4_BLUE_2, PAIR)
    rename(app, game_id, blue="Rob")
    assert counted() == (1, ["Rob", "Ann"])
    assert correct(client, game_id, 1, [0, 1], "VVVV").status_code == 200
    assert counted() == (0, [])
    edit(client, game_id, "undo", 2)
    assert counted() == (1, ["Rob", "Ann"])
    set_seating(app, game_id, Seating())
    assert counted() == (0, [])


def test_a_deleted_game_leaves_the_season_and_can_come_back(client, play):
    game_id = play(RED_4_BLUE_2, PAIR)
    before = table(client)
    client.delete(f"/page/games/{game_id}")
    assert table(client) == []
    client.post(f"/page/games/{game_id}/restore")
    assert table(client) == before


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_earlier_data_folders_have_a_season(fixture, tmp_path):
    with opened(copy_of(fixture, tmp_path)) as app:
        answer = season(create_app(app).test_client())
    assert answer["counted"] + len(answer["left_out"]) > 0
    assert "damaged" not in [game["status"] for game in answer["left_out"]]
