"""Opens a photo file, whatever phone or camera saved it."""

from __future__ import annotations

import io
import math
import os
from pathlib import Path
from typing import BinaryIO, TypeAlias

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageOps

from moutons.vision.errors import PhotoError
from moutons.vision.photo import WORKING_SIDE, Photo

Source: TypeAlias = "str | os.PathLike[str] | bytes"
_ORIENTATION = 0x0112
_ON_ITS_SIDE = (5, 6, 7, 8)


def load_photo(source: Source) -> Photo:
    """From a path or a file's bytes. Raises `PhotoError`."""
    try:
        file = io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb")
    except OSError as error:
        raise PhotoError(
            "unreadable", "no-file", f"Cannot read this file ({error.strerror}). Check its name."
        ) from None
    with file:
        try:
            return _decode(file)
        except Image.DecompressionBombError:
            raise PhotoError("too-large", "too-many-pixels", "This picture is too large. Send a smaller one.") from None
        except (OSError, ValueError, SyntaxError, EOFError):
            raise PhotoError(
                "unreadable", "not-a-picture", "This file is not a photo. Send a JPEG, HEIC or PNG."
            ) from None


def _decode(file: BinaryIO) -> Photo:
    pillow_heif.register_heif_opener()
    image: Image.Image = Image.open(file)
    width, height = image.size
    size = (height, width) if image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE else (width, height)
    scale = WORKING_SIDE / max(size)
    image.draft("RGB", (math.ceil(width * scale), math.ceil(height * scale)))
    ImageOps.exif_transpose(image, in_place=True)
    return Photo.of(cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR), size)
