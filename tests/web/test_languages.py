import re
from importlib.resources import files
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

from moutons.translations import LANGUAGES, catalogue
from moutons.web.languages import COOKIE
from tests.web.tables import form

WEB = Path(str(files("moutons.web")))
FOLDERS = [Path(str(files(f"moutons.{name}"))) for name in ("scorer", "vision", "calibration", "games", "web", "cli")]
FOLDERS.append(WEB.parent / "launcher")
EXTRACTORS = {".js": "javascript", ".py": "python", ".html": "jinja2.ext:babel_extract"}
MARKERS = {"t": None, "tn": (1, 2), "gettext": None, "ngettext": (1, 2), "template": None, "_": None}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.fixture(scope="module")
def texts():
    """Each text of the code, with its plural if it has one."""
    paths = [path for folder in FOLDERS for path in folder.rglob("*") if path.suffix in EXTRACTORS]
    found = (each for path in paths for each in extract_from_file(EXTRACTORS[path.suffix], path, MARKERS))
    return {forms(text)[0]: forms(text) for _, text, *_ in found}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_text_is_missing_or_left_over(texts, language):
    assert catalogue(language).keys() == texts.keys()


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_translations_keep_their_placeholders(texts, language):
    for text, translation in catalogue(language).items():
        for english, other in zip(texts[text], forms(translation), strict=True):
            assert other
            assert set(re.findall(r"{\w+}", other)) == set(re.findall(r"{\w+}", english)), text
            assert [other.count(mark) for mark in "[]"] == [english.count(mark) for mark in "[]"], text


def test_the_extractor_sees_every_text(texts):
    """It does not look inside template strings."""
    scripts = "".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
    assert set(re.findall(r'\btn?\(\s*"([^"]+)"', scripts)) <= texts.keys()


def test_the_page_gets_its_language_and_programs_get_english(client):
    def refusal(path):
        return client.post(path, data=form(b"%PDF", "a.pdf"), headers={"Accept-Language": "fr"}).json

    assert refusal("/page/games")["text"].startswith("C\u2019est un PDF.")
    assert refusal("/api/games")["text"].startswith("This is a PDF.")


@pytest.mark.parametrize(
    ("spoken", "switched", "language"),
    [("fr-CA,en;q=0.8", None, "fr"), ("de,fr;q=0.5", None, "fr"), ("de", "xx", "en"), ("fr", "en", "en")],
)
def test_the_language_is_the_browsers_until_it_is_switched(client, spoken, switched, language):
    if switched:
        client.set_cookie(COOKIE, switched)
    assert f'lang="{language}"' in client.get("/", headers={"Accept-Language": spoken}).text
