"""Unknown characters and fish: what is asked, in what order, and the range of points."""

from dataclasses import replace
from itertools import product

import pytest

from moutons.scorer import format_board, parse_face, score
from moutons.scorer.board.face import GUARDS, MAX_FISH, Character
from moutons.scorer.scoring import unknowns
from moutons.scorer.scoring.outcomes import outcome
from tests.scorer.boards import random_games, scored


def asked(result):
    return [(question.kind, question.row, question.col) for question in result.questions]


def test_an_unknown_character_does_nothing_until_it_is_known():
    result = scored("VRVV FFFR FFFF:?")
    assert (result.points["red"], result.ranges["red"], result.certain) == (2, (0, 2), False)
    assert result.questions[0].to_json() == {
        "kind": "character",
        "row": 0,
        "col": 2,
        "text": "Wolf or hunter?",
        "values": {"terrain": "forest", "raider": "wolf", "guard": "hunter"},
    }


def test_uncounted_fish_give_at_least():
    result = scored("BRBB BBPR:fish=? | . PBBB:fish=2")
    assert (result.points["red"], result.ranges["red"], asked(result)) == (4, (4, None), [("fish", 0, 1)])


def test_one_count_for_two_ponds_is_asked_about():
    result = scored("BRBB PBPR:fish=3 | . PBBB")
    assert (result.ranges["red"], asked(result), result.questions[0].values) == (
        (2, None),
        [("fish", 0, 1)],
        {"ponds": 2},
    )


def test_one_count_is_enough_when_the_two_ponds_meet_elsewhere():
    result = scored(". BPPB BBPP | BRBB PBPR:fish=3 PBPB:joined=NS | . PPBB PBBP")
    assert (result.points["red"], result.certain) == (5, True)


@pytest.mark.parametrize(
    ("board", "settings"),
    [
        pytest.param("VRVV FFFR FFFF:?", {"players": ("blue", "black")}, id="red is not playing"),
        pytest.param("RRVV FFFR FFFF:?", {}, id="the enclosure is open"),
        pytest.param("VRVV VVVR VRVV FFFR FFFF:?", {}, id="a safe enclosure is as good"),
        pytest.param("VRVV FFFR FFFF:? FFFF:hunter:first", {}, id="a hunter came first"),
        pytest.param("VRVV FFFR FFFF:? FFFF:hunter", {"guards_protect": True}, id="any hunter protects"),
        pytest.param("VRVV FFFR FFFF:wolf FFFF:hunter:later", {}, id="the hunter came later"),
        pytest.param("FFFF:wolf FRVF VFFR FFFF:?", {}, id="another wolf bites"),
        pytest.param("BRBB BBPR:fish=?", {}, id="the pond is open"),
        pytest.param(". BBPB | BPBB PPPP:fisherman BBRP:fish=? | . PBBB RBBB", {}, id="a fisherman takes them"),
        pytest.param(". BBPB | BPBB PPPP:? BBRP | . PBBB RBBB", {}, id="there is no fish to take"),
    ],
)
def test_nothing_is_asked_that_cannot_matter(board, settings):
    assert scored(board, **settings).questions == ()


def test_who_was_there_first():
    result = scored("VRVV FFFR FFFF:hunter FFFF:wolf")
    assert (asked(result), result.ranges["red"], result.certain) == ([("first", 0, 2)], (0, 2), False)
    assert result.questions[0].values["raiders"] == [[0, 3]]


def test_a_stranger_beside_a_wolf_may_be_a_hunter_who_came_first():
    assert asked(scored("VRVV FFFR FFFF:wolf FFFF:?")) == [("character", 0, 3)]


def test_two_forests_that_matter_only_together():
    result = scored("FFFF:? FRFF VVVR VRVV FFFR FFFF:?")
    assert (asked(result), result.ranges["red"]) == ([("character", 0, 0), ("character", 0, 5)], (0, 2))


def test_an_unknown_that_can_only_break_a_tie():
    board = "VYVV VVVY VRVV VVVR VRVV FFFR FFFF:?"
    result = scored(board)
    assert (result.ranges["red"], result.winners, asked(result)) == ((2, 2), ("red",), [("character", 0, 6)])
    assert scored(board, shared_ties=True).certain


