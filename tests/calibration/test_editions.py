"""One game in another edition, on drawn tables whose every ink is changed."""

from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks.editions import PALETTES
from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.teaching.lessons import lessons_in
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.scan import infer
from moutons.vision.inference.table import Table
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import observe, observe_again
from moutons.vision.tiles.templates import TERRAINS
from tests.tables import jpeg_of, laid, log_of, named, sample_board, sides_of

BOARD = sample_board("full-table")
TURNED, SWAPPED, _ = PALETTES
EDITIONS = {"one": (TURNED,), "built-in": (None,), "mixed": (TURNED, None), "both new": (TURNED, SWAPPED)}


@cache
def game(editions, seed):
    """The editions take turns, tile by tile."""
    table, corners = laid(BOARD, seed=seed, fill=0.85, heading=seed / 100)
    picture = table.picture.copy()
    for number, quad in enumerate(corners.values()):
        if palette := EDITIONS[editions][(number + seed) % len(EDITIONS[editions])]:
            tile = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), np.int32(np.round(quad)), 1)
            cv2.copyTo(cv2.transform(table.picture, PALETTES[palette]), tile, picture)
    photo = load_photo(jpeg_of(picture))
    return photo, observe(photo)


def answered(editions, answers):
    """The lessons of a first game. Each answer is a true terrain and what the players called it."""
    photo, observation = game(editions, 3)
    origin = infer(Table.of(observation)).origin
    entries = [
        named(
            [(*origin.of(cell), n) for cell, face in BOARD.items() for n in Side if face.sides[n] == true],
            Terrain(said),
        )
        for true, said in answers.split()
    ]
    return [("first", lesson) for lesson in lessons_in(photo, Layer(observation), log_of(*entries)).values()]


def next_game(editions, lessons):
    return infer(Table.of(observe_again(*game(editions, 6), catalogue_of(lessons))))


def asked_terrains(scan):
    return [question for question in scan.questions if question.kind == "terrain"]


@pytest.mark.parametrize(("first", "later"), [("one", "one"), ("one", "mixed"), ("one", "built-in"), ("both new",) * 2])
def test_three_answers_teach_every_terrain_of_an_edition(first, later):
    scan = next_game(later, answered(first, "RR YY KK"))
    assert sides_of(scan.board) == sides_of(BOARD)
    assert len(asked_terrains(scan)) <= 1
    assert "unfamiliar" not in [warning.kind for warning in scan.warnings]


def test_two_answers_are_enough_for_an_edition_that_fits_well():
    [edition] = catalogue_of(answered("one", "RR KK")).editions
    assert edition.proven.all()


def test_one_answer_gives_the_guesses_and_proves_nothing():
    scan = next_game("one", answered("one", "RR"))
    assert sides_of(scan.board) == sides_of(BOARD)
    assert len(asked_terrains(scan)) > 1


def test_an_answer_that_the_others_deny_leaves_its_terrain_in_doubt():
    [edition] = catalogue_of(answered("one", "RR BB VV YK")).editions
    assert [terrain for terrain, proven in zip(TERRAINS, edition.proven, strict=True) if not proven] == [Terrain.YELLOW]


@pytest.mark.parametrize("answers", ["RY", "RY KK", "RY KK BB", "BK RR YY VV", "YP RR KK BB"])
def test_one_wrong_answer_never_makes_the_next_game_certain_and_wrong(answers):
    scan = next_game("one", answered("one", answers))
    assert asked_terrains(scan) or sides_of(scan.board) == sides_of(BOARD)
