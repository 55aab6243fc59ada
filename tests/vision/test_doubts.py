import json
from dataclasses import replace

import pytest

from moutons.scorer import Setup, parse_face
from moutons.scorer.terrain import Side, Terrain
from moutons.vision.inference.flaws import flaw
from moutons.vision.inference.reading import Reading
from moutons.vision.pipeline import judge
from tests.tables import reading_of

N, E, S, W = range(4)
PAIR = "BRBB BBBR"  # red's two sheep, in an open blue field


def asked(scan):
    return [(question.kind, question.row, question.col) for question in scan.questions]


def test_a_clear_reading_is_certain():
    scan = judge(reading_of(PAIR))
    assert (scan.certain, scan.questions, scan.score.points["red"]) == (True, (), 2)
    assert min(tile.confidence for tile in scan.tiles) > 0.999


def test_a_doubt_that_changes_no_points_is_not_asked():
    scan = judge(reading_of("BRYY BBBR", {(0, 0, W): {"K": 0.5, "Y": 0.5}}))
    assert scan.certain
    assert scan.tiles[0].confidence < 0.8


def test_a_doubt_that_could_open_an_enclosure_is_asked():
    scan = judge(reading_of(PAIR, {(0, 0, N): {"B": 0.9, "R": 0.1}}))
    assert asked(scan) == [("face", 0, 0)]
    assert scan.questions[0].values["options"] == ["BRBB", "RRBB"]
    assert not scan.certain


def test_nobody_is_asked_about_a_flock_that_does_not_play():
    reading = reading_of(PAIR, {(0, 0, N): {"B": 0.9, "R": 0.1}})
    assert judge(reading, Setup(players=("blue", "yellow"))).certain


def test_two_facing_sides_may_be_wrong_together():
    both = {"Y": 0.7, "R": 0.3}
    scan = judge(reading_of("BYBB BBBY", {(0, 0, E): both, (0, 1, W): both}), Setup(players=("red", "black")))
    assert [kind for kind, *_ in asked(scan)] == ["face"]


def test_two_doubts_that_matter_only_together():
    doubts = {(0, 0, W): {"R": 0.7, "B": 0.3}, (0, 2, E): {"R": 0.7, "B": 0.3}}
    scan = judge(reading_of("BRRR BRRR\nRRBB RBBR", {(0, 0, W): doubts[0, 0, W], (0, 1, E): doubts[0, 2, E]}))
    assert scan.score.points["red"] == 0
    assert len(scan.questions) == 1


@pytest.mark.parametrize(("presence", "points"), [(0.8, 2), (0.2, 0)], ids=["imagined", "missed"])
def test_a_tile_that_may_or_may_not_be_there(presence, points):
    scan = judge(reading_of(PAIR, presences={(0, 1): presence}))
    assert scan.score.points["red"] == points
    assert asked(scan) == [("tile", 0, 1)]
    assert set(scan.questions[0].values["options"]) == {"BBBR", "."}


def test_the_question_that_decides_the_winner_comes_first():
    board = "BRBB BBBR BYBB BBBY\nBKKB BBKK .    .\nKKBB KBBK .    ."
    scan = judge(reading_of(board, {(0, 0, N): {"B": 0.7, "R": 0.3}, (2, 0, S): {"B": 0.9, "K": 0.1}}))
    assert asked(scan) == [("face", 2, 0), ("face", 0, 0)]


def test_a_neighbour_settles_a_weak_side():
    scan = judge(reading_of(PAIR, {(0, 0, E): {"Y": 0.6, "R": 0.4}}))
    assert scan.board[0, 0].letters == "BRBB"


def test_a_misplaced_tile_is_reported_and_not_repaired():
    scan = judge(reading_of("BRBB BBBY"))
    assert scan.board[0, 1].letters == "BBBY"
    assert [warning.kind for warning in scan.warnings] == ["misplaced"]


