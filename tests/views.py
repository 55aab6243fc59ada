"""One drawn table, and photos and sweeps of its parts."""

import io
from fractions import Fraction
from functools import cache

import av
import cv2
import numpy as np

from moutons.scorer import Board
from tests.tables import CARDBOARD, jpeg_of, sample_board
from training import surfaces
from training.brush import shift, turn, zoom
from training.samples import draw_tiles
from training.table import Table

BOARD = sample_board("full-table")
ROWS, COLS = map(len, BOARD.extent())
PITCH, MARGIN = 90, 3
_SEED = 19


@cache
def _tiles():
    return draw_tiles(np.random.default_rng(_SEED), BOARD)


def overhead(without=(), instead=None):
    """From straight above. `instead` gives other faces, and every other tile keeps its drawing."""
    rng, size = np.random.default_rng(_SEED), ((COLS + 2 * MARGIN) * PITCH, (ROWS + 2 * MARGIN) * PITCH)
    table = Table(rng, size, zoom(PITCH) @ shift(MARGIN + 0.5, MARGIN + 0.5), surfaces.wood(rng, 768), CARDBOARD)
    tiles = _tiles() | (draw_tiles(rng, Board(instead)) if instead else {})
    table.lay({cell: tile for cell, tile in tiles.items() if cell not in without})
    return table.picture


def part(picture, middle, span, angle=0.05):
    """`span` rows and columns about a row and a column."""
    size = round(span[1] * PITCH), round(span[0] * PITCH)
    move = shift(size[0] / 2, size[1] / 2) @ turn(angle) @ shift(*(-(np.array(middle[::-1]) + MARGIN + 0.5) * PITCH))
    return cv2.warpPerspective(picture, move, size, borderMode=cv2.BORDER_REPLICATE)


def whole(picture, angle=0.05):
    return jpeg_of(part(picture, ((ROWS - 1) / 2, (COLS - 1) / 2), (max(ROWS, COLS) + 2,) * 2, angle))


def columns(picture, first, last, turns=0):
    """The frame cuts through the tiles on either side."""
    view = part(picture, ((ROWS - 1) / 2, (first + last) / 2), (ROWS + 2, last - first + 1.6), 0.02)
    return jpeg_of(np.rot90(view, turns))


@cache
def halves():
    return columns(overhead(), -1, COLS // 2 + 1), columns(overhead(), COLS // 2 - 1, COLS, turns=1)


def glared(picture, cell):
    middle = (np.array(cell) + MARGIN + 0.5) * PITCH
    distances = np.linalg.norm(np.indices(picture.shape[:2]).transpose(1, 2, 0) - middle, axis=2) / PITCH
    share = (1.5 * 0.5 ** ((distances / 0.9) ** 3)).clip(0, 1)[..., None]
    return (picture * (1 - share) + 255 * share).astype(np.uint8)


@cache
def sweep_frames():
    """From west to east, with every other frame smeared."""
    picture, cols = overhead(), np.linspace(1.4, COLS - 2.4, 12)
    frames = [cv2.resize(part(picture, ((ROWS - 1) / 2, col), (ROWS + 2, 6)), (384, 64 * (ROWS + 2))) for col in cols]
    return [cv2.blur(frame, (13, 1)) if n % 2 else frame for n, frame in enumerate(frames)]


def filmed(frames, container="mp4", codec="libx264", pixels="yuv420p", rotation=0, rate=10, colours=None):
    """`rotation` is the turn anticlockwise that shows the stored frames upright."""
    options = {
        "crf": "16",
        "preset": "ultrafast",
        "x265-params": "log-level=none:bframes=0",
        "deadline": "realtime",
        "b": "4M",
    }
    file = io.BytesIO()
    with av.open(file, "w", format=container) as output:
        stream = output.add_stream(codec, rate=Fraction(rate), options=options | (colours or {}))
        stored = [np.ascontiguousarray(np.rot90(frame, -rotation // 90)) for frame in frames]
        coder = stream.codec_context
        (coder.height, coder.width), coder.pix_fmt = stored[0].shape[:2], pixels
        if rotation:
            stream.set_display_rotation(rotation)
        for frame in stored:
            frame = av.VideoFrame.from_ndarray(frame, format="bgr24" if frame.dtype == np.uint8 else "rgb48le")
            output.mux(stream.encode(frame.reformat(format=pixels)))
        output.mux(stream.encode())
    return file.getvalue()


@cache
def sweep():
    return filmed(sweep_frames())


def small_sweep(across, path):
    """At an iPhone's size and bit rate, with `across` tiles along it. One thread makes the same file each time."""
    picture = overhead()
    views = (part(picture, middle, (across * 3 / 4, across)) for middle in path)
    frames = [cv2.blur(cv2.resize(view, (480, 360), interpolation=cv2.INTER_AREA), (3, 1)) for view in views]
    return filmed(frames, colours={"maxrate": "800k", "bufsize": "400k", "preset": "veryfast", "threads": "1"})


@cache
def pan():
    """A video that goes from this table to the first sample's game, whose board it also gives."""
    other, rng = sample_board(), np.random.default_rng(3)
    ours = overhead()
    table = Table(rng, ours.shape[1::-1], zoom(PITCH) @ shift(2.5, MARGIN + 1.5), surfaces.wood(rng, 768), CARDBOARD)
    table.lay(draw_tiles(rng, other))
    both, width = np.hstack([ours, table.picture]), ours.shape[1] // 2 * 2
    lefts = np.linspace(0, both.shape[1] - width, 10).astype(int)
    return filmed(
        [cv2.resize(both[:, left : left + width], (896, 896 * len(both) // width // 2 * 2)) for left in lefts]
    ), other
