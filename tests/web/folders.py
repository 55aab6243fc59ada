"""Opening a data folder again, or a copy of one that a release wrote."""

import shutil
from contextlib import closing
from pathlib import Path

from moutons.web.context import AppContext
from moutons.web.net.addresses import Site

FIXTURES = Path(__file__).parent


def opened(folder):
    return closing(AppContext(folder, Site("127.0.0.1", 80)))


def copy_of(fixture, tmp_path):
    return shutil.copytree(FIXTURES / fixture, tmp_path / "d'été #1")  # a name that needs quoting
