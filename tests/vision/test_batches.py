"""What is done together, or on both cores, comes out as it would alone."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from moutons.vision.geometry import SQUARE, grid_points, project, project_each, square_to
from moutons.vision.grid import rivals
from moutons.vision.grid.detection import find_grid
from moutons.vision.grid.network import predict_maps
from moutons.vision.photo.loading import load_photo
from moutons.vision.tiles.crops import cut_each, cut_out
from moutons.vision.tiles.signatures import SIZE, signatures

# Small, large and skewed, and past the photo's edge.
QUADS = [SQUARE * 40 + 300, SQUARE * 400 + [[500, 400], [460, 430], [500, 400], [500, 400]], SQUARE * 150]


@pytest.fixture(scope="module")
def photo(samples):
    return load_photo(samples / "first-game.jpg")


def test_points_go_through_each_homography():
    homographies, points = np.array([square_to(quad) for quad in QUADS]), grid_points(0.5, 3)
    assert np.allclose(project_each(homographies, points), [project(each, points) for each in homographies])


def test_each_tile_is_cut_from_the_copy_that_suits_its_own_size(photo):
    assert np.array_equal(cut_each(photo, QUADS), [cut_out(photo, quad) for quad in QUADS])


def test_a_signature_owes_nothing_to_the_other_crops():
    crops = np.random.default_rng(0).integers(256, size=(21, SIZE, SIZE, 3), dtype=np.uint8)
    assert np.allclose(signatures(crops), [signatures(crop[None])[0] for crop in crops], atol=1e-5)


def test_the_colours_of_a_side_add_up_to_one():
    crops = np.random.default_rng(0).integers(256, size=(2, SIZE, SIZE, 3), dtype=np.uint8)
    shares = signatures(crops)[..., : 3 * 88].reshape(2, 4, 3, 88) ** 2
    assert np.allclose(shares.sum(axis=-1), 1, atol=1e-4)


def test_pictures_that_are_looked_at_at_once_keep_their_own_maps(photo):
    pictures = [photo.resized(size) for size in (320, 288, 256, 128)] * 3
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(predict_maps, pictures))
    assert all(np.allclose(maps.area, predict_maps(each).area) for maps, each in zip(together, pictures, strict=True))


def test_a_patch_that_runs_to_the_horizon_is_no_second_layout(photo, monkeypatch):
    grid = find_grid(photo)
    monkeypatch.setattr(rivals, "_patches", lambda *_: [project(grid.to_photo, [(-2, 0), (-2, 1), (-2, 5000)])])
    assert rivals.rival_layouts(photo, grid) == ()
