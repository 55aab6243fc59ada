"""From a decoder's pixels to a `Photo`: shrunk, upright, opaque and in sRGB.

A large picture is shrunk a band at a time, since a whole copy in another mode would take as much memory again.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from moutons.vision.arrays import Picture
from moutons.vision.photo.colours import from_h273, icc_transform
from moutons.vision.photo.pixels import WORKING_SIDE, Photo
from moutons.vision.threads import parallel_map

_BAND = 2_000_000  # pixels
_CONVERTED = 128  # rows at a time, which stay in the processor's cache
_UPRIGHT = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Raster(NamedTuple):
    """Pixels that can be read a band at a time."""

    size: tuple[int, int]
    band: Callable[[int, int], Image.Image]  # its rows from a top to a bottom


def of_image(image: Image.Image) -> Raster:
    def band(top: int, bottom: int) -> Image.Image:
        return image if bottom - top == image.height else image.crop((0, top, image.width, bottom))

    return Raster(image.size, band)


def of_array(array: NDArray[Any]) -> Raster:
    """Wraps pixels as OpenCV has them: grey, BGR or BGRA, of 8 or 16 bits."""

    def band(top: int, bottom: int) -> Image.Image:
        rows = np.ascontiguousarray(array[top:bottom] >> 8 if array.itemsize == 2 else array[top:bottom], np.uint8)
        if rows.size == rows.shape[0] * rows.shape[1]:
            return Image.fromarray(rows.reshape(rows.shape[:2]))
        return Image.fromarray(cv2.cvtColor(rows, cv2.COLOR_BGR2RGB if rows.shape[2] == 3 else cv2.COLOR_BGRA2RGBA))

    return Raster((array.shape[1], array.shape[0]), band)


def to_photo(raster: Raster, full_size: tuple[int, int], orientation: object = None, profile: object = None) -> Photo:
    """Shrinks, turns and converts a raster.

    `full_size` is that of the picture in the file, whichever way up. `profile` is ICC, or pillow-heif's `nclx_profile`.
    """
    image = _shrunk(raster)
    if isinstance(orientation, int) and orientation in _UPRIGHT:
        image = image.transpose(_UPRIGHT[orientation])
    pixels = _in_srgb(image, profile)
    if isinstance(profile, dict):
        pixels = from_h273(pixels, profile["color_primaries"], profile["transfer_characteristics"])
    short_side, long_side = sorted(full_size)
    return Photo(pixels, (long_side, short_side) if image.width >= image.height else (short_side, long_side))


def _shrunk(raster: Raster) -> Image.Image:
    width, height = raster.size
    factor = max(width, height) // WORKING_SIDE
    if factor <= 1:
        return _eight_bits(raster.band(0, height))
    rows = factor * max(_BAND // (width * factor), 1)
    shrunk = None
    for top in range(0, height, rows):
        band = _eight_bits(raster.band(top, min(top + rows, height))).reduce(factor)
        shrunk = shrunk or Image.new(band.mode, (band.width, -(-height // factor)))
        shrunk.paste(band, (0, top // factor))
    assert shrunk
    return shrunk


def _eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image if image.mode in ("RGB", "CMYK", "L") else image.convert("RGB")


def _in_srgb(image: Image.Image, profile: object) -> Picture:
    """Converts to opaque sRGB, on both cores: most phones use Display P3, which takes longer than decoding."""
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    transform = icc_transform(profile, image.mode) if isinstance(profile, bytes) else None

    def convert(top: int) -> None:
        band = of_image(image).band(top, min(top + _CONVERTED, image.height))
        band = transform.apply(band) if transform else band if band.mode == "RGB" else band.convert("RGB")
        padded = np.frombuffer(band.tobytes("raw", "RGBX"), np.uint8)  # as Pillow holds them, so it is a plain copy
        cv2.cvtColor(padded.reshape(-1, image.width, 4), cv2.COLOR_RGBA2BGR, pixels[top : top + _CONVERTED])

    parallel_map(convert, range(0, image.height, _CONVERTED))
    return pixels
