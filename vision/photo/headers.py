"""What the decoders tell too late, or never. Pillow sets memory aside for an animation as it opens the file."""

import struct
from typing import BinaryIO

_MAX_METADATA = 20 * 10**6  # bytes, which the decoder keeps


def of_png(file: BinaryIO) -> tuple[tuple[int, int], bool]:
    """Its size, and whether it is plain: a still picture, and little else."""
    size, metadata, animated = (0, 0), 0, False
    file.seek(8)
    while len(chunk := file.read(16)) == 16:
        length, kind, width, height = struct.unpack(">I4sII", chunk)
        if kind == b"IEND" or not kind.isalpha():
            break
        if kind == b"IHDR":
            size = max(size[0], width), max(size[1], height)
        animated |= kind == b"acTL"
        metadata += 0 if kind == b"IDAT" else length
        file.seek(length - 4, 1)
    return size, not animated and metadata < _MAX_METADATA


def of_webp(file: BinaryIO) -> tuple[tuple[int, int], bool]:
    """Its size, and whether it is still."""
    head = file.read(30)
    if head[12:16] == b"VP8X":
        width, height = (int.from_bytes(head[place : place + 3], "little") + 1 for place in (24, 27))
        return (width, height), not head[20] & 2
    if head[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", head, 21)
        return ((bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1), True
    width, height = struct.unpack_from("<HH", head, 26)
    return (width & 0x3FFF, height & 0x3FFF), True
