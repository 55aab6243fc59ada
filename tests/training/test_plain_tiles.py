"""The shipped grid model tells plain tiles from holes."""

import numpy as np
import pytest

from moutons.vision.grid.detection import find_grid
from moutons.vision.photo.loading import load_photo
from tests.tables import CARDBOARD, jpeg_of
from training import camera, surfaces
from training.brush import plain, rgb
from training.flock_art import flock_deck
from training.layouts import Tile
from training.plain_art import pond_deck, terrain_deck
from training.table import SQUARE, Table

BLOCK = [(row, col) for row in range(5) for col in range(6)]
SIZE = (1200, 900)


def block_of(rng, artist):
    return dict(zip(BLOCK, artist(rng, len(BLOCK), 128), strict=True))


def cells_found(rng, layout, surface):
    view = camera.framed(camera.viewpoint(0.3, 20, 0.1), SQUARE * (6, 5) + (2.5, 2), SIZE, 0.65)
    table = Table(rng, SIZE, view, surface, CARDBOARD)
    table.lay(layout)
    return set(find_grid(load_photo(jpeg_of(table.picture))).tiles)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("artist", [pond_deck, terrain_deck])
def test_nearly_plain_tiles_are_found(artist, seed):
    rng = np.random.default_rng(seed)
    assert cells_found(rng, block_of(rng, artist), surfaces.wood(rng, 768)) == set(BLOCK)


@pytest.mark.parametrize("cell", [(0, 0), (0, 3), (1, 2)])
def test_open_water_is_no_hole(cell):
    rng = np.random.default_rng(0)
    layout = {**block_of(rng, flock_deck), cell: Tile(plain(128, rgb(120, 190, 230)), "PPPP")}
    assert cells_found(rng, layout, surfaces.wood(rng, 768)) == set(BLOCK)


@pytest.mark.parametrize("colour", [rgb(120, 190, 230), rgb(30, 70, 160), rgb(40, 120, 60)])
def test_a_hole_on_a_blue_or_green_cloth_is_no_tile(colour):
    rng = np.random.default_rng(0)
    layout = {cell: tile for cell, tile in block_of(rng, flock_deck).items() if cell not in [(0, 4), (2, 2)]}
    assert cells_found(rng, layout, surfaces.dyed_cloth(rng, 768, colour)) == set(layout)
