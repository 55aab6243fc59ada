"""Each change is one transaction, tells the screens by itself, and holds up no other table."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from moutons.games import game as game_module
from moutons.games import learning
from moutons.games.scanner import READERS
from moutons.games.seating import Seating
from moutons.games.storage import box as box_module
from moutons.games.storage.repository import Repository
from moutons.scorer import parse_face
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision.inference.log import Act, Entry
from moutons.vision.tiles.templates import FOREST
from tests.games.commands import append, game_ids
from tests.tables import corrected, named
from tests.views import COLS, columns, halves, overhead
from tests.web.tables import PLAIN, correct, edit, form

CORNERS = [[100, 100], [300, 100], [300, 300], [100, 300]]
TIMEOUT = 60  # seconds, after which a test that would hang fails


@pytest.fixture
def game(app, upload):
    """A game whose answers teach."""
    return app.editor.start(replace(upload, sample=False), Seating()).id


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **more: calls.append(given) or real(*given, **more))
    return calls


def assert_another_table_goes_on(client, game_id, pool):
    def play():
        other = client.application.test_client()
        changes = correct(other, game_id, 1, (0, 0), "VRRV"), edit(other, game_id, "undo", 2)
        return [each.status_code for each in (*changes, edit(other, game_id, "redo", 3), other.get("/page/pulse"))]

    assert pool.submit(play).result(TIMEOUT) == [200] * 4


def test_a_grid_that_waits_for_a_reader_holds_up_no_game(app, client, lay, game, monkeypatch):
    other, gate, queued, run = lay(PLAIN), threading.Event(), threading.Semaphore(0), app.scanner.run
    monkeypatch.setattr(app.scanner, "run", lambda job: queued.release() or run(job))
    with ThreadPoolExecutor(READERS + 2) as pool:
        try:
            for _ in range(READERS):
                pool.submit(app.scanner.run, gate.wait)
            assert all(queued.acquire(timeout=TIMEOUT) for _ in range(READERS))
            grid = pool.submit(edit, client.application.test_client(), game, "grid", 1, corners=CORNERS)
            assert queued.acquire(timeout=TIMEOUT)
            assert_another_table_goes_on(client, other, pool)
            assert pool.submit(append, app, game, corrected({(2, 2): "VVVV"})).result(TIMEOUT).table_version == 2
        finally:
            gate.set()
    assert grid.result().status_code in (409, 422)


@pytest.mark.parametrize("step", [(box_module, "learn"), (learning, "observe_again"), (game_module, "infer")])
def test_a_slow_answer_holds_up_no_other_table(app, client, lay, game, monkeypatch, step):
    other, begun, gate, real = lay(PLAIN), threading.Event(), threading.Event(), getattr(*step)
    app.repository.database.write("UPDATE steps SET sample = 0")
    app.repository.forget_cached()

    def slow(*given):
        if not begun.is_set():
            begun.set()
            gate.wait()
        return real(*given)

    monkeypatch.setattr(*step, slow)
    with ThreadPoolExecutor(2) as pool:
        try:
            answer = pool.submit(append, app, game, corrected({(2, 2): "VVVV"}))
            assert begun.wait(TIMEOUT)
            assert_another_table_goes_on(client, other, pool)
        finally:
            gate.set()
    assert answer.result().table_version == 2


def test_an_answer_loads_its_game_once_and_cuts_and_learns_its_lesson_once(app, client, game, monkeypatch):
    correct(client, game, 1, (2, 2), "VVVV")
    places = (Repository, "game"), (learning, "picture_of"), (box_module, "learn"), (game_module, "infer")
    calls = [counting(monkeypatch, *place) for place in places]
    assert correct(client, game, 2, (2, 3), "RRRR").status_code == 200
    app.teacher.catalogue()  # as for the next photo
    assert list(map(len, calls)) == [1, 1, 1, 1]


def test_an_answer_and_its_lesson_are_stored_together_or_not_at_all(app, client, game, monkeypatch):
    store = app.box.store
    monkeypatch.setattr(app.box, "store", lambda changes: store(changes) or 1 / 0)
    stamp = app.poll()["stamp"]
    assert correct(client, game, 1, (2, 2), "VVVV").status_code == 500
    assert (app.editor.game(game).table_version, app.box.lessons(), app.poll()["stamp"]) == (1, [], stamp)


def test_a_new_game_and_the_move_of_its_screens_are_stored_together(app, client, bare_table, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(app.evening, "_move", full)
    assert client.post("/page/games", data=form(bare_table)).json["error"] == "disk-full"
    assert game_ids(app) == []


def test_each_change_tells_the_screens_and_looking_does_not(app, client, game):
    client.set_cookie("moutons-screen", "small-12345678")
    changes = [
        lambda: append(app, game, corrected({(2, 2): "VVVV"})),
        lambda: app.tables.seat(game, 1, Seating(names={"red": "One"}, confirmed=True), None, None),
        lambda: app.players.rename("One", "Two", False),
        lambda: app.amendments.forget(),
        lambda: app.tables.delete(game),
        lambda: app.deletions.trash.restore(game),
    ]
    for change in changes:
        stamp = app.poll()["stamp"]
        for path in ("pulse", "games", f"games/{game}", "season", "box", "players", "tables"):
            client.get(f"/page/{path}")
        assert app.poll()["stamp"] == stamp
        change()
        assert app.poll()["stamp"] != stamp


def test_a_step_stores_and_observes_only_the_photos_that_it_changes(app, client, monkeypatch):
    def layers():
        return len(app.database.read("SELECT id FROM layers"))

    game_id = client.post("/api/games", data=form(halves()[0])).json["id"]
    for _ in range(4):
        client.post(f"/api/games/{game_id}/photos", data=form(halves()[1]))
    assert layers() == 5
    observed = counting(monkeypatch, learning, "observe_again")

    def photos_observed_for(entry):
        before, stored = len(observed), layers()
        append(app, game_id, entry)
        assert layers() - stored <= len(observed) - before
        return len(observed) - before

    photos_observed_for(Entry(Act.AGAIN))
    sources = len(app.editor.game(game_id).table.sources)
    assert 2 <= sources < 5
    assert photos_observed_for(named([(2, 1, Side.N), (2, 2, Side.N)], Terrain.POND)) == sources
    app.amendments.forget()  # which must leave every photo
    assert photos_observed_for(corrected({(2, 1): "RRRR"})) == 5


@pytest.mark.parametrize("own_half", [True, False])
def test_a_lesson_about_no_side_is_tried_on_its_own_photo_and_on_those_with_a_character(
    app, client, monkeypatch, own_half
):
    # Each half also has a few drawn tiles that are unclear, and would always be tried.
    monkeypatch.setattr(learning, "needs_pictures", lambda likelihoods, _: (likelihoods.argmax(axis=1) == FOREST).all())
    picture = overhead(instead={(1, 2): parse_face("FFFF:wolf")})
    game_id = client.post("/api/games", data=form(columns(picture, -1, COLS // 2 + 1))).json["id"]
    client.post(f"/api/games/{game_id}/photos", data=form(columns(picture, COLS // 2 - 1, COLS)))
    game, observed = app.editor.game(game_id), counting(monkeypatch, learning, "observe_again")
    table, board = game.table, game.scan.board
    [with_character] = {table.layer_at(cell).photo for cell, face in board.items() if face.letters == "FFFF"}
    cell = next(cell for cell in board if (table.layer_at(cell).photo == with_character) == own_half)
    append(app, game_id, Entry(Act.MARKS, marks={cell: board[cell]}))
    assert len(observed) == (1 if own_half else 2)


def test_an_uploaded_name_is_bounded(client, first_game):
    assert client.post("/api/games", data=form(first_game, "é" * 5000)).json["photo"] == "é" * 255
