import os
import shutil
from pathlib import Path

import pytest

from training import clipart

PHOTOS = Path(os.environ.get("MOUTONS_PHOTOS") or Path(__file__).parents[2] / "shared" / "photos")


def _missing(what):
    """A stranger's clone passes without it. CI does not."""
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}")


@pytest.fixture(scope="session")
def photos():
    """The labelled test photos, which belong to others and are kept outside the project."""
    if not (PHOTOS / "real" / "game-48.jpg").exists():
        _missing("the labelled photos, in ../shared/photos or MOUTONS_PHOTOS")
    return PHOTOS


@pytest.fixture(scope="session")
def clip_art():
    if not clipart.FOLDER.exists():
        _missing("Debian's openclipart-png")


@pytest.fixture(scope="session")
def chromium(program):
    """The path of a Chromium or Chrome."""
    return program(*filter(None, [os.environ.get("MOUTONS_BROWSER")]), "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def program():
    """Gives the path of the first of some names that is on the PATH."""
    return lambda *names: next(filter(None, map(shutil.which, names)), None) or _missing(f"{names[0]}, on the PATH")


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[1] / "sample_images"


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MOUTONS_DATA_DIR", str(tmp_path / "data"))
