"""Turns labelled examples into a catalogue, and builds the built-in side templates.

The names below are the public library. The modules behind them may change.
"""

import os
from pathlib import Path

from moutons.calibration.errors import DataFolderError
from moutons.vision.tiles.catalogue import Catalogue

__all__ = ["DataFolderError", "taught_catalogue"]

BOX_FILE = "box.sqlite3"


def taught_catalogue(data_dir: str | os.PathLike[str]) -> Catalogue:
    """The built-in templates, with all that has been taught in a data folder, to hand to `scan`."""
    # The library's way in to stored data. Nothing else in this package knows of storage.
    from moutons.games.storage.box import Box

    return Box(Path(data_dir)).catalogue()
