"""Which wolf reaches an enclosure, and by what path."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from moutons.scorer.board.board import Cell, Edge, beyond
from moutons.scorer.board.patches import Patch
from moutons.scorer.board.terrain import OPPOSITE, Side, Terrain
from moutons.scorer.scoring.gaps import edge_to_json
from moutons.scorer.scoring.regions import Landscape, Region

_Node = tuple[Cell, Patch]  # a tile may hold two patches of forest that do not touch

# More tiles than the boxes hold. Without a limit, one winding forest would repeat itself for thousands of enclosures.
MAX_PATH_LENGTH = 150


class Threat(NamedTuple):
    """The nearest wolf of one forest that borders an enclosure."""

    wolf: Cell
    path: tuple[Cell, ...]  # a shortest walk through the forest, from his tile to the tile with the fence
    field_side: Edge  # the enclosure's side on that last tile
    forest_side: Edge  # the forest side next to it

    def to_json(self) -> dict[str, Any]:
        return {
            "wolf": list(self.wolf),
            "path": [list(cell) for cell in self.path],
            "field_side": edge_to_json(self.field_side),
            "forest_side": edge_to_json(self.forest_side),
        }


class WolfPaths:
    """The shortest way from a wolf to every part of his forest. One search serves all the enclosures."""

    def __init__(self, landscape: Landscape, wolves: Iterable[Cell]) -> None:
        self._board = board = landscape.board
        self._region_at = landscape.region_at
        queue = [(cell, board[cell].division.patches[0]) for cell in wolves]
        self._came_from: dict[_Node, _Node] = {}
        self._distance = dict.fromkeys(queue, 0)
        self._wolf = {node: node[0] for node in queue}
        for node in queue:
            for side in node[1].sides:
                if (cell := beyond(node[0], side)) in board:
                    step = self._node(cell, OPPOSITE[side])
                    if step[1].terrain is Terrain.FOREST and step not in self._distance:
                        self._distance[step] = self._distance[node] + 1
                        self._came_from[step], self._wolf[step] = node, self._wolf[node]
                        queue.append(step)

    def threats(self, parts: Iterable[Region]) -> tuple[Threat, ...]:
        """For each wolf's forest that borders these fields, the way to the nearest fence. The shortest comes first."""
        fences = [
            (self._distance[node], cell, field_side, forest_side)
            for part in parts
            for cell, patch in part.patches
            for field_side, forest_side in self._board[cell].division.fences
            if field_side in patch.sides and (node := self._node(cell, forest_side)) in self._distance
        ]
        nearest: dict[Region, Threat] = {}
        for _, cell, field_side, forest_side in sorted(fences):
            forest = self._region_at[cell][forest_side]
            if forest not in nearest:
                nearest[forest] = self._trace(cell, field_side, forest_side)
        return tuple(nearest.values())

    def _trace(self, cell: Cell, field_side: Side, forest_side: Side) -> Threat:
        node, path = self._node(cell, forest_side), [cell]
        while node in self._came_from and len(path) < MAX_PATH_LENGTH:
            node = self._came_from[node]
            path.append(node[0])
        return Threat(self._wolf[node], tuple(reversed(path)), (*cell, field_side), (*cell, forest_side))

    def _node(self, cell: Cell, side: Side) -> _Node:
        return cell, self._board[cell].division.patch_at[side]
