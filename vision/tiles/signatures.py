"""The signature of a side: how much of each colour lies along its edge, and where its sheep stands.

It ignores where in those two zones a colour lies, so it suits faces that were never seen, in any turn or mirror.
"""

from functools import cache, reduce
from typing import NamedTuple

import cv2
import numpy as np

from moutons.vision.arrays import Map, Matrix, Picture, Pictures, Signatures, Values
from moutons.vision.threads import parallel_map

SIZE = 48  # pixels a tile
_HUES = 14
_SATURATIONS = (0.0, 0.22, 0.6)
_LIGHTNESSES = (0.15, 0.5, 0.85)
_GREYS = (0.08, 0.3, 0.55, 0.85)
_CONTRASTS = (0, 6, 14, 30, 60)
_SHADES = (40, 90, 140, 190, 240)
_BITS = 5  # of each channel, as OpenCV packs them
_WINDOW = np.ones((13, 13), np.uint8)  # about a sheep
_SURROUNDINGS = 11  # pixels across
_FLAT = 70  # a range narrower than this may be mere noise, and is not stretched to the full
_CACHE_SIZE = 150_000  # values that stay in the processor's cache
_FEW, _BATCH = 8, 32  # crops: too few for two cores, and the most that one takes at a time


class _Zone(NamedTuple):
    pixels: Matrix  # by side: their numbers in a flattened crop
    weights: Values


