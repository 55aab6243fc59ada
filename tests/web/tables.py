"""Small boards and drawn photos for the page's tests, and short ways to send requests."""

import io
from dataclasses import replace
from functools import cache

import numpy as np

from moutons.scorer import Board, parse_board
from tests.tables import jpeg_of, laid, sample_board
from training.brush import rgb
from training.inks import REAL_INKS

# Red closes 2 sheep and blue 2; black's 4 are open. The pond shows the expansion, so no face is foreign.
PLAIN = """
VRVV VBKR VVPB
.    KVKK .
"""
# Red's 2 sheep border the forest of the character at 0,0.
FOREST = """
FFFF:{who} FRVF VBVR VVPB
"""
# Two questions with the same answers: one forest borders red's sheep, and another black's.
TWO_FORESTS = """
FFFF:? FRVF VBVR VVPB VKVV FFVK FFFF:?
"""
# Red's 2 sheep border a closed pond.
POND = """
VRPV:fish={fish} VVVR
PVVV             .
"""
# Red's 2 sheep border a closed pond, with this tile in its middle.
LAKE = """
.    VVPV .
VPVV {}   VVRP
.    PVVV RVVV
"""

# To be taught: no two touch.
ROWS = """
RRBK YYVV        FFFF:wolf
KKKB BBPP:fish=2 VRVV
"""


@cache
def _expansion(heading):
    inks = replace(REAL_INKS, ground={**REAL_INKS.ground, "P": rgb(60, 190, 160)})
    table, corners = laid(sample_board("ponds"), inks=inks, fill=0.85, heading=heading)
    return jpeg_of(table.picture), corners


def expansion_photo(heading=0.05):
    """The board of ponds.txt, in our own drawings, with water of a colour that no template was made from."""
    return _expansion(heading)[0]


def true_face(observation, cell):
    """What lies at a cell of the first `expansion_photo`, however its grid was numbered. None is the bare table."""
    middle = observation.corners(tuple(cell)).mean(axis=0)
    for place, corners in _expansion(0.05)[1].items():
        if np.linalg.norm(np.mean(corners, axis=0) - middle) < 25:
            return sample_board("ponds")[place]
    return None


@cache
def _rows():
    apart = Board({(2 * row, 2 * col): face for (row, col), face in parse_board(ROWS).items()})
    table, corners = laid(apart, fill=0.8, tilt=0.1, size=(1000, 750))
    return jpeg_of(table.picture), {str(apart[cell]): np.mean(quad, axis=0) for cell, quad in corners.items()}


@cache
def misplaced_photo(faces="YYVY KKKY"):
    """A side of another colour lies against red's only gap."""
    return jpeg_of(laid(parse_board(f"VRVV {faces}\nVYVV VVKY ."), fill=0.6, size=(1000, 750))[0].picture)


def rows_photo():
    return _rows()[0]


def number_of(face, tiles):
    """Which of the tiles found in `rows_photo` shows this face. False ones may lie among them."""
    return int(np.argmin([np.linalg.norm(np.mean(tile["corners"], axis=0) - _rows()[1][face]) for tile in tiles]))


def seen(client, game_id):
    return client.get(f"/page/games/{game_id}").json


def patch(client, game_id, **body):
    return client.patch(f"/api/games/{game_id}", json=body)


def edit(client, game_id, route, version, **body):
    return client.post(f"/page/games/{game_id}/{route}", json={"version": version, **body})


def correct(client, game_id, version, cell, face):
    return edit(client, game_id, "answer", version, tiles=[{"id": cell, "face": face}])


def form(data, name="table.jpg"):
    return {"photo": (io.BytesIO(data), name)}
