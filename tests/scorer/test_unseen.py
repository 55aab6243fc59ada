import random
from itertools import product

import pytest

from benchmarks.scoring import played_board
from moutons.scorer import Setup, parse_board, parse_face
from moutons.scorer.board import box
from moutons.scorer.board.board import beyond
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import SIDES
from moutons.scorer.scoring.outcomes import outcome
from moutons.scorer.scoring.unseen import unseen_at_stake

RED = Setup(players=("red",))


@pytest.mark.parametrize(
    ("board", "unseen", "matters"),
    [
        ("VRVV", [(0, 1)], True),
        ("VRVV", [(1, 0)], False),
        ("RRVV", [(0, 1)], False),
        ("RRVV", [(0, 1), (-1, 0)], True),
        ("VRVV VRVR VVVR\nVRVV", [(1, 1)], False),
        ("VRVV VVVR\nVVVV", [(2, 0), (2, 1), (3, 0)], True),
        ("VRFV VVVR", [(1, 0)], True),
        ("VRFV VVVR\n. VVVV", [(1, 0)], False),
        ("VRPV VVVR", [(1, 0)], True),
        ("VRVV VVVR", [(0, 1)], True),
        ("VRVV", [(5, 5), (5, 6)], False),
    ],
    ids=[
        "closes a field",
        "lies by the village",
        "leaves a gap",
        "two patches close it together",
        "closes a smaller field",
        "has room for a field",
        "could be a wolf",
        "has no room for a wolf",
        "closes a pond",
        "was only guessed",
        "touches nothing",
    ],
)
def test_an_unseen_tile_that(board, unseen, matters):
    assert bool(unseen_at_stake(parse_board(board), unseen, RED)) == matters


def test_only_the_patches_that_matter_are_named():
    assert unseen_at_stake(parse_board("VRVV"), [(0, -1), (0, 1)], RED) == [[(0, 1)]]


def any_tiles(around):
    for letters in product(*([side.value] if side else "RBYKVFP" for side in around)):
        face = parse_face("".join(letters))
        marks = {"FFFF": ["wolf", "hunter:first"], "PPPP": ["fisherman", "warden:first:fish=9"]}.get(face.letters)
        yield from (parse_face(f"{face}:{mark}") for mark in marks or ["fish=9" if face.division.ponds else "fish=0"])


@pytest.mark.parametrize("waterproof", [False, True])
def test_no_tile_that_fits_changes_a_result_that_was_called_safe(waterproof):
    rng, setup, safe = random.Random(1), Setup(waterproof=waterproof), 0
    for _ in range(12):
        board = played_board(25, rng)
        assert all(face.character is not Character.UNKNOWN for face in board.values())
        for cell in {beyond(tile, side) for tile in board for side in SIDES} - board.keys():
            if board.around(cell).count(None) < 3 and not unseen_at_stake(board, [cell], setup):
                safe += 1
                faces = (face for face in any_tiles(board.around(cell)) if box.fits(face, board.around(cell)))
                assert {outcome(board.with_tile(cell, face), setup) for face in faces} == {outcome(board, setup)}
    assert safe > 20
