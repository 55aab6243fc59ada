"""The table that the photos make. A cell's row and column in its frame are the cell's id, and never change.

Each cell is read from one photo. Two photos of a tile share its artwork, and so their errors: another photo that agrees
adds no confidence, while one that disagrees takes some away.
"""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import Character
from moutons.vision.arrays import Quad, Values
from moutons.vision.geometry import centres, edge_lengths, project
from moutons.vision.inference.layers import AS_CLEAR, SURE, Layer, Placement, Visibility
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.observation import Cause, Join, Observation, ObservedCell

_OBJECTION = 0.2  # the weight of a photo that disagrees
_SAME_PLACE = 0.25  # tiles, between the corners of one tile in two grids of one photo


@dataclass(frozen=True)
class Table:
    """The layers of one table, and what they show together."""

    layers: tuple[Layer, ...]  # the oldest first

    @classmethod
    def of(cls, observation: Observation) -> Table:
        return cls((Layer(observation),))

    def witnesses(self, cell: Cell) -> tuple[Layer, ...]:
        """The layers since the cell last changed."""
        return self.layers[max((n for n, layer in enumerate(self.layers) if cell in layer.changed), default=0) :]

    def layer_at(self, cell: Cell) -> Layer:
        """The layer that saw the cell best; of equals, the newest."""
        if cell not in self._best:
            self._best[cell] = self._best_layer(cell) if self.layers[1:] else self.layers[0]
        return self._best[cell]

    @cached_property
    def sources(self) -> list[Layer]:
        """The layers that some cell is read from."""
        best = {id(self.layer_at(cell)) for cell in self.cells}
        return [layer for layer in self.layers if id(layer) in best]

    @cached_property
    def _best(self) -> dict[Cell, Layer]:
        return {}

    @cached_property
    def _corners(self) -> dict[Cell, Quad]:
        return {}

    def _best_layer(self, cell: Cell) -> Layer:
        layers = self.witnesses(cell)[::-1]
        best = max(layers, key=lambda layer: (layer.visibility(cell), layer.clarity(cell)))
        if best.visibility(cell) is Visibility.NOTHING:
            return min(layers, key=lambda layer: np.abs(centres(layer.tiles) - cell[::-1]).sum(axis=1).min())
        return best

    def corners(self, cell: Cell) -> Quad:
        """Where a cell is, in the photo of `layer_at`."""
        if cell not in self._corners:
            self._corners[cell] = self.layer_at(cell).placed.corners(cell)
        return self._corners[cell]

    @cached_property
    def cells(self) -> dict[Cell, ObservedCell]:
        """The cells that hold a tile, or might."""
        if not self.layers[1:]:
            return dict(self.layers[0].placed.cells)
        known = sorted({cell for layer in self.layers if not layer.layout for cell in layer.placed.cells})
        return {cell: observed for cell in known if (observed := self._fused(cell))}

    @property
    def joins(self) -> list[Join]:
        """Those of the photos that their loose tiles are read from."""
        layers = (layer for layer in self.layers if not layer.layout)
        return [j for layer in layers for j in layer.placed.joins if any(self.layer_at(c) is layer for c in j[0].cells)]

    @property
    def extras(self) -> tuple[str, ...]:
        """The faces that the players' box holds beyond the base box's, by the photo that knows of most."""
        return max((layer.observation.extras for layer in self.layers), key=len)

    @property
    def cast(self) -> set[Character] | None:
        """The characters that the players' box knows, if any photo has noted them."""
        noted = [layer.observation.cast for layer in self.layers if layer.observation.cast is not None]
        return {who for cast in noted for who in cast} if noted else None

    def is_bare(self, cell: Cell) -> bool:
        return self.layer_at(cell).visibility(cell) is Visibility.BARE

    def cause(self, cell: Cell) -> Cause:
        """Why a cell is not seen. Beyond those that were looked at, it is whatever hides the ones before it."""
        if self.layer_at(cell).visibility(cell) is Visibility.NOTHING:
            return Cause.CUT_OFF
        causes = [(math.dist(cell, other), each.hidden) for other, each in self.cells.items() if each.hidden]
        return min(causes)[1] if causes else Cause.COVERED

    def log_of(self, layer: Layer, log: Log) -> Log:
        """The log with only the answers about the tiles that are read from this layer: one answer is one lesson."""
        others = tuple(cell for cell in log.answers if self.layer_at(cell) is not layer)
        return log.plus(Entry(Act.GRID, dropped=others)) if others else log

    def placement_of(self, observation: Observation) -> Placement | None:
        """The placement of another grid of the table's one photo that keeps the most tiles' ids, if any does."""
        votes = Counter[Placement]()
        to_table = np.linalg.inv(self.layers[0].placed.to_photo)
        for cell, observed in observation.cells.items():
            col, row = (round(value) for value in project(to_table, observed.corners.mean(axis=0)))
            for turns in range(4) if (row, col) in self.cells else ():
                if same_place(self.corners((row, col)), observed.turned(turns).corners):
                    down, right = Placement(turns).of(cell)
                    votes[Placement(turns, row - down, col - right)] += 1
        return max(votes, key=votes.__getitem__, default=None)

    def _fused(self, cell: Cell) -> ObservedCell | None:
        layer, tiles = self.layer_at(cell), [each for each in self.layers if cell in each.tiles]
        if layer.visibility(cell) is Visibility.BARE and tiles:  # players seldom take a tile away
            ghost = replace(
                tiles[-1].placed.cells[cell], outliers=(None,) * 4, figure=None, hidden=None, lost_sides=(False,) * 4
            )
            return replace(ghost, corners=layer.placed.corners(cell), presence=1 - SURE, shows_table=True, belongs=1)
        if (observed := layer.placed.cells.get(cell)) is None:
            return None
        likelihoods = observed.likelihoods
        for other in self.witnesses(cell):
            if other.visibility(cell) is Visibility.TILE and other.clarity(cell) > AS_CLEAR * observed.clarity:
                theirs = other.placed.cells[cell]
                share = _OBJECTION * contradicted(observed, theirs)[:, None]
                likelihoods = (1 - share) * likelihoods + share * theirs.likelihoods
        # Each photo numbered its own clusters, so here they are told apart.
        number, count = next(n for n, each in enumerate(self.layers) if each is layer), len(self.layers)
        labels = (observed.figure, *observed.outliers)
        figure, *outliers = (None if label is None else label * count + number for label in labels)
        water = observed.water and replace(
            observed.water,
            things=tuple(each._replace(look=each.look * count + number) for each in observed.water.things),
        )
        return replace(observed, likelihoods=likelihoods, figure=figure, outliers=tuple(outliers), water=water)


def contradicted(ours: ObservedCell, theirs: ObservedCell) -> Values:
    """Whether each side of theirs is clearly another terrain than ours."""
    clear = (theirs.likelihoods.max(axis=1) > DEFAULTS.clear_side) & [label is None for label in theirs.outliers]
    return np.asarray(clear & (ours.likelihoods.argmax(axis=1) != theirs.likelihoods.argmax(axis=1)))


def same_place(ours: Quad, theirs: Quad) -> bool:
    return bool(np.linalg.norm(ours - theirs, axis=1).mean() < _SAME_PLACE * edge_lengths(ours).mean())
