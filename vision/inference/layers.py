"""One photo's part in a table, and how well it saw each of the table's cells."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.geometry import beside, centres
from moutons.vision.inference import tuning
from moutons.vision.tiles.flaws import FlawKind
from moutons.vision.tiles.observation import Observation, Sight


class Visibility(IntEnum):
    """What a photo knows of a cell. The photo with the highest visibility is believed."""

    NOTHING = 0
    IN_FRAME = 1  # but away from its tiles, where nobody looked
    GLIMPSE = 2  # of a cell that is lost, covered or cut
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

    @cached_property
    def placed(self) -> Observation:
        """The observation in the table's frame."""
        own, placement = self.observation, self.placement
        origin, east, south = centres(map(placement.back, [(0, 0), (0, 1), (1, 0)]))
        to_own = np.vstack([np.column_stack([east - origin, south - origin, origin]), (0, 0, 1)])
        cells = {placement.of(cell): observed.turned(placement.turns) for cell, observed in own.cells.items()}
        flaws = tuple(flaw._replace(cells=tuple(map(placement.of, flaw.cells))) for flaw in own.flaws)
        return replace(own, to_photo=own.to_photo @ to_own, cells=cells, flaws=flaws)

    @cached_property
    def tiles(self) -> set[Cell]:
        return {cell for cell, observed in self.placed.cells.items() if observed.holds_tile}

    def flawed(self, kind: FlawKind) -> set[Cell]:
        return {cell for flaw in self.placed.flaws if flaw.kind is kind for cell in flaw.cells}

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
        observed, sight = self.placed.cells.get(cell), self.placed.sight(cell)
        if observed is None:
            near = not self.tiles.isdisjoint(beside(cell))
            return Visibility.NOTHING if sight is Sight.NOT_SEEN else Visibility.BARE if near else Visibility.IN_FRAME
        sure = observed.presence > tuning.SURE_TILE
        if sight is Sight.TILE:
            return Visibility.TILE if sure else Visibility.MAYBE_TILE
        if sight is Sight.BARE:
            return Visibility.BARE if observed.presence < tuning.PLAUSIBLE else Visibility.MAYBE_BARE
        guessed = observed.lost or cell in self.flawed(FlawKind.COVERED)
        return Visibility.PART_OF_A_TILE if sure and not guessed else Visibility.GLIMPSE
