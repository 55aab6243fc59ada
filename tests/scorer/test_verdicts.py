"""Each verdict, and the evidence that comes with it."""

import pytest

from moutons.scorer import score
from moutons.scorer.board import box
from moutons.scorer.board.terrain import Side
from moutons.scorer.scoring.threats import MAX_PATH_LENGTH
from tests.scorer.boards import laid, scored


def red(rows, **settings):
    return [each for each in scored(rows, **settings).to_json()["enclosures"] if each["colour"] == "red"]


def test_an_enclosure_has_the_keys_that_other_programs_rely_on():
    (enclosure,) = red("BRBB BBBR")
    promised = {"sheep": 2, "fish": 0, "cancelled": False, "sides": [[0, 0, "E"], [0, 1, "W"]], "gaps": []}
    assert {key: enclosure[key] for key in promised} == promised


def test_a_beaten_enclosure_names_the_best():
    small, large = red("BRBB BBBR BRRB BBBR | . . RBBB")
    assert (small["status"], small["points"], large["status"], large["points"]) == ("beaten", 2, "best", 4)
    assert small["best_id"] == large["best_id"] == large["id"]


def test_an_id_is_a_place_in_the_list():
    result = scored("BRBB BBPR:fish=1 | BYBB PBBY:fish=2")
    assert [each.id for each in result.enclosures] == list(range(len(result.enclosures)))
    assert [each.colour for each in result.enclosures_at((1, 1))] == ["blue", "yellow"]


@pytest.mark.parametrize(
    ("board", "remedy"),
    [
        ("BRBB", "closes"),
        ("BRBB BBBY", "misplaced"),
        (". BBPB | BRBB", "unknown"),
        (". BBFB | BRBB | . VBBB", "nothing-fits"),  # no face has both forest and village
        (". BBRB | BRBB | . RBBB", "closes"),
        ("BRBB . BBBR", "extends"),  # no face has red on two opposite sides alone
    ],
)
def test_whether_a_gap_can_be_closed(board, remedy):
    enclosure = next(each for each in red(board) if each["gaps"][0][2] == "E")
    assert (enclosure["status"], enclosure["points"], enclosure["best_id"]) == ("open", 0, None)
    assert [(gap["side"], gap["remedy"]) for gap in enclosure["remedies"]] == [(enclosure["gaps"][0], remedy)]


def test_the_face_offered_for_a_gap_is_in_the_box_and_closes_it():
    board = laid(". BBRB . | BRBB RRRR:shepherd BBBR | YYBY")
    (gap,) = score(board).enclosures[0].gaps
    assert (gap.side, gap.cell) == ((1, 1, Side.S), (2, 1))
    assert box.copies(gap.face)
    assert box.fits(gap.face, board.around(gap.cell))
    assert score(board.with_tile(gap.cell, gap.face)).points["red"] == 8


def test_a_cancelled_enclosure_names_the_nearest_wolf_and_his_path():
    (enclosure,) = red("VRVV FFFR BFFF BFFF FFFF:wolf | . . FFFF:wolf")
    assert (enclosure["status"], enclosure["cancelled"], enclosure["points"]) == ("cancelled", True, 0)
    assert enclosure["threats"] == [
        {"wolf": [1, 2], "path": [[1, 2], [0, 2], [0, 1]], "field_side": [0, 1, "W"], "forest_side": [0, 1, "N"]}
    ]


def test_a_wolf_goes_round_rather_than_through_the_centre_of_a_tile():
    board = "FFFF:wolf BFBF:joined=EW BBFF | FBFB BBRB FBFB:joined=NS | FFBB RFBF:joined=EW FBBF"
    (threat,) = red(board)[0]["threats"]
    assert threat["path"] == [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1]]


def test_a_path_longer_than_any_real_one_keeps_its_wolf_and_its_end():
    lane = " BFBF:joined=EW" * 98
    (threat,) = red(f"FFFF:wolf{lane} BBFF | RFBB{lane} FBBF")[0]["threats"]
    assert (threat["wolf"], len(threat["path"]), threat["path"][-1]) == ([0, 0], MAX_PATH_LENGTH, [1, 0])


def test_each_wolfs_forest_is_a_threat():
    (enclosure,) = red("FFFF:wolf FRVF VFFR BFBF:joined=EW FFFF:wolf")
    assert [threat["wolf"] for threat in enclosure["threats"]] == [[0, 0], [0, 4]]


@pytest.mark.parametrize(
    ("beyond", "status"),
    [("FFFF:hunter", "quiet"), ("FFFF:?", "quiet"), ("FFFF:hunter:first FFFF:wolf", "guarded"), ("FFFF:wolf", "wolf")],
)
def test_what_a_forest_does(beyond, status):
    (enclosure,) = red(f"VRVV FFFR {beyond}")
    assert enclosure["forests"] == [{"id": 0, "status": status}]
    assert enclosure["cancelled"] == (status == "wolf")


@pytest.mark.parametrize(
    ("west", "east", "status", "fish"),
    [
        ("warden", "warden", "counts", 3),
        ("fisherman", "warden:first", "guarded", 3),
        ("fisherman", "warden", "fisherman", 0),
    ],
)
def test_why_a_ponds_fish_count_or_not(west, east, status, fish):
    board = f". BBPB BBPB | BPBB:fish=2 PPPP:{west} PPPP:{east} BBRP:fish=1 | . PBBB PBBB RBBB"
    (enclosure,) = red(board)
    assert (enclosure["ponds"], enclosure["fish"]) == ([{"id": 0, "status": status, "fish": 3}], fish)
    (pond,) = scored(board).to_json()["ponds"]
    assert pond["wardens"][-1] == [1, 2]
    assert pond["fishermen"] == ([[1, 1]] if west == "fisherman" else [])


def test_an_open_pond_shows_its_gap():
    data = scored("BRBB BBPR:fish=1").to_json()
    assert (data["ponds"][0]["status"], data["ponds"][0]["gaps"]) == ("open", [[0, 1, "S"]])
    assert data["enclosures"][0]["fish"] == 0


def test_an_open_enclosure_gains_no_fish():
    (enclosure,) = red("BBPR:fish=1 | PBBB:fish=2")
    assert (enclosure["fish"], enclosure["ponds"]) == (0, [{"id": 0, "status": "counts", "fish": 3}])


def test_waterproof_wool_names_the_parts_and_only_the_ponds_that_join_them():
    (enclosure,) = red("BRBB BBPR:fish=1 | BRPB PBBR:fish=2 | PBBB:fish=4", waterproof=True)
    assert enclosure["parts"] == [[[0, 0, "E"], [0, 1, "W"]], [[1, 0, "E"], [1, 1, "W"]]]
    assert ([pond["id"] for pond in enclosure["ponds"]], enclosure["joined_by"]) == ([0, 1], [0])
    assert (enclosure["sheep"], enclosure["fish"]) == (4, 7)
