"""Fits lattices to the tiles that the grid network detects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Homography, Points, Quads, Values
from moutons.vision.geometry import SQUARE, areas, around, centres, pairwise_distances, project
from moutons.vision.grid.network import Maps
from moutons.vision.settings import Settings

_MAX_SEEDS = 8


@dataclass(frozen=True)
class Detections:
    """The tiles that the network detected, each on its own."""

    quads: Quads  # clockwise from any corner, in the photo
    centres: Points
    crispness: Values  # near 1 when the centre and the four corners all stand out

    @classmethod
    def on(cls, maps: Maps, to_photo: Homography, settings: Settings) -> Detections:
        middles = maps.centres(settings.min_peak)
        quads = middles[:, None] + SQUARE @ maps.axes(middles).swapaxes(1, 2)
        crispness = np.sqrt(maps.at(maps.centre, middles) * maps.at(maps.corner, quads).mean(axis=1))
        return cls(project(to_photo, quads), project(to_photo, middles), crispness)


@dataclass(frozen=True)
class Lattice:
    """A homography from rows and columns to the photo, with the cells that it was fitted to."""

    to_photo: Homography
    cells: Sequence[Cell]  # where tiles were detected
    weight: float = 0  # about the number of crisp tiles
    among: Detections | None = None  # all that it was found among

    @property
    def crispness(self) -> float:
        """The weight for each tile: about 0.6 for a real layout, once rectified."""
        return self.weight / len(self.cells)

    @property
    def quads(self) -> Quads:
        return project(self.to_photo, centres(self.cells)[:, None] + SQUARE)

    def tile_sized(self, found: Detections, settings: Settings) -> Values:
        """Which detections are about as large as a cell."""
        sizes = np.abs(areas(project(np.linalg.inv(self.to_photo), found.quads)))
        return np.asarray(np.abs(np.log(sizes + 1e-9)) < settings.same_size)

    def extent(self, settings: Settings) -> Points:
        """Where on the lattice its tiles lie, with each group of tiles that may have been bumped away from them."""
        reached, found = centres(self.cells), self.among
        if found is None:
            return reached
        tiles = self.tile_sized(found, settings) & (found.crispness > settings.crisp)
        middles = project(np.linalg.inv(self.to_photo), found.centres[tiles])
        middles = middles[(pairwise_distances(middles, middles) < 1 + settings.max_offset).sum(axis=1) > 1]
        while (near := pairwise_distances(middles, reached).min(axis=1) < 1 + settings.reach).any():
            reached, middles = np.vstack([reached, middles[near]]), middles[~near]
        return reached

    def agrees_with(self, other: Lattice, settings: Settings) -> bool:
        """Whether most of these cells are cells of the other lattice too, however it numbers them."""
        quads = project(np.linalg.inv(other.to_photo), self.quads) + 0.5
        on_corners = np.abs(quads - quads.round()).max(axis=(1, 2)) < settings.max_offset
        same_size = np.abs(np.log(np.abs(areas(quads)) + 1e-9)) < settings.same_size
        return bool(np.mean(on_corners & same_size) > settings.same_lattice)


def find_lattices(detections: Detections, settings: Settings) -> list[Lattice]:
    """Grow a lattice from each of the crispest tiles that no earlier lattice took in. The highest weight is first."""
    crispness, free = detections.crispness, np.ones(len(detections.centres), bool)
    lattices: list[Lattice] = []
    faintest = crispness.max(initial=0) / 2
    for seed in np.argsort(-crispness):
        if len(lattices) == _MAX_SEEDS or crispness[seed] < faintest:
            break
        if free[seed]:
            to_photo, members = _grow(detections, int(seed), settings)
            taken = list(members.values())
            free[taken] = False
            lattices.append(Lattice(to_photo, list(members), float((crispness[taken] ** 3).sum()), detections))
    return sorted(lattices, key=lambda lattice: -lattice.weight)


def _grow(detections: Detections, seed: int, settings: Settings) -> tuple[Homography, dict[Cell, int]]:
    """Add the detections that fit, ring by ring from the seed. Returns the homography and each cell's detection."""
    members, fringe = {(0, 0): seed}, set(around((0, 0)))
    points = np.concatenate([detections.centres[:, None], detections.quads], axis=1)
    weights = detections.crispness[:, None] * np.array([1, *[settings.corner_weight] * 4])
    to_photo = _fit(SQUARE, detections.quads[seed], np.ones(4), settings)
    while True:
        on_lattice = project(np.linalg.inv(to_photo), points)
        nearest, shapes = on_lattice[:, 0].round(), on_lattice - on_lattice[:, :1]
        offsets, misshapes = _lengths(on_lattice[:, 0] - nearest), _lengths(np.abs(shapes[:, 1:]) - 0.5).sum(axis=1) / 4
        (fitting,) = ((offsets < settings.max_offset) & (misshapes < settings.tight)).nonzero()
        cells = map(tuple, nearest[fitting, ::-1].astype(int).tolist())
        newcomers = {cell: number for cell, number in zip(cells, fitting.tolist(), strict=True) if cell in fringe}
        if not newcomers:
            return to_photo, members
        members |= newcomers
        fringe = fringe.union(*map(around, newcomers)) - members.keys()
        taken = np.array(list(members.values()))
        to_photo = _fit(centres(members)[:, None] + np.sign(shapes[taken]) / 2, points[taken], weights[taken], settings)


def _lengths(steps: Points) -> Values:
    return np.asarray(np.hypot(steps[..., 0], steps[..., 1]))


def _fit(on_lattice: Points, in_photo: Points, weights: Values, settings: Settings) -> Homography:
    """The weighted least-squares homography, which OpenCV's does not offer."""
    source, target = on_lattice.reshape(-1, 2), in_photo.reshape(-1, 2)
    origin, spreads = (each.ravel() for each in cv2.meanStdDev(target[:, None]))
    unit = spreads.sum() + 1e-9
    target = (target - origin) / unit
    equations = np.zeros((len(source), 2, 9))  # each with its right-hand side last
    equations[:, 0, :2] = equations[:, 1, 3:5] = source
    equations[:, 0, 2] = equations[:, 1, 5] = 1
    equations[:, :, 6:8], equations[:, :, 8] = -target[:, :, None] * source[:, None, :], target
    weighted = (equations * weights.reshape(-1, 1, 1)).reshape(-1, 9)
    normal = weighted[:, :8].T @ weighted
    # A slight pull towards no perspective, which a few tiles cannot measure.
    normal.flat[::10] += [1e-9] * 6 + [settings.perspective_ridge] * 2
    solution = np.array([*np.linalg.solve(normal[:, :8], normal[:, 8]).tolist(), 1]).reshape(3, 3)
    return np.asarray(np.array([[unit, 0, origin[0]], [0, unit, origin[1]], [0, 0, 1]]) @ solution)
