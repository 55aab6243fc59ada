"""Finds what is wrong with a photo, and where."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.words import gettext
from moutons.vision.arrays import Values
from moutons.vision.errors import PhotoError
from moutons.vision.geometry import edge_lengths
from moutons.vision.grid.detection import Grid
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.crops import Crops

_MIN_COLOUR, _BLANK = 8, 30  # of 255: what compression leaves in a grey photo, and noise behind a covered lens


class FlawKind(str, Enum):
    GLARE = "glare"
    BLUR = "blur"
    TOO_SMALL = "too-small"
    UNFAMILIAR = "unfamiliar"


class Flaw(NamedTuple):
    kind: FlawKind
    cells: tuple[Cell, ...] = ()  # none, if it is about the whole photo
    serious: bool = True  # it could hide anything; the harm of the others shows in each tile's confidence


def require_colour(photo: Photo) -> None:
    """Raise `PhotoError` if the photo is blank, or black and white."""
    pixels = photo.pixels[::8, ::8]
    if max(cv2.absdiff(pixels[..., 0], pixels[..., other]).max() for other in (1, 2)) < _MIN_COLOUR:
        if np.ptp(np.quantile(pixels, (0.01, 0.99))) < _BLANK:
            text = gettext("This photo shows nothing. Uncover the lens, check the light, and take it again.")
            raise PhotoError("no-tiles", "camera-dark", text)
        text = gettext("This photo is black and white, and the flocks are told apart by colour. Send a colour photo.")
        raise PhotoError("no-tiles", "grey", text)


def photo_flaws(photo: Photo, grid: Grid, crops: Crops) -> Iterator[Flaw]:
    tiles = grid.tiles
    numbers = [number for number, cell in enumerate(crops.cells) if cell in tiles]
    if glared := tuple(crops.cells[number] for number in numbers if crops.lights[number].glare > grid.settings.glare):
        yield Flaw(FlawKind.GLARE, glared, serious=False)
    pixels = dict(zip(tiles, _widths(photo, grid, tiles).tolist(), strict=True))
    sharpness = {crops.cells[number]: crops.sharpness[number] for number in numbers}
    checks = (FlawKind.TOO_SMALL, pixels, grid.settings.pixels), (FlawKind.BLUR, sharpness, grid.settings.sharpness)
    for kind, figures, (poor, bad) in checks:
        worst_third = float(np.quantile(list(figures.values()), 1 / 3))
        if worst_third < poor:
            worst_first = sorted((cell for cell in figures if figures[cell] < poor), key=figures.__getitem__)
            yield Flaw(kind, tuple(worst_first), worst_third < bad)
            break  # small tiles look blurred too


def clarities(photo: Photo, grid: Grid, crops: Crops) -> dict[Cell, float]:
    """Each tile's `ObservedCell.clarity`."""
    max_sharpness, max_pixels = grid.settings.clearest
    widths, sharpness = _widths(photo, grid, crops.cells), crops.sharpness / max_sharpness
    unveiled = 1 - np.array([light.glare for light in crops.lights])
    merits = unveiled * sharpness.clip(max=1) * np.sqrt((widths / max_pixels).clip(max=1))
    return dict(zip(crops.cells, merits.round(3).tolist(), strict=True))


def _widths(photo: Photo, grid: Grid, cells: Iterable[Cell]) -> Values:
    """Each cell's shortest side, in pixels of the photo as it was reduced."""
    shortest = edge_lengths(np.array([grid.cells[cell].corners for cell in cells])).min(axis=1)
    return np.asarray(shortest * (photo.pixels.shape[1] / photo.size[0]))
