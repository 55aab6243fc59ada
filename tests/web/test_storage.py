import os
import sqlite3
from contextlib import closing

import pytest

from moutons.calibration.storage import DataFolderError
from moutons.web.services.room import Room
from moutons.web.storage.database import FILE_NAME
from tests.web.tables import PLAIN, form


@pytest.fixture
def stored(room, lay, tmp_path):
    """The file of a server that has stopped, with one game in it."""
    lay(PLAIN)
    room.close()
    return tmp_path / "data" / FILE_NAME


def run(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def test_the_format_is_2(stored):
    assert run(stored, "PRAGMA user_version") == [(2,)]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: run(path, "PRAGMA user_version = 3"), "newer Moutons"),
        (lambda path: run(path, "PRAGMA user_version = 0"), "is damaged"),
        (lambda path: path.write_bytes(b"a shopping list, not a database" * 9), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:40_000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:8_192].ljust(path.stat().st_size, b"\0")), "is damaged"),
    ],
)
def test_a_store_that_cannot_be_used_is_left_as_it_is(room, stored, spoil, message):
    spoil(stored)
    before = stored.read_bytes()
    for _ in range(2):  # the first refusal must let go of the lock
        with pytest.raises(DataFolderError, match=message):
            Room(stored.parent, room.site)
    assert stored.read_bytes() == before


def test_a_second_server_on_one_folder_is_refused(room, tmp_path):
    with pytest.raises(DataFolderError, match="already running"):
        Room(tmp_path / "data", room.site)


def test_a_folder_that_cannot_be_made(room, stored):
    with pytest.raises(DataFolderError, match="Cannot write"):
        Room(stored / "below-a-file", room.site)


def test_a_read_only_folder(room, stored, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root
    with pytest.raises(DataFolderError, match="read-only"):
        Room(stored.parent, room.site)


@pytest.mark.parametrize(
    ("fault", "cure", "error"),
    [("max_page_count = 1", "max_page_count = 99999", "disk-full"), ("query_only = 1", "query_only = 0", "read-only")],
)
def test_a_write_that_fails_loses_nothing(client, room, lay, bare_table, first_game, fault, cure, error):
    game = lay(PLAIN)
    before = client.get(f"/page/games/{game}").json
    room._database._connection.execute(f"PRAGMA {fault}")
    for path in ("/api/games", "/page/games", f"/page/games/{game}/photo"):
        response = client.post(path, data=form(first_game))
        assert (response.status_code, response.json["error"]) == (409, error)
        assert "nothing was saved" in response.json["text"]
    assert room.store.newest(9) == [game]
    assert client.get(f"/page/games/{game}").json == before
    room._database._connection.execute(f"PRAGMA {cure}")
    assert client.post("/page/games", data=form(bare_table)).status_code == 201


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE layers SET observation = '{'",
        "UPDATE log SET entry = '{}'",
        "UPDATE layers SET observation = json_set(observation, '$.format', 99)",
        "UPDATE games SET seating = '{\"confirmed\": true}'",
    ],
)
def test_one_damaged_game_does_not_stop_the_others(client, lay, tmp_path, bare_table, statement):
    damaged = lay(PLAIN)
    run(tmp_path / "data" / FILE_NAME, statement)
    assert client.post("/page/games", data=form(bare_table)).status_code == 201
    assert [game.get("error") for game in client.get("/page/games").json["games"]] == [None, "damaged"]
    assert client.get(f"/api/games/{damaged}").json["error"] == "damaged"
