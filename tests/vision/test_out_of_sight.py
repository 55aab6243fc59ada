"""Drawn tables with a place that the photo does not show, or with a second layout."""

import re

import cv2
import numpy as np
import pytest

from moutons.cli.main import main
from moutons.scorer import parse_board, score
from moutons.vision import scan
from moutons.vision.inference.scan import check_of, infer
from moutons.vision.inference.table import Table
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import observe
from tests.spoilt import BOARD, DECISIVE, spoilt, with_another_layout
from tests.tables import jpeg_of, laid, log_of, sides_of, true_answer
from training import clutter, surfaces
from training.brush import plain


@pytest.mark.parametrize(
    ("cause", "surface"),
    [("glare", surfaces.wood), ("blur", surfaces.wood), ("glare", lambda _, size: plain(size, (238, 240, 240)))],
    ids=["glare", "blur", "glare on a white cloth"],
)
def test_a_lost_tile_that_matters_is_shown_with_its_true_cause(cause, surface):
    photo, corners = spoilt(cause, DECISIVE, surface=surface)
    table = Table.of(observe(load_photo(photo)))
    result = infer(table)
    [warning] = [each for each in result.warnings if each.values.get("serious")]
    places = [table.corners(result.origin.of(cell)).mean(axis=0) for cell in warning.cells]
    assert (warning.kind, result.certain) == (cause, False)
    assert set(warning.cells) == set(result.questions[0].cells)
    assert min(np.linalg.norm(place - corners[DECISIVE].mean(axis=0)) for place in places) < 30
    checked = infer(table, log_of(check_of(result, cause)))
    assert (checked.questions, checked.warnings, checked.certain) == (result.questions, result.warnings, False)


@pytest.mark.parametrize("colour", [0, 255], ids=["a black bar", "a white strip"])
def test_a_border_is_not_bare_table(colour):
    table, corners = laid(BOARD, heading=0, tilt=0, fill=0.6)
    table.picture[:, round(corners[DECISIVE][:, 0].min()) + 3 :] = colour
    result = scan(jpeg_of(table.picture))
    assert ([each.kind for each in result.warnings], result.certain) == (["cut-off"], False)
    assert DECISIVE in result.questions[0].cells


@pytest.mark.parametrize("surface", [surfaces.gingham, surfaces.wood])
def test_a_picture_of_a_table_beside_the_photo_is_not_bare_table(surface):
    table, corners = laid(BOARD, heading=0, tilt=0, fill=0.6)
    rest = table.picture[:, round(corners[DECISIVE][:, 0].min()) + 3 :]
    rest[:] = cv2.resize(surface(np.random.default_rng(5), 512), rest.shape[1::-1])
    result = scan(jpeg_of(table.picture))
    assert ([each.kind for each in result.warnings], result.certain) == (["cut-off"], False)


def test_a_cloth_that_cuts_through_tiles_is_not_bare_table():
    table, corners = laid(BOARD, heading=0.3, tilt=0, fill=0.6)
    cloth = cv2.resize(surfaces.gingham(np.random.default_rng(2), 512), table.picture.shape[1::-1])
    rows, cols = np.indices(table.picture.shape[:2])
    x, y = corners[3, 4].mean(axis=0)
    under = cols - x > (rows - y) / 5
    table.picture[under] = cloth[under]
    seen = observe(load_photo(jpeg_of(table.picture)))
    bare = np.array([seen.corners(cell).mean(axis=0) for cell in seen.bare])
    assert np.linalg.norm(bare - corners[DECISIVE].mean(axis=0), axis=1).min() > 50


def test_a_blurred_photo_is_said_to_be_blurred_and_not_another_game():
    kinds = [each.kind for each in scan(jpeg_of(laid(BOARD, fill=0.8)[0].picture, blur=9)).warnings]
    assert (kinds[0], "unfamiliar" in kinds) == ("blur", False)


@pytest.mark.parametrize("cause", ["glare", "blur"])
def test_true_answers_about_the_lost_place_end_on_the_true_score(cause):
    photo, _ = spoilt(cause, DECISIVE)
    table, said = Table.of(observe(load_photo(photo))), []
    while (result := infer(table, log_of(*said))).questions and len(said) < 9:
        said.append(true_answer(result, BOARD))
    assert (result.certain, result.score.points) == (True, score(BOARD).points)


