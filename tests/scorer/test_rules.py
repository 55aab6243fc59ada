"""Worked cases for the rules, and for both readings of each ruling."""

from pathlib import Path

import pytest

from moutons.scorer import Setup, parse_board, score
from moutons.scorer.scoring.score import Sum
from tests.scorer.boards import scored

CASES = [case.split("\n", 2) for case in Path(__file__).with_name("rule-cases.txt").read_text().split("\n== ")[1:]]

RED_2 = "BRBB BBBR"
TWO_ON_AN_OPEN_POND = "BRBB BPPR:fish=1 | BRBB PBBR:fish=2"
FISH_OR_SHEEP = "BRBB BBPR:fish=1 BRRB BBBR | . PBBB:fish=2 RBBB"
RED_2_2_YELLOW_2 = "BRBB BBBR BYBB BBBY | BRBB BBBR"


def guarded_pond(warden):
    return f". BBPB:fish=1 BBPB . | BPBB:fish=1 PPPP:fisherman PPPP:{warden} BBRP:fish=1 | . PBBB:fish=1 PBBB RBBB"


@pytest.mark.parametrize(("expected", "board"), [case[1:] for case in CASES], ids=[case[0] for case in CASES])
def test_worked_case(expected, board):
    points = {name: int(value) for name, value in (word.split("=") for word in expected.split() if "=" in word)}
    result = score(parse_board(board), Setup(waterproof="waterproof" in expected))
    assert {colour: result.points[colour] for colour in points} == points


@pytest.mark.parametrize(
    ("ruling", "board", "settings", "default", "other"),
    [
        ("bonus_for_last", RED_2, {"players": ("red", "blue"), "left": ("blue", "red")}, 2, 5),
        ("bonus_for_last", RED_2, {"players": ("red", "blue", "black"), "left": ("blue", "black", "red")}, 2, 3),
        ("best_by_sheep", FISH_OR_SHEEP, {}, 5, 4),
        ("guards_protect", "VRVV FFFR FFFF:hunter FFFF:wolf", {}, 0, 2),
        ("guards_protect", "VRVV FFFR FFFF:hunter:later FFFF:wolf", {}, 0, 2),
        ("guards_protect", guarded_pond("warden"), {}, 2, 6),
        ("cross_open_ponds", TWO_ON_AN_OPEN_POND, {"waterproof": True}, 2, 4),
        ("join_safe_parts", "BRBB BBPR:fish=1 | . PBBR:fish=2", {"waterproof": True}, 0, 5),
        ("join_safe_parts", ". BRBB BBPR:fish=1 | FFFF:wolf FRFF PBBR:fish=2", {"waterproof": True}, 0, 5),
    ],
)
def test_both_readings_of_a_ruling(ruling, board, settings, default, other):
    for value, ours, theirs in ((False, default, other), (True, other, default)):
        result = scored(board, **settings, **{ruling: value})
        assert result.totals["red"] == ours
        (reading,) = (each for each in result.other_readings if each.ruling == ruling)
        assert (reading.value, reading.totals["red"]) == (not value, theirs)


def test_a_reading_that_changes_nothing_is_not_mentioned():
    assert scored(TWO_ON_AN_OPEN_POND).other_readings == ()


def test_a_tie_goes_to_the_next_best_enclosure_or_is_shared():
    result = scored(RED_2_2_YELLOW_2)
    assert result.winners == ("red",)
    assert result.tie_break.to_json() == {
        "players": ["red", "yellow"],
        "enclosures": {"red": [2, 2], "yellow": [2]},
        "decided_by": 2,
    }
    assert [(each.ruling, each.winners) for each in result.other_readings] == [("shared_ties", ("red", "yellow"))]
    shared = scored(RED_2_2_YELLOW_2, shared_ties=True)
    assert (shared.winners, shared.tie_break.decided_by) == (("red", "yellow"), None)


def test_a_tie_goes_to_the_better_enclosure_before_the_bonus():
    result = scored("BRRB BBRR BYBB BBBY | RRBB RBBR", left=("yellow",))
    assert (result.totals["red"], result.totals["yellow"]) == (8, 8)
    assert (result.winners, result.tie_break.decided_by) == (("red",), 1)


def test_equal_enclosures_share_the_win():
    result = scored("BRBB BBBR BYBB BBBY")
    assert (result.winners, result.tie_break.decided_by) == (("red", "yellow"), None)


def test_two_players_keep_one_colour_each_or_two():
    board = "VRVV VVVR VBVV VVVB VYVV VYYY VVVY | . . . . . YVVV"
    assert scored(board, players=("red", "yellow")).totals == {"red": 2, "yellow": 6}
    result = scored(board, players=("red+blue", "yellow+black"), left=("blue", "black"), box="red")
    assert result.totals == {"red+blue": 8, "yellow+black": 6}
    assert result.winners == ("red+blue",)


def test_a_sum_can_be_followed():
    result = scored(FISH_OR_SHEEP, left=("blue", "red", "black", "yellow"), box="red")
    assert result.sums["red"] == Sum(sheep=2, fish=3, leaving_bonus=3, moo_box=-2)
    assert result.totals == {"red": 6, "blue": 6, "yellow": 0, "black": 1}


def test_a_total_can_be_negative_and_only_players_have_one():
    result = scored(RED_2, players=("blue", "black"), box="blue")
    assert (result.points["red"], result.totals, result.winners) == (2, {"blue": -2, "black": 0}, ("black",))


@pytest.mark.parametrize(
    ("board", "settings", "red"),
    [
        pytest.param("VRVV FFFR FFFF:hunter:first FFFF:wolf", {}, 2, id="a hunter who came first protects"),
        pytest.param(guarded_pond("warden:first"), {}, 6, id="so does a warden"),
        pytest.param("BRBB BRBR:joined=EW BBBR", {}, 4, id="opposite sides marked as joined"),
        pytest.param("BRBB BPPR:ponds=E/S:fish=7/1 | . PBBB", {}, 3, id="two ponds on a tile, one of them open"),
        pytest.param(". BBPB | BRBB PBPR:fish=1/2 | . PBBB", {}, 5, id="opposite ponds are two"),
        pytest.param("BRBB PBPR:joined=NS:fish=1 | . PBBB", {}, 2, id="unless they are joined"),
        pytest.param(
            "BRBB BBPR:fish=1 | BRBB PBPR:fish=0/2 | BRBB PBBR", {"waterproof": True}, 9, id="a chain of ponds"
        ),
        pytest.param(
            ". BBPB | BPBB PPPP:fisherman BBRP:fish=1 | BRBB PBBR RBBB",
            {"waterproof": True},
            4,
            id="a fisherman never stops sheep from crossing",
        ),
    ],
)
def test_marks_and_chains(board, settings, red):
    assert scored(board, **settings).points["red"] == red
