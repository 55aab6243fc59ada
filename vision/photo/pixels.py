"""A photo in memory: upright, in sRGB, and no larger than the work needs. Pictures are BGR, as OpenCV has them."""

from __future__ import annotations

import hashlib
import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from moutons.vision.arrays import Homographies, Homography, Picture, Pictures
from moutons.vision.geometry import SQUARE, areas, project_each, resizing

# A photo is halved for as long as it keeps this many pixels on its long side: still 60 a tile for a wide layout.
WORKING_SIDE = 1400
_SMALLEST_SIDE = 64


@dataclass(frozen=True, eq=False)
class Photo:
    """A photo's working pixels, with its full width and height. Every position in the scanner is in the full size."""

    pixels: Picture
    size: tuple[int, int]

    @classmethod
    def of(cls, pixels: Picture, size: tuple[int, int] | None = None) -> Photo:
        """Makes a photo from a BGR picture, which may already have been shrunk from `size`."""
        size = size or (pixels.shape[1], pixels.shape[0])
        while max(pixels.shape) >= 2 * WORKING_SIDE and min(pixels.shape[:2]) > 1:
            pixels = _halved(pixels)
        return cls(pixels, size)

    @classmethod
    def decoded(cls, jpeg: bytes, size: tuple[int, int]) -> Photo:
        """Makes a photo again from its own `jpeg`. Raises `ValueError` if that is damaged."""
        pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        if pixels is None:
            raise ValueError("the stored photo cannot be decoded")
        return cls.of(pixels, size)

    @cached_property
    def jpeg(self) -> bytes:
        """The photo as it is stored. Made afresh from pixels, it carries no location."""
        return encode(self.pixels)

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.jpeg)

    def resized(self, long_side: int) -> Picture:
        scale = long_side / max(self.size)
        size = max(1, round(self.size[0] * scale)), max(1, round(self.size[1] * scale))
        source = self._copy_for(scale)
        return cv2.resize(source, size, interpolation=cv2.INTER_AREA if size[0] < source.shape[1] else cv2.INTER_LINEAR)

    def rectified(self, to_photo: Homography, size: tuple[int, int]) -> Picture:
        """A picture of this size, whose pixels `to_photo` points at the photo's."""
        return np.asarray(self.each_rectified(to_photo[None], size, cv2.BORDER_CONSTANT)[0])

    def each_rectified(self, to_photo: Homographies, size: tuple[int, int], border: int) -> Pictures:
        # Drawn at twice the size and then halved, or thin lines would come and go.
        doubled = np.empty((len(to_photo), 2 * size[1], 2 * size[0], 3), np.uint8)
        scales = 1.4 / np.sqrt(np.abs(areas(project_each(to_photo, SQUARE + np.array(size) / 2))) + 1e-9)
        for picture, to_full, scale in zip(doubled, to_photo @ resizing(0.5), scales.tolist(), strict=True):
            source, flags = self._copy_for(scale), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            cv2.warpPerspective(source, self.onto(source) @ to_full, picture.shape[1::-1], picture, flags, border)
        return _halved(doubled.reshape(-1, 2 * size[0], 3)).reshape(-1, size[1], size[0], 3)

    def onto(self, picture: Picture) -> Homography:
        """The homography from the photo to a resized copy of it."""
        return resizing(picture.shape[1] / self.size[0], picture.shape[0] / self.size[1])

    def _copy_for(self, scale: float) -> Picture:
        """The smallest copy that is at least `scale` of the full size."""
        halvings = math.floor(math.log2(self.pixels.shape[1] / self.size[0] / scale))
        return self._pyramid[min(max(halvings, 0), len(self._pyramid) - 1)]

    @cached_property
    def _pyramid(self) -> list[Picture]:
        copies = [self.pixels]
        while min(copies[-1].shape[:2]) >= 2 * _SMALLEST_SIDE:
            copies.append(_halved(copies[-1]))
        return copies


def encode(picture: Picture) -> bytes:
    # A stored photo is observed again, so it keeps its colours at full resolution.
    options = [cv2.IMWRITE_JPEG_QUALITY, 88, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    return cv2.imencode(".jpg", picture, options)[1].tobytes()


def fingerprint_of(jpeg: bytes) -> str:
    """A stored photo's name: the same however often the file is sent, so that it never vouches for itself."""
    return hashlib.sha256(jpeg).hexdigest()[:16]


def _halved(picture: Picture) -> Picture:
    # A last row or column left over is dropped, since exact halving is several times quicker than any other ratio.
    height, width = picture.shape[0] // 2, picture.shape[1] // 2
    return cv2.resize(picture[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
