"""The quick part of the accuracy benchmark, so that it cannot slip."""

import pytest

from benchmarks.accuracy import composed, fresh_tables, other_games
from benchmarks.editions import PALETTES, recoloured
from benchmarks.fish import season
from benchmarks.fresh import real_photo_variants
from benchmarks.labels import REAL, checker, label_of
from benchmarks.players import play_through
from benchmarks.tallies import tally
from benchmarks.teaching import calibrated, pictures_named
from benchmarks.troubles import troubled_table
from moutons.vision import scan

pytestmark = pytest.mark.usefixtures("photos")


def test_the_real_game():
    result = scan(REAL)
    assert result.score.points == {"red": 2, "blue": 2, "yellow": 2, "black": 40}
    assert (result.certain, result.questions[0].cells) == (False, ((-1, 4),))
    assert result.questions[0].text == "Is there a tile here? A tile there could close the red field of 35 sheep."
    assert result.warnings[0].kind == "cut-off"
    counts = tally([REAL]).counts
    assert (counts["grid exact"], counts["sides right"]) == (1, 4 * 45)


def test_the_real_game_turned_shrunk_and_tinted(tmp_path):
    counts = tally(real_photo_variants(tmp_path)).counts
    assert counts["points right"] == counts["photos"] == 15


def test_ordinary_photos():
    counts = tally(composed("ordinary")).counts
    assert (counts["board exact"], counts["silently wrong"], counts["warned misplaced"]) == (24, 0, 3)
    assert counts["certain and right"] >= 19
    assert counts["questions but characters"] <= 24


@pytest.mark.parametrize(("kind", "exact"), [("webcam", 8), ("hard", 15)])
def test_harder_photos(kind, exact):
    counts = tally(composed(kind)).counts
    assert counts["board exact"] >= exact
    assert counts["silently wrong"] == 0


def test_an_untaught_reprint_has_a_grid_but_no_certain_score():
    counts = tally(composed("reprint")).counts
    assert (counts["grid exact"], counts["warned unfamiliar"], counts["certain"]) == (6, 6, 0)


def test_other_games_have_a_grid_but_no_certain_score():
    assert tally(other_games(), grid_only=True).counts["grid exact"] == 15
    counts = tally(other_games()).counts
    assert (counts["certain"], counts["warned unfamiliar"]) == (0, 15)


def test_fresh_tables(tmp_path):
    counts = tally(fresh_tables(tmp_path, range(30))).counts
    assert counts["board exact"] >= 28
    assert counts["silently wrong"] == 0


def test_a_pale_edition_can_be_taught(tmp_path):
    photo = recoloured(composed("ordinary")[1], PALETTES["pale, hues turned on 70°"], tmp_path)
    assert len(calibrated([photo])) > 20


def test_the_picture_matcher_on_a_real_photo():
    assert pictures_named() >= 70


@pytest.mark.parametrize("name", ["burnt-03", "burnt-05"])
def test_true_answers_under_glare_end_right_and_no_winner_is_withdrawn(photos, name):
    evening = play_through(photos / "traps" / f"{name}.jpg")
    assert (evening.certain, evening.right, evening.misdecided, evening.withdrawn) == (True, True, False, False)


def test_no_troubled_table_is_certain_and_wrong(photos):
    files = sorted((photos / "troubles").glob("*.jpg"))
    judged = {file.stem: checker().judge_together(scan(file).to_json(), label_of(file)) for file in files}
    assert [name for name, counts in judged.items() if counts["silently wrong"]] == []
    untidy = ("knocked_tile-", "bumped-", "curved_rows-", "wide_gaps_quarter-")
    assert sum(counts["board exact"] for name, counts in judged.items() if name.startswith(untidy)) >= 14
    assert judged["knocked_tile-03"]["board exact"]  # the table that shows beside its knocked tile is no pond


@pytest.mark.parametrize("box", ["box1", "box2", "box3"])
def test_a_box_is_learnt_in_one_game(photos, box):
    first, *later = season(sorted((photos / "boxes").glob(f"{box}-0[1-3].jpg")))
    assert first.steps.count("fish") == 1
    assert {step for evening in later for step in evening.steps} <= {"character"}
    assert all(evening.certain and evening.right for evening in (first, *later))


def test_tiles_are_told_from_next_to_no_table(photos):
    assert tally(sorted((photos / "crowded").glob("*.jpg")), grid_only=True).counts["grid exact"] == 2


@pytest.mark.parametrize(
    ("kind", "seed"),
    [
        pytest.param("knocked-far", 382, id="a tile across two cells"),
        pytest.param("knocked-far", 93_004, id="a tile that seems in line"),
        pytest.param("knocked-far", 426, id="a loose tile that is misread"),
        pytest.param("bumped", 638, id="two parts that moved together"),
        pytest.param("swung", 545, id="a loose pair of forests"),
        pytest.param("drawing", 533, id="a thing that passes for a pond"),
        pytest.param("napkin", 645, id="a napkin that is nearly like the table"),
        pytest.param("lit", 611, id="coloured light"),
        pytest.param("pixelated", 94_017, id="two neighbours that are misread alike"),
        pytest.param("scribbled", 94_005, id="misread sides around a hidden tile"),
        pytest.param("collage", 94_016, id="a close photo that misses a glimpsed tile"),
    ],
)
def test_true_answers_end_right(request, tmp_path, kind, seed):
    if kind == "drawing":
        request.getfixturevalue("clip_art")
    shot = troubled_table(seed, kind)
    evening = play_through(shot.save(tmp_path / "table.jpg"), layout=shot.layout)
    assert (evening.certain, evening.right) == (True, True)
