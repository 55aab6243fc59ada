"""Fits lattices to the tiles that the grid network detects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Homography, Points, Quads, Values
from moutons.vision.geometry import SQUARE, areas, around, centres, project
from moutons.vision.grid import tuning
from moutons.vision.grid.network import Maps


@dataclass(frozen=True)
class Detections:
    """The tiles that the network detected, each on its own."""

    quads: Quads  # clockwise from any corner, in the photo
    centres: Points
    crispness: Values  # near 1 when the centre and the four corners all stand out

    @classmethod
    def on(cls, maps: Maps, to_photo: Homography) -> Detections:
        middles = maps.centres(tuning.MIN_PEAK)
        quads = middles[:, None] + SQUARE @ maps.axes(middles).swapaxes(1, 2)
        crispness = np.sqrt(maps.at(maps.centre, middles) * maps.at(maps.corner, quads).mean(axis=1))
        return cls(project(to_photo, quads), project(to_photo, middles), crispness)


@dataclass(frozen=True)
class Lattice:
    """A homography from rows and columns to the photo, with the cells that it was fitted to."""

    to_photo: Homography
    cells: Sequence[Cell]  # where tiles were detected
    weight: float = 0  # about the number of crisp tiles

    @property
    def crispness(self) -> float:
        """The weight for each tile: about 0.6 for a real layout, once rectified."""
        return self.weight / len(self.cells)

    @property
    def quads(self) -> Quads:
        return project(self.to_photo, centres(self.cells)[:, None] + SQUARE)

    def agrees_with(self, other: Lattice) -> float:
        """The share of these cells that are cells of the other lattice too, however it numbers them."""
        quads = project(np.linalg.inv(other.to_photo), self.quads) + 0.5
        on_corners = np.abs(quads - quads.round()).max(axis=(1, 2)) < tuning.MAX_OFFSET
        return float(np.mean(on_corners & (np.abs(areas(quads) - 1) < tuning.SAME_AREA)))


def find_lattices(detections: Detections) -> list[Lattice]:
    """Grow a lattice from each of the crispest tiles that no earlier lattice took in. The highest weight is first."""
    crispness, free = detections.crispness, np.ones(len(detections.centres), bool)
    lattices: list[Lattice] = []
    faintest = tuning.MIN_SEED * crispness.max(initial=0)
    for seed in np.argsort(-crispness):
        if len(lattices) == tuning.MAX_SEEDS or crispness[seed] < faintest:
            break
        if free[seed]:
            to_photo, members = _grow(detections, int(seed))
            taken = list(members.values())
            free[taken] = False
            lattices.append(Lattice(to_photo, list(members), float((crispness[taken] ** 3).sum())))
    return sorted(lattices, key=lambda lattice: -lattice.weight)


def _grow(detections: Detections, seed: int) -> tuple[Homography, dict[Cell, int]]:
    """Add the detections that fit, ring by ring from the seed. Returns the homography and each cell's detection."""
    members, fringe = {(0, 0): seed}, set(around((0, 0)))
    points = np.concatenate([detections.centres[:, None], detections.quads], axis=1)
    weights = detections.crispness[:, None] * np.array([1, *[tuning.CORNER_WEIGHT] * 4])
    to_photo = _fit(SQUARE, detections.quads[seed], np.ones(4))
    while True:
        on_lattice = project(np.linalg.inv(to_photo), points)
        nearest, shapes = on_lattice[:, 0].round(), on_lattice - on_lattice[:, :1]
        offsets, misshapes = _lengths(on_lattice[:, 0] - nearest), _lengths(np.abs(shapes[:, 1:]) - 0.5).sum(axis=1) / 4
        (fitting,) = ((offsets < tuning.MAX_OFFSET) & (misshapes < tuning.MAX_MISSHAPE)).nonzero()
        cells = map(tuple, nearest[fitting, ::-1].astype(int).tolist())
        newcomers = {cell: number for cell, number in zip(cells, fitting.tolist(), strict=True) if cell in fringe}
        if not newcomers:
            return to_photo, members
        members |= newcomers
        fringe = fringe.union(*map(around, newcomers)) - members.keys()
        taken = np.array(list(members.values()))
        to_photo = _fit(centres(members)[:, None] + np.sign(shapes[taken]) / 2, points[taken], weights[taken])


def _lengths(steps: Points) -> Values:
    return np.asarray(np.hypot(steps[..., 0], steps[..., 1]))


def _fit(on_lattice: Points, in_photo: Points, weights: Values) -> Homography:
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
    normal.flat[::10] += [1e-9] * 6 + [tuning.PERSPECTIVE_RIDGE] * 2
    solution = np.array([*np.linalg.solve(normal[:, :8], normal[:, 8]).tolist(), 1]).reshape(3, 3)
    return np.asarray(np.array([[unit, 0, origin[0]], [0, unit, origin[1]], [0, 0, 1]]) @ solution)
