"""Lessons, on drawn tables in inks and ponds that the built-in templates have never seen."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.teaching.aligning import BoardMismatchError, answers_from
from moutons.calibration.teaching.events import Answered
from moutons.calibration.teaching.examples import Example
from moutons.calibration.teaching.lessons import lessons_in
from moutons.calibration.teaching.progress import progress_of
from moutons.scorer import parse_face, score
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision import scan
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.ponds import PondQuestion
from moutons.vision.inference.scan import infer
from moutons.vision.inference.table import Table
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import observe, observe_again
from tests.tables import SAMPLES, corrected, jpeg_of, laid, log_of, marked, named, sample_board, sides_of
from training import camera
from training.brush import rgb
from training.inks import REAL_INKS

BOARD, PONDS = sample_board(), sample_board("ponds")
REPRINT = REAL_INKS.recoloured(lambda ink: ink[[1, 2, 0]])


@cache
def table(name, inks="real", seed=19, warmth=0.0):
    """The same seed lays the same tiles, so the heading is all that tells two games of one box apart."""
    inks = {"real": REAL_INKS, "reprint": REPRINT}.get(inks) or replace(
        REAL_INKS, ground={**REAL_INKS.ground, "P": rgb(*inks)}
    )
    picture = laid(sample_board(name), inks=inks, seed=seed, fill=0.85, heading=0.05 + warmth / 4)[0].picture
    photo = load_photo(jpeg_of(camera.tinted(picture, warmth)))
    return photo, observe(photo)


def taught(photo, observation, *entries, source="photo"):
    return [(source, lesson) for lesson in lessons_in(photo, Layer(observation), log_of(*entries)).values()]


def calibrated(name, inks="real"):
    return taught(*table(name, inks), *answers_from(*table(name, inks), sample_board(name)).done)


def judged(observation, *entries):
    return infer(Table.of(observation), log_of(*entries))


def scanned(made, lessons):
    return judged(observe_again(*made, catalogue_of(lessons)))


def test_an_unconfirmed_reading_teaches_nothing():
    assert taught(*table("ponds")) == []


def test_a_count_of_fish_teaches_no_side():
    photo, observation = table("ponds")
    [(_, lesson)] = taught(photo, observation, marked({(2, 0): PONDS[2, 0]}))
    assert lesson.label == "BKPP:fish=1 ...."


def test_a_tile_that_the_photo_does_not_show_teaches_nothing():
    photo, observation = table("first-game")
    assert taught(photo, observation, corrected({(5, 2): parse_face("RRRR")})) == []


def test_another_edition_is_doubted_and_then_read_under_another_lamp():
    later = table("full-table", "reprint", seed=6, warmth=0.9)
    assert not judged(later[1]).certain
    assert max(tile.confidence for tile in judged(later[1]).tiles) <= 0.5
    result = scanned(later, calibrated("first-game", "reprint") + calibrated("wolf-and-hunter", "reprint"))
    assert sides_of(result.board) == sides_of(sample_board("full-table"))
    assert "unfamiliar" not in [warning.kind for warning in result.warnings]


def test_teaching_one_edition_leaves_the_other_alone():
    result = scan(SAMPLES / "full-table.jpg", catalogue=catalogue_of(calibrated("first-game", "reprint")))
    assert sides_of(result.board) == sides_of(sample_board("full-table"))


def _doubted_sides(result):
    asked = (each.water if isinstance(each, PondQuestion) else getattr(each, "sides", ()) for each in result.questions)
    return next(filter(None, asked), ())


@pytest.mark.parametrize("water", [(150, 200, 230), (40, 90, 190), (60, 190, 160), (190, 120, 220)])
def test_ponds_of_any_colour_are_asked_about_in_groups(water):
    photo, observation = table("ponds", water)
    said = []
    while sides := _doubted_sides(judged(observation, *said)):
        [terrain] = {PONDS[row, col].sides[side] for row, col, side in sides}
        said.append(named(sides, terrain))
        observation = observe_again(photo, observation, catalogue_of(taught(photo, observation, *said)))
    assert 1 <= len(said) <= 3
    assert sides_of(judged(observation, *said).board) == sides_of(PONDS)


def test_one_wrong_correction_spoils_no_later_scan():
    photo, observation = table("first-game")
    wrong = taught(photo, observation, corrected({(1, 4): parse_face("BBBB")}))
    result = scanned(table("first-game", warmth=0.5), wrong)
    assert sides_of(result.board) == sides_of(BOARD)


def test_one_wrong_answer_about_a_group_is_asked_again():
    photo, observation = table("ponds")
    sides = [(*cell, side) for cell, face in PONDS.items() for side in Side if face.sides[side] is Terrain.POND]
    result = scanned(table("ponds", warmth=0.5), taught(photo, observation, named(sides, Terrain.VILLAGE)))
    assert result.questions[0].kind == "terrain"


def characters(answers):
    photo, observation = table("wolf-and-hunter")
    lessons = [taught(photo, observation, marked({cell: face}), source=face)[0] for cell, face in answers]
    board = scanned(table("wolf-and-hunter", seed=6, warmth=0.6), lessons).board
    return str(board[0, 1]), str(board[0, 2])


HUNTER, WOLF = ((0, 1), "FFFF:hunter:first"), ((0, 2), "FFFF:wolf")


def test_one_wolf_and_one_hunter_are_enough():
    assert characters([HUNTER, WOLF]) == ("FFFF:hunter", "FFFF:wolf")


def test_a_character_taught_both_ways_is_asked_about():
    mistake = ((0, 2), "FFFF:hunter")
    assert characters([HUNTER, WOLF, mistake])[1] == "FFFF:?"


def test_fish_are_counted_and_characters_are_said_to_be_recognised():
    result = scanned(table("ponds", warmth=0.6), calibrated("ponds"))
    assert result.score.points == score(PONDS).points
    assert not result.questions
    assert [5, 0] in next(each for each in result.warnings if each.kind == "recognised").values["cells"]


def test_the_players_own_answer_is_not_said_to_be_recognised():
    photo, observation = table("ponds")
    answer = marked({(0, 5): PONDS[0, 5]})
    observation = observe_again(photo, observation, catalogue_of(taught(photo, observation, answer)))
    assert observation.cells[0, 5].marked == PONDS[0, 5]
    assert "recognised" not in [warning.kind for warning in judged(observation, answer).warnings]


def test_one_fish_more_is_counted():
    crowded = PONDS.with_tile((3, 0), parse_face("PKKK:fish=2"))
    photo = load_photo(jpeg_of(laid(crowded, fill=0.85)[0].picture))
    board = judged(observe(photo, catalogue=catalogue_of(calibrated("ponds")))).board
    assert (str(board[2, 0]), str(board[3, 0])) == ("BKPP:fish=1", "PKKK:fish=2")


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("inks", ["real", "reprint"])
def test_a_board_fits_in_any_quarter_turn(turns, inks):
    assert (
        judged(table("first-game", inks)[1], *answers_from(*table("first-game", inks), BOARD.turned(turns)).done).board
        == BOARD
    )


@pytest.mark.parametrize("inks", ["real", "reprint"])
@pytest.mark.parametrize(
    ("board", "cell", "words"),
    [
        (BOARD.without((2, 2)), (2, 2), "a tile that the board lacks"),
        (BOARD.with_tile((5, 2), parse_face("RRRR")), (5, 2), "shows no tile"),
        (BOARD.with_tile((1, 4), parse_face("FRRB")), (1, 4), "west side looks red, not blue"),
    ],
)
def test_a_board_that_does_not_fit_is_refused_with_the_place(inks, board, cell, words):
    with pytest.raises(BoardMismatchError, match=words) as raised:
        answers_from(*table("first-game", inks), board)
    assert re.findall(r"at (\d+,\d+) ", str(raised.value)) == ["{},{}".format(*cell)]


def test_water_as_dark_as_a_forest_is_taken_on_the_boards_word():
    photo, observation = table("ponds", (16, 66, 90))
    assert judged(observation, *answers_from(photo, observation, PONDS).done).board == PONDS


def test_progress_gives_the_newest_lesson_of_each_thing_that_matters():
    labels = ["FFFF:wolf ....", "RRRR:shepherd RRRR", "FFFF:? FFFF", "PPRR:fish=1 PP..", "PPRR PP..", "FFFF:wolf FFFF"]
    examples = [Example("", "", str(number)).plus(Answered(label)) for number, label in enumerate(labels)]
    met = {name: example and example.subject for name, example in progress_of(examples).items()}
    assert met == {"wolf": "5", "hunter": None, "water": "4", "fish": "3", "fisherman": None, "warden": None}


def test_lessons_give_the_same_catalogue_every_time():
    lessons = calibrated("first-game", "reprint") + calibrated("ponds")
    first = catalogue_of(lessons)
    second = catalogue_of(lessons)
    assert len(first.sides.signatures) > len(catalogue_of([]).sides.signatures)
    assert np.array_equal(first.sides.signatures, second.sides.signatures)
    assert np.array_equal(first.editions[0].transform, second.editions[0].transform)


def test_fish_counted_on_two_tiles_are_no_second_answer_about_their_sides():
    """These sides are villages, so the built-in templates do not bear the answer out either."""
    photo, observation = table("ponds")
    sides = [(row, 4, side) for row in (3, 4) for side in (Side.N, Side.W)]
    shores = marked({(3, 4): "PVVP:fish=1", (4, 4): "PYVP:fish=2"})
    lessons = taught(photo, observation, named(sides, Terrain.POND), shores)
    assert catalogue_of(lessons).sides.seen.sum() == catalogue_of([]).sides.seen.sum()
