"""Links each detected tile to its neighbours in its own frame. Rows and columns come from that graph.

Here a place on the lattice's plane is a complex number, with east as 1 and south as 1j.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Likelihoods, Points, Quad, Quads, Values
from moutons.vision.geometry import SQUARE
from moutons.vision.settings import Settings

MAX_SLACK = 0.35  # beyond which a tile is nearly as close to another cell
CORNERS = SQUARE @ (1, 1j)
_STEPS = -1j, 1, 1j, -1


class Pose(NamedTuple):
    """How a tile lies, with its share of the gaps around it: its own point w is at `middle + straight w + mirror w̄`."""

    middle: complex
    straight: complex
    mirror: complex
    fill: complex = 1 + 1j  # the tile's own width and height, as shares of that
    crispness: float = 1
    sides: Likelihoods | None = None  # what it shows, once that has been needed

    def at(self, points: Values | complex) -> Values:
        return np.asarray(self.middle + self.straight * points + self.mirror * np.conj(points))

    @property
    def corners(self) -> Quad:
        return np.asarray(corners_of([self])[0])

    def with_corners(self, quad: Quad) -> Pose:
        """The same tile, slid and turned to lie on these."""
        turn = (quad @ (1, 1j) @ CORNERS.conj()) / (self.corners @ (1, 1j) @ CORNERS.conj())
        return self._replace(
            middle=quad.mean(axis=0) @ (1, 1j), straight=self.straight * turn, mirror=self.mirror * turn
        )

    def moved(self, step: complex) -> Pose:
        """The pose that a neighbour would have, `step` cells away."""
        return self._replace(middle=complex(self.at(step)), sides=None)

    def turned(self, turns: int) -> Pose:
        """The same tile, in a frame in which it seems turned clockwise."""
        if not turns % 4:
            return self
        fill = complex(self.fill.imag, self.fill.real) if turns % 2 else self.fill
        sides = None if self.sides is None else np.roll(self.sides, turns, axis=0)
        return self._replace(straight=self.straight / 1j**turns, mirror=self.mirror * 1j**turns, fill=fill, sides=sides)

    def turns_to(self, other: Pose) -> int:
        """The turns that bring its frame nearest to the other's."""
        return round(np.angle(self.straight / other.straight) / (np.pi / 2)) % 4

    def distance(self, other: Pose) -> float:
        """How far its corners would have to move to lie as the other's, on average."""
        middle, straight, mirror = (
            self.middle - other.middle,
            self.straight - other.straight,
            self.mirror - other.mirror,
        )
        return sum(abs(middle + straight * each + mirror * each.conjugate()) for each in CORNERS.tolist()) / 4


Part = dict[Cell, Pose]  # tiles that lie tight against each other


def as_points(places: Values) -> Points:
    return np.stack([places.real, places.imag], axis=-1)


def corners_of(poses: Iterable[Pose]) -> Quads:
    middles, straight, mirror, fill = np.reshape([pose[:4] for pose in poses], (-1, 4, 1)).swapaxes(0, 1)
    own = CORNERS.real * fill.real + 1j * CORNERS.imag * fill.imag
    return as_points(middles + straight * own + mirror * own.conj())


def place_of(cell: Cell) -> complex:
    return complex(cell[1], cell[0])


def cell_at(place: complex) -> Cell:
    return round(place.imag), round(place.real)


def poses_of(quads: Quads, middles: Points, crispness: Values, settings: Settings) -> list[Pose]:
    """The poses of detections on the plane. Each keeps its own place and twist, and takes its shape from those near."""
    corners, places = quads @ (1, 1j), middles @ (1, 1j)
    straight, mirror = corners @ CORNERS.conj() / 2, corners @ CORNERS / 2
    weights = crispness**3 * np.exp(-0.5 * (np.abs(places[:, None] - places) / settings.shape_reach) ** 2)
    weights = weights / weights.sum(axis=1, keepdims=True)
    sizes, squashes = weights @ np.abs(straight), weights @ (mirror * straight / np.abs(straight) ** 2)
    straight = sizes * np.exp(1j * np.angle(straight**4) / 4)
    east, south = straight + squashes * straight.conj(), 1j * (straight - squashes * straight.conj())
    east, south = east / np.median(np.abs(east)), south / np.median(np.abs(south))
    rows = zip(places.tolist(), ((east - 1j * south) / 2).tolist(), ((east + 1j * south) / 2).tolist(), strict=True)
    return [Pose(*row, crispness=own) for row, own in zip(rows, crispness.tolist(), strict=True)]


def linked(poses: Sequence[Pose], settings: Settings) -> list[Part]:
    """The parts that the tiles make, the largest first. Each is numbered as the lattice is, where it starts."""
    links, free, parts = _links(poses, settings), set(range(len(poses))), []
    for seed in sorted(free, key=lambda number: -len(links[number])):
        part: Part = {}
        fringe = [(0.0, seed, cell_at(poses[seed].middle), 0)]
        while fringe:  # the tightest link first
            _, number, cell, turns = heapq.heappop(fringe)
            if number in free and cell not in part:
                free.remove(number)
                part[cell] = poses[number].turned(turns)
                for slack, other, side, facing in links[number]:
                    beyond = cell_at(place_of(cell) + _STEPS[(side + turns) % 4])
                    heapq.heappush(fringe, (slack, other, beyond, (side + turns + 2 - facing) % 4))
        parts += [part] if part else []
    return sorted(parts, key=len, reverse=True)


def _links(poses: Sequence[Pose], settings: Settings) -> dict[int, list[tuple[float, int, int, int]]]:
    """For each tile, the seams that are tight: their slack, the other tile, and the side of each."""
    middles, straight, mirror = (np.array([pose[field] for pose in poses]) for field in range(3))
    corners = middles[:, None] + straight[:, None] * CORNERS + mirror[:, None] * CORNERS.conj()
    ours, theirs = np.nonzero(np.abs(np.abs(middles[:, None] - middles) - 1) < MAX_SLACK)
    towards = middles[theirs] - middles[ours]
    side, facing = (
        np.rint(np.angle(way / straight[tile]) / (np.pi / 2) + 1).astype(int) % 4
        for way, tile in ((towards, ours), (-towards, theirs))
    )
    ends = (corners[ours, (side + end) % 4] - corners[theirs, (facing + 1 - end) % 4] for end in (0, 1))
    twists = np.abs(np.angle((straight[ours] / straight[theirs]) ** 4)) / 4
    slack = np.maximum(np.mean(np.abs(list(ends)), axis=0), twists)
    # What is tight depends on how neatly this game was laid.
    limit = np.clip(settings.usual_slacks * np.median(slack), settings.tight, MAX_SLACK) if len(slack) else 0
    links = defaultdict(list)
    for number in np.flatnonzero(slack < limit).tolist():
        links[ours[number]].append((slack[number], int(theirs[number]), int(side[number]), int(facing[number])))
    return links
