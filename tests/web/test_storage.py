import os

import pytest

from moutons.calibration.errors import DataFolderError
from moutons.games.storage.schema import FILE_NAME
from moutons.web.app import create_app
from moutons.web.context import AppContext
from tests.games.commands import game_ids, run_sql
from tests.web.folders import opened
from tests.web.tables import PLAIN, form


@pytest.fixture
def stored(app, lay, tmp_path):
    """The file of a server that has stopped, with one game in it."""
    lay(PLAIN)
    app.close()
    return tmp_path / "data" / FILE_NAME


def test_the_format_is_3(stored):
    assert run_sql(stored, "PRAGMA user_version") == [(3,)]


def test_a_newer_store_is_left_as_it_is(app, stored):
    run_sql(stored, "PRAGMA user_version = 4")
    before = stored.read_bytes()
    for _ in range(2):  # the first refusal must let go of the lock
        with pytest.raises(DataFolderError, match="newer Moutons"):
            AppContext(stored.parent, app.site)
    assert stored.read_bytes() == before


def test_a_second_server_on_one_folder_is_refused(app, tmp_path):
    with pytest.raises(DataFolderError, match="already running"):
        AppContext(tmp_path / "data", app.site)


def test_a_folder_that_cannot_be_made(app, stored):
    with pytest.raises(DataFolderError, match="Cannot write"):
        AppContext(stored / "below-a-file", app.site)


def test_a_read_only_folder(app, stored, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root
    with pytest.raises(DataFolderError, match="read-only"):
        AppContext(stored.parent, app.site)


@pytest.mark.parametrize(
    ("fault", "cure", "error"),
    [("max_page_count = 1", "max_page_count = 99999", "disk-full"), ("query_only = 1", "query_only = 0", "read-only")],
)
def test_a_write_that_fails_loses_nothing(client, app, lay, bare_table, first_game, fault, cure, error):
    game = lay(PLAIN)
    before = client.get(f"/page/games/{game}").json
    app.database._connection.execute(f"PRAGMA {fault}")
    for path in ("/api/games", "/page/games", f"/page/games/{game}/photo"):
        response = client.post(path, data=form(first_game))
        assert (response.status_code, response.json["error"]) == (409, error)
        assert "nothing was saved" in response.json["text"]
    assert game_ids(app) == [game]
    assert client.get(f"/page/games/{game}").json == before
    app.database._connection.execute(f"PRAGMA {cure}")
    assert client.post("/page/games", data=form(bare_table)).status_code == 201


@pytest.mark.parametrize(
    ("statement", "listed"),
    [
        ("UPDATE layers SET layer = x'00'", None),  # its result is still known
        ("DELETE FROM layers", None),
        ("UPDATE steps SET entry = '{}'", None),
        ("UPDATE steps SET result = x'00'", "damaged"),
        ("DELETE FROM steps", "damaged"),
        ("UPDATE games SET seating = '{\"confirmed\": true}'", "damaged"),
    ],
)
def test_one_damaged_game_does_not_stop_the_others(app, stored, bare_table, statement, listed):
    run_sql(stored, statement)
    with opened(stored.parent) as restarted:
        client, [damaged] = create_app(restarted).test_client(), game_ids(restarted)
        assert client.post("/page/games", data=form(bare_table)).status_code == 201
        assert [game.get("error") for game in client.get("/page/games").json["games"]] == [None, listed]
        assert client.get(f"/api/games/{damaged}").json["error"] == "damaged"
        assert client.delete(f"/page/games/{damaged}").status_code == 200
