"""Checks by their sides the tiles that the grid network may have placed poorly, or taken for clear."""

from collections.abc import Mapping
from statistics import median

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import COLOURS
from moutons.vision.arrays import Likelihoods, Picture, Quad, Quads, Values
from moutons.vision.geometry import SQUARE, edge_lengths, project, square_to
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import Settings
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.crops import Crops, cut_each
from moutons.vision.tiles.editions import in_built_in_inks, match_editions
from moutons.vision.tiles.side_matching import plain_misfits
from moutons.vision.tiles.templates import TERRAINS

_MAX_ASKEW, _MAX_OUTLINES = 3, 6
_FLOCKS = [TERRAINS.index(colour) for colour in COLOURS]
_SCALES = (1.0, 0.97, 0.94, 0.91, 0.88)


_PIXELS, _REACH = 40, 14  # a tile's width, and how far it is slid, in the search for its edges
_TWISTS = np.exp(1j * np.arange(-12, 12) * np.pi / 48)


class TileReader:
    """A first look at a few tiles, for the grid to tell where the loose ones lie and fit."""

    def __init__(self, photo: Photo, catalogue: Catalogue, settings: Settings) -> None:
        self._photo, self._catalogue, self._settings = photo, catalogue, settings

    def sides(self, quads: Quads, cells: list[Cell]) -> Likelihoods:
        crops = Crops.of(cells, cut_each(self._photo, quads))
        return match_editions(crops, self._catalogue, np.ones(len(cells), bool), self._settings).likelihoods

    def shows_sheep(self, quads: Quads, cells: list[Cell]) -> bool:
        """Whether most sides do. Any plain surface passes for forest, water or village."""
        return bool(self.sides(quads, cells)[..., _FLOCKS].sum(axis=2).mean() > 0.5)

    def straightened(self, quad: Quad) -> Quad:
        """The corners of the outline nearby that matches best. Sides alone would let an unknown tile wander."""
        tries = np.array([quad, *_outlines(self._photo, quad, self._settings)])
        moves = np.linalg.norm(tries - quad, axis=2).mean(axis=1) / edge_lengths(quad).mean()
        return np.asarray(tries[(self._misfits(tries) * (1 + self._settings.move_cost * moves)).argmin()])

    def askew(self, crops: Crops, tiles: Mapping[Cell, Quad]) -> dict[Cell, Quad]:
        """Better corners for the few tiles that match worst. The network lines a knocked tile up with the others."""
        misfits = dict(zip(crops.cells, self._side_misfits(crops).max(axis=1).tolist(), strict=True))
        poor = sorted(
            (cell for cell in tiles if misfits[cell] > self._settings.unusual_misfit), key=misfits.__getitem__
        )
        found = {cell: self.straightened(tiles[cell]) for cell in poor[-_MAX_ASKEW:]}
        return {cell: quad for cell, quad in found.items() if (quad != tiles[cell]).any()}

    def veiled(self, crops: Crops, tiles: Mapping[Cell, Quad]) -> list[Cell]:
        """The tiles that lie under a coloured veil or in coloured light, where one flock passes for another."""
        settings, lights = self._settings, dict(zip(crops.cells, crops.lights, strict=True))
        least = np.median([lights[cell].glare for cell in tiles] or [0]) + settings.veil_glare
        found = [cell for cell in tiles if lights[cell].tint > settings.veil_tint[int(lights[cell].glare > least)]]
        if not found:
            return []
        misfits = dict(zip(crops.cells, self._side_misfits(crops).mean(axis=1).tolist(), strict=True))
        poor = settings.veil_misfit * max(median(misfits[cell] for cell in tiles), settings.usual_misfit)
        # Water has no black or white to go by.
        return [cell for cell in found if misfits[cell] > poor and self.shows_sheep(tiles[cell][None], [cell])]

    def shrunk(self, quads: Mapping[Cell, Quad]) -> dict[Cell, Quad]:
        """The corners of tiles laid out in rows, at the size that matches best. Smaller must be clearly better."""
        sizes = {scale: np.array([project(square_to(q), SQUARE * scale) for q in quads.values()]) for scale in _SCALES}
        best = min(sizes, key=lambda scale: self._misfits(sizes[scale], list(quads)).mean() / scale)
        return dict(zip(quads, sizes[best], strict=True))

    def _misfits(self, quads: Quads, cells: list[Cell] | None = None) -> Values:
        crops = Crops.of(cells or [(0, 0)] * len(quads), cut_each(self._photo, quads))
        return np.asarray(self._side_misfits(crops).mean(axis=1))

    def _side_misfits(self, crops: Crops) -> Values:
        known = self._catalogue
        _, found = in_built_in_inks(crops.corrected, crops.signatures, known.transforms, known.sides, self._settings)
        return plain_misfits(found, known.sides)


def _outlines(photo: Photo, quad: Quad, settings: Settings) -> list[Quad]:
    """The few squares nearby, each with another twist, whose edges stand out most, and more than this one's."""
    squares = np.outer(_TWISTS, SQUARE @ (1, 1j))
    twisted = project(square_to(quad), np.stack([squares.real, squares.imag], axis=-1))
    found, own = [], 0.0
    crops = cut_each(photo, twisted, 2 * _PIXELS, 0.5).astype(np.float32)
    for twist, square, crop in zip(_TWISTS, twisted, crops, strict=True):
        strengths = _edge_pairs(crop) + _edge_pairs(cv2.transpose(crop)).T
        own = strengths[_REACH, _REACH] * settings.straighter if twist == 1 else own
        _, strongest, _, place = cv2.minMaxLoc(strengths)
        found.append((strongest, project(square_to(square), SQUARE + (np.array(place) - _REACH) / _PIXELS)))
    return [corners for strength, corners in sorted(found, key=lambda each: -each[0])[:_MAX_OUTLINES] if strength > own]


def _edge_pairs(crop: Picture) -> Values:
    """For each place of the tile, how well its west and east edges show. A step counts if it holds along the edge."""
    steps = cv2.blur(cv2.Sobel(crop, -1, 1, 0, ksize=1), (1, _PIXELS // 5))
    edges = cv2.blur(cv2.sqrt(cv2.transform(np.abs(steps), np.ones((1, 3)))), (2, _PIXELS))
    near = np.arange(-_REACH, _REACH + 1) + _PIXELS
    return np.asarray(edges[near][:, near - _PIXELS // 2] + edges[near][:, near + _PIXELS // 2])
