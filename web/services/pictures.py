"""The pictures that are stored and served. Each is made afresh from pixels, so none carries a location."""

import re
import threading
from collections.abc import Callable
from functools import lru_cache

from moutons.scorer.drawing.artwork import DEFINITIONS
from moutons.vision.arrays import Quad
from moutons.vision.draw.edges import blanked
from moutons.vision.draw.mosaic import Mosaic
from moutons.vision.photo.pixels import Photo, encode
from moutons.vision.tiles.crops import cut_out, past_the_edge
from moutons.web.storage.errors import StoreError

_CLOSE_UP_SIDE = 420
_CLOSE_UP_MARGIN = 0.25  # in tiles; the style sheet frames the tile by the same measure
_THUMBNAIL_SIDE = 480
_CAPTION = re.compile(r"<text[^>]*>\d?[a-z]+</text>")
_decoding = threading.Lock()  # a screen asks for many close-ups or thumbnails at once
_drawing = threading.Lock()
_last_drawn: dict[str, Photo] = {}


def decode(jpeg: bytes, size: tuple[int, int]) -> Photo:
    with _decoding:
        return _decode(jpeg, size)


@lru_cache(maxsize=4)
def _decode(jpeg: bytes, size: tuple[int, int]) -> Photo:
    try:
        return Photo.decoded(jpeg, size)
    except ValueError as error:
        raise StoreError("damaged", str(error)) from None


def drawn(mosaic: Mosaic, photo_of: Callable[[str], Photo]) -> Photo:
    """The last one is kept, for its close-ups."""
    with _drawing:
        if mosaic.name not in _last_drawn:
            _last_drawn.clear()
            _last_drawn[mosaic.name] = mosaic.draw(lambda layer: photo_of(layer.photo))
        return _last_drawn[mosaic.name]


def close_up(photo: Photo, corners: Quad) -> bytes:
    framing = photo, corners, _CLOSE_UP_SIDE, _CLOSE_UP_MARGIN
    return encode(blanked(cut_out(*framing), past_the_edge(*framing)))


def thumbnail(photo: Photo) -> bytes:
    return encode(photo.resized(_THUMBNAIL_SIDE))


def drawing(shapes: str, box: str) -> str:
    """Some of the scorer's artwork, without its English captions: the page writes its own."""
    inside = _CAPTION.sub("", DEFINITIONS + shapes)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="Arial, sans-serif">{inside}</svg>'
