"""Learns a family's own tiles and keeps them; builds the built-in side templates.

The names below are the public library. The modules behind them may change.
"""

import os
from pathlib import Path

from moutons.calibration.storage import DataFolderError
from moutons.calibration.taught_box import TaughtBox
from moutons.vision.tiles.catalogue import Catalogue

__all__ = ["DataFolderError", "taught_catalogue"]


def taught_catalogue(data_dir: str | os.PathLike[str]) -> Catalogue:
    """For `scan`: the built-in templates, with all that has been taught in a data folder."""
    return TaughtBox(Path(data_dir)).catalogue()
