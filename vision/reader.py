"""From the grid to a reading: cut out each tile, correct its light, and match its sides."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from moutons.scorer.board import Cell
from moutons.vision.crops import cut_out
from moutons.vision.doubts import PLAUSIBLE
from moutons.vision.geometry import Array, beside
from moutons.vision.grid import Grid
from moutons.vision.light import Corrected, correct_light
from moutons.vision.matching import Matches, match_sides
from moutons.vision.photo import Photo
from moutons.vision.reading import Place, Reading
from moutons.vision.signatures import signatures
from moutons.vision.templates import SideTemplates


@dataclass(frozen=True)
class Crops:
    """The cells that may hold a tile, and their pictures in the same order."""

    cells: list[Cell]
    raw: Array
    corrected: Corrected


def cut_crops(photo: Photo, grid: Grid) -> Crops:
    tiles = grid.tiles
    cells = [
        c
        for c, s in grid.spots.items()
        if c in tiles or (s.odds > -4 and s.in_frame > 0.5 and any(n in tiles for n in beside(c)))
    ]
    raw = np.stack([cut_out(photo, grid.spots[cell].corners) for cell in cells])
    return Crops(cells, raw, correct_light(raw, cells))


def read_tiles(photo: Photo, grid: Grid, crops: Crops, templates: SideTemplates) -> Reading:
    tiles = grid.tiles
    matches = match_sides(signatures(crops.corrected.crops), templates, np.array([c in tiles for c in crops.cells]))
    places = {
        cell: Place(grid.spots[cell].corners, 1 / (1 + math.exp(-grid.spots[cell].odds)), likelihoods)
        for cell, likelihoods in zip(crops.cells, matches.likelihoods)
    }
    return Reading(photo.size, grid.to_photo, places, ()).from_zero()
