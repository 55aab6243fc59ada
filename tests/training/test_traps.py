import json

import cv2
import numpy as np
import pytest

from benchmarks.traps import FAMILIES, KINDS, trap_table
from moutons.scorer import parse_board, score


@pytest.mark.parametrize("kind", KINDS)
def test_a_trap_is_labelled_with_a_legal_game(photos, tmp_path, kind):
    shot = trap_table(1, kind)
    label = json.loads(shot.save(tmp_path / "trap.jpg").with_suffix(".json").read_text(encoding="utf-8"))
    result = score(parse_board(label["board"]))
    assert (label["kind"], label["points"]) == (kind, result.points)
    assert {warning.kind for warning in result.warnings} <= {"not-in-box"}  # the deck holds mirrored tiles
    corners = np.array([tile["corners"] for tile in label["tiles"]] + label.get("rival", []))
    assert (corners > 0).all()
    assert (corners < shot.picture.shape[1::-1]).all()


def test_the_seed_and_the_family_decide_the_picture(photos):
    first, second = (trap_table(2, "water", family).picture for family in FAMILIES)
    assert np.array_equal(first, trap_table(2, "water").picture)
    assert not np.array_equal(first, second)


def test_burnt_tiles_are_white(photos):
    shots = [trap_table(seed, "burnt") for seed in range(3)]
    middles = [
        cv2.getRectSubPix(shot.picture, (9, 9), np.mean(quad, axis=0)) for shot in shots for quad in shot.notes["lost"]
    ]
    assert middles
    assert min(middle.mean() for middle in middles) > 195
