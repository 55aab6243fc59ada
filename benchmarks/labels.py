"""The labelled photos, which are kept outside the project, and the checker that comes with them."""

from __future__ import annotations

import argparse
import importlib.util
import json
import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from moutons.vision.tiles.catalogue import Catalogue

Json = dict[str, Any]
PHOTOS = Path(os.environ.get("MOUTONS_PHOTOS") or Path(__file__).parents[2] / "shared" / "photos")
REAL = PHOTOS / "real" / "game-48.jpg"


def require_photos(parser: argparse.ArgumentParser) -> None:
    if not REAL.exists():
        parser.error("the labelled photos are missing: set MOUTONS_PHOTOS to their folder")


def label_of(photo: Path) -> Json:
    label: Json = json.loads(photo.with_suffix(".json").read_text(encoding="utf-8"))
    return label


def owned(catalogue: Catalogue | None, label: Json) -> Catalogue:
    """The catalogue of players whose box holds the labelled game."""
    catalogue = catalogue or Catalogue()
    return replace(catalogue, extras=(*catalogue.extras, *label.get("extras", ())))


@cache
def checker() -> ModuleType:
    """Import check_scans.py, so that our figures are counted as anyone else would count them."""
    spec = importlib.util.spec_from_file_location("check_scans", PHOTOS.parent / "check_scans.py")
    if spec is None or spec.loader is None:
        raise FileNotFoundError("check_scans.py must lie beside the folder of photos")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
