import os
import shutil
from pathlib import Path

import pytest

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
def chromium():
    """The path of a Chromium or Chrome."""
    names = (os.environ.get("MOUTONS_BROWSER"), "chromium", "chromium-browser", "google-chrome")
    return next((path for name in names if name and (path := shutil.which(name))), None) or _missing(
        "Chromium, on the PATH or in MOUTONS_BROWSER"
    )


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[1] / "sample_images"


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MOUTONS_DATA_DIR", str(tmp_path / "data"))
