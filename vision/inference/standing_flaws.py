"""The flaws of a table's photos that no other photo makes good."""

from collections import defaultdict

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.geometry import project
from moutons.vision.inference.table import Table
from moutons.vision.tiles.flaws import Flaw, FlawKind
from moutons.vision.tiles.observation import Layout


def standing_flaws(table: Table) -> list[Flaw]:
    """The flaws that remain, in the table's frame: one for each kind and seriousness."""
    if not table.layers[1:]:
        return list(table.layers[0].placed.flaws)
    found: dict[tuple[FlawKind, bool], list[Cell]] = defaultdict(list)
    for layer in (layer for layer in table.layers if not layer.layout):
        for kind, cells, serious in layer.placed.flaws:
            left = [cell for cell in cells if table.layer_at(cell) is layer]
            if left or (not cells and any(table.layer_at(cell) is layer for cell in layer.tiles)):
                found[kind, serious] += left
    return [Flaw(kind, tuple(dict.fromkeys(cells)), serious) for (kind, serious), cells in found.items()]


def standing_layouts(table: Table) -> tuple[Layout, ...]:
    """The layouts that the players must choose between.

    They are a video's, or the first photo's unless the others join them. A later photo's were chosen by their tiles.
    """
    if count := max(layer.layout for layer in table.layers):
        firsts = (next(layer for layer in table.layers if layer.layout == number) for number in range(count + 1))
        return tuple(Layout.of(np.array(list(map(each.placed.corners, each.tiles))), each.frame) for each in firsts)
    first = table.layers[0].placed
    middles = [np.mean(layout.corners, axis=0) for layout in first.layouts]
    cells = [(round(row), round(col)) for col, row in project(np.linalg.inv(first.to_photo), middles).tolist()]
    return () if table.layers[1:] and all(_holds_tile(table, cell) for cell in cells) else first.layouts


def _holds_tile(table: Table, cell: Cell) -> bool:
    return cell in table.cells and table.cells[cell].holds_tile
