"""One photo's part in a table, and how well it saw each of the table's cells."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.geometry import centres, inside
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.observation import Observation, renumbered

# Which photo a cell is read from must not change once a game is stored, so these are no settings.
SURE = 0.9  # presence from which a photo is sure of a tile
AS_CLEAR = 0.7  # share of another photo's clarity from which one is as good


class Visibility(IntEnum):
    """What a photo knows of a cell. The photo with the highest visibility is believed."""

    NOTHING = 0
    IN_FRAME = 1  # but away from its tiles, where nobody looked
    GLIMPSE = 2  # of a cell that is hidden
    MAYBE_BARE = 3
    MAYBE_TILE = 4
    PART_OF_A_TILE = 5
    BARE = 6
    TILE = 7


class Placement(NamedTuple):
    """A move from one frame of cells into another: quarter turns clockwise, and then a shift."""

    turns: int = 0
    down: int = 0
    right: int = 0

    def of(self, cell: Cell) -> Cell:
        row, col = cell
        for _ in range(self.turns):
            row, col = col, -row
        return row + self.down, col + self.right

    def then(self, other: Placement) -> Placement:
        return Placement((self.turns + other.turns) % 4, *other.of((self.down, self.right)))

    def undone(self) -> Placement:
        return Placement(-self.turns % 4, *self.back((0, 0)))

    def back(self, cell: Cell) -> Cell:
        return Placement(-self.turns % 4).of((cell[0] - self.down, cell[1] - self.right))


@dataclass(frozen=True)
class Layer:
    """One photo's part in the table."""

    observation: Observation
    placement: Placement = field(default=Placement())
    photo: str = ""  # its id, where it is stored
    file: int = 0  # among those that were given, in order
    frame: int | None = None  # its number, if that file is a video
    changed: frozenset[Cell] = frozenset()  # where the table was otherwise in the earlier files
    layout: int = 0  # of a video's several, until the players choose one. The table is the first.

    @cached_property
    def placed(self) -> Observation:
        """The observation in the table's frame."""
        own, placement = self.observation, self.placement
        origin, east, south = centres(map(placement.back, [(0, 0), (0, 1), (1, 0)]))
        to_own = np.vstack([np.column_stack([east - origin, south - origin, origin]), (0, 0, 1)])
        cells = {placement.of(cell): observed.turned(placement.turns) for cell, observed in own.cells.items()}
        flaws = tuple(flaw._replace(cells=tuple(map(placement.of, flaw.cells))) for flaw in own.flaws)
        bare, joins = (
            frozenset(map(placement.of, own.bare)),
            tuple(renumbered(each, placement.of) for each in own.joins),
        )
        return replace(own, to_photo=own.to_photo @ to_own, cells=cells, flaws=flaws, bare=bare, joins=joins)

    @cached_property
    def tiles(self) -> set[Cell]:
        return {cell for cell, observed in self.placed.cells.items() if observed.holds_tile}

    def visibility(self, cell: Cell) -> Visibility:
        if cell not in self._visibilities:
            self._visibilities[cell] = self._visibility(cell)
        return self._visibilities[cell]

    def clarity(self, cell: Cell) -> float:
        return self.placed.cells[cell].clarity if cell in self.tiles else 0

    @cached_property
    def _visibilities(self) -> dict[Cell, Visibility]:
        return {}

    def _visibility(self, cell: Cell) -> Visibility:
        placed = self.placed
        if (observed := placed.cells.get(cell)) is None:
            if cell in placed.bare:
                return Visibility.BARE
            in_frame = placed.cells and not self.layout and inside(placed.corners(cell), placed.size).all()
            return Visibility.IN_FRAME if in_frame else Visibility.NOTHING
        sure = observed.presence > SURE
        if not observed.in_sight:
            return Visibility.PART_OF_A_TILE if sure and not all(observed.lost_sides) else Visibility.GLIMPSE
        if observed.holds_tile:
            return Visibility.TILE if sure else Visibility.MAYBE_TILE
        return Visibility.BARE if observed.presence < DEFAULTS.plausible else Visibility.MAYBE_BARE
