"""What a JPEG's decoder does not tell: whether it holds the whole picture at once, and whether the data ran out."""

import io
from typing import BinaryIO

import numpy as np
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

_START_OF_SCAN, _END = 0xDA, b"\xff\xd9"
_SEQUENTIAL = (0xC0, 0xC1, 0xC9)  # of the markers that start a frame
_FRAMES = {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}
_BARE = (0x00, 0x01, *range(0xD0, 0xDA))  # markers that no length follows
# Bytes that decode as something, and each restart marker, of which the decoder may be waiting for one.
_FILLER = b"".join(bytes(range(37, 250, 3)) + bytes([0xFF, 0xD0 + number]) for number in range(8)) * 2


def comes_in_one_pass(file: BinaryIO) -> bool:
    """If not, as when it is progressive, the decoder keeps every coefficient, however small the picture asked for."""
    frame, colours = 0, b""
    file.seek(0)
    while (marker := _next_marker(file)) is not None:
        segment = file.read(max(int.from_bytes(file.read(2), "big") - 2, 0))
        if marker in _FRAMES:
            frame, colours = marker, segment[5:6]
        elif marker == _START_OF_SCAN:
            return frame in _SEQUENTIAL and segment[:1] == colours
    return False


def samples_a_pixel(image: JpegImageFile) -> float:
    """From 1.5 for 4:2:0 to 4 for CMYK."""
    blocks = [max(across * down, 1) for _, across, down, _ in image.layer]
    return sum(blocks) / max(blocks)


def ends_early(image: Image.Image, file: BinaryIO) -> bool:
    """When the data stops at an end marker, the decoder does not complain: it fills the rest with mid grey.

    A table may be that grey too. So more bytes are put before the marker: they change only a picture that lacks some.
    """
    corner = np.asarray(image.crop((max(0, image.width - 8), max(0, image.height - 1), *image.size)))
    if not (corner == (127 if image.mode == "CMYK" else 128)).all():
        return False
    comes_in_one_pass(file)  # which leaves the file where the data starts, past the preview and its own end marker
    start = file.tell()
    file.seek(0)
    head, data = file.read(start), file.read().partition(_END)[0]
    return _sketch(head + data + _END) != _sketch(head + data + _FILLER + _END)


def _next_marker(file: BinaryIO) -> int | None:
    previous = b""
    while byte := file.read(1):
        if previous == b"\xff" and byte[0] not in (0xFF, *_BARE):
            return byte[0]
        previous = byte
    return None


def _sketch(data: bytes) -> bytes:
    image = JpegImageFile(io.BytesIO(data))
    image.draft(None, (1, 1))
    return image.tobytes()
