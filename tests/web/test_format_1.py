"""A data folder of format 1, made from a rendered table. Every later version must open it: never make it anew."""

import pytest

from moutons.games.pictures import decode
from moutons.scorer import parse_board
from tests.games.commands import game_ids, labels
from tests.web.folders import copy_of, opened
from tests.web.tables import edit

BOARD = parse_board("VRPV:fish=2 VVFR\nPFVV:fish=1 FFFF:hunter")
# The hunter was relabelled, which confirmed his sides, and the lesson about VVFR was forgotten.
LESSONS = ["VRPV:fish=2 ..P.", "FFFF:hunter FFFF", "PFVV:fish=1 PFVV"]


@pytest.fixture
def app(tmp_path):
    with opened(copy_of("format-1", tmp_path)) as app:
        yield app


@pytest.fixture
def game(app):
    [game_id] = game_ids(app)
    return app.editor.game(game_id)


def test_the_game_has_its_board_players_and_photo(client, app, game):
    stored = client.get(f"/api/games/{game.id}").json
    assert parse_board(stored["board"]) == BOARD
    assert (stored["totals"], stored["names"], stored["certain"]) == ({"red": 3, "blue": 6}, {"red": "Bêêê"}, True)
    assert game.seating.setup.rulings.shared_ties
    assert decode(*app.repository.photo(game.photo)).pixels.shape == (210, 280, 3)


def test_the_game_has_each_kind_of_answer(game):
    answers = game.log.answers
    assert {cell: answer.face for cell, answer in answers.items() if answer.face} == {
        cell: BOARD[cell] for cell in [(0, 1), (1, 0)]
    }
    assert {cell: answer.marks for cell, answer in answers.items() if answer.marks} == {
        cell: BOARD[cell] for cell in [(0, 0), (1, 1)]
    }
    assert answers[0, 0].terrains == (None, None, "P", None)
    assert game.log.done[-1].warning == "blur"


def test_the_box_has_its_lessons(app):
    assert labels(app) == LESSONS
    catalogue = app.box.catalogue()
    assert [picture.face for picture in catalogue.pictures] == [BOARD[1, 1]]
    assert catalogue.fish.is_fish.sum() == sum(BOARD[0, 0].fish + BOARD[1, 0].fish)


def test_its_answers_can_still_be_undone_and_take_their_lessons_with_them(client, app, game):
    edit(client, game.id, "undo", game.table_version)
    assert labels(app) == LESSONS
    for step in range(1, 5):
        first = edit(client, game.id, "undo", game.table_version + step).json
    assert (first["undo"], labels(app)) == (None, [])
    assert parse_board(first["scan"]["board"]) == parse_board("VRPV:fish=? VVFR\nPFVV:fish=? FFFF:?")
