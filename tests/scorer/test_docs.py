"""The pages on the rules say what the code does."""

import re

import pytest

from moutons.scorer.notation.setup_line import option_for
from moutons.scorer.rulings import RULINGS
from tests.scorer.drawings import DRAWINGS, FOLDER, FOLDERS, draw

DOCS = FOLDER.parent


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("language", FOLDERS)
@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_is_current(name, language):
    stored = (FOLDERS[language] / f"{name}.svg").read_text(encoding="utf-8")
    assert stored == draw(name, language), "redraw with: python -m tests.scorer.drawings"


@pytest.mark.parametrize(("rules", "language"), [("rules.md", "en"), ("rules-fr.md", "fr")])
def test_the_rules_show_every_drawing_and_name_every_ruling(rules, language):
    shown = {DOCS / path for path in re.findall(r"\((drawings/.*?\.svg)\)", page(rules))}
    assert shown == {FOLDERS[language] / f"{name}.svg" for name in DRAWINGS} == set(FOLDERS[language].glob("*.svg"))
    assert all(f"`{option_for(ruling)}`" in page(rules) for ruling in RULINGS)
