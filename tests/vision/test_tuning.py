"""The tuning files, and the script that backs them."""

import re
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

from benchmarks import memo, presence
from benchmarks.tuning import OFF, STAGES
from moutons.vision.inference.tuning import PLAUSIBLE

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("stage", ["vision/grid", "vision/tiles", "vision/inference", "vision/merging", "calibration"])
def test_every_number_is_used_and_explained(stage):
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / stage).rglob("*.py"))
    lines = re.findall(r"^([A-Z_, ]+) = (.*)", (ROOT / stage / "tuning.py").read_text(encoding="utf-8"), re.MULTILINE)
    assert {name for names, _ in lines for name in names.split(", ")} == set(re.findall(r"tuning\.([A-Z_]+)", source))
    assert [names for names, rest in lines if "  # " not in rest] == []


def test_every_ablation_moves_a_number():
    assert [name for stage in OFF for name, off in OFF[stage].items() if getattr(STAGES[stage], name) == off] == []


def test_a_step_is_redone_only_when_a_number_that_it_read_moves():
    tuning, calls = ModuleType("tuning"), []
    tuning.READ, tuning.UNREAD = 1, 1
    memo.watch([tuning])
    inner = memo.Memo(lambda value: calls.append(value) or value * tuning.READ)
    outer = memo.Memo(lambda value: inner(value) + 1)
    assert (inner(5), outer(5)) == (5, 6)
    tuning.UNREAD = 2
    assert (outer(5), calls) == (6, [5])
    tuning.READ = 2
    assert (outer(5), calls) == (11, [5, 5])


def test_fitted_weights_leave_no_mistake_unasked():
    features = np.append(np.linspace(-10, 10, 2000), 9)[:, None]
    truths = np.append(features[:-1] > 0, False)
    chances = 1 / (1 + np.exp(-features @ presence.fit(features, truths)))
    assert np.array_equal(chances[:-1] > 0.5, truths[:-1])
    assert 1 - chances[-1] > PLAUSIBLE
