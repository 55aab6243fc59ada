"""The settings, and the script that backs them."""

import re
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest

from benchmarks import presence
from benchmarks.tuning import settings_of
from moutons.vision import scan
from moutons.vision.settings import DEFAULTS

ROOT = Path(__file__).parents[2]


def source_of(folder):
    return "".join(file.read_text(encoding="utf-8") for file in (ROOT / folder).rglob("*.py"))


def test_every_setting_is_used():
    assert {each.name for each in fields(DEFAULTS)} <= set(re.findall(r"settings\.(\w+)", source_of("vision")))


def test_every_number_of_teaching_is_used_and_explained():
    text = (ROOT / "calibration" / "tuning.py").read_text(encoding="utf-8")
    lines = re.findall(r"^([A-Z_, ]+) = (.*)", text, re.MULTILINE)
    used = set(re.findall(r"tuning\.([A-Z_]+)", source_of("calibration")))
    assert {name for names, _ in lines for name in names.split(", ")} == used
    assert [names for names, rest in lines if "  # " not in rest] == []


@pytest.mark.parametrize("text", ["hidden=0", "foreign_misfit=0.1", "plausible=1e-12"], ids=["grid", "tiles", "doubt"])
def test_settings_reach_each_stage_and_leave_the_defaults(samples, text):
    photo = samples / "first-game.jpg"
    assert not scan(photo, settings=settings_of(text)).certain
    assert scan(photo).certain


def test_fitted_weights_leave_no_mistake_unasked():
    features = np.append(np.linspace(-10, 10, 2000), 9)[:, None]
    truths = np.append(features[:-1] > 0, False)
    chances = 1 / (1 + np.exp(-features @ presence.fit(features, truths)))
    assert np.array_equal(chances[:-1] > 0.5, truths[:-1])
    assert 1 - chances[-1] > DEFAULTS.plausible
