"""The places and sides that no photo shows, the boards that they allow, and the fewest questions that settle them.

A hidden tile is taken to fit its neighbours, so only its other sides are unknown.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from functools import cached_property
from itertools import product
from typing import TypeAlias

from moutons.scorer import Face
from moutons.scorer.board.board import Cell, Edge, beyond
from moutons.scorer.board.terrain import OPPOSITE, SIDES, Side, Terrain
from moutons.vision.geometry import beside
from moutons.vision.inference.alternatives import Faces
from moutons.vision.inference.evidence import is_unproven
from moutons.vision.inference.posterior import with_unknowns
from moutons.vision.inference.reading import Reading
from moutons.vision.tiles.observation import Cause

_DEPTH = 4  # cells from the layout, to which the unseen is followed

Unknown: TypeAlias = Cell | Edge  # whether a tile lies in a cell; or the terrain of a side, and of any that it faces
Value: TypeAlias = bool | Terrain


class Unseen:
    """All that is out of sight around one board."""

    def __init__(self, reading: Reading) -> None:
        self._reading, evidence = reading, reading.evidence
        self._tiles = {cell for cell in reading.board if not is_unproven(evidence[cell], reading.settings)}
        self.places: dict[Cell, int] = {}  # where a tile may lie, each with its distance from those that do
        ring = self._tiles
        for depth in range(1, _DEPTH + 1):
            ring = {cell for near in ring for cell in beside(near)} - self._tiles - self.places.keys()
            ring = set(filter(self._is_place, ring))
            self.places |= dict.fromkeys(sorted(ring), depth)
        if not self._tiles:
            self.places = dict.fromkeys(reading.board, 1)

    @cached_property
    def cells(self) -> set[Cell]:
        """The places, and the tiles with a side that nothing tells."""
        tiles = (cell for cell in self._tiles if any(self._reading.evidence[cell].lost_sides))
        return {*self.places, *(cell for cell in tiles if any(self.side(cell, side) is None for side in SIDES))}

    def side(self, cell: Cell, side: Side) -> Terrain | None:
        """A side's terrain, if it or the side that it faces was seen."""
        for tile, own in ((cell, side), (beyond(cell, side), OPPOSITE[side])):
            if tile in self._tiles and not self._reading.evidence[tile].lost_sides[own]:
                return self._reading.board[tile].sides[own]
        return None

    def is_likely(self, cell: Cell) -> bool:
        """Whether a tile lies there, or at least seems to."""
        return cell in self._tiles or (cell in self._reading.evidence and self._reading.evidence[cell].odds > 0)

    def cause(self, cells: Collection[Cell]) -> Cause:
        """What hides most of these cells."""
        table, origin = self._reading.table, self._reading.origin
        return Counter(table.cause(origin.of(cell)) for cell in cells).most_common(1)[0][0]

    def unknowns(self, cells: Collection[Cell], terrains: Collection[Terrain], all_there: bool = False) -> Unknowns:
        """The unknowns of some cells, where only these terrains count. With `all_there`, each holds a tile."""
        values: dict[Unknown, list[Value]] = {
            c: [False, True] for c in sorted(cells) if c in self.places and not all_there
        }
        counting = [terrain for terrain in Terrain if terrain in terrains and terrain is not Terrain.VILLAGE]
        for cell in sorted(cells):
            sides = [self.side(cell, side) for side in SIDES]
            inner = [side for side in SIDES if sides[side] is None and beyond(cell, side) in self.cells]
            for side in (side for side in SIDES if sides[side] is None):
                # Facing the bare table, a side can only open what lies on the tile's other sides.
                possible = [terrain for terrain in counting if inner or terrain in sides]
                seam = _seam(cell, side, self.cells)
                values[seam] = [Terrain.VILLAGE, *(each for each in possible if not self._is_ruled_out(seam, each))]
        return Unknowns(self, self._reading, sorted(cells), values)

    def _is_ruled_out(self, seam: Edge, terrain: Terrain) -> bool:
        cell, side = seam[:2], seam[2]
        both = ((cell, side), (beyond(cell, side), OPPOSITE[side]))
        return any((own, terrain) in self._reading.answer(tile).ruled_out for tile, own in both)

    def _is_place(self, cell: Cell) -> bool:
        reading = self._reading
        if cell in reading.evidence:
            return is_unproven(reading.evidence[cell], reading.settings)
        return reading.answer(cell).present is None and not reading.table.is_bare(reading.origin.of(cell))


class Unknowns:
    """Some unseen cells, and the values that each of their unknowns may take."""

    def __init__(
        self, unseen: Unseen, reading: Reading, cells: list[Cell], values: Mapping[Unknown, list[Value]]
    ) -> None:
        self._unseen, self._board, self._cells, self.values = unseen, reading.board, cells, values
        self.count = math.prod(map(len, values.values()))

    def completions(self) -> dict[tuple[Value, ...], Faces]:
        """What would lie in the cells, for each choice of values."""
        return {each: self._faces(dict(zip(self.values, each, strict=True))) for each in product(*self.values.values())}

    def at_stake(self, result: Callable[[Faces], Hashable], limit: int) -> tuple[list[Unknown], int]:
        """The unknowns that can change the result, and how many answers settle it if the first values are true.

        With more than `limit` completions, all are taken to.
        """
        open_ = [unknown for unknown, values in self.values.items() if values[1:]]
        if self.count > limit:
            return open_, len(open_)
        results = {values: result(faces) for values, faces in self.completions().items()}
        found, steps = list(_pivots(results)), 0
        while (pivot := next(_pivots(results), None)) is not None:
            results, steps = (
                {each: r for each, r in results.items() if each[pivot] == next(iter(results))[pivot]},
                steps + 1,
            )
        return [unknown for number, unknown in enumerate(self.values) if number in found], steps

    def _faces(self, chosen: Mapping[Unknown, Value]) -> Faces:
        unseen, faces = self._unseen, dict[Cell, Face | None].fromkeys(self._cells)
        for cell in (cell for cell in self._cells if chosen.get(cell, True)):
            north, east, south, west = (
                unseen.side(cell, n) or Terrain(chosen[_seam(cell, n, unseen.cells)]) for n in SIDES
            )
            guess, sides = self._board.get(cell), (north, east, south, west)
            faces[cell] = guess if guess and guess.sides == sides else with_unknowns(Face(sides))
        return faces


def _seam(cell: Cell, side: Side, unseen: Collection[Cell]) -> Edge:
    """One name for a side, and for the unseen one that it faces."""
    other = beyond(cell, side)
    return (*other, OPPOSITE[side]) if other in unseen and other < cell else (*cell, side)


def _pivots(results: Mapping[tuple[Value, ...], Hashable]) -> Iterator[int]:
    """The numbers of the unknowns that change the result, for some values of the others."""
    for number in range(len(next(iter(results)))):
        first: dict[object, Hashable] = {}
        if any(first.setdefault((each[:number], each[number + 1 :]), r) != r for each, r in results.items()):
            yield number
