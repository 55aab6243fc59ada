"""Compares whole pictures of tiles, by normalised correlation."""

from functools import cache, lru_cache

import cv2
import numpy as np

from moutons.vision.arrays import Map, Matrix, Picture, Pictures, Points
from moutons.vision.tiles.signatures import SIZE

_LAB_WEIGHTS = 1, 2, 2  # colour survives a change of light better than lightness
_RIM = 4  # pixels left out at each edge: room to slide the crop in
_SLIDES = [(down, right) for down in (-2, 0, 2) for right in (-2, 0, 2)]
_FINE_SLIDES = [(down, right) for down in range(-3, 4) for right in range(-3, 4)]
_ANGLES = 24


def face_scores(crops: Pictures, pictures: Pictures) -> Matrix:
    """The correlation of each crop with each picture, turned clockwise 0 to 3 times: crops by pictures by turns."""
    turned = np.vstack([_quarter_turns(picture.tobytes()) for picture in pictures])
    return _best_correlations(crops, turned, _SLIDES, _face_weights()).reshape(len(crops), len(pictures), 4)


def figure_scores(crops: Pictures, pictures: Pictures) -> Matrix:
    """The correlation of the figures in the middle alone, at their best angle: crops by pictures."""
    turned = np.vstack([_rotations(picture.tobytes()) for picture in pictures])
    scores = _best_correlations(crops, turned, _FINE_SLIDES, _figure_weights())
    return np.asarray(scores.reshape(len(crops), len(pictures), _ANGLES).max(axis=2))


def figure_difference(crop: Picture, picture: Picture) -> float:
    """The `worst_difference` between the figures in the middle alone, at their best angle."""
    step = _best_correlations(crop[None], _rotations(picture.tobytes()), _FINE_SLIDES, _figure_weights()).argmax()
    return worst_difference(crop, _rotated(picture, int(step)), reach=0.42)


def worst_difference(crop: Picture, picture: Picture, reach: float = 1) -> float:
    """The largest local difference between the two once aligned, in Lab units. Correlation overlooks one more fish.

    It is looked for within `reach` tiles of the middle.
    """
    ours, theirs = _lab(crop), _lab(picture)
    start, steps = np.eye(2, 3, dtype=np.float32), (cv2.TERM_CRITERIA_COUNT, 12, 0.0)
    try:
        _, warp = cv2.findTransformECC(ours[..., 0], theirs[..., 0], start, cv2.MOTION_AFFINE, steps)
    except cv2.error:
        return np.inf
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    theirs = cv2.warpAffine(theirs, warp, (SIZE, SIZE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    ours, theirs = (lab[_RIM - 1 : 1 - _RIM, _RIM - 1 : 1 - _RIM] for lab in (ours, theirs))
    # What a change of light, focus or ink explains is no difference.
    slopes = np.indices(ours.shape[:2]).transpose(1, 2, 0) / SIZE
    causes = np.dstack([theirs, cv2.GaussianBlur(theirs, (0, 0), 1.2), slopes, np.ones(ours.shape[:2])])
    causes = causes.reshape(-1, causes.shape[2])
    explained = causes @ np.linalg.lstsq(causes, ours.reshape(-1, 3), rcond=None)[0]
    differences = np.linalg.norm(cv2.blur(ours - explained.reshape(ours.shape), (3, 3)), axis=2)
    return float(differences[np.linalg.norm(slopes - slopes.mean(axis=(0, 1)), axis=2) < reach].max())


# These two are cached, since the same taught pictures are matched at every answer. They give normalised windows.
@lru_cache(maxsize=1024)
def _quarter_turns(picture: bytes) -> Matrix:
    lab = _lab(np.frombuffer(picture, np.uint8).reshape(SIZE, SIZE, 3))
    return _normalised(np.array([_window(np.rot90(lab, -turns)) for turns in range(4)]), _face_weights())


@lru_cache(maxsize=64)
def _rotations(picture: bytes) -> Matrix:
    lab = _lab(np.frombuffer(picture, np.uint8).reshape(SIZE, SIZE, 3))
    return _normalised(np.array([_window(_rotated(lab, step)) for step in range(_ANGLES)]), _figure_weights())


def _rotated(picture: Picture, step: int) -> Picture:
    rotation = cv2.getRotationMatrix2D(((SIZE - 1) / 2,) * 2, 360 * step / _ANGLES, 1)
    return cv2.warpAffine(np.ascontiguousarray(picture), rotation, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE)


def _lab(crop: Picture) -> Picture:
    lab = cv2.cvtColor(np.ascontiguousarray(crop), cv2.COLOR_BGR2Lab)
    return cv2.GaussianBlur(lab * np.array(_LAB_WEIGHTS, np.float32), (0, 0), 1)


def _window(lab: Picture, down: int = 0, right: int = 0) -> Picture:
    return lab[_RIM + down : SIZE - _RIM + down : 2, _RIM + right : SIZE - _RIM + right : 2]


def _best_correlations(crops: Pictures, windows: Matrix, slides: list[tuple[int, int]], weights: Map) -> Matrix:
    slid = np.array([[_window(lab, *slide) for slide in slides] for lab in map(_lab, crops)])
    scores = _normalised(slid.reshape(-1, *slid.shape[2:]), weights) @ windows.T
    return np.asarray(scores.reshape(len(crops), len(slides), -1).max(axis=1))


def _normalised(windows: Pictures, weights: Map) -> Matrix:
    pixels, weights = windows.reshape(len(windows), -1, 3), weights.ravel()
    means = (weights**2 / (weights**2).sum()) @ pixels
    flat = ((pixels - means[:, None]) * weights[:, None]).reshape(len(windows), -1)
    return np.asarray(flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1e-6))


def _offsets() -> Points:
    return np.abs(np.dstack(np.meshgrid(*[np.linspace(-1, 1, SIZE // 2 - _RIM, dtype=np.float32)] * 2)))


@cache
def _face_weights() -> Map:
    """Pixel weights that favour the sides. The middle holds the decoration, which differs from copy to copy."""
    return np.asarray(_offsets().max(axis=2) ** 2)


@cache
def _figure_weights() -> Map:
    return np.asarray(np.clip((1 - np.linalg.norm(_offsets(), axis=2)) / 0.3, 0, 1))
