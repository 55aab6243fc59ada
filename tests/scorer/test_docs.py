"""The pages on the rules, the notation and the library say what the code does."""

import doctest
import re

import pytest

import moutons.calibration
import moutons.scorer
import moutons.vision
from moutons.cli.options import option_for
from moutons.scorer import parse_board, parse_face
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


def test_the_notations_examples_are_read():
    (board,) = re.findall(r"```text\n(.*?)```", page("notation.md"), re.DOTALL)
    assert len(parse_board(board)) == 6
    faces = re.findall(r"`([RBYKVFP]{4}:[^`]+)`", page("notation.md"))
    assert len(faces) > 10
    assert [str(parse_face(face)) for face in faces] == faces


def test_the_librarys_examples_run(monkeypatch):
    monkeypatch.chdir(DOCS.parent)
    text = page("library.md").replace("```\n", "\n")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "library.md", None, 0))
    assert results.attempted > 10
    assert not results.failed


def test_every_public_name_is_documented():
    names = [*moutons.scorer.__all__, *moutons.vision.__all__, *moutons.calibration.__all__]
    assert [name for name in names if not re.search(rf"`{name}\b", page("library.md"))] == []
