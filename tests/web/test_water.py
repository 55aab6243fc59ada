"""An all-water tile may hold a fisherman, a warden or nobody, and fish in any case."""

import numpy as np
import pytest

from moutons.scorer import parse_board, parse_face, score
from moutons.vision.inference.questions import FaceQuestion
from moutons.vision.inference.scan import infer
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.catalogue import PictureTemplate
from moutons.vision.tiles.picture_matching import recognise
from moutons.vision.tiles.signatures import SIZE
from moutons.vision.tiles.water import Thing, Water
from moutons.web.schemas.questions import question_card
from tests.tables import log_of, marked, table_of
from tests.web.tables import LAKE

TABLE = table_of(LAKE.format("PPPP"))
SHORES = marked({(0, 1): "VVPV", (1, 0): "VPVV", (1, 2): "VVRP", (2, 1): "PVVV"})


def test_with_no_fish_on_the_shores_its_own_still_matter():
    scan = infer(TABLE, log_of(SHORES))
    assert str(scan.board[1, 1]) == "PPPP:?:fish=?"
    assert [question.kind for question in scan.questions] == ["character", "fish"]
    options = question_card(scan.questions[0], scan)["options"]
    assert [option["edit"]["character"] for option in options] == ["fisherman", "warden", None]


@pytest.mark.parametrize(("said", "asked"), [("PPPP", ["fish"]), ("PPPP:warden", ["fish"]), ("PPPP:fisherman", [])])
def test_its_fish_are_asked_unless_a_fisherman_takes_them(said, asked):
    scan = infer(TABLE, log_of(SHORES, marked({(1, 1): f"{said}:fish=?"})))
    assert [question.kind for question in scan.questions] == asked


def test_in_an_open_pond_nothing_is_asked():
    assert infer(table_of(LAKE.format("PPPP").replace("VPVV", ".   "))).questions == ()


def test_a_face_question_offers_all_three_with_the_fish_still_to_count():
    scan = infer(TABLE)
    card = question_card(FaceQuestion((1, 1), [scan.board[1, 1]]), scan)
    faces = [option["face"] for option in card["options"]]
    assert faces == ["PPPP:fisherman:fish=?", "PPPP:warden:fish=?", "PPPP:fish=?"]


def test_a_written_tile_has_the_fish_that_are_written_and_may_be_anybody():
    def red(tile):
        return score(parse_board(LAKE.format(tile)))

    assert (red("PPPP:?").ranges["red"], red("PPPP:?").certain) == ((2, 2), True)
    assert red("PPPP:?:fish=3").ranges["red"] == (red("PPPP:fisherman:fish=3").points["red"], 5)
    assert red("PPPP:fish=3").points["red"] == 5


def test_taught_pictures_tell_three_kinds_and_only_the_fish_of_plain_water():
    blots = np.random.default_rng(0).integers(0, 255, (5, 8, 8, 3), np.uint8)
    crops = blots.repeat(SIZE // 8, axis=1).repeat(SIZE // 8, axis=2)
    labels = ["PPPP:fisherman:fish=1", "PPPP:warden:fish=?", "PPPP:fish=2", "PPPP:fish=?"]
    taught = [PictureTemplate(parse_face(label), crop) for label, crop in zip(labels, crops, strict=False)]
    found = recognise(crops, [parse_face("PPPP")] * 5, taught, DEFAULTS)
    assert [list(map(str, faces)) for faces in found] == [
        ["PPPP:fisherman:fish=?"],
        *([each] for each in labels[1:]),
        [],
    ]


@pytest.mark.parametrize(
    ("face", "figure", "counted"),
    [
        ("PPPP:?:fish=?", False, "PPPP:fish=1"),
        ("PPPP:?:fish=?", True, "PPPP:?:fish=?"),
        ("PPPP:warden:fish=?", True, "PPPP:warden:fish=1"),
        ("PPPP:fisherman:fish=?", True, "PPPP:fisherman:fish=?"),
        ("PPPP:fish=?", True, "PPPP:fish=?"),
        ("PVPV:fish=?/?", False, "PVPV:fish=0/1"),
        ("PVPV:fish=3/?", False, "PVPV:fish=3/1"),
        ("PVVV:fish=?", False, "PVVV:fish=?"),
    ],
)
def test_known_fish_are_counted_unless_something_else_may_be_there(face, figure, counted):
    water = Water((Thing((0, 0.35), 0.2, 0, True, True),), (True,) * 4, figure=figure, countable=True)
    assert str(water.counted(parse_face(face))) == counted
