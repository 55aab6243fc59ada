"""Decodes a picture with Pillow or pillow-heif, within the limits.

Their classes are called directly. `Image.open` would refuse a 200 MP photo, and would not know HEIC, unless Pillow's
settings were changed for the whole of the program that we are part of.
"""

import io
import math
import re
import struct
from contextlib import AbstractContextManager, suppress
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image
from PIL.AvifImagePlugin import AvifImageFile
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.TiffImagePlugin import TILELENGTH, TILEWIDTH, TiffImageFile
from PIL.WebPImagePlugin import WebPImageFile
from pillow_heif import HeifImageFile, open_heif

from moutons.vision.photo import limits
from moutons.vision.photo.file_kinds import HEAD, cause_of, is_raw, unreadable
from moutons.vision.photo.pixels import WORKING_SIDE, Photo
from moutons.vision.photo.rasters import of_image, to_photo

DECODE_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, LookupError, struct.error)

_FORMATS: dict[bytes, type[ImageFile]] = {  # by their first bytes
    rb"\xff\xd8\xff": JpegImageFile,
    rb"....ftyp(avi[fs]|m[is]f1(....){1,8}avi[fs])": AvifImageFile,
    rb"....ftyp(he[iv][cxms]|m[is]f1)": HeifImageFile,
    rb"\x89PNG": PngImageFile,
    rb"RIFF....WEBP": WebPImageFile,
    rb"II[*+]\0|MM\0[*+]|MM\*\0|II\0\*": TiffImageFile,
    rb"BM": BmpImageFile,
    rb"GIF8[79]a": GifImageFile,
}
# The most that each decoder takes, as `python -m benchmarks.memory` measures it.
_BYTES_A_PIXEL = {"JPEG": 6, "AVIF": 18, "HEIF": 8, "PNG": 4, "WEBP": 18, "TIFF": 8, "BMP": 4, "GIF": 4}
_JPEG_END = b"\xff\xd9"
# Bytes that decode as something, and each restart marker, of which the decoder may be waiting for one.
_JPEG_FILLER = b"".join(bytes(range(37, 250, 3)) + bytes([0xFF, 0xD0 + number]) for number in range(8)) * 2


def decode(file: BinaryIO) -> Photo:
    """Reads a picture from a file that can seek. Raises `PhotoError`."""
    length = file.seek(0, 2)
    head = _rewound(file).read(HEAD)
    opener = next((each for start, each in _FORMATS.items() if re.match(start, head, re.DOTALL)), None)
    if opener:
        try:
            # It is opened twice, so that a picture holds no memory while it waits for its turn.
            with limits.reserve(length):
                lock = lock_for(_opened(opener, file, head), length)
            with lock:
                return _decoded(_opened(opener, file, head), file)
        except (Image.DecompressionBombError, Image.DecompressionBombWarning, MemoryError):
            kind = str(opener.format)
            most = min(limits.MAX_MEMORY / _BYTES_A_PIXEL[kind], 2 * (Image.MAX_IMAGE_PIXELS or math.inf))
            raise limits.too_many_pixels(kind, most) from None
        except DECODE_ERRORS:
            pass  # an error raised in here would keep the pixels alive, by its context
        finally:
            if opener is not JpegImageFile:  # which is decoded small, and must be quick
                limits.release_freed_memory()
    raise unreadable(cause_of(head))


def lock_for(image: Image.Image, file_bytes: int = 0) -> AbstractContextManager[bool]:
    """Gives the lock to hold while an image is loaded. Raises `PhotoError` if its header is past a limit."""
    limits.check_size(image.size)
    pixels, kind = image.width * image.height, image.format or "picture"
    cost = _BYTES_A_PIXEL.get(kind, 4)
    if isinstance(image, JpegImageFile) and image.mode == "CMYK":
        cost = 8
    elif isinstance(image, PngImageFile) and image.is_animated:
        cost = 12
    elif isinstance(image, TiffImageFile) and image.info["compression"] != "raw":
        pixels, cost = max(pixels, image.tag_v2.get(TILEWIDTH, 0) * image.tag_v2.get(TILELENGTH, 0)), 12
    elif isinstance(image, HeifImageFile):
        cost = 22 if image.has_transparency_data else cost if image.info.get("chroma") == 420 else 16
        if grid := image.info.get("tiling"):  # all is decoded before a crop; the last tiles may be mostly padding
            tiles = (grid["num_columns"] - 1) * (grid["num_rows"] - 1)
            pixels = max(pixels, tiles * grid["tile_width"] * grid["tile_height"])
    return limits.reserve(file_bytes, pixels, cost, kind.replace("HEIF", "HEIC"))


def photo_of(image: Image.Image, full_size: tuple[int, int] | None = None) -> Photo:
    """Loads an image. `full_size` is its size in the file, if the decoder was asked for less."""
    full_size = full_size or image.size
    image.load()  # the TIFF decoder turns the picture, and drops its orientation
    profile = image.info.get("icc_profile") or image.info.get("nclx_profile")
    return to_photo(of_image(image), full_size, _orientation(image), profile)


def _opened(opener: type[ImageFile], file: BinaryIO, head: bytes) -> ImageFile:
    if opener is PngImageFile:  # before 13, Pillow fills an animation's canvas as it opens the file
        limits.check_size(struct.unpack_from(">II", head, 16))
    image = opener(_rewound(file))
    if isinstance(image, TiffImageFile) and is_raw(image, head):
        raise unreadable("raw")
    return image


def _decoded(image: ImageFile, file: BinaryIO) -> Photo:
    full_size = image.size
    if isinstance(image, JpegImageFile):
        data_start, scale = file.tell(), WORKING_SIDE / max(full_size)
        image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
        if _ends_early(image, file, data_start):
            raise EOFError
    elif isinstance(image, AvifImageFile):
        with suppress(*DECODE_ERRORS):  # Pillow does not give an AVIF's nclx, and pillow-heif reads only its header
            image.info["nclx_profile"] = open_heif(file).info.get("nclx_profile")
    return photo_of(image, full_size)


def _ends_early(jpeg: JpegImageFile, file: BinaryIO, data_start: int) -> bool:
    """Whether a JPEG was cut short and closed again. Its decoder then says nothing, and fills the rest with mid grey.

    A table may be that grey too. So more bytes are put before its end: they change only a picture that lacks some.
    """
    corner = np.asarray(jpeg.crop((max(0, jpeg.width - 8), max(0, jpeg.height - 1), *jpeg.size)))
    if not (corner == (127 if jpeg.mode == "CMYK" else 128)).all():
        return False
    header, data = _rewound(file).read(data_start), file.read().partition(_JPEG_END)[0]
    return _thumbnail(header, data, _JPEG_END) != _thumbnail(header, data, _JPEG_FILLER, _JPEG_END)


def _thumbnail(*parts: bytes) -> bytes:
    image = JpegImageFile(io.BytesIO(b"".join(parts)))
    image.draft(None, (1, 1))
    return image.tobytes()


def _orientation(image: Image.Image) -> object:
    with suppress(*DECODE_ERRORS):  # odd EXIF does no harm
        return image.getexif().get(ExifTags.Base.Orientation)
    return None


def _rewound(file: BinaryIO) -> BinaryIO:
    file.seek(0)
    return file
