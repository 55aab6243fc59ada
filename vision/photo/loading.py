"""Opens a photo, whatever phone or camera saved it, and in whatever form a program holds it."""

import io
import os
from pathlib import Path
from typing import IO, Any, BinaryIO, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from moutons.scorer.words import gettext, reason_of, template
from moutons.vision.errors import PhotoError
from moutons.vision.photo.decoders import DECODE_ERRORS, decode, lock_for, photo_of
from moutons.vision.photo.file_kinds import unreadable
from moutons.vision.photo.limits import check_file, check_size
from moutons.vision.photo.pixels import Photo
from moutons.vision.photo.rasters import of_array, to_photo

Source: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | NDArray[Any] | Image.Image"


def load_photo(source: Source) -> Photo:
    """Reads a photo by its content, never its name. The source is neither changed nor closed. Raises `PhotoError`."""
    if isinstance(source, np.ndarray):
        return _from_array(source)
    if isinstance(source, Image.Image):
        return _from_image(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return decode(io.BytesIO(source))
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return _from_file(file)
        if hasattr(source, "read") and not isinstance(source, io.TextIOBase):
            return _from_file(source)
    except (OSError, ValueError) as error:  # the second for a closed file, or a name that no file can have
        text = template("Cannot read this file ({reason}). Check its name.")
        raise PhotoError("unreadable", "no-file", gettext(text, reason=reason_of(error))) from None
    text = template(
        "Expected a path, bytes, a file open in binary mode, an OpenCV array or a Pillow image, not {kind}."
    )
    raise PhotoError("unreadable", "not-a-picture", gettext(text, kind=type(source).__name__))


def _from_file(file: IO[bytes]) -> Photo:
    if getattr(file, "seekable", bool)():
        return decode(cast(BinaryIO, file))
    held = io.BytesIO()
    while block := file.read(2**20):
        held.write(block)
        check_file(held.tell())
    return decode(held)


def _from_array(array: NDArray[Any]) -> Photo:
    is_picture = array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (1, 3, 4))
    if not (is_picture and array.size and array.dtype.kind == "u" and array.itemsize <= 2):
        text = template(
            "Expected an array of rows, columns and BGR or BGRA, in uint8 or uint16, not {shape} in {kind}."
        )
        raise PhotoError("unreadable", "not-a-picture", gettext(text, shape=array.shape, kind=array.dtype))
    raster = of_array(array)
    check_size(raster.size)
    return to_photo(raster, raster.size)


def _from_image(image: Image.Image) -> Photo:
    if 0 in image.size:
        raise unreadable("empty")
    try:
        with lock_for(image):
            return photo_of(image)
    except (*DECODE_ERRORS, AssertionError, AttributeError):  # the last two if its file was closed before loading
        text = gettext("This image cannot be loaded: its file is closed, incomplete or damaged.")
        raise PhotoError("unreadable", "truncated", text) from None
