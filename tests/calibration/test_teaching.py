"""Lessons, on drawn tables in inks and ponds that the built-in templates have never seen."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from moutons.calibration.aligning import MisfitError, with_board
from moutons.calibration.learning import catalogue_of
from moutons.calibration.lessons import lessons_in
from moutons.calibration.progress import Progress, progress_of
from moutons.scorer import parse_face, score
from moutons.scorer.terrain import Side, Terrain
from moutons.vision import scan
from moutons.vision.inference.reading import Reading
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import judge, read, read_again
from tests.tables import SAMPLES, jpeg_of, laid, sample_board, sides_of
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
    return photo, read(photo)


def taught(photo, reading, source="photo"):
    return [(source, lesson) for lesson in lessons_in(photo, reading)]


def calibrated(name, inks="real"):
    photo, reading = table(name, inks)
    return taught(photo, with_board(photo, reading, sample_board(name)))


def scanned(made, lessons):
    return judge(read_again(*made, catalogue_of(lessons)))


def test_an_unconfirmed_reading_teaches_nothing():
    assert taught(*table("ponds")) == []


def test_a_count_of_fish_teaches_no_side():
    photo, reading = table("ponds")
    [(_, lesson)] = taught(photo, reading.marked({(2, 0): PONDS[2, 0]}))
    assert lesson.label == "BKPP:fish=1 ...."


def test_a_tile_that_the_photo_does_not_show_teaches_nothing():
    photo, reading = table("first-game")
    assert taught(photo, reading.answered({(5, 2): parse_face("RRRR")})) == []


def test_another_edition_is_doubted_and_then_read_under_another_lamp():
    later = table("full-table", "reprint", seed=6, warmth=0.9)
    assert not judge(later[1]).certain
    assert max(tile.confidence for tile in judge(later[1]).tiles) <= 0.5
    result = scanned(later, calibrated("first-game", "reprint") + calibrated("wolf-and-hunter", "reprint"))
    assert sides_of(result.board) == sides_of(sample_board("full-table"))
    assert "unfamiliar" not in [warning.kind for warning in result.warnings]


def test_teaching_one_edition_leaves_the_other_alone():
    result = scan(SAMPLES / "full-table.jpg", catalogue=catalogue_of(calibrated("first-game", "reprint")))
    assert sides_of(result.board) == sides_of(sample_board("full-table"))


@pytest.mark.parametrize("water", [(150, 200, 230), (40, 90, 190), (60, 190, 160), (190, 120, 220)])
def test_ponds_of_any_colour_are_asked_about_in_groups(water):
    photo, reading = table("ponds", water)
    asked = 0
    while questions := [question for question in judge(reading).questions if question.kind == "terrain"]:
        sides = [(row, col, Side[name]) for row, col, name in questions[0].values["sides"]]
        [terrain] = {PONDS[row, col].sides[side] for row, col, side in sides}
        reading = reading.told(sides, terrain)
        reading, asked = read_again(photo, reading, catalogue_of(taught(photo, reading))), asked + 1
    assert 1 <= asked <= 3
    assert sides_of(judge(reading).board) == sides_of(PONDS)


def test_one_wrong_correction_spoils_no_later_scan():
    photo, reading = table("first-game")
    wrong = taught(photo, reading.answered({(1, 4): parse_face("BBBB")}))
    result = scanned(table("first-game", warmth=0.5), wrong)
    assert sides_of(result.board) == sides_of(BOARD)


def test_one_wrong_answer_about_a_group_is_asked_again():
    photo, reading = table("ponds")
    sides = [(*cell, side) for cell, face in PONDS.items() for side in Side if face.sides[side] is Terrain.POND]
    result = scanned(table("ponds", warmth=0.5), taught(photo, reading.told(sides, Terrain.VILLAGE)))
    assert result.questions[0].kind == "terrain"


def characters(answers):
    photo, reading = table("wolf-and-hunter")
    lessons = [taught(photo, reading.marked({cell: parse_face(face)}), face)[0] for cell, face in answers]
    board = scanned(table("wolf-and-hunter", seed=6, warmth=0.6), lessons).board
    return str(board[0, 1]), str(board[0, 2])


HUNTER, WOLF = ((0, 1), "FFFF:hunter:first"), ((0, 2), "FFFF:wolf")


def test_one_wolf_and_one_hunter_are_enough():
    assert characters([HUNTER, WOLF]) == ("FFFF:hunter", "FFFF:wolf")


def test_a_character_taught_wrong_is_asked_about():
    mistake = ((0, 2), "FFFF:hunter")
    assert characters([mistake])[1] == characters([HUNTER, WOLF, mistake])[1] == "FFFF:?"


def test_fish_are_recognised_on_the_same_tiles_and_said_to_be():
    result = scanned(table("ponds", warmth=0.6), calibrated("ponds"))
    assert result.score.points == score(PONDS).points
    assert not result.questions
    assert [2, 0] in next(each for each in result.warnings if each.kind == "recognised").values["cells"]


def test_the_players_own_answer_is_not_said_to_be_recognised():
    photo, reading = table("ponds")
    reading = reading.marked({(2, 0): PONDS[2, 0]})
    reading = read_again(photo, reading, catalogue_of(taught(photo, reading)))
    assert reading.places[2, 0].recognised == PONDS[2, 0]
    assert "recognised" not in [warning.kind for warning in judge(Reading.from_json(reading.to_json())).warnings]


def test_one_fish_more_is_another_tile():
    crowded = PONDS.with_tile((3, 0), parse_face("PKKK:fish=2"))
    photo = load_photo(jpeg_of(laid(crowded, fill=0.85)[0].picture))
    board = judge(read(photo, catalogue=catalogue_of(calibrated("ponds")))).board
    assert (str(board[2, 0]), str(board[3, 0])) == ("BKPP:fish=1", "PKKK:fish=?")


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("inks", ["real", "reprint"])
def test_a_board_fits_in_any_quarter_turn(turns, inks):
    assert judge(with_board(*table("first-game", inks), BOARD.turned(turns))).board == BOARD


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
    with pytest.raises(MisfitError, match=words) as raised:
        with_board(*table("first-game", inks), board)
    assert raised.value.cells == [cell]


def test_water_as_dark_as_a_forest_is_taken_on_the_boards_word():
    assert judge(with_board(*table("ponds", (16, 66, 90)), PONDS)).board == PONDS


def test_progress_counts_a_face_once_in_any_turn():
    lesson = calibrated("first-game")[0][1]
    faces = ["RRBK", "KRRB", "RRRR:shepherd", "RRRR", "FFFF:?", "PPRR:fish=1"]
    assert progress_of(replace(lesson, face=parse_face(face)) for face in faces) == Progress(2, 115, 1)


def test_lessons_give_the_same_catalogue_every_time():
    first, second = (catalogue_of(calibrated("first-game", "reprint")).sides for _ in range(2))
    assert np.array_equal(first.signatures, second.signatures)
