"""The table that the photos make. A cell's row and column in its frame are the cell's id, and never change."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from moutons.scorer.board import Cell
from moutons.vision.arrays import Quad
from moutons.vision.geometry import centres, edge_lengths, project
from moutons.vision.tiles.observation import Observation, ObservedCell, Sight

_SAME_PLACE = 0.25  # tiles, between the corners of one tile in two grids of one photo


class Placement(NamedTuple):
    """From one frame of cells into another: quarter turns clockwise, and then a shift."""

    turns: int = 0
    down: int = 0
    right: int = 0

    def of(self, cell: Cell) -> Cell:
        row, col = cell
        for _ in range(self.turns):
            row, col = col, -row
        return row + self.down, col + self.right

    def back(self, cell: Cell) -> Cell:
        return Placement(-self.turns % 4).of((cell[0] - self.down, cell[1] - self.right))


@dataclass(frozen=True)
class Layer:
    """One photo's part in the table."""

    observation: Observation
    placement: Placement = field(default=Placement())
    photo: str = ""  # its id, where it is stored

    @cached_property
    def placed(self) -> Observation:
        """The observation in the table's frame."""
        own, placement = self.observation, self.placement
        origin, east, south = centres(map(placement.back, [(0, 0), (0, 1), (1, 0)]))
        to_own = np.vstack([np.column_stack([east - origin, south - origin, origin]), (0, 0, 1)])
        cells = {placement.of(cell): observed.turned(placement.turns) for cell, observed in own.cells.items()}
        flaws = tuple(flaw._replace(cells=tuple(map(placement.of, flaw.cells))) for flaw in own.flaws)
        return replace(own, to_photo=own.to_photo @ to_own, cells=cells, flaws=flaws)


@dataclass(frozen=True)
class Table:
    layers: tuple[Layer, ...]  # the oldest first

    @classmethod
    def of(cls, observation: Observation) -> Table:
        return cls((Layer(observation),))

    def layer_at(self, cell: Cell) -> Layer:
        """The newest that saw the cell; failing that, the newest with a glimpse of it."""

        def merit(layer: Layer) -> tuple[bool, bool]:
            seen = layer.placed.sight(cell) is not Sight.NOT_SEEN
            return seen, seen or cell in layer.placed.cells

        return max(reversed(self.layers), key=merit)

    def corners(self, cell: Cell) -> Quad:
        """In the photo of `layer_at`."""
        return self.layer_at(cell).placed.corners(cell)

    @cached_property
    def cells(self) -> dict[Cell, ObservedCell]:
        """Those that hold a tile, or might. Each photo numbered its own clusters, so here they are told apart."""
        cells, count = {}, len(self.layers)
        for number, layer in enumerate(self.layers):
            for cell, observed in layer.placed.cells.items():
                if self.layer_at(cell) is layer:
                    labels = (observed.figure, *observed.strange)
                    figure, *strange = (None if label is None else label * count + number for label in labels)
                    cells[cell] = replace(observed, figure=figure, strange=tuple(strange))
        return cells

    def placement_of(self, observation: Observation) -> Placement | None:
        """For another grid of the table's one photo, what keeps the ids of the most tiles. None if it shares none."""
        votes = Counter[Placement]()
        to_table = np.linalg.inv(self.layers[0].placed.to_photo)
        for cell, observed in observation.cells.items():
            col, row = (round(value) for value in project(to_table, observed.corners.mean(axis=0)))
            for turns in range(4) if (row, col) in self.cells else ():
                if same_place(self.corners((row, col)), observed.turned(turns).corners):
                    down, right = Placement(turns).of(cell)
                    votes[Placement(turns, row - down, col - right)] += 1
        return max(votes, key=votes.__getitem__, default=None)


def same_place(ours: Quad, theirs: Quad) -> bool:
    return bool(np.linalg.norm(ours - theirs, axis=1).mean() < _SAME_PLACE * edge_lengths(ours).mean())