def test_the_question_with_most_at_stake_comes_first():
    board = "FFFF:? FYFF VVVY VRVV VRRR FFFR FFFF:? | . . . . RVVV"
    assert asked(scored(board)) == [("character", 0, 6), ("character", 0, 0)]


def test_a_question_that_can_change_the_winner_comes_before_a_larger_one():
    board = "FFFF:? FYFF VVVY VRVV VRRR FFFR FFFF:? | . . . . RVVV | . . . . VKVV VKKK VVVK | . . . . . KVVV"
    result = scored(board, left=("yellow",), box="red")
    assert result.totals == {"red": 4, "blue": 0, "yellow": 8, "black": 6}
    assert asked(result) == [("character", 0, 0), ("character", 0, 6)]


def test_a_wolf_can_raise_a_score_when_the_best_has_most_sheep():
    result = scored("BRBB BBPR:fish=9 BRRB FFFR FFFF:? | . PBBB RBBB", best_by_sheep=True)
    assert (result.points["red"], result.ranges["red"]) == (4, (4, 11))


def answers(face):
    """Everything that a face may turn out to be."""
    if face.character is Character.UNKNOWN:
        raider, guard = ("wolf", "hunter") if face.letters == "FFFF" else ("fisherman", "warden")
        return [parse_face(f"{face.letters}:{marks}") for marks in (raider, f"{guard}:first", f"{guard}:later")]
    if face.character in GUARDS and face.came_first is None:
        return [replace(face, came_first=came_first) for came_first in (True, False)]
    if None in face.fish:
        return [replace(face, fish=(count, *face.fish[1:])) for count in (0, 2, MAX_FISH)]
    return []


@pytest.fixture(scope="module")
def tried_out():
    """Random games, each with the outcome of every set of answers."""
    games = []
    for board, setup in random_games(350, unknowns=4, size=4):
        options = {cell: answers(face) for cell, face in board.items() if answers(face)}
        outcomes = {
            faces: outcome(board.with_tiles(dict(zip(options, faces, strict=True))), setup)
            for faces in product(*options.values())
        }
        games.append((board, setup, list(options), outcomes))
    return games


def deciding(cells, outcomes):
    """The cells whose answer alone can make a difference, given some answers to the others."""
    found = set()
    for place, cell in enumerate(cells):
        seen = {}
        for faces, result in outcomes.items():
            if seen.setdefault(faces[:place] + faces[place + 1 :], result) != result:
                found.add(cell)
    return found


def test_ranges_and_questions_agree_with_trying_every_answer(tried_out):
    doubtful = 0
    for board, setup, cells, outcomes in tried_out:
        result, game = score(board, setup), (format_board(board), setup)
        for place, colour in enumerate(setup.colours):
            points = [each.points[place] for each in outcomes.values()]
            assert result.ranges[colour.noun] == (min(points), max(points) if max(points) < MAX_FISH else None), game
        questioned = {(question.row, question.col) for question in result.questions}
        assert questioned <= deciding(cells, outcomes), game
        assert bool(questioned) == (len(set(outcomes.values())) > 1), game
        # "Who was first?" waits until a wolf or fisherman is known to be there.
        needed = deciding(cells, {faces: each.points for faces, each in outcomes.items()})
        assert {cell for cell in needed if board[cell].character not in GUARDS} <= questioned, game
        doubtful += bool(questioned)
    assert 100 < doubtful < 300


def test_with_too_many_unknowns_to_combine_nothing_is_missed(tried_out, monkeypatch):
    exact = [score(board, setup) for board, setup, *_ in tried_out]
    monkeypatch.setattr(unknowns, "MAX_COMBINED", 0)
    for (board, setup, *_), truth in zip(tried_out, exact, strict=True):
        result = score(board, setup)
        if not setup.rulings.best_by_sheep:
            assert result.ranges == truth.ranges
            assert set(result.questions) >= set(truth.questions)
        assert result.questions or not truth.questions
        for colour, (lowest, highest) in result.ranges.items():
            assert lowest <= truth.ranges[colour].lowest
            assert highest is None or highest >= truth.ranges[colour].highest
