"""What one photo shows of each cell. It holds no picture and nothing that the players said, and can be stored."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum

import numpy as np

from moutons.scorer import Face
from moutons.scorer.board.board import Cell
from moutons.vision.arrays import Homography, Likelihoods, Quad
from moutons.vision.geometry import SQUARE, around, centres, inside, project
from moutons.vision.grid.rivals import Layout
from moutons.vision.grid.visibility import Loss
from moutons.vision.tiles.flaws import Flaw
from moutons.vision.tiles.templates import TERRAINS

__all__ = ["Layout", "Loss", "Observation", "ObservedCell", "Sight"]  # the first two for inference, which has no grid


class Sight(Enum):
    """What a photo shows in a cell."""

    TILE = "tile"
    BARE = "bare table"
    NOT_SEEN = "not seen"  # burnt white, blurred, covered or out of frame, in part or whole: anything might lie there


@dataclass(frozen=True)
class ObservedCell:
    """A cell that holds a tile, or might. The tuples of four are by side."""

    corners: Quad
    odds: float  # the log-odds of a tile here, by the grid alone
    in_sight: bool = True  # whether the photo shows all of it, with nothing on top
    presence: float = 1.0  # the chance of a tile, once its sides have been matched too
    likelihoods: Likelihoods = field(default_factory=lambda: np.full((4, len(TERRAINS)), 1 / len(TERRAINS)))
    outliers: tuple[int | None, ...] = (None,) * 4  # the cluster of each side that no template vouches for
    unproven: tuple[bool, ...] = (False,) * 4  # whether that is only because its template is not trusted yet
    figure: int | None = None  # the cluster of its character
    marked: Face | None = None  # with its character or fish, as a taught picture gives them
    lost: Loss | None = None  # in what, if the whole cell is
    lost_sides: tuple[bool, ...] = (False,) * 4
    clarity: float = 1.0  # from 0 to 1, for its size, sharpness and glare: only to compare two photos of one tile

    @property
    def holds_tile(self) -> bool:
        return self.presence >= 0.5

    @property
    def is_hidden(self) -> bool:
        """Whether it is neither a readable tile nor bare table. A tile's shape without its sides may be a cup."""
        return bool(self.lost) or not (self.holds_tile or (self.in_sight and self.odds <= 0))

    def turned(self, turns: int) -> ObservedCell:
        if not turns:
            return self
        order = np.roll(range(4), turns)
        return replace(
            self,
            corners=self.corners[order],
            likelihoods=self.likelihoods[order],
            outliers=tuple(self.outliers[side] for side in order),
            unproven=tuple(self.unproven[side] for side in order),
            lost_sides=tuple(self.lost_sides[side] for side in order),
            marked=self.marked and self.marked.turned(turns),
        )


@dataclass(frozen=True)
class Observation:
    """What one photo shows. It has no cells if no grid was found."""

    size: tuple[int, int]  # of the full-size photo
    to_photo: Homography = field(default_factory=lambda: np.eye(3))  # from the lattice
    cells: Mapping[Cell, ObservedCell] = field(default_factory=dict)
    flaws: tuple[Flaw, ...] = ()
    layouts: tuple[Layout, ...] = ()  # when the photo shows several: this one, and then the others

    @property
    def quads(self) -> dict[Cell, Quad]:
        return {cell: observed.corners for cell, observed in self.cells.items()}

    def corners(self, cell: Cell) -> Quad:
        """Where a cell is in the photo, with or without a tile."""
        if cell in self.cells:
            return self.cells[cell].corners
        near = [other for other in around(cell) if other in self.cells]
        middles = project(np.linalg.inv(self.to_photo), [self.cells[other].corners.mean(axis=0) for other in near])
        drift = (middles - centres(near)).mean(axis=0) if near else 0
        return project(self.to_photo, centres([cell]) + drift + SQUARE)

    def sight(self, cell: Cell) -> Sight:
        observed = self.cells.get(cell)
        if not (
            observed.in_sight and not observed.is_hidden
            if observed
            else self.cells and inside(self.corners(cell), self.size).all()
        ):
            return Sight.NOT_SEEN
        return Sight.TILE if observed and observed.holds_tile else Sight.BARE