def signatures(crops: Pictures) -> Signatures:
    """The signatures of light-corrected crops: tiles by sides by values.

    The edge is taken as it is. The sheep is measured twice, stretched between the darkest and lightest around it: once
    with its colours kept, and once channel by channel, which undoes what is left of glare, lamp and faded ink.
    """
    pairs = -(-len(crops) // (2 * _BATCH))
    return np.concatenate(parallel_map(_signatures, np.array_split(crops, 2 * pairs) if len(crops) > _FEW else [crops]))


def _signatures(crops: Pictures) -> Signatures:
    edge, sheep = _zones()
    by_channel, together = _stretched(crops)
    contrasts = _contrasts(together)
    shares = [
        _colour_histograms(crops, edge),
        _colour_histograms(together, sheep),
        _colour_histograms(by_channel, sheep),
        *(_level_histograms(contrasts, _CONTRASTS, zone) for zone in (edge, sheep)),
        # Glare can drain a forest of its hue, but not make it light.
        *(2 * _level_histograms(crops[..., 1], _SHADES, zone) for zone in (edge, sheep)),
    ]
    # Under the square root, a few pixels of a rare colour count for as much as many more of a common one.
    return np.asarray(np.sqrt(np.concatenate(shares, axis=2)))


def _stretched(crops: Pictures) -> tuple[Pictures, Pictures]:
    """The crops with their local contrast stretched: channel by channel, and with all channels together."""
    margin = 2 * (len(_WINDOW) // 2)  # for the extremes, and then for their blur
    strip = _strip(crops, margin)
    darkest, lightest = cv2.erode(strip, _WINDOW), cv2.dilate(strip, _WINDOW)
    black, white = reduce(cv2.min, cv2.split(darkest)), reduce(cv2.max, cv2.split(lightest))
    return _cut_up(_stretch(strip, darkest, lightest), margin), _cut_up(_stretch(strip, black, white), margin)


def _stretch(strip: Picture, low: Picture | Map, high: Picture | Map) -> Picture:
    low, high = cv2.blur(low, _WINDOW.shape), cv2.blur(high, _WINDOW.shape)
    span = cv2.max(cv2.subtract(high, low), np.full_like(low, _FLAT))
    if low.ndim == 2:
        low, span = cv2.merge([low] * 3), cv2.merge([span] * 3)
    return cv2.divide(cv2.subtract(strip, low), span, scale=240)


def _contrasts(crops: Pictures) -> Map:
    """How far each pixel stands out from its surroundings: much on a sheep or a roof, little on water."""
    strip = _strip(crops, margin := _SURROUNDINGS // 2)
    differences = cv2.absdiff(cv2.blur(strip, (3, 3)), cv2.blur(strip, (_SURROUNDINGS, _SURROUNDINGS)))
    return _cut_up(reduce(cv2.max, cv2.split(differences)), margin)


def _strip(crops: Pictures, margin: int) -> Picture:
    """The crops in a row, for one call to filter them all. Each has mirrored margins, as a filter would give it."""
    rows = crops.swapaxes(0, 1).reshape(-1, SIZE, 3)
    return cv2.copyMakeBorder(rows, 0, 0, margin, margin, cv2.BORDER_REFLECT_101).reshape(SIZE, -1, 3)


def _cut_up(strip: Picture | Map, margin: int) -> Pictures:
    return strip.reshape(SIZE, -1, SIZE + 2 * margin, *strip.shape[2:])[:, :, margin:-margin].swapaxes(0, 1)


def _colour_histograms(crops: Pictures, zone: _Zone) -> Signatures:
    """A zone's colour histogram: the greys, and then each hue in each tone.

    One product pairs hues with tones, so a pixel looks up 24 values and not 88.
    """
    hues, tones = _colour_tables()
    numbers = cv2.cvtColor(crops.reshape(-1, SIZE, 3), cv2.COLOR_RGB2BGR555).view(np.uint16)
    weights = zone.weights[:, None].repeat(tones.shape[1], axis=1)
    batches = _in_batches(numbers.reshape(len(crops), -1), zone, _HUES + tones.shape[1])
    pairs = np.concatenate([_rows(hues, each).swapaxes(2, 3) @ (_rows(tones, each) * weights) for each in batches])
    greys, tinted = np.split(pairs, [len(_GREYS)], axis=3)
    return np.concatenate([greys.sum(axis=2), tinted.reshape(len(crops), 4, -1)], axis=2)


def _level_histograms(levels: Map, knots: tuple[int, ...], zone: _Zone) -> Signatures:
    table = _level_table(knots)
    batches = _in_batches(levels.reshape(len(levels), -1), zone, table.shape[1])
    return np.concatenate([zone.weights @ _rows(table, each) for each in batches])[..., : len(knots)]


def _in_batches(numbers: Matrix, zone: _Zone, width: int) -> list[Values]:
    """The zone's pixels by crop and side, in batches that stay in the processor's cache at `width` values a pixel."""
    pixels = numbers.take(zone.pixels, axis=1).astype(np.intp)
    count = max(1, _CACHE_SIZE // (zone.pixels.size * width))
    return [pixels[start : start + count] for start in range(0, len(pixels), count)]


def _rows(table: Matrix, numbers: Values) -> Values:
    return table.take(numbers, axis=0, mode="clip")  # which is quicker than checking them


@cache
def _zones() -> tuple[_Zone, _Zone]:
    """A side's two zones: along its edge, and where its sheep stands. They fade out before the diagonal fences."""
    depth, along = (np.indices((SIZE, SIZE), np.float32) + 0.5) / SIZE
    from_diagonal = 0.5 - np.abs(along - 0.5) - depth
    edge = np.clip((from_diagonal - 0.05) / 0.1, 0, 1) * np.clip(1 - np.abs(depth - 0.075) / 0.06, 0, 1)
    sheep = np.clip(from_diagonal / 0.12, 0, 1) * np.clip((depth - 0.04) / 0.08, 0, 1)
    numbers = np.stack([np.rot90(np.arange(SIZE * SIZE).reshape(SIZE, SIZE), side) for side in range(4)])
    first, second = (_Zone(numbers[:, zone > 0], zone[zone > 0] / zone.sum()) for zone in (edge, sheep))
    return first, second


@cache
def _level_table(knots: tuple[int, ...]) -> Matrix:
    """A lookup table from a level to its bins, padded to rows of eight, which NumPy copies twice as fast."""
    return np.pad(_soft_bins(np.arange(256), knots), ((0, 0), (0, 8 - len(knots))))


@cache
def _colour_tables() -> tuple[Matrix, Matrix]:
    """Lookup tables from a colour to its hue bins and its tone bins. Neighbouring bins share it, so none is a cliff."""
    levels = (np.arange(2**_BITS, dtype=np.float32) + 0.5) / 2**_BITS
    colours = np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1).reshape(-1, 1, 3)
    degrees, chroma, value = cv2.cvtColor(colours, cv2.COLOR_BGR2HSV)[:, 0].T
    saturation = _soft_bins(chroma * value / (value + 0.15), _SATURATIONS)
    hue = _soft_bins(degrees * _HUES / 360, tuple(range(_HUES + 1)))
    hue[:, 0] += hue[:, _HUES]
    tinted = np.einsum("cs,cl->csl", saturation[:, 1:], _soft_bins(value, _LIGHTNESSES)).reshape(len(colours), -1)
    return hue[:, :_HUES].copy(), np.hstack([saturation[:, :1] * _soft_bins(value, _GREYS), tinted])


def _soft_bins(values: Values, knots: tuple[float, ...]) -> Matrix:
    """Soft binning: each value's share in the two knots on either side of it."""
    places = np.interp(values, knots, range(len(knots))).astype(np.float32)
    return np.asarray(np.maximum(1 - np.abs(places - np.arange(len(knots), dtype=np.float32)[:, None]), 0).T.copy())
