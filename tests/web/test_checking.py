"""In a photo of rows, a correction settles the look-alikes that are still to check."""

from functools import cache

import numpy as np

from moutons.scorer import Board, parse_face
from tests.tables import jpeg_of, laid
from tests.web.tables import form

FACES = ["FFFF:wolf", "FFFF:wolf", "FFFF:hunter", "BBPP:fish=2", "BBPP:fish=2", "FFFF:wolf"]


@cache
def rows_photo():
    """Tiles with one face are copies of one drawing."""
    board = Board({(2 * (n // 3), 2 * (n % 3)): parse_face(face) for n, face in enumerate(FACES)})
    table, corners = laid(board, fill=0.8, tilt=0.1, size=(1000, 750), copies=True)
    return jpeg_of(table.picture), [np.mean(corners[cell], axis=0) for cell in board]


class Checker:
    def __init__(self, client):
        self.client, self.rows = client, client.post("/page/box/rows", data=form(rows_photo()[0])).json

    def tile(self, number):
        middle = rows_photo()[1][number]
        return min(self.rows["tiles"], key=lambda tile: np.linalg.norm(np.mean(tile["corners"], axis=0) - middle))

    def check(self, number, face):
        said = {"tiles": [{"id": self.tile(number)["id"], "face": face}]}
        self.rows = self.client.put(f"/page/box/rows/{self.rows['id']}", json=said).json

    def states(self, *numbers):
        return [(self.tile(number)["face"], self.tile(number)["status"]) for number in numbers]


def test_one_wolf_settles_the_others_but_not_the_hunter_and_teaches_nothing_yet(client, app):
    rows = Checker(client)
    assert rows.states(1) == [("FFFF:?", "doubtful")]
    rows.check(5, None)
    rows.check(0, "FFFF:wolf")
    assert rows.states(1, 2) == [("FFFF:wolf", "ready"), ("FFFF:?", "doubtful")]
    assert (rows.tile(5)["status"], app.box.lessons()) == ("dropped", [])

    rows.check(5, "FFFF:hunter")  # the players' choices stand, and what they contradict is in doubt again
    assert rows.states(0, 5, 1) == [("FFFF:wolf", "ready"), ("FFFF:hunter", "ready"), ("FFFF:?", "doubtful")]


def test_a_count_of_fish_settles_a_copy_until_it_is_left_out(client):
    rows = Checker(client)
    assert rows.tile(4)["status"] == "doubtful"
    rows.check(3, "BBPP:fish=2")
    assert rows.states(4) == [("BBPP:fish=2", "ready")]
    rows.check(3, None)
    assert rows.tile(4)["status"] == "doubtful"
