import numpy as np

from moutons.scorer import Board, parse_face
from moutons.vision.grid.lattice import Detections
from moutons.vision.grid.network import Maps
from moutons.vision.settings import DEFAULTS
from tests.tables import laid, sample_board
from training import lessons
from training.flock_art import flock_deck
from training.layouts import every_way_up, play


def test_a_seed_gives_the_same_lessons():
    first, again, other = (lessons.lessons_of_a_deck(seed) for seed in [(1, 0), (1, 0), (1, 1)])
    assert all(np.array_equal(*pair) for pair in zip(first, again, strict=True))
    assert not np.array_equal(first[0], other[0])


def test_random_games_are_legal_and_joined():
    rng = np.random.default_rng(0)
    layout = play(rng, every_way_up(flock_deck(rng, 40, 32)), 60)
    board = Board({cell: parse_face(tile.sides) for cell, tile in layout.items()})
    assert (len(board), board.clashes(), len(board.groups())) == (60, [], 1)


def test_the_scanner_reads_the_maps_as_they_are_taught():
    table, corners = laid(sample_board(), heading=0.5, tilt=0.7, fill=0.9, size=(512, 512))
    layers = lessons.maps_of(table).astype(np.float32)
    maps = Maps(*(layers[..., n].copy() for n in (0, 1, 2, 3, slice(4, 8), 8, slice(9, 11), slice(11, 13))))
    seen = Detections.on(maps, np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]]), DEFAULTS)
    assert len(seen.quads) == len(corners)
    for quad in corners.values():
        errors = np.linalg.norm(seen.quads[:, :, None] - quad, axis=3).min(axis=1).max(axis=1)
        assert errors.min() < 0.05 * np.linalg.norm(quad[0] - quad[2])
