"""Drawn tables that were bumped, knocked or loosely laid, and photos that are sharpened or taken from afar."""

import numpy as np
import pytest

from moutons.scorer import parse_face, score
from moutons.vision import scan
from moutons.vision.geometry import SQUARE
from moutons.vision.grid.joining import assembled
from moutons.vision.grid.links import Pose, linked
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import observe
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.crops import cut_crops
from moutons.vision.tiles.templates import one_hot
from tests.spoilt import BOARD
from tests.tables import jpeg_of, laid, sides_of
from training import camera, untidy
from training.brush import shift, turn

OUTER = (3, 5)  # it closes yellow's best field, and has no tile to its east


def pose(x, y, angle=0.0, sides=""):
    return Pose(complex(x, y), np.exp(1j * angle), 0, sides=one_hot(parse_face(sides).sides) if sides else None)


def knocked(cell, away, angle):
    return {cell: shift(cell[1] + away, cell[0]) @ turn(angle) @ shift(-cell[1], -cell[0])}


def test_rows_and_columns_follow_the_tiles_round_a_bend():
    """A row of twelve that turns through more than a quarter of a circle."""
    angles = np.arange(12) * 0.16 - 0.3
    middles = np.cumsum(np.exp(1j * (angles - 0.08)))
    poses = [
        pose(z.real, z.imag, (a + np.pi / 4) % (np.pi / 2) - np.pi / 4) for z, a in zip(middles, angles, strict=True)
    ]
    [part] = linked(poses, DEFAULTS)
    assert len({row for row, _ in part}) == 1 or len({col for _, col in part}) == 1
    assert len(part) == 12


def test_sides_that_agree_outweigh_the_nearer_place():
    main = {(0, 0): pose(0, 0, sides="VVRV"), (0, 1): pose(1, 0, sides="VVBV")}
    [join] = assembled(main, [{(1, 0): pose(0.45, 1.05, sides="BKKK")}], DEFAULTS).joins
    assert [way.cells for way in join if way.chance > 0.05] == [((1, 1),)]


def test_a_tile_that_fits_nowhere_or_lies_far_off_is_set_aside():
    main = {(0, 0): pose(0, 0, sides="RRRR")}
    found = assembled(main, [{(0, 2): pose(1.8, 0, sides="BBBB")}, {(3, 0): pose(0, 3, sides="RRRR")}], DEFAULTS)
    assert (found.placed, found.joins, len(found.aside)) == (main, [], 2)


def test_two_tiles_that_agree_are_a_doubt_from_further_off():
    main = {(0, 0): pose(0, 0, sides="RRRR")}
    for sides, joins in (("RRRR", 1), ("BBBB", 0)):
        pair = {(0, 3): pose(3, 0, sides="RRRR"), (0, 4): pose(4, 0, sides=sides)}
        assert len(assembled(main, [pair], DEFAULTS).joins) == joins


def test_a_tile_that_hangs_on_a_probable_spare_is_a_doubt_too():
    main = {(0, 0): pose(0, 0, sides="RRRR")}
    knocked_far, left_behind = {(1, 1): pose(1, 0.9, 0.5, "RRRR")}, {(0, 2): pose(2.6, 0, sides="RRRR")}
    found = assembled(main, [knocked_far, left_behind], DEFAULTS)
    assert (found.placed, len(found.joins), found.aside) == (main, 2, [])


@pytest.mark.parametrize(
    "moves",
    [
        knocked(OUTER, 0.25, 0.4),
        {cell: shift(0.4, 0.25) for cell in BOARD if cell[1] > 2},
        untidy.fanned(np.random.default_rng(1), BOARD),
        {cell: shift(cell[1] / 4 - 0.5, cell[0] / 4 - 0.5) for cell in BOARD},
    ],
    ids=["a knocked tile", "a bumped half", "fanned rows", "wide gaps"],
)
def test_an_untidy_table_is_read(moves):
    result = scan(jpeg_of(laid(BOARD, fill=0.55, moves=moves)[0].picture))
    assert sides_of(result.board) == sides_of(BOARD)
    assert not {"cut-off", "unfamiliar", "covered"} & {warning.kind for warning in result.warnings}


def test_a_tile_that_was_knocked_far_is_asked_about():
    result = scan(jpeg_of(laid(BOARD, fill=0.55, moves=knocked(OUTER, 0.9, 0.3))[0].picture))
    assert [(question.kind, question.cells) for question in result.questions] == [("join", (OUTER,))]


def test_an_oversharpened_photo_is_read_as_usual():
    result = scan(jpeg_of(camera.sharpened(laid(BOARD)[0].picture, 2, 4), blur=0.3))
    assert (result.certain, result.score.points) == (True, score(BOARD).points)


@pytest.mark.parametrize("size", [1, 3.5], ids=["fitted", "as the page first draws it"])
def test_a_frame_set_by_hand_finds_a_small_layout(size):
    table, corners = laid(BOARD, fill=0.2, size=(2400, 1800))
    width = np.linalg.norm(corners[2, 2][0] - corners[2, 2][1])
    result = scan(jpeg_of(table.picture), corners=corners[2, 2].mean(axis=0) + SQUARE * width * size)
    assert sides_of(result.board) == sides_of(BOARD)


def test_cutting_one_tile_again_gives_what_cutting_them_all_does():
    photo = load_photo(jpeg_of(laid(BOARD)[0].picture))
    quads = observe(photo).quads
    moved = {OUTER: quads[OUTER] + 9}
    before, whole = cut_crops(photo, quads), cut_crops(photo, quads | moved)
    again, number = before.recut(photo, moved), before.cells.index(OUTER)
    assert np.abs(before.signatures[number] - whole.signatures[number]).max() > 0.1
    assert np.allclose(again.signatures[number], whole.signatures[number], atol=1e-5)
    assert np.abs(again.signatures - whole.signatures).mean() < 0.002
