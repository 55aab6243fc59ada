"""What follows from keeping a game's photos, its log and its lessons apart."""

import io
from contextlib import closing

import numpy as np
import pytest

from moutons.games.scanner import Scanner
from moutons.games.seating import Seating
from moutons.scorer import parse_board
from moutons.vision.tiles.templates import built_in_templates
from moutons.web.app import create_app
from tests.games.commands import labels
from tests.tables import jpeg_of, laid, sample_board
from tests.web.folders import opened
from tests.web.tables import PLAIN, edit, expansion_photo, form, number_of, rows_photo, true_face
from training.samples import draw_tiles


class Players:
    """They always look at the game before they change it."""

    def __init__(self, client, game_id):
        self.client, self.id = client, game_id

    @property
    def game(self):
        return self.client.get(f"/page/games/{self.id}").json

    @property
    def board(self):
        return {cell: str(face) for cell, face in parse_board(self.game["scan"]["board"]).items()}

    def do(self, route, **body):
        response = edit(self.client, self.id, route, self.game["versions"]["table"], **body)
        assert response.status_code == 200, response.json
        return response.json

    def correct(self, row, col, face):
        return self.do("answer", tiles=[{"id": self.id_of(row, col), "face": face}])

    def id_of(self, row, col):
        game = self.game
        cells = game["scan"]["tiles"] + game["vacancies"]
        return next(cell["id"] for cell in cells if (cell["row"], cell["col"]) == (row, col))


def start(client, photo):
    return Players(client, client.post("/page/games", data=form(photo)).json["id"])


@pytest.fixture(scope="module")
def two_wolves():
    with closing(Scanner()) as scanner:
        board = parse_board("FFFF:hunter FFFF:wolf FFFF:wolf\nFRVF FBVR FVVB\nVVVV VRKV VVKR")
        return scanner.upload(io.BytesIO(jpeg_of(laid(board)[0].picture)), "wolves.jpg")


@pytest.fixture
def forest(client, app, two_wolves):
    """The hunter and one wolf have been named, and so the other wolf is recognised."""
    players = Players(client, app.editor.start(two_wolves, Seating()).id)
    players.correct(0, 0, "FFFF:hunter")
    players.correct(0, 1, "FFFF:wolf")
    assert players.board[0, 2] == "FFFF:wolf"
    return players


def test_a_check_does_not_silence_a_later_misplaced_tile(client, first_game):
    players = start(client, first_game)
    assert not players.correct(1, 3, "VRVV")["scan"]["certain"]
    assert players.do("dismiss", kind="misplaced")["scan"]["certain"]
    scan = players.correct(3, 4, "YYYK")["scan"]
    assert (scan["points"]["yellow"], scan["certain"]) == (8, False)
    assert "misplaced" in [warning["kind"] for warning in scan["warnings"]]


def test_a_forgotten_lesson_comes_back_neither_in_the_box_nor_in_the_game(app, forest):
    forest.correct(2, 0, "VVVV")
    app.amendments.forget(app.box.lessons()[1].id)
    for route in ("undo", "redo", "again", "undo", "undo", "undo", "redo"):
        forest.do(route)
        assert (forest.board[0, 2], "FFFF:wolf FFFF" in labels(app)) == ("FFFF:?", False), route
    forest.correct(2, 1, "VRKV")
    assert (forest.board[0, 2], labels(app)) == ("FFFF:?", ["FFFF:hunter FFFF", "VRKV VRKV"])


def test_reading_again_follows_a_relabelling(client, app, forest):
    for taught, face in zip(app.box.lessons(), ("FFFF:wolf", "FFFF:hunter"), strict=True):
        client.put(f"/page/box/lessons/{taught.id}", json={"face": face})
    forest.do("again")
    assert [forest.board[0, col] for col in range(3)] == ["FFFF:wolf", "FFFF:hunter", "FFFF:hunter"]
    for route in ("undo", "undo", "redo"):
        forest.do(route)
    assert labels(app) == ["FFFF:wolf FFFF", "FFFF:hunter FFFF"]


def test_reading_again_leaves_a_correction_that_came_after_the_relabelling(client, app, forest):
    client.put(f"/page/box/lessons/{app.box.lessons()[1].id}", json={"face": "FFFF:hunter"})
    forest.correct(0, 1, "FFFV")
    forest.do("again")
    assert forest.board[0, 1] == "FFFV"


