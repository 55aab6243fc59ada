"""The peak memory of a scan, for each kind of picture at its largest. Linux only.

    python -m benchmarks.memory [KIND...]

Each picture is a sample, enlarged, and is scanned by a process that does nothing else. A 48 MP PNG is also scanned by
twelve threads at once, as on a server.
"""

from __future__ import annotations

import math
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pillow_heif
from PIL import Image

SAMPLE = Path(__file__).parents[1] / "sample_images" / "first-game.jpg"
_MEASURE = """
import sys, time, warnings
from concurrent.futures import ThreadPoolExecutor
from moutons.vision import scan
warnings.simplefilter("ignore")
start = time.perf_counter()
(tiles,) = {len(game.tiles) for game in ThreadPoolExecutor(12).map(scan, sys.argv[1:])}
peak = next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(f"{peak * 1024 / 1e6:.0f} | {time.perf_counter() - start:.1f} | {tiles}")
"""
Size = tuple[int, int]


def _picture(size: Size, mode: str) -> Image.Image:
    image = Image.open(SAMPLE).convert(mode)
    if mode == "RGBA":
        image.putalpha(254)
    return image.resize(size, Image.Resampling.BILINEAR)


def _saved(kind: str, mode: str, size: Size, file: Path, **options: Any) -> None:  # noqa: ANN401
    image, exif = _picture(size, mode), Image.Exif()
    exif[0x0112] = 6  # to be turned, as a phone's photos are
    image.save(file, kind, exif=exif.tobytes(), **options)


def _heic(mode: str, deep: bool, size: Size, file: Path, **options: Any) -> None:  # noqa: ANN401
    pixels, exif = np.asarray(_picture(size, mode)), Image.Exif()
    exif[0x0112] = 6
    data = (pixels.astype(np.uint16) * 257 if deep else pixels).tobytes()
    options |= {"quality": 50, "enc_params": {"preset": "ultrafast"}, "exif": exif.tobytes()}
    pillow_heif.encode(mode + ";16" * deep, size, data, file, **options)


def _deep_tiff(size: Size, file: Path) -> None:
    pixels = cv2.resize(np.asarray(cv2.imread(str(SAMPLE))), size).astype(np.uint16) * 257
    options = [cv2.IMWRITE_TIFF_ROWSPERSTRIP, size[1], cv2.IMWRITE_TIFF_COMPRESSION, 8]
    cv2.imencode(".tiff", cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA), options)[1].tofile(file)


# The costliest form of each kind that can be made here, with its megapixels: a phone's, a camera's, or near its limit.
KINDS: dict[str, tuple[int, Callable[[Size, Path], None]]] = {
    "jpeg": (250, partial(_saved, "JPEG", "RGB", subsampling=0)),
    "jpeg-progressive": (250, partial(_saved, "JPEG", "RGB", progressive=True, subsampling=0)),
    "jpeg-progressive-cmyk": (226, partial(_saved, "JPEG", "CMYK", progressive=True, subsampling=0)),
    "heic": (200, partial(_heic, "RGB", False, tile_size=512)),
    "heic-10-bit": (230, partial(_heic, "RGB", True, tile_size=1024)),
    "heic-10-bit-one-piece": (102, partial(_heic, "RGB", True, tile_size=0)),
    "heic-10-bit-422": (115, partial(_heic, "RGB", True, chroma=422, tile_size=1024)),
    "heic-10-bit-444-alpha": (83, partial(_heic, "RGBA", True, chroma=444)),
    "avif": (102, partial(_saved, "AVIF", "RGBA", speed=10, subsampling="4:4:4")),
    "png": (250, partial(_saved, "PNG", "RGBA", compress_level=1)),
    "png-48": (48, partial(_saved, "PNG", "RGB", compress_level=1)),
    "webp": (98, partial(_saved, "WEBP", "RGBA", lossless=True, method=0, quality=0)),
    "tiff": (167, partial(_saved, "TIFF", "RGB")),
    "tiff-compressed": (130, _deep_tiff),
    "bmp": (250, partial(_saved, "BMP", "RGB")),
    "gif": (250, partial(_saved, "GIF", "P", transparency=255)),
}
_AT_ONCE = {"png-48": (1, 12), "webp": (1, 2), "heic": (1, 2)}


def main(kinds: list[str]) -> None:
    if not KINDS.keys() >= set(kinds):
        raise SystemExit(f"Name none for all, or some of these kinds: {', '.join(KINDS)}")
    print("| kind | at once | megapixels | file, MB | peak, MB | seconds | tiles |\n" + "|---" * 7 + "|")
    for kind in kinds or KINDS:
        megapixels, save = KINDS[kind]
        unit = math.isqrt(megapixels * 10**6 // 12) // 2 * 2
        with tempfile.TemporaryDirectory() as folder:
            save((4 * unit, 3 * unit), file := Path(folder) / "picture")
            for count in _AT_ONCE.get(kind, (1,)):
                done = subprocess.run([sys.executable, "-c", _MEASURE, *[file] * count], capture_output=True, text=True)
                figures = done.stdout.strip() or done.stderr.splitlines()[-1]
                print(f"| {kind} | {count} | {megapixels} | {file.stat().st_size / 1e6:.0f} | {figures} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
