"""Opens a photo file, whatever phone or camera saved it."""

import io
import math
import os
import struct
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO, TypeAlias

import numpy as np
import pillow_heif
from PIL import Image, ImageCms, ImageOps

from moutons.scorer.words import say
from moutons.vision.errors import PhotoError
from moutons.vision.photo.file_kinds import HEAD, cause_of, is_raw, unreadable
from moutons.vision.photo.pixels import WORKING_SIDE, Photo

Source: TypeAlias = "str | os.PathLike[str] | bytes"

MOST_PIXELS = 250_000_000
_FORMATS = ("JPEG", "PNG", "AVIF", "HEIF", "WEBP", "TIFF", "BMP", "GIF")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)  # as decoders report it


def load_photo(source: Source) -> Photo:
    """From a path or a file's bytes. The content decides the format, never the name. Raises `PhotoError`."""
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            return _load(file)
    except OSError as error:
        text = say("Cannot read this file ({reason}). Check its name.", reason=error.strerror)
        raise PhotoError("unreadable", "no-file", text) from None


def _load(file: BinaryIO) -> Photo:
    _prepare_pillow()
    head = file.read(HEAD)
    file.seek(0)
    try:
        image = Image.open(file, formats=_FORMATS)
        if is_raw(image, head):
            raise unreadable("raw")
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        return _decode(image)
    except (Image.DecompressionBombError, MemoryError):
        megapixels = MOST_PIXELS // 10**6
        text = say("This picture is too large: the most is {n} megapixels. Send a smaller copy.", n=megapixels)
        raise PhotoError("too-large", "too-many-pixels", text) from None
    except _DAMAGE:
        raise unreadable(cause_of(head)) from None


def _decode(image: Image.Image) -> Photo:
    short_side, long_side = sorted(image.size)
    scale = WORKING_SIDE / long_side
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))  # JPEG decodes smaller
    image.load()
    if image.format in ("JPEG", "MPO") and _ends_early(image):
        raise unreadable("truncated")
    with suppress(*_DAMAGE):  # odd EXIF does no harm; the HEIC and TIFF decoders have already turned the picture
        ImageOps.exif_transpose(image, in_place=True)
    factor = max(max(image.size) // WORKING_SIDE, 1)
    image = _in_srgb(_eight_bits(image).reduce(factor), image.info.get("icc_profile"))
    pixels = np.frombuffer(image.tobytes("raw", "BGR"), np.uint8).reshape(image.height, image.width, 3)
    return Photo(pixels, (long_side, short_side) if image.width >= image.height else (short_side, long_side))


def _ends_early(image: Image.Image) -> bool:
    """When a JPEG's data stops at an end marker, the decoder does not complain: it fills the rest with mid grey."""
    last_rows = image.crop((0, max(0, image.height - 2), image.width, image.height))
    return bool((np.asarray(last_rows) == 128).all())


def _eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image if image.mode in ("RGB", "CMYK", "L") else image.convert("RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    if profile:
        with suppress(OSError, ImageCms.PyCMSError):  # without its profile, a photo's colours are only a little off
            own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            if not ImageCms.getProfileDescription(own).startswith("sRGB"):
                return ImageCms.profileToProfile(image, own, ImageCms.createProfile("sRGB"), outputMode="RGB") or image
    return image if image.mode == "RGB" else image.convert("RGB")


@cache
def _prepare_pillow() -> None:
    pillow_heif.register_heif_opener()
    # Pillow's own limit is below a 200 MP phone's photos. Ours is checked before anything is decoded.
    if Image.MAX_IMAGE_PIXELS is not None:
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MOST_PIXELS)
    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
    warnings.filterwarnings("ignore", module="PIL.TiffImagePlugin")  # about odd EXIF, which does no harm
