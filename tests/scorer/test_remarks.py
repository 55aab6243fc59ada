"""Each kind of remark is a typed record."""

import pickle

import pytest

from moutons.scorer.scoring.faults import Misplaced, NotInBox, NotJoined, TooMany, VillageSquares
from moutons.scorer.scoring.questions import CharacterQuestion, FirstQuestion, FishQuestion
from moutons.scorer.words import translated
from moutons.translations import translator
from tests.scorer.boards import scored

CASES = [
    ("VRVV FFFR FFFF:?", CharacterQuestion, [(0, 2)]),
    ("VRVV FFFR FFFF:hunter FFFF:wolf", FirstQuestion, [(0, 2), (0, 3)]),
    ("BRBB BBPR:fish=? | . PBBB", FishQuestion, [(0, 1)]),
    ("BBBB YYYY BBBB", Misplaced, [(0, 1), (0, 2), (0, 0)]),
    ("BRBB BBBR . BBBB", NotJoined, [(0, 3)]),
    ("VVVV VVVV", VillageSquares, [(0, 1), (0, 0)]),
    ("FFFF:wolf " * 5, TooMany, [(0, 4), (0, 0), (0, 1), (0, 2), (0, 3)]),
    ("FFFF", NotInBox, [(0, 0)]),
]


def first_of(board, kind):
    result = scored(board)
    return next(each for each in result.questions + result.warnings if isinstance(each, kind))


@pytest.mark.parametrize(("board", "kind", "cells"), CASES)
def test_a_remark_is_a_value_that_knows_its_cells(board, kind, cells):
    remark = first_of(board, kind)
    assert remark.cells == tuple(cells)
    assert {remark} == {first_of(board, kind)} != {first_of(f". | {board}", kind)}
    assert remark.to_json() == {name: getattr(remark, name) for name in ("kind", "row", "col", "text", "values")}
    copy = pickle.loads(pickle.dumps(remark))
    assert (type(copy), vars(copy)) == (kind, vars(remark))
    assert translated(copy.text, translator("en")) == remark.text != translated(copy.text, translator("fr"))


def test_the_page_is_spared_rows_and_columns():
    text = first_of("BRBB BBBY", Misplaced).text
    assert text == "A tile is misplaced: its west side is yellow but faces red at 0,0."
    on_page = translated(text, translator("en"), on_page=True)
    assert on_page == "A tile is misplaced or misread: its left side is yellow but faces red."