def test_a_tile_that_clashes_twice_keeps_its_third_clash():
    scan = judge(reading_of(".    KKKK .\nKKKK RRBR KKKK", {(1, 1, N): {"R": 0.9, "K": 0.1}}))
    assert scan.board[1, 1].letters == "RRBR"


def test_characters_and_fish_are_never_guessed():
    scan = judge(reading_of("VRVV FFFR FFFF\nVRPV FFPR .\nPPBB PBBP ."))
    assert [str(scan.board[cell]) for cell in [(0, 2), (2, 0)]] == ["FFFF:?", "PPBB:fish=?"]
    assert ("character", 0, 2) in asked(scan)


def test_one_question_for_all_of_a_ponds_fish():
    reading = reading_of("BRBB BBPR\n.    PBBB")
    [question] = judge(reading).questions
    assert (question.kind, question.values["cells"]) == ("fish", [[0, 1], [1, 1]])
    counted = judge(reading.marked({(0, 1): parse_face("BBPR:fish=1"), (1, 1): parse_face("PBBB:fish=2")}))
    assert (counted.score.points["red"], counted.certain) == (5, True)


def test_opposite_sides_of_an_expansion_face_may_be_joined():
    scan = judge(reading_of("BRBB PRBR BBBR"))
    assert "PRBR:joined=EW:fish=?" in scan.questions[0].values["options"]


def test_strange_sides_are_asked_about_once():
    reading = reading_of(PAIR, {(0, 0, E): {"R": 0.6, "Y": 0.4}, (0, 1, W): {"R": 0.6, "Y": 0.4}})
    groups = {(0, 0): (None, 7, None, None), (0, 1): (None, None, None, 7)}
    reading = replace(reading, places={c: replace(p, strange=groups[c]) for c, p in reading.places.items()})
    [question] = judge(reading).questions
    assert (question.kind, question.values["sides"]) == ("terrain", [[0, 0, "E"], [0, 1, "W"]])
    scan = judge(reading.told([(0, 0, Side.E), (0, 1, Side.W)], Terrain.YELLOW))
    assert (scan.score.points["yellow"], scan.certain) == (2, True)


def test_only_a_serious_flaw_spoils_certainty_and_it_can_be_dismissed():
    reading = reading_of(PAIR)
    assert judge(replace(reading, warnings=(flaw("glare", [(0, 0)], serious=False),))).certain
    cut_off = replace(reading, warnings=(flaw("cut-off", [(0, 0)]),))
    assert not judge(cut_off).certain
    assert judge(cut_off.dismissed("cut-off")).certain


def test_an_added_tile_renumbers_the_cells_and_their_warnings():
    reading = replace(reading_of("BBBR"), warnings=(flaw("glare", [(0, 0)], serious=False),))
    scan = judge(reading.answered({(0, -1): parse_face("BRBB")}))
    assert scan.to_json()["board"].split() == PAIR.split()
    assert scan.tiles[0].corners[0] == (-150, -50)
    assert (scan.warnings[0].col, scan.warnings[0].values["cells"]) == (1, [[0, 1]])


def test_a_reading_survives_storage():
    reading = reading_of("BRBB BBPR\nVVVV PBBB", {(0, 0, N): {"B": 0.9, "R": 0.1}}, {(1, 0): 0.3})
    reading = reading.answered({(1, 1): parse_face("PBBB:fish=2")}).marked({(0, 1): parse_face("BBPR:fish=1")})
    reading = replace(reading.told([(0, 0, Side.S)], Terrain.BLUE), warnings=(flaw("blur"), flaw("apart", [(0, 0)])))
    stored = json.loads(json.dumps(reading.dismissed("blur").to_json()))
    assert judge(Reading.from_json(stored)).to_json() == judge(reading.dismissed("blur")).to_json()
    with pytest.raises(ValueError, match="newer"):
        Reading.from_json({**stored, "format": 2})
