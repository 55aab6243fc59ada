"""Whole scans of tables in our own drawings.

The templates were widened to suit these drawings, and the grid network was trained on their like. So these tests
check the steps of a scan, and prove nothing about artwork that was never seen.
"""

import math

import cv2
import numpy as np
import pytest

from moutons.scorer import Board, parse_board, score
from moutons.vision import PhotoError, scan
from moutons.vision.grid.detection import find_grid
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import observe_rows
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.templates import TERRAINS
from tests.tables import jpeg_of, laid, sample_board, sample_picture, sides_of, warnings_of
from training import camera, clutter, surfaces
from training.layouts import every_way_up
from training.other_art import country_deck
from training.samples import draw_tiles

BOARD = sample_board()


@pytest.mark.parametrize("name", ["first-game", "full-table", "ponds", "wolf-and-hunter"])
def test_the_samples_are_read(samples, name):
    assert sides_of(scan(samples / f"{name}.jpg").board) == sides_of(sample_board(name))


def test_a_plain_game_is_certain(samples):
    result = scan(samples / "first-game.jpg")
    assert (result.score.points, result.certain, result.warnings) == (score(BOARD).points, True, ())


def test_untaught_ponds_and_characters_are_questions(samples):
    assert scan(samples / "ponds.jpg").questions[0].water
    result = scan(samples / "wolf-and-hunter.jpg")
    assert str(result.board[0, 2]) == "FFFF:?"
    assert "character" in [question.kind for question in result.questions]


@pytest.mark.parametrize(("degrees", "turns"), [(35, 0), (60, 1), (170, 2), (-100, 3)])
def test_north_is_towards_the_top_of_the_photo(degrees, turns):
    result = scan(jpeg_of(laid(BOARD, heading=math.radians(degrees))[0].picture))
    assert sides_of(result.board) == sides_of(BOARD.turned(turns))
    north_west, north_east, _, south_west = np.array(result.tiles[0].corners)
    assert north_west[0] < north_east[0]
    assert north_west[1] < south_west[1]


def test_corners_follow_each_tile():
    table, corners = laid(BOARD, tilt=0.7)
    tiles = scan(jpeg_of(table.picture)).tiles
    assert len(tiles) == len(corners)
    for tile in tiles:
        true = corners[tile.row, tile.col]
        assert np.linalg.norm(tile.corners - true, axis=1).max() < 0.1 * math.dist(true[0], true[1])


@pytest.mark.parametrize("text", ["BRBB BBBR", "BRRB\nRRBB\nBYYV", "VVVV KKKV RRKK\nVRRR .    KKYY\nRBBB YYBB YBKY"])
def test_small_layouts_and_holes(text):
    board = parse_board(text)
    assert sides_of(scan(jpeg_of(laid(board)[0].picture)).board) == sides_of(board)


@pytest.mark.parametrize("surface", [surfaces.gingham, surfaces.floor, surfaces.tartan, surfaces.oilcloth])
def test_a_patterned_surface_is_no_game(surface):
    assert sides_of(scan(jpeg_of(laid(BOARD, surface=surface, fill=0.55)[0].picture)).board) == sides_of(BOARD)
    for seed in range(3):
        with pytest.raises(PhotoError) as raised:
            scan(jpeg_of(surface(np.random.default_rng(seed), 1024)))
        assert raised.value.code == "no-tiles"


def test_another_game_is_said_not_to_be_ours():
    table, _ = laid(BOARD)
    rng = np.random.default_rng(4)
    deck = every_way_up(country_deck(rng, 30, 128))
    table.lay({cell: deck[number] for number, cell in enumerate(BOARD)})
    result = scan(jpeg_of(table.picture))
    assert not result.certain
    assert "does not look like" in warnings_of(result)["unfamiliar"].text


def test_loose_tiles_and_piles_are_left_out():
    table, _ = laid(BOARD, fill=0.55)
    spares = list(draw_tiles(table.rng, BOARD).values())
    table.add_pile(spares[:1], np.array([7.0, 1.0]), 0.02)
    table.add_pile(spares[1:5], np.array([-1.6, 3.0]), 0.6)
    result = scan(jpeg_of(table.picture))
    assert sides_of(result.board) == sides_of(BOARD)


