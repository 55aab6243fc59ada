"""What one photo shows of each cell. It holds no picture and nothing that the players said, and can be stored."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from moutons.scorer import Face
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import Character
from moutons.vision.arrays import Homography, Likelihoods, Quad, Quads
from moutons.vision.geometry import SQUARE, around, centres, project
from moutons.vision.grid.joining import Join, renumbered
from moutons.vision.grid.rivals import Layout
from moutons.vision.grid.sight import Cause
from moutons.vision.tiles.flaws import Flaw
from moutons.vision.tiles.templates import TERRAINS
from moutons.vision.tiles.water import Water

# Most are here for inference, which has no grid.
__all__ = ["Cause", "Join", "Layout", "Observation", "ObservedCell", "renumbered"]


@dataclass(frozen=True)
class ObservedCell:
    """A cell that holds a tile, or might. The tuples of four are by side."""

    corners: Quad
    odds: float  # the log-odds of a tile here, by the grid alone
    shows_table: bool = False  # whether the cell is empty if it holds no tile, and not hidden
    presence: float = 1.0  # the chance of a tile, once its sides have been matched too
    likelihoods: Likelihoods = field(default_factory=lambda: np.full((4, len(TERRAINS)), 1 / len(TERRAINS)))
    outliers: tuple[int | None, ...] = (None,) * 4  # the cluster of each side that no template vouches for
    unproven: tuple[bool, ...] = (False,) * 4  # whether that is only because its template is not trusted yet
    figure: int | None = None  # the cluster of its character
    marked: Face | None = None  # with its character or fish, as a taught picture gives them
    hidden: Cause | None = None  # what hides its lost sides
    lost_sides: tuple[bool, ...] = (False,) * 4
    clarity: float = 1.0  # from 0 to 1, for its size, sharpness and glare: only to compare two photos of one tile
    belongs: float = 1.0  # the most that its presence can be: less for a loose tile, or one that is mostly out of frame
    water: Water | None = None  # if it was looked for

    @property
    def holds_tile(self) -> bool:
        return self.presence >= 0.5

    @property
    def in_sight(self) -> bool:
        """Whether it shows a whole tile or the table. A tile's shape without its sides may be a cup."""
        return not self.hidden and (self.holds_tile or self.shows_table)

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
            water=self.water and self.water.turned(turns),
        )


@dataclass(frozen=True)
class Observation:
    """What one photo shows. A cell that is neither among its `cells` nor `bare` has not been seen."""

    size: tuple[int, int]  # of the full-size photo
    to_photo: Homography = field(default_factory=lambda: np.eye(3))  # from the lattice
    cells: Mapping[Cell, ObservedCell] = field(default_factory=dict)  # none if no grid was found
    flaws: tuple[Flaw, ...] = ()
    layouts: tuple[Layout, ...] = ()  # when the photo shows several: this one, and then the others
    bare: frozenset[Cell] = frozenset()  # shown to be table
    joins: tuple[Join, ...] = ()  # of the tiles that are out of line
    aside: Quads = field(default_factory=lambda: np.zeros((0, 4, 2)))  # tiles near the layout that fit nowhere
    extras: tuple[str, ...] = ()  # the letters of the faces that the players' box holds, beyond the base box's
    cast: tuple[Character, ...] | None = None  # the characters that it had been taught, if that was noted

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
