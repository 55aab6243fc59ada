"""Drawings from Open Clip Art, which are in the public domain, as things that lie on a table."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from training.brush import Brush, Rng, blended, log_uniform, shift, zoom
from training.clutter import Thing

FOLDER = Path("/usr/share/openclipart/png")  # where Debian's openclipart-png puts them
_MAX_BYTES, _MAX_SIDE = 150_000, 1500


def drawings(folder: Path = FOLDER, held_out: bool = False) -> list[Thing]:
    """Every other drawing in the folder. Those that are held out are for benchmarks, and never trained on."""
    files = sorted(file for file in folder.rglob("*.png") if not file.is_symlink() and _is_small(file))
    if not files:
        raise SystemExit(f"No drawings in {folder}. Install openclipart-png.")
    return [partial(_drawing, file) for file in files[held_out::2]]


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