def test_a_part_that_was_knocked_out_of_line_is_warned_of():
    table, _ = laid(BOARD, fill=0.5)
    for number, tile in enumerate(list(draw_tiles(table.rng, BOARD).values())[:3]):
        table.add_pile([tile], np.array([6.3 + 0.45 * number, 1.5 + 0.9 * number]), -0.46)
    result = scan(jpeg_of(table.picture))
    assert len(warnings_of(result)["layouts"].values["layouts"]) == 2
    assert not result.certain


def test_a_layout_that_runs_off_the_photo():
    result = scan(jpeg_of(sample_picture()[:, :1100]))
    cells = warnings_of(result)["cut-off"].values["cells"]
    assert not result.certain
    assert min(col for _, col in cells) >= 3


def test_a_hand_over_the_tiles():
    table, _ = laid(BOARD)
    table.add_thing(clutter.hand, np.array([3.0, 3.4]), 0.2)
    result = scan(jpeg_of(table.picture))
    assert [4, 3] in warnings_of(result)["covered"].values["cells"]
    assert not result.certain


def test_glare_is_placed():
    table, corners = laid(BOARD)
    veil = cv2.circle(
        np.zeros(table.picture.shape[:2], np.float32), corners[3, 2].mean(axis=0).astype(int), 130, 0.65, -1
    )
    glared = table.picture + (255 - table.picture) * cv2.blur(veil, (61, 61))[..., None]
    assert [3, 2] in warnings_of(scan(jpeg_of(glared.astype(np.uint8))))["glare"].values["cells"]


def test_blur_and_too_few_pixels():
    assert "blur" in warnings_of(scan(jpeg_of(sample_picture(), blur=7)))
    tiny = cv2.resize(sample_picture("full-table"), (400, 300), interpolation=cv2.INTER_AREA)
    assert "too-small" in warnings_of(scan(jpeg_of(tiny, blur=0.2)))


@pytest.mark.parametrize("warmth", [-0.8, 1.2])
def test_the_lamp_changes_nothing(warmth):
    assert sides_of(scan(jpeg_of(camera.tinted(sample_picture(), warmth, 0.6))).board) == sides_of(BOARD)


def test_four_corners_choose_between_two_layouts():
    table, _ = laid(BOARD, fill=0.45)
    small = parse_board("BRRB BBRR\nRRBB RBBR")
    table.view = table.view @ np.array([[0.9, -0.44, 7.1], [0.44, 0.9, 0], [0, 0, 1]])
    corners = table.lay(draw_tiles(table.rng, small))
    photo = jpeg_of(table.picture)
    assert len(scan(photo).tiles) == len(BOARD)
    by_hand = corners[0, 0][[2, 0, 1, 3]] + [(4, -3), (-3, 2), (2, 4), (-4, -2)]
    assert sides_of(scan(photo, corners=by_hand).board) == sides_of(small)


def test_the_grid_grows_from_one_tile_to_the_far_side(samples):
    photo = load_photo(samples / "full-table.jpg")
    first = next(iter(find_grid(photo).tiles.values()))
    assert find_grid(photo, first.corners).tiles.keys() == sample_board("full-table").keys()


@pytest.mark.parametrize(
    "corners", [[(0, 0)] * 4, [(0, 0), (9, 9), (99, 99), (300, 300)], [(1, 2)], [(math.nan, 0)] * 4]
)
def test_corners_that_are_no_tile(samples, corners):
    with pytest.raises(PhotoError, match="not the corners of a tile"):
        scan(samples / "first-game.jpg", corners=corners)


@pytest.mark.parametrize("spacing", [1.0, 1.15, 1.6])
def test_tiles_in_rows_to_be_taught(spacing):
    faces = list(BOARD.values())[:12]
    rows = Board({divmod(number, 4): face for number, face in enumerate(faces)})
    table, _ = laid(Board({(0, 0): faces[0], (3, 5): faces[0]}), fill=0.8)
    table = type(table)(table.rng, table.size, table.view, surfaces.wood(table.rng, 768), table.cardboard)
    view = table.view
    for (row, col), tile in draw_tiles(table.rng, rows).items():
        table.view = view @ np.array([[1, 0, col * spacing], [0, 1, row * spacing], [0, 0, 1]])
        table.lay({(0, 0): tile})
    observation = observe_rows(load_photo(jpeg_of(table.picture)), Catalogue())
    read = ["".join(TERRAINS[best] for best in cell.likelihoods.argmax(axis=1)) for cell in observation.cells.values()]
    assert read == [face.letters for face in faces]
