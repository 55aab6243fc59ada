"""Stored photos, decoded, and the pictures that are made of them. Each is made from pixels, so none has a location."""

from collections.abc import Callable

import cv2
import numpy as np

from moutons.games.errors import decoding
from moutons.games.locks import SharedCache
from moutons.vision.arrays import Picture, Quad, Quads, lightest
from moutons.vision.draw.edges import blanked
from moutons.vision.draw.mosaic import Mosaic
from moutons.vision.geometry import window
from moutons.vision.inference.layers import Layer
from moutons.vision.photo.pixels import Photo, encode
from moutons.vision.tiles.crops import Crops, cut_crops, cut_out, past_the_edge

_CLOSE_UP_SIDE = 420
_CLOSE_UP_MARGIN = 0.25  # in tiles; the style sheet frames the tile by the same measure
_THUMBNAIL_SIDE = 480
_WHITE, _MAX_GAIN = 240, 2.2  # a forest alone has no white, and must not come to look like a field

# A screen asks for many close-ups at once, and each answer needs the same crops as the last.
_photos, _mosaics, _crops = SharedCache[Photo](4), SharedCache[Photo](2), SharedCache[Crops](60)


def decode(jpeg: bytes, size: tuple[int, int]) -> Photo:
    with decoding():
        return _photos.get((jpeg, size), lambda: Photo.decoded(jpeg, size))


def crops_of(layer: Layer, photo: Photo) -> Crops:
    quads = layer.observation.quads
    key = layer.photo, tuple((cell, quad.tobytes()) for cell, quad in quads.items())
    return _crops.get(key, lambda: cut_crops(photo, quads))


def forget_crops() -> None:
    """For a new game. Only a table of many photos needs so many, and past games would fill their place."""
    _crops.clear()


def drawn(mosaic: Mosaic, photo_of: Callable[[str], Photo]) -> Photo:
    return _mosaics.get(mosaic.name, lambda: mosaic.draw(lambda layer: photo_of(layer.photo)))


def close_up(photo: Photo, corners: Quad, large: bool = False) -> bytes:
    framing = photo, corners, _CLOSE_UP_SIDE * (1 + large), _CLOSE_UP_MARGIN
    return encode(blanked(_brightened(cut_out(*framing)), past_the_edge(*framing)))


def thumbnail(photo: Photo) -> bytes:
    return encode(photo.resized(_THUMBNAIL_SIDE))


def thumbnail_of_layout(photo: Photo, quads: Quads) -> bytes:
    """A thumbnail that is cropped to these tiles."""
    low, span = quads.min(axis=(0, 1)), np.ptp(quads, axis=(0, 1))
    scale = _THUMBNAIL_SIDE / span.max()
    width, height = (span * scale).clip(1).astype(int).tolist()
    return encode(_brightened(photo.rectified(window(low, scale), (width, height))))


def _brightened(picture: Picture) -> Picture:
    gain = _WHITE / (np.quantile(lightest(picture[::4, ::4]), 0.99) + 1)
    return cv2.convertScaleAbs(picture, alpha=float(np.clip(gain, 1, _MAX_GAIN)))
