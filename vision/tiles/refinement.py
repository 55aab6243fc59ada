"""Checks by their sides the tiles that the grid network may have placed poorly, or taken for clear."""

from collections.abc import Mapping
from itertools import compress
from statistics import median

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import COLOURS
from moutons.vision.arrays import Likelihoods, Pictures, Quad, Quads, Values
from moutons.vision.geometry import SQUARE, edge_lengths, project, square_to
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import Settings
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.crops import Crops, cut_each, cut_out
from moutons.vision.tiles.editions import in_built_in_inks, match_editions
from moutons.vision.tiles.side_matching import plain_misfits
from moutons.vision.tiles.templates import POND, TERRAINS

_MAX_ASKEW, _MAX_OUTLINES = 3, 6
_FLOCKS = [TERRAINS.index(colour) for colour in COLOURS]
_SCALES = (1.0, 0.97, 0.94, 0.91, 0.88)
_PIXELS, _REACH = 40, 14  # a tile's width, and how far it is slid, in the search for its edges
_WINDOW, _SURROUNDINGS = 72, 120  # pixels: of each twisted crop, and of the 2.5 tiles that those are cut from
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
        if len(tries) == 1:
            return quad
        moves = np.linalg.norm(tries - quad, axis=2).mean(axis=1) / edge_lengths(quad).mean()
        return np.asarray(tries[(self.misfits(tries) * (1 + self._settings.move_cost * moves)).argmin()])

    def askew(self, crops: Crops, tiles: Mapping[Cell, Quad]) -> dict[Cell, Quad]:
        """Better corners for the few tiles that match worst. The network lines a knocked tile up with the others."""
        by_side, terrains = self._side_misfits(crops)
        # A pond may fit poorly wherever it is cut.
        misfits = dict(zip(crops.cells, (by_side * (terrains != POND)).max(axis=1).tolist(), strict=True))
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
        by_side, terrains = self._side_misfits(crops)
        misfits = dict(zip(crops.cells, by_side.mean(axis=1).tolist(), strict=True))
        poor = settings.veil_misfit * max(median(misfits[cell] for cell in tiles), settings.usual_misfit)
        # Water has no black or white to go by.
        dry = set(compress(crops.cells, (terrains == POND).sum(axis=1) < 3))
        found = [cell for cell in found if cell in dry]
        return [cell for cell in found if misfits[cell] > poor and self.shows_sheep(tiles[cell][None], [cell])]

    def shrunk(self, quads: Mapping[Cell, Quad]) -> dict[Cell, Quad]:
        """The corners of tiles laid out in rows, at the size that matches best. Smaller must be clearly better."""
        sizes = {scale: np.array([project(square_to(q), SQUARE * scale) for q in quads.values()]) for scale in _SCALES}
        best = min(sizes, key=lambda scale: self.misfits(sizes[scale], list(quads)).mean() / scale)
        return dict(zip(quads, sizes[best], strict=True))

    def misfits(self, quads: Quads, cells: list[Cell] | None = None) -> Values:
        """How poorly each tile matches, when it is cut at these corners."""
        crops = Crops.of(cells or [(0, 0)] * len(quads), cut_each(self._photo, quads))
        return np.asarray(self._side_misfits(crops)[0].mean(axis=1))

    def _side_misfits(self, crops: Crops) -> tuple[Values, Values]:
        known = self._catalogue
        _, found = in_built_in_inks(crops.corrected, crops.signatures, known.transforms, known.sides, self._settings)
        return plain_misfits(found, known.sides)


def _outlines(photo: Photo, quad: Quad, settings: Settings) -> list[Quad]:
    """The few squares nearby, each with another twist, whose edges stand out most, and more than this one's."""
    whole, crops = cut_out(photo, quad, _SURROUNDINGS, 0.75), np.empty((len(_TWISTS), _WINDOW, _WINDOW, 3), np.uint8)
    for twist, crop in zip(_TWISTS.tolist(), crops, strict=True):
        step = twist * _SURROUNDINGS / (2.5 * _PIXELS)
        start = ((_SURROUNDINGS - 1) - step * (_WINDOW - 1)) * (0.5 + 0.5j)
        move = np.array([[step.real, -step.imag, start.real], [step.imag, step.real, start.imag]])
        cv2.warpAffine(whole, move, crop.shape[:2], crop, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REFLECT)
    strengths = _edge_pairs(crops) + _edge_pairs(np.stack(list(map(cv2.transpose, crops)))).swapaxes(1, 2)
    own, strongest = strengths[_TWISTS == 1, _REACH, _REACH] * settings.straighter, strengths.max(axis=(1, 2))
    found = []
    for number in np.argsort(-strongest)[: min(_MAX_OUTLINES, (strongest > own).sum())]:
        place = np.array(cv2.minMaxLoc(strengths[number])[3])
        square = (SQUARE + (place - _REACH) / _PIXELS) @ (1, 1j) * _TWISTS[number]
        found.append(project(square_to(quad), np.column_stack([square.real, square.imag])))
    return found


def _edge_pairs(crops: Pictures) -> Values:
    """By crop and place, how well the tile's west and east edges show. A step counts if it holds along the edge."""
    steps = cv2.blur(cv2.Sobel(crops.reshape(-1, _WINDOW, 3), cv2.CV_16S, 1, 0, ksize=1), (1, _PIXELS // 5))
    blue, green, red = cv2.split(cv2.convertScaleAbs(steps))
    edges = cv2.blur(cv2.sqrt(cv2.add(cv2.add(blue, green), red, dtype=cv2.CV_32F)), (2, _PIXELS))
    places = 2 * _REACH + 1
    edges = edges.reshape(crops.shape[:3])[:, _WINDOW // 2 - _REACH :][:, :places]
    west, east = (edges[..., _WINDOW // 2 - _REACH + side * _PIXELS // 2 :][..., :places] for side in (-1, 1))
    return np.asarray(west + east)
