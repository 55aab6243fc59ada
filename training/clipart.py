"""Drawings from Open Clip Art, which are in the public domain, as things that lie on a table or in a pond."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from training.brush import Brush, Rng, blended, log_uniform, shift, zoom
from training.clutter import Thing

FOLDER = Path("/usr/share/openclipart/png")  # where Debian's openclipart-png puts them
_MAX_BYTES, _MAX_SIDE = 150_000, 1500

# By file name. Those of the labelled photos, and of the benchmark's other boxes, are never trained on.
FISH = "bofish_massimo_aiello_r", "giraffe_cichlid_01", "pescetto_arancione_archi_01", "bluefish", "dolphin"
_NEVER_IN_PONDS = "people", "recreation", "animals", "unsorted"  # folders that the labelled photos' figures may be from


def drawings(folder: Path = FOLDER, held_out: bool = False) -> list[Thing]:
    """Every other drawing in the folder. Those that are held out are for benchmarks, and never trained on."""
    return [partial(_drawing, file) for file in files_in(folder)[held_out::2]]


def for_ponds(folder: Path) -> list[Path]:
    """The drawings that the pond models may be trained on: no person, and no animal but a bird or a bug."""
    return [
        file
        for file in files_in(folder)[::2]
        if "fish" not in file.stem
        and (set(file.parts).isdisjoint(_NEVER_IN_PONDS) or file.parent.name in ("birds", "bugs"))
    ]


def named(names: Iterable[str], folder: Path = FOLDER) -> list[Path]:
    return [min(folder.rglob(f"{name}.png")) for name in names]


@cache
def files_in(folder: Path) -> list[Path]:
    files = sorted(file for file in folder.rglob("*.png") if not file.is_symlink() and _is_small(file))
    if not files:
        raise SystemExit(f"No drawings in {folder}. Install openclipart-png.")
    return files


def _is_small(file: Path) -> bool:
    if file.stat().st_size > _MAX_BYTES:
        return False
    with Image.open(file) as image:
        return max(image.size) <= _MAX_SIDE


def _drawing(file: Path, rng: Rng, brush: Brush) -> None:
    with Image.open(file) as image:
        small = image.convert("RGBA")
    small.thumbnail((384, 384))
    scale = log_uniform(rng, 1.3, 5) / max(small.size)
    to_pixels = brush.to_pixels @ zoom(scale) @ shift(-small.width / 2, -small.height / 2)
    layer = cv2.warpPerspective(np.asarray(small), to_pixels, brush.picture.shape[1::-1])
    brush.picture[:] = blended(brush.picture, cv2.cvtColor(layer, cv2.COLOR_RGBA2BGR), layer[..., 3] / 200)
