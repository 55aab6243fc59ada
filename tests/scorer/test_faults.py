"""Boards that cannot be: each is named, still scored, and certain only if the fault cannot matter."""

import random
from collections import Counter

import pytest

from moutons.scorer import format_board, parse_face, score
from moutons.scorer.board import box
from moutons.scorer.board.face import FaceError
from moutons.scorer.board.terrain import COLOURS
from moutons.scorer.scoring import repairs
from moutons.scorer.scoring.outcomes import outcome
from tests.scorer.boards import random_games, scored


def warned(result):
    return [(warning.kind, warning.row, warning.col) for warning in result.warnings]


def test_the_bag_holds_68_tiles_and_101_sheep_of_each_colour():
    assert len(box.BAG) == 68
    assert [sum(face.sides.count(colour) for tile in box.BAG for face in tile) for colour in COLOURS] == [101] * 4


@pytest.mark.parametrize(("face", "count"), [("VVVV", 1), ("RRRR", 3), ("FFFF:?", 8), ("BBRB", 1), ("BRBR", 0)])
def test_copies_are_counted_in_any_turn(face, count):
    assert [box.copies(parse_face(face).turned(turns)) for turns in range(4)] == [count] * 4


def test_a_legal_board_is_certain():
    result = scored(". BBRB . | BRBB RRRR:shepherd BBBR | . RBBB")
    assert (result.warnings, result.certain) == ((), True)


def test_a_misplaced_tile_is_reported_once_where_it_lies():
    result = scored("BBBB YYYY BBBB | BBBB BBBB BBBB")
    assert warned(result) == [("misplaced", 0, 1)]
    assert [seam["side"] for seam in result.warnings[0].values["seams"]] == ["E", "S", "W"]
    assert result.warnings[0].values["seams"][0] == {
        "side": "E",
        "terrain": "yellow",
        "faces": "blue",
        "neighbour": [0, 2],
    }


@pytest.mark.parametrize(
    ("board", "players", "certain"),
    [
        pytest.param("BRBB BBBY", ("red", "black"), False, id="it may close red"),
        pytest.param("BRBB BBBY", ("blue", "black"), True, id="neither colour plays"),
        pytest.param("BRBB BBBR VVVV", ("red", "blue"), True, id="it lies away from what counts"),
        pytest.param("BRBB BBBY BRRB BBRR | . . RRBB RBBR", ("red", "black"), True, id="red has better"),
        pytest.param("VRVV FFFR VVVY", ("red", "blue"), True, id="no wolf is near"),
        pytest.param("VRVV FFFR FFFB FFFF:wolf", ("red", "blue"), False, id="it may let a wolf through"),
        pytest.param("VRVV FFFR FFFB", ("red", "blue"), False, id="it may be a wolf"),
        pytest.param("BRBB BBPR:fish=1 | . BBBB", ("red", "black"), False, id="it may close a pond"),
        pytest.param("VYVV VRRR VVVY | . RVVV", ("red", "blue"), False, id="two must be repaired together"),
    ],
)
def test_a_misplaced_tile_spoils_certainty_only_if_it_could_matter(board, players, certain):
    result = scored(board, players=players)
    assert "misplaced" in [warning.kind for warning in result.warnings]
    assert (result.questions, result.certain) == ((), certain)


def test_a_tile_that_would_close_an_enclosure_if_turned():
    assert not scored("VRVV RVVV", players=("red", "blue")).certain


def test_a_mistyped_side_or_turn_never_gives_a_certain_wrong_score():
    rng, tally = random.Random(0), Counter()
    for board, setup in random_games(500, size=4):
        cell = rng.choice(list(board))
        side, face = rng.randrange(4), str(board[cell])
        try:
            slip = parse_face(face[:side] + rng.choice("RBYKVFP") + face[side + 1 :])
        except FaceError:  # its marks give the slip away
            continue
        typed = board.with_tile(cell, rng.choice([slip, board[cell].turned(rng.randint(1, 3))]))
        if typed.clashes():
            certain, harmless = score(typed, setup).certain, outcome(typed, setup) == outcome(board, setup)
            assert harmless or not certain, (format_board(board), format_board(typed), setup)
            tally[certain, harmless] += 1
    assert tally[False, False] > 50
    assert tally[True, True] > 50


def test_faults_too_many_to_try_out_are_not_certain(monkeypatch):
    monkeypatch.setattr(repairs, "MAX_RESCORED_TILES", 3)
    assert not scored("BRBB BBBR VVVV").certain


def test_tiles_not_joined_to_the_rest():
    result = scored("BRBB BBBR BBBB | . . . BYBB BBBY")
    assert (warned(result), result.warnings[0].values["cells"]) == ([("not-joined", 1, 3)], [[1, 3], [1, 4]])
    assert (result.points["yellow"], result.certain) == (2, False)


def test_two_village_squares():
    result = scored("VRVV VVVR VVVV VVVV")
    assert (warned(result), result.points["red"], result.certain) == ([("village-squares", 0, 3)], 2, True)


@pytest.mark.parametrize(
    ("tile", "most"), [("FFFF:wolf", 4), ("FFFF:hunter", 4), ("PPPP:fisherman", 3), ("PPPP:warden", 3)]
)
def test_more_characters_than_the_box_holds(tile, most):
    assert scored(f"{tile} " * most).warnings == ()
    result = scored(f"{tile} " * (most + 1))
    assert (warned(result), result.certain) == ([("too-many", 0, most)], True)
    assert (result.warnings[0].values["character"], result.warnings[0].values["most"]) == (tile[5:], most)


def test_one_of_five_hunters_may_be_a_wolf():
    result = scored("VRVV FFFR" + " FFFF:hunter" * 5)
    assert (result.points["red"], result.certain) == (2, False)


def test_a_face_that_the_base_box_lacks():
    result = scored("BRBB BRBR BBBR")
    assert (warned(result), result.points["red"], result.certain) == ([("not-in-box", 0, 1)], 2, False)
    assert scored("BRBB BRBR BBBR", players=("yellow", "black")).certain


def test_with_a_pond_on_the_table_any_face_may_be_the_expansions():
    assert scored("BRBB BRBR BBPR").warnings == ()


def test_an_all_forest_tile_must_hold_someone():
    result = scored("VRVV FFFR FFFF")
    assert (warned(result), result.points["red"], result.certain) == ([("not-in-box", 0, 2)], 2, False)
