"""A repeated `Idempotency-Key` gets the first answer, and changes nothing more."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from moutons.games.errors import GameError
from moutons.games.scanner import Scanner
from moutons.web.app import create_app
from moutons.web.routes import api
from tests.games.commands import game_ids
from tests.web.folders import opened
from tests.web.tables import PLAIN, correct, form


@pytest.fixture
def quick(upload, monkeypatch):
    """Any file is read as the first sample."""
    monkeypatch.setattr(Scanner, "upload", lambda *_, **__: upload)


def post(client, key="one", path="/api/games"):
    return client.post(path, data=form(b"a photo"), headers={"Idempotency-Key": key})


def whole(response):
    return response.status_code, response.headers.get("Location"), response.content_type, response.data


@pytest.mark.usefixtures("quick")
@pytest.mark.parametrize("path", ["/api/games", "/page/games"])
def test_a_repeat_gets_the_first_answer_even_after_a_change_and_a_restart(client, app, tmp_path, path):
    first = post(client, path=path)
    assert correct(client, first.json["id"], 1, (2, 2), "VVVV").status_code == 200
    app.evening.turn_all(None)
    assert whole(post(client, path=path)) == whole(first)
    app.close()
    with opened(tmp_path / "data") as restarted:
        again = create_app(restarted).test_client()
        assert whole(post(again, path=path)) == whole(first)
        assert (game_ids(restarted), restarted.poll()["game"]) == ([first.json["id"]], None)
        assert post(again, "another", path).json["id"] != first.json["id"]


def test_two_in_flight_make_one_game(client, app, upload, monkeypatch):
    arrived = threading.Semaphore(0)

    def read(*_, **__):
        assert all(arrived.acquire(timeout=30) for _ in range(2))
        return upload

    monkeypatch.setattr(Scanner, "upload", read)
    client.application.before_request_funcs[None].insert(0, arrived.release)
    with ThreadPoolExecutor(2) as senders:
        one, other = senders.map(lambda _: whole(post(client.application.test_client())), range(2))
    assert (one, one[0], len(game_ids(app))) == (other, 201, 1)


@pytest.mark.usefixtures("quick")
def test_a_stop_between_the_change_and_its_answer_makes_no_second_game(client, app, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(api, "created", lambda _: 1 / 0)
        assert post(client).status_code == 500
    again = post(client)
    assert (again.status_code, [again.json["id"]]) == (201, game_ids(app))


@pytest.mark.usefixtures("quick")
def test_a_late_repeat_does_not_bring_back_a_deleted_game(client, app):
    app.tables.delete(post(client).json["id"])
    assert (post(client).status_code, game_ids(app)) == (404, [])


def test_a_refusal_is_repeated_unless_it_may_pass(client, upload, monkeypatch):
    def busy(*_, **__):
        raise GameError("busy")

    unreadable = post(client, "junk")
    monkeypatch.setattr(Scanner, "upload", busy)
    assert (unreadable.status_code, post(client).status_code) == (422, 429)
    monkeypatch.setattr(Scanner, "upload", lambda *_, **__: upload)
    assert (whole(post(client, "junk")), post(client).status_code) == (whole(unreadable), 201)


def test_a_repeated_undo_undoes_once(client, lay, app):
    game_id = lay(PLAIN)
    for version, face in enumerate(("VRRV", "VVVV"), 1):
        correct(client, game_id, version, (0, 0), face)
    undo = {"path": f"/page/games/{game_id}/undo", "json": {"version": 3}, "headers": {"Idempotency-Key": "one"}}
    first, again = client.post(**undo), client.post(**undo)
    assert (first.status_code, whole(again), len(app.editor.game(game_id).log.done)) == (200, whole(first), 2)
