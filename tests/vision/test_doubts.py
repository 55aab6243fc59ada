from dataclasses import replace

import pytest

from moutons.scorer import Setup, parse_face
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision.inference.scan import infer
from moutons.vision.inference.table import Table
from tests.tables import PAIR, log_of, marked, named, observation_of, table_of

N, E, S, W = range(4)


def asked(scan):
    return [(question.kind, question.row, question.col) for question in scan.questions]


def test_a_clear_reading_is_certain():
    scan = infer(table_of(PAIR))
    assert (scan.certain, scan.questions, scan.score.points["red"]) == (True, (), 2)
    assert min(tile.confidence for tile in scan.tiles) > 0.999


def test_a_doubt_that_changes_no_points_is_not_asked():
    scan = infer(table_of("BRYY BBBR", {(0, 0, W): {"K": 0.5, "Y": 0.5}}))
    assert scan.certain
    assert scan.tiles[0].confidence < 0.8


def test_a_doubt_that_could_open_an_enclosure_is_asked():
    scan = infer(table_of(PAIR, {(0, 0, N): {"B": 0.9, "R": 0.1}}))
    assert asked(scan) == [("face", 0, 0)]
    assert scan.questions[0].values["options"] == ["BRBB", "RRBB"]
    assert not scan.certain


def test_nobody_is_asked_about_a_flock_that_does_not_play():
    table = table_of(PAIR, {(0, 0, N): {"B": 0.9, "R": 0.1}})
    assert infer(table, setup=Setup(players=("blue", "yellow"))).certain


def test_two_facing_sides_may_be_wrong_together():
    both = {"Y": 0.7, "R": 0.3}
    scan = infer(table_of("BYBB BBBY", {(0, 0, E): both, (0, 1, W): both}), setup=Setup(players=("red", "black")))
    assert [kind for kind, *_ in asked(scan)] == ["face"]


def test_two_doubts_that_matter_only_together():
    doubts = {(0, 0, W): {"R": 0.7, "B": 0.3}, (0, 1, E): {"R": 0.7, "B": 0.3}}
    scan = infer(table_of("BRRR BRRR\nRRBB RBBR", doubts))
    assert scan.score.points["red"] == 0
    assert len(scan.questions) == 1


@pytest.mark.parametrize(("presence", "points"), [(0.8, 2), (0.2, 0)], ids=["false", "missed"])
def test_a_tile_that_may_or_may_not_be_there(presence, points):
    scan = infer(table_of(PAIR, presences={(0, 1): presence}))
    assert scan.score.points["red"] == points
    assert asked(scan) == [("tile", 0, 1)]
    assert set(scan.questions[0].values["options"]) == {"BBBR", "."}


def test_the_question_that_decides_the_winner_comes_first():
    board = "BRBB BBBR BYBB BBBY\nBKKB BBKK .    .\nKKBB KBBK .    ."
    scan = infer(table_of(board, {(0, 0, N): {"B": 0.7, "R": 0.3}, (2, 0, S): {"B": 0.9, "K": 0.1}}))
    assert asked(scan) == [("face", 2, 0), ("face", 0, 0)]


def test_a_neighbour_settles_a_weak_side():
    scan = infer(table_of(PAIR, {(0, 0, E): {"Y": 0.6, "R": 0.4}}))
    assert scan.board[0, 0].letters == "BRBB"


def test_a_misplaced_tile_is_reported_and_not_repaired():
    scan = infer(table_of("BRBB BBBY"))
    assert scan.board[0, 1].letters == "BBBY"
    assert [warning.kind for warning in scan.warnings] == ["misplaced"]


def test_a_tile_that_clashes_twice_keeps_its_third_clash():
    scan = infer(table_of(".    KKKK .\nKKKK RRBR KKKK", {(1, 1, N): {"R": 0.9, "K": 0.1}}))
    assert scan.board[1, 1].letters == "RRBR"


def test_characters_and_fish_are_never_guessed():
    scan = infer(table_of("VRVV FFFR FFFF\nVRPV FFPR .\nPPBB PBBP ."))
    assert [str(scan.board[cell]) for cell in [(0, 2), (2, 0)]] == ["FFFF:?", "PPBB:fish=?"]
    assert ("character", 0, 2) in asked(scan)


def test_one_question_for_all_of_a_ponds_fish():
    table = table_of("BRBB BBPR\n.    PBBB")
    [question] = infer(table).questions
    assert (question.kind, question.values["cells"]) == ("fish", [[0, 1], [1, 1]])
    counted = infer(table, log_of(marked({(0, 1): parse_face("BBPR:fish=1"), (1, 1): parse_face("PBBB:fish=2")})))
    assert (counted.score.points["red"], counted.certain) == (5, True)


def test_small_ponds_that_matter_are_counted_on_one_screen():
    [question] = infer(table_of("VRPV VVVR VYPV VVVY\nPVVV VVVV PVVV")).questions
    assert sorted(question.values["cells"]) == [[0, 0], [0, 2], [1, 0], [1, 2]]


def test_opposite_sides_of_an_expansion_face_may_be_joined():
    scan = infer(table_of("BRBB PRBR BBBR"))
    assert "PRBR:joined=EW:fish=?" in scan.questions[0].values["options"]


def test_outliers_are_asked_about_once():
    seen = observation_of(PAIR, {(0, 0, E): {"R": 0.6, "Y": 0.4}, (0, 1, W): {"R": 0.6, "Y": 0.4}})
    groups = {(0, 0): (None, 7, None, None), (0, 1): (None, None, None, 7)}
    table = Table.of(replace(seen, cells={c: replace(each, outliers=groups[c]) for c, each in seen.cells.items()}))
    [question] = infer(table).questions
    assert (question.kind, question.values["sides"]) == ("terrain", [[0, 0, "E"], [0, 1, "W"]])
    scan = infer(table, log_of(named([(0, 0, Side.E), (0, 1, Side.W)], Terrain.YELLOW)))
    assert (scan.score.points["yellow"], scan.certain) == (2, True)
