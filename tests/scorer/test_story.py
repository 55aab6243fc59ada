"""A verdict in words agrees with itself, explains the guards in sight, and owns up to open rulings."""

import pytest

from moutons.scorer.explaining import story
from moutons.scorer.explaining.open_rulings import behind_verdict
from moutons.scorer.explaining.surroundings import surroundings
from moutons.scorer.rulings import READINGS
from tests.scorer.boards import scored

LAKE = ". BBPB BBPB | BPBB:fish=2 PPPP:fisherman PPPP:{} BBRP:fish=1 | . PBBB PBBB RBBB"


def told(rows, **settings):
    """Of red's first enclosure."""
    score = scored(rows, **settings)
    verdict = next(each for each in score.enclosures if each.colour == "red")
    reasons = [*story.fences(verdict), *surroundings(verdict, score), story.conclusion(verdict, score)]
    return " ".join([*reasons, *behind_verdict(verdict, score)])


@pytest.mark.parametrize(
    ("rows", "fate", "end"),
    [
        ("VRPV:fish=3 VVVR | PVVV", ": they count.", "is red's best"),
        ("VRPV:fish=3 FFFR FFFF:wolf | PVVV", ": they would count but for the wolf.", "It scores nothing"),
        ("VRPV:fish=3 | PVVV", ": they would count if it were closed.", "It scores nothing"),
        ("RRPV:fish=3 FFFR FFFF:wolf | PVVV", "if it were closed, and safe from the wolf.", "It scores nothing"),
        ("VRPV:fish=1 VVVR VRRV VVVR | PVVV . RVVV", ": they add to its worth.", "Only red's best counts"),
    ],
)
def test_fish_are_said_to_count_only_if_they_do(rows, fate, end):
    assert end in told(rows).partition(fate)[2]


@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        ("VRVV FFFR FFFF:hunter:later FFFF:wolf", "The hunter at 0,2 came after the wolf, too late"),
        ("VRVV FFFR FFFF:hunter FFFF:wolf", "only if he was there before the wolf, which nobody has said"),
        ("VRVV FFFR FFFF:hunter:first FFFF:wolf", "a hunter protects the forest at 0,1 north. He was there first."),
        ("FFFF:hunter FRFF FFFR FFFF:wolf", "The hunter at 0,0 is in another forest."),
        ("VRVV FFFR FFFF:wolf | . . . FFFF:hunter", "The hunter at 1,3 is in another forest."),
        (LAKE.format("warden:later"), "The warden at 1,2 came after the fisherman, too late"),
        (LAKE.format("warden"), "only if he was there before the fisherman"),
        (LAKE.format("?"), "takes them all, unless a warden who came first stands at 1,2"),
        (LAKE.format("fish=1") + " | . . . PPPP:warden", "The warden at 3,3 is at another pond."),
    ],
)
def test_why_a_guard_protects_or_does_not(rows, sentence):
    assert sentence in told(rows)


@pytest.mark.parametrize("rows", ["VRVV FFFR FFFF:wolf . . FFFF:hunter", "FFFF:hunter FRFF VVVR"])
def test_a_guard_who_is_far_off_or_not_needed_is_not_spoken_of(rows):
    assert "hunter" not in told(rows)


@pytest.mark.parametrize("other", [False, True])
@pytest.mark.parametrize(
    ("rows", "waterproof", "ruling"),
    [
        ("VRVV FFFR FFFF:hunter:later FFFF:wolf", False, "guards_protect"),
        (LAKE.format("warden:later"), False, "guards_protect"),
        ("BRBB BBPR:fish=1 BRRB BBBR | . PBBB:fish=2 RBBB", False, "best_by_sheep"),
        ("BRBB BBPR | BRBB PPBR", True, "cross_open_ponds"),
        ("BRBB BBPR | . PBBR", True, "join_safe_parts"),
        ("VRVV FFFR FFFF:hunter:first FFFF:wolf", False, None),
        ("BRBB BBPR | BRBB PBBR", True, None),
        ("BRBB BBPR | BRBB PPBR", False, None),
    ],
)
def test_both_readings_are_given_of_the_ruling_that_a_verdict_rests_on(rows, waterproof, ruling, other):
    text = told(rows, waterproof=waterproof, **({ruling: other} if ruling else {}))
    assert text.count("The rules leave this open.") == bool(ruling)
    if ruling:
        assert f"Here, {READINGS[ruling][other]}; others play that {READINGS[ruling][not other]}." in text
