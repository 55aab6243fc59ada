"""Shows where the photo ends in a tile's picture. Matching sees a mirror image there, which players must not."""

import io
import zlib

import cv2
import numpy as np
from PIL import Image

from moutons.vision.arrays import Map, Picture
from moutons.vision.photo.pixels import encode

VOID = (38, 50, 58)  # as around the photo on the page
_COMMENT = b"\xff\xfe"  # the marker of a JPEG's comment, which decoders skip


def blanked(picture: Picture, past: Map) -> Picture:
    """The picture, with one plain colour where it lies `past` the photo's edge."""
    return np.where(past[..., None], np.array(VOID, np.uint8), picture)


def with_edge_noted(jpeg: bytes, past: Map) -> bytes:
    """The same pixels, with those that lie `past` the edge named in a comment."""
    note = zlib.compress(np.packbits(past).tobytes())
    return jpeg[:2] + _COMMENT + (len(note) + 2).to_bytes(2, "big") + note + jpeg[2:] if past.any() else jpeg


def with_edge_shown(jpeg: bytes) -> bytes:
    """The JPEG, blanked where its comment says. One with no comment, or damaged, is given as it is."""
    try:
        image = Image.open(io.BytesIO(jpeg))
        past = np.unpackbits(np.frombuffer(zlib.decompress(image.info["comment"]), np.uint8))
        picture = cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
        return encode(blanked(picture, past[: image.height * image.width].reshape(image.height, image.width)))
    except (KeyError, OSError, ValueError, zlib.error):
        return jpeg
