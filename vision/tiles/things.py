"""Finds the things that lie in the water, on tiles that were never seen, and gives each a signature.

Two small networks do it. The first marks water, figures, and the middle, size and axis of each thing. Each thing is
then cut out along its axis, so that the second sees it alike in any turn and size.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from moutons.vision.arrays import Map, Matrix, Pictures, Points, Signatures, Values
from moutons.vision.geometry import pairwise_distances
from moutons.vision.grid.network import Network, chances

CROP_SIZE, MAP_SIZE, PATCH_SIZE = 64, 32, 14  # pixels
SIGNATURE_SIZE = 16  # values
USUAL_LENGTH = 0.2  # tiles
_PATCH_SPAN = 1.35  # lengths of its thing
_FAINTEST = 0.15  # peak of the centre map that is still looked at
_ONE_THING, _OVERLAPPING = 0.33, 0.45  # lengths between two peaks
_WATER, _THINGS = Network("water.onnx"), Network("things.onnx")


@dataclass(frozen=True)
class Things:
    """The things on some crops. Each array has one row for each thing."""

    tiles: Values  # the number of its crop
    places: Points  # from -0.5 to 0.5
    lengths: Values  # in tiles
    strengths: Values  # the height of its peak
    crowded: Values  # whether it lies so far over a clearer one that the two may be one
    patches: Pictures


@dataclass(frozen=True)
class Waters:
    """What the networks make of some crops. Maps are by crop, and run from 0 to 1."""

    water: Map  # a pond, with all that is in it
    figure: Map  # something much larger than a fish
    murk: Map  # a fish could lie here unseen
    things: Things
    signatures: Signatures  # by thing: under 1 apart, two are likelier to be of one kind than not
    fish_odds: Values  # by thing: from its shape and colours alone


def look_into(crops: Pictures) -> Waters:
    """Look at light-corrected crops of `CROP_SIZE`."""
    maps = water_maps(crops)
    water, figure, murk = chances(maps[:, 1:4]).swapaxes(0, 1)
    things = things_in(crops, maps)
    flips = _THINGS.run(in_flips(things.patches)) if len(things.tiles) else np.zeros(0)
    described = flips.reshape(4, len(things.tiles), 1 + SIGNATURE_SIZE).mean(axis=0)
    return Waters(water, figure, murk, things, described[:, 1:], described[:, 0])


def water_maps(crops: Pictures) -> Matrix:
    """The first network's maps: centre, water, figure and murk as log-odds, the log of the length, and the axis."""
    return _WATER.run(in_blocks(crops))


def things_in(crops: Pictures, maps: Matrix) -> Things:
    """The peaks of the first network's maps, each with its patch."""
    centres = np.pad(chances(maps[:, 0]), ((0, 0), (1, 1), (1, 1)))
    highest = cv2.dilate(np.vstack(list(centres)), np.ones((3, 3), np.uint8)).reshape(centres.shape)
    tiles, rows, cols = np.nonzero((centres == highest) & (centres > _FAINTEST))
    down, right = np.indices((3, 3)).reshape(2, 1, 9) - 1
    weights = centres[tiles[:, None], rows[:, None] + down, cols[:, None] + right] ** 2
    offsets = np.column_stack([(weights * each).sum(axis=1) / weights.sum(axis=1) for each in (right, down)])
    places = (np.column_stack([cols, rows]) + offsets - 0.5) / MAP_SIZE - 0.5
    scales, cos, sin = maps[tiles, 4:, rows - 1, cols - 1].T
    lengths = USUAL_LENGTH * np.exp(scales.clip(-1, 1))
    strengths, axes = centres[tiles, rows, cols], np.exp(0.5j * np.arctan2(sin, cos))
    # A long fish may have two peaks.
    apart = np.where(tiles[:, None] == tiles, pairwise_distances(places, places) / lengths, np.inf)
    kept = ~((apart < _ONE_THING) & (strengths > strengths[:, None])).any(axis=1)
    crowded = ((apart < _OVERLAPPING) & kept & (strengths > strengths[:, None]))[kept].sum(axis=1) > 0
    tiles, places, lengths = tiles[kept], places[kept], lengths[kept]
    return Things(
        tiles, places, lengths, strengths[kept], crowded, _patches(crops, tiles, places, lengths * axes[kept])
    )


def _patches(crops: Pictures, tiles: Values, places: Points, spans: Values) -> Pictures:
    """Each thing, lying along its patch. A span is a thing's length and direction, as a complex number."""
    steps = spans * _PATCH_SPAN * CROP_SIZE / PATCH_SIZE
    starts = ((places + 0.5) * CROP_SIZE - 0.5) @ (1, 1j) - steps * (1 + 1j) * (PATCH_SIZE - 1) / 2
    moves = np.array([[steps.real, -steps.imag, starts.real], [steps.imag, steps.real, starts.imag]]).transpose(2, 0, 1)
    patches, flags = (
        np.empty((len(tiles), PATCH_SIZE, PATCH_SIZE, 3), np.uint8),
        cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
    )
    for tile, move, patch in zip(tiles, moves, patches, strict=True):
        cv2.warpAffine(crops[tile], move, patch.shape[:2], patch, flags, cv2.BORDER_REPLICATE)
    return patches


def in_blocks(crops: Pictures) -> Values:
    """The first network's input: from about -2 to 2, with each 2 by 2 block as 12 channels."""
    blocks = crops.reshape(-1, MAP_SIZE, 2, MAP_SIZE, 2, 3).transpose(0, 5, 2, 4, 1, 3).astype(np.float32, order="C")
    return np.asarray(blocks.reshape(-1, 12, MAP_SIZE, MAP_SIZE) / 64 - 2)


def in_flips(patches: Pictures) -> Values:
    """The second network's input: each patch in its four flips, less the water's colour, and then that colour."""
    water = np.median(patches[:, [0, -1]].reshape(len(patches), -1, 3), axis=1).astype(np.float32)
    ink = patches - water[:, None, None]
    contrasts = np.sqrt((ink**2).mean(axis=(1, 2, 3))) + 4
    ink /= contrasts[:, None, None, None]
    light = np.column_stack([water / 64 - 2, np.log(contrasts / 40)]) * 4
    flips = (ink[:, ::down, ::right].reshape(len(ink), -1) for down in (1, -1) for right in (1, -1))
    return np.vstack([np.hstack([flip, light]) for flip in flips])
