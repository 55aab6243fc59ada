"""Small pictures with a clear background, that can be put down in any turn and size."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from training.brush import CENTRE, CORNERS, Array, Brush, Rng, plain, project, shift, zoom

_SIZE = 96  # pixels on the long side, at most


@dataclass(frozen=True)
class Sprite:
    """A drawing that is one unit long, about the middle of its ink."""

    pixels: Array  # BGRA, with the colours multiplied by the alpha

    @classmethod
    def of(cls, pixels: Array) -> Sprite:
        left, top, width, height = cv2.boundingRect((pixels[..., 3] > 40).astype(np.uint8))
        return cls(np.pad(pixels[top : top + height, left : left + width], ((1, 1), (1, 1), (0, 0))))

    @classmethod
    def drawn(cls, rng: Rng, draw: Callable[[Rng, Brush], None]) -> Sprite:
        """What `draw` paints within a unit of the origin. Painting it on black and on white tells where its ink is."""
        seed, (black, white) = rng.integers(2**32), (plain(_SIZE, (level,) * 3) for level in (0, 255))
        for paper in (black, white):
            draw(np.random.default_rng(seed), Brush.over(paper).at(CENTRE, 0, 0.45))
        return cls.of(np.dstack([black, 255 - cv2.subtract(white, black)[..., 1]]))

    @property
    def ink(self) -> float:
        """The share of its square that it covers."""
        return float(self.pixels[..., 3].sum() / 255 / max(self.pixels.shape[:2]) ** 2)

    def recoloured(self, mixing: Array) -> Sprite:
        alpha = self.pixels[..., 3:]
        return Sprite(np.dstack([np.minimum(cv2.transform(self.pixels[..., :3], mixing), alpha), alpha]))

    def layer(self, brush: Brush) -> tuple[tuple[slice, slice], Array]:
        """The part of the brush's picture that it would cover, and its own pixels there."""
        span = np.linalg.norm(brush.to_pixels[:2, :2], axis=0).max()
        scale = min(1, 1.3 * span / max(self.pixels.shape))
        size = [max(2, round(each * scale)) for each in self.pixels.shape[1::-1]]
        pixels = cv2.resize(self.pixels, size, interpolation=cv2.INTER_AREA)
        moments = cv2.moments(pixels[..., 3])
        middle = np.array([moments["m10"], moments["m01"]]) / max(moments["m00"], 1)
        to_pixels = brush.to_pixels @ zoom(1 / max(size)) @ shift(*-middle)
        corners, limit = project(to_pixels, CORNERS * size), np.array(brush.picture.shape[1::-1])
        left, top = corners.min(axis=0).clip(0, limit - 1).astype(int).tolist()
        right, bottom = (corners.max(axis=0) + 1).clip((left + 1, top + 1), limit).astype(int).tolist()
        warped = cv2.warpAffine(pixels, (shift(-left, -top) @ to_pixels)[:2], (right - left, bottom - top))
        return (slice(top, bottom), slice(left, right)), warped

    def paint(self, brush: Brush, opacity: float = 1) -> None:
        where, pixels = self.layer(brush)
        under = brush.picture[where] * (1 - pixels[..., 3:] * np.float32(opacity / 255))
        brush.picture[where] = (under + pixels[..., :3] * np.float32(opacity)).clip(0, 255)


@cache
def loaded(file: Path) -> Sprite:
    with Image.open(file) as image:
        small = image.convert("RGBA").convert("RGBa")
    small.thumbnail((_SIZE, _SIZE))
    return Sprite.of(np.frombuffer(small.tobytes(), np.uint8).reshape(small.height, -1, 4)[..., [2, 1, 0, 3]])
