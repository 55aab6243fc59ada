"""The pictures that are stored and served. Each is made afresh from pixels, so none carries a location."""

import re
import threading
from functools import lru_cache

import cv2
import numpy as np

from moutons.scorer.drawing.artwork import DEFINITIONS
from moutons.vision.arrays import Quad
from moutons.vision.draw.edges import blanked
from moutons.vision.photo.pixels import Photo, encode
from moutons.vision.tiles.crops import cut_out, past_the_edge
from moutons.web.storage.errors import StoreError

_CLOSE_UP_SIDE = 420
_CLOSE_UP_MARGIN = 0.25  # in tiles; the style sheet frames the tile by the same measure
_THUMBNAIL_SIDE = 480
_CAPTION = re.compile(r"<text[^>]*>\d?[a-z]+</text>")
_decoding = threading.Lock()  # a screen asks for many close-ups or thumbnails at once


def decode(jpeg: bytes, size: tuple[int, int]) -> Photo:
    with _decoding:
        return _decode(jpeg, size)


@lru_cache(maxsize=2)
def _decode(jpeg: bytes, size: tuple[int, int]) -> Photo:
    pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if pixels is None:
        raise StoreError("damaged", "the stored photo cannot be decoded")
    return Photo.of(pixels, size)


def close_up(photo: Photo, corners: Quad) -> bytes:
    framing = photo, corners, _CLOSE_UP_SIDE, _CLOSE_UP_MARGIN
    return encode(blanked(cut_out(*framing), past_the_edge(*framing)))


def thumbnail(photo: Photo) -> bytes:
    return encode(photo.resized(_THUMBNAIL_SIDE))


def drawing(shapes: str, box: str) -> str:
    """Some of the scorer's artwork, without its English captions: the page writes its own."""
    inside = _CAPTION.sub("", DEFINITIONS + shapes)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="Arial, sans-serif">{inside}</svg>'