def test_confirming_the_same_rows_again_keeps_their_lessons(client, app):
    def confirm(*faces, upload=True):
        rows = client.post("/page/box/rows", data=form(rows_photo())).json if upload else sent
        tiles = [{**rows["tiles"][number_of(face, rows["tiles"])], "face": face} for face in faces]
        assert client.post(f"/page/box/rows/{rows['id']}", json={"tiles": tiles}).status_code == 200
        return rows

    sent = confirm("FFFF:wolf", "BBPP:fish=2")
    confirm("RRBK")
    assert labels(app) == ["FFFF:wolf FFFF", "BBPP:fish=2 BBPP", "RRBK RRBK"]
    app.amendments.forget(app.box.lessons()[2].id)
    confirm("RRBK", upload=False)
    assert labels(app) == ["FFFF:wolf FFFF", "BBPP:fish=2 BBPP"]


def test_one_file_sent_twice_is_one_answer(client, app):
    def name_the_ponds(photo):
        """As villages: the built-in templates would bear out that they are ponds."""
        players = start(client, photo)
        table = app.editor.game(players.id).table
        ponds = [(cell, n) for cell in players.board for n in range(4) if true_face(table, cell).sides[n] == "P"]
        sides = [{"id": cell, "side": n, "terrain": "village"} for cell, n in ponds]
        players.do("terrains", tiles=sides)
        return len(labels(app)), app.box.catalogue().sides.seen.sum() - built_in_templates().seen.sum()

    once = name_the_ponds(expansion_photo())
    assert name_the_ponds(expansion_photo()) == once == (once[0], 0)
    assert name_the_ponds(expansion_photo(heading=0.06))[1] > 0


def test_a_grid_set_by_hand_keeps_the_answers_whose_tiles_are_still_there(client, app):
    table, corners = laid(sample_board(), fill=0.45)
    table.view = table.view @ np.array([[0.9, -0.44, 7.1], [0.44, 0.9, 0], [0, 0, 1]])
    other = table.lay(draw_tiles(table.rng, parse_board("BRRB BBRR\nRRBB RBBR")))
    players = start(client, jpeg_of(table.picture))
    players.correct(2, 2, "VVVK")
    players.correct(2, -1, "KKKK")
    board, [lesson] = players.board, app.box.lessons()

    assert players.do("grid", corners=np.roll(corners[3, 3] + 4, 1, axis=0).tolist())["dropped"] == 0
    assert (players.board, app.box.lessons()) == (board, [lesson])
    assert players.do("grid", corners=other[0, 0].tolist())["dropped"] == 2
    assert (len(players.board), labels(app)) == (4, [])
    players.do("undo")
    assert (players.board, labels(app)) == (board, ["VVVK VVVK"])


def test_undo_says_what_it_undoes_and_can_be_redone(client, lay):
    players = Players(client, lay(PLAIN))
    before, after = players.game, players.correct(0, 0, "VRRV")
    change = "the change to a tile · village, red, red, village"
    assert (before["undo"], after["undo"], after["redo"]) == (None, change, None)
    undone = players.do("undo")
    assert (undone["scan"], undone["undo"], undone["redo"]) == (before["scan"], None, change)
    assert players.do("redo")["scan"] == after["scan"]
    assert edit(client, players.id, "redo", 4).json["error"] == "no-redo"


def test_rows_in_progress_and_the_game_on_show_outlive_a_restart(client, app, lay, tmp_path):
    older, _ = lay(PLAIN), lay(PLAIN)
    client.put("/page/shown", json={"game": older})
    rows = client.post("/page/box/rows", data=form(rows_photo())).json
    for tile, face in zip(rows["tiles"], ("FFFF:hunter", None), strict=False):
        checked = client.put(f"/page/box/rows/{rows['id']}", json={"tiles": [{**tile, "face": face}]}).json
    assert [tile["status"] for tile in checked["tiles"][:2]] == ["ready", "dropped"]
    app.close()
    with opened(tmp_path / "data") as restarted:
        client = create_app(restarted).test_client()
        assert client.get("/page/pulse").json["game"] == older
        assert client.get("/page/box").json["rows"] == [rows["id"]]
        assert client.get(f"/page/box/rows/{rows['id']}").json == checked
        assert client.post(f"/page/box/rows/{rows['id']}", json={"tiles": checked["tiles"][:1]}).json["rows"] == []
        assert labels(restarted) == ["FFFF:hunter FFFF"]