@pytest.mark.parametrize("cause", ["glare", "blur"])
def test_a_patch_on_the_bare_table_is_not_spoken_of(cause):
    result = scan(spoilt(cause, (2, 7.2))[0])
    assert (result.certain, result.warnings) == (True, ())


def test_a_side_that_is_burnt_white_is_not_believed():
    cell = observe(load_photo(spoilt("glare", (2, 2.4), radius=0.28)[0])).cells[2, 2]
    assert (cell.hidden, cell.lost_sides) == ("glare", (False, True, False, False))
    assert cell.likelihoods[1].max() < 0.5 < cell.likelihoods[3].max()


def test_white_paper_beside_the_layout_is_no_glare():
    table, _ = laid(BOARD, fill=0.55)
    table.add_thing(lambda _, brush: brush.fill(clutter.box(0, 0, 1, 1), (250, 250, 250)), np.array([6.6, 2.0]), 0)
    assert "glare" not in [warning.kind for warning in scan(jpeg_of(table.picture)).warnings]


@pytest.mark.parametrize("colour", [(250, 250, 250), (60, 90, 140)], ids=["paper", "a smooth thing"])
def test_what_lies_on_the_tiles_is_not_blamed_on_glare_or_blur(colour):
    table, _ = laid(BOARD, fill=0.55)
    table.add_thing(lambda _, brush: brush.fill(clutter.box(0, 0, 1.4, 1.1), colour), np.array([2.5, 2.0]), 0.5)
    result = scan(jpeg_of(table.picture))
    assert {each.kind for each in result.warnings if each.values.get("serious")} == {"covered"}


def test_a_white_table_beside_a_veiled_tile_is_bare():
    table, corners = laid(BOARD, surface=lambda _, size: plain(size, (255, 255, 255)), fill=0.55)
    distances = np.linalg.norm(np.indices(table.picture.shape[:2]).T - corners[DECISIVE].mean(axis=0), axis=2).T
    veil = 0.8 * np.exp(-((distances / 300) ** 2))[..., None]
    cells = observe(load_photo(jpeg_of((table.picture * (1 - veil) + 255 * veil).astype(np.uint8)))).cells
    assert [cell for cell, each in cells.items() if each.hidden and cell not in BOARD] == []


def test_a_shadow_beside_the_layout_hides_nothing():
    table, corners = laid(BOARD, surface=lambda _, size: plain(size, (50, 140, 40)), fill=0.55)
    middle = 2 * corners[DECISIVE].mean(axis=0) - corners[DECISIVE[0], DECISIVE[1] - 1].mean(axis=0)
    distances = np.linalg.norm(np.indices(table.picture.shape[:2]).T - middle, axis=2).T
    shade = 1 - 0.55 * np.exp(-((distances / 110) ** 4))[..., None]
    cells = observe(load_photo(jpeg_of((table.picture * shade).astype(np.uint8)))).cells
    assert [cell for cell, each in cells.items() if not each.in_sight] == []


@pytest.fixture(scope="module", params=[1, 0.65], ids=["another game", "a lid"])
def two_layouts(request):
    return with_another_layout(request.param)


def test_two_layouts_are_never_certain_until_one_is_chosen(two_layouts):
    photo, other = two_layouts
    result = scan(photo)
    assert (result.warnings[0].kind, result.certain) == ("layouts", False)
    assert max(tile.confidence for tile in result.tiles) <= 0.5
    chosen = [scan(photo, corners=layout["corners"]) for layout in result.warnings[0].values["layouts"]]
    assert [sides_of(each.board) for each in chosen] == [sides_of(BOARD), sides_of(other)]
    assert chosen[0].certain


def test_the_command_says_how_to_choose(two_layouts, tmp_path, capsys):
    (tmp_path / "table.jpg").write_bytes(two_layouts[0])
    main(["scan", str(tmp_path / "table.jpg")])
    _, theirs = re.findall(r"--corners=[-\d,]+\d", capsys.readouterr().out)
    main(["scan", str(tmp_path / "table.jpg"), theirs])
    assert parse_board(capsys.readouterr().out.split("\n\n")[0]).keys() == two_layouts[1].keys()
