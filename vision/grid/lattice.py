"""From the grid model's maps to the lattices on which its tiles lie."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from moutons.scorer.board import Cell
from moutons.vision.geometry import SQUARE, Array, areas, around, centres, project
from moutons.vision.grid.network import Maps

_FAINTEST_PEAK = 0.25
_SLACK = 0.28  # how far a tile may lie from its cell, in tiles; real ones reach 0.17
_MISSHAPE = 0.2  # how far its corners may then be from the cell's, on average
_MOST_SEEDS = 8
_FAINTEST_SEED = 0.55  # of the crispest
# The model places a centre much better than it measures a shape, but a single row of centres fixes no lattice.
_CORNER_WEIGHT = 0.2


@dataclass(frozen=True)
class Detections:
    """The tiles that the model saw, each on its own."""

    quads: Array  # clockwise from any corner, in the photo
    centres: Array
    crispness: Array  # near 1 when the centre and the four corners all stand out

    @classmethod
    def on(cls, maps: Maps, to_photo: Array) -> Detections:
        middles = maps.centres(_FAINTEST_PEAK)
        quads = middles[:, None] + SQUARE @ maps.axes(middles).swapaxes(1, 2)
        crispness = np.sqrt(maps.at(maps.centre, middles) * maps.at(maps.corner, quads).mean(axis=1))
        return cls(project(to_photo, quads), project(to_photo, middles), crispness)


@dataclass(frozen=True)
class Lattice:
    to_photo: Array
    cells: Sequence[Cell]  # where tiles were seen
    weight: float = 0  # about the number of crisp tiles

    @property
    def crispness(self) -> float:
        """About 0.6 for a real layout, seen straight."""
        return self.weight / len(self.cells)

    @property
    def quads(self) -> Array:
        return project(self.to_photo, centres(self.cells)[:, None] + SQUARE)

    def agrees_with(self, other: Lattice) -> float:
        """The share of these cells that are cells of the other lattice too, however it numbers them."""
        quads = project(np.linalg.inv(other.to_photo), self.quads) + 0.5
        on_corners = np.abs(quads - quads.round()).max(axis=(1, 2)) < _SLACK
        return float(np.mean(on_corners & (np.abs(areas(quads) - 1) < 0.25)))


def find_lattices(seen: Detections) -> list[Lattice]:
    """Grow a lattice from each of the crispest tiles that no earlier lattice took in. The weightiest is first."""
    free = np.ones(len(seen.centres), bool)
    lattices: list[Lattice] = []
    for seed in np.argsort(-seen.crispness):
        if len(lattices) == _MOST_SEEDS or seen.crispness[seed] < _FAINTEST_SEED * seen.crispness.max():
            break
        if free[seed]:
            to_photo, members = _grow(seen, int(seed))
            taken = list(members.values())
            free[taken] = False
            lattices.append(Lattice(to_photo, list(members), float((seen.crispness[taken] ** 3).sum())))
    return sorted(lattices, key=lambda lattice: -lattice.weight)


def _grow(seen: Detections, seed: int) -> tuple[Array, dict[Cell, int]]:
    members = {(0, 0): seed}
    to_photo = _fit(SQUARE, seen.quads[seed], np.ones(4))
    while True:
        to_lattice = np.linalg.inv(to_photo)
        places = project(to_lattice, seen.centres)
        shapes = project(to_lattice, seen.quads) - places[:, None]
        offsets = np.linalg.norm(places - places.round(), axis=1)
        misshapes = np.linalg.norm(np.abs(shapes) - 0.5, axis=2).mean(axis=1)
        newcomers = {}
        for number in np.flatnonzero((offsets < _SLACK) & (misshapes < _MISSHAPE)).tolist():
            cell = round(places[number, 1]), round(places[number, 0])
            if cell not in members and any(neighbour in members for neighbour in around(cell)):
                newcomers[cell] = number
        if not newcomers:
            return to_photo, members
        members |= newcomers
        taken, middles = list(members.values()), centres(members)[:, None]
        to_photo = _fit(
            np.concatenate([middles, middles + np.sign(shapes[taken]) / 2], axis=1),
            np.concatenate([seen.centres[taken, None], seen.quads[taken]], axis=1),
            seen.crispness[taken, None] * np.array([1, *[_CORNER_WEIGHT] * 4]),
        )


def _fit(on_lattice: Array, in_photo: Array, weights: Array) -> Array:
    """The weighted least-squares homography, which OpenCV's does not offer."""
    source, target = on_lattice.reshape(-1, 2), in_photo.reshape(-1, 2)
    origin, unit = target.mean(axis=0), target.std(axis=0).sum() + 1e-9
    target = (target - origin) / unit
    equations = np.zeros((len(source), 2, 8))
    equations[:, 0, :3] = equations[:, 1, 3:6] = np.column_stack([source, np.ones(len(source))])
    equations[:, :, 6:] = -target[:, :, None] * source[:, None, :]
    left = (equations * weights.reshape(-1, 1, 1)).reshape(-1, 8)
    right = (target * weights.reshape(-1, 1)).ravel()
    # A slight pull towards no perspective, which a few tiles cannot measure.
    solution = np.linalg.solve(left.T @ left + np.diag([1e-9] * 6 + [0.05] * 2), left.T @ right)
    return np.asarray(
        np.array([[unit, 0, origin[0]], [0, unit, origin[1]], [0, 0, 1]]) @ np.append(solution, 1).reshape(3, 3)
    )
