"""Converts colours to sRGB, whether a file states them by an ICC profile or by the numbers of H.273."""

import io
from contextlib import suppress
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

from moutons.vision.arrays import Picture, lightest

_PQ, _HLG = 16, 18
HDR_TRANSFERS = (_PQ, _HLG)
_BT709, _BT2020, _DCI_P3, _DISPLAY_P3 = 1, 9, 11, 12
_FROM_P3 = np.array([[1.098, -0.079, -0.019], [0, 1.042, -0.042], [0, -0.225, 1.225]])
_TO_SRGB = {  # in linear BGR, by the primaries; those of television are too close to sRGB's to matter
    _BT2020: np.array([[1.119, -0.101, -0.018], [-0.008, 1.133, -0.125], [-0.073, -0.588, 1.661]]),
    _DCI_P3: _FROM_P3,
    _DISPLAY_P3: _FROM_P3,
}
_LEVELS = np.linspace(0, 1, 4096)  # of light
# Levels, on average. The sRGB profiles of cameras and phones change 0.002 at most, and Display P3 changes 12.
# A profile that crosses this line changes its photos' fingerprints: Facebook's copy of sRGB, at 0.012, is applied.
_NO_CHANGE = 0.005


@lru_cache(maxsize=4)
def icc_transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """Gives the transform to sRGB, or None if the profile is broken or changes nothing. Its name does not tell."""
    with suppress(OSError, ValueError, ImageCms.PyCMSError):  # without its profile, a photo is only a little off
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        transform = ImageCms.buildTransform(own, ImageCms.createProfile("sRGB"), mode, "RGB")
        if mode != "RGB" or _mean_change(transform) > _NO_CHANGE:
            return transform
    return None


def from_h273(pixels: Picture, primaries: int, transfer: int) -> Picture:
    """Converts BGR pixels whose colours are stated by number, as a video's and an `nclx` box's are.

    They have 8 bits, or 16 if their range is high. That is toned down, or the colours would be washed out.
    """
    high_range = transfer in HDR_TRANSFERS
    if not high_range and primaries not in _TO_SRGB:
        return pixels
    light = _light(np.linspace(0, 1, 256**pixels.itemsize), transfer).astype(np.float32)[pixels]
    if primaries != _BT709:
        light = np.asarray(cv2.transform(light, _TO_SRGB.get(primaries, _TO_SRGB[_BT2020]), light))
    if high_range:
        white, signal = np.quantile(lightest(light[::8, ::8]), 0.98) / 0.85 + 1e-9, _LEVELS ** (1 / 2.2)
    else:
        white, signal = 1, np.where(_LEVELS < 0.0031308, 12.92 * _LEVELS, 1.055 * _LEVELS ** (1 / 2.4) - 0.055)
    light *= np.float32(4095 / white)
    return np.asarray((255 * signal).round().astype(np.uint8)[light.clip(0, 4095, out=light).astype(np.uint16)])


def _light(signal: NDArray[np.float64], transfer: int) -> NDArray[np.float64]:
    """Undoes a transfer curve. Screens show those of ordinary range much as they show sRGB's."""
    if transfer == _HLG:
        return np.where(signal < 0.5, signal**2 / 3, (np.exp((signal - 0.559911) / 0.178833) + 0.284669) / 12)
    if transfer == _PQ:
        root = signal ** (1 / 78.84375)
        return np.asarray((np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593018))
    return np.where(signal < 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _mean_change(transform: ImageCms.ImageCmsTransform) -> float:
    colours = 15 * np.indices((18, 18, 18)).T.reshape(1, -1, 3)
    return float(np.abs(np.asarray(transform.apply(Image.fromarray(colours.astype(np.uint8)))) - colours).mean())
