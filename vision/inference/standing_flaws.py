"""The flaws of a table's photos that no other photo makes good."""

from collections import defaultdict

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.geometry import beside, inside, project
from moutons.vision.inference import tuning
from moutons.vision.inference.layers import Layer, Visibility
from moutons.vision.inference.table import Table
from moutons.vision.tiles.flaws import Flaw, FlawKind
from moutons.vision.tiles.observation import Layout


def standing_flaws(table: Table) -> list[Flaw]:
    """The flaws that remain, in the table's frame: one for each kind and seriousness."""
    if not table.layers[1:]:
        return list(table.layers[0].placed.flaws)
    found: dict[tuple[FlawKind, bool], list[Cell]] = defaultdict(list)
    for layer in table.layers:
        for kind, cells, serious in layer.placed.flaws:
            left = [cell for cell in cells if _stands(table, layer, kind, cell)]
            if left or (not cells and any(table.layer_at(cell) is layer for cell in layer.tiles)):
                found[kind, serious] += left
    return [Flaw(kind, tuple(dict.fromkeys(cells)), serious) for (kind, serious), cells in found.items()]


def standing_layouts(table: Table) -> tuple[Layout, ...]:
    """The layouts that the players must choose between.

    They are the first photo's, unless the others have joined them into one. A later photo's were chosen by their tiles.
    """
    first = table.layers[0].placed
    middles = [np.mean(layout.corners, axis=0) for layout in first.layouts]
    cells = [(round(row), round(col)) for col, row in project(np.linalg.inv(first.to_photo), middles).tolist()]
    return () if table.layers[1:] and all(_holds_tile(table, cell) for cell in cells) else first.layouts


def _stands(table: Table, layer: Layer, kind: FlawKind, cell: Cell) -> bool:
    """Whether one photo's flaw at this cell remains, given the other photos."""
    if kind is FlawKind.CUT_OFF:
        return _holds_tile(table, cell) and _is_cut_off(table, layer, cell)
    if kind is FlawKind.APART:
        return layer is next(each for each in reversed(table.layers) if cell in each.tiles or each is layer)
    return table.layer_at(cell) is layer or (
        kind is FlawKind.COVERED and table.layer_at(cell).visibility(cell) <= Visibility.GLIMPSE
    )


def _is_cut_off(table: Table, layer: Layer, cell: Cell) -> bool:
    """Whether the layout may still go on past a tile that lies at this photo's edge."""
    unseen = [
        other for other in beside(cell) if other not in layer.tiles and layer.visibility(other) <= Visibility.GLIMPSE
    ]
    slivers = [(np.array(cell) + tuning.SLIVER * np.subtract(other, cell))[::-1] for other in unseen]
    # A photo that shows what lies all round the tile, and is cut off all the same, has seen a sliver of another.
    is_news = inside(project(layer.placed.to_photo, slivers).reshape(-1, 2), layer.placed.size).all()
    is_news &= not any(_holds_tile(table, other) for other in unseen)
    others = [each for each in table.layers if each is not layer and not (is_news and each.file < layer.file)]
    if any(cell in each.tiles - each.flawed(FlawKind.CUT_OFF) for each in others):
        return False
    settled = (
        _holds_tile(table, other) or any(each.visibility(other) >= Visibility.MAYBE_BARE for each in others)
        for other in unseen
    )
    return not (unseen and all(settled))


def _holds_tile(table: Table, cell: Cell) -> bool:
    return cell in table.cells and table.cells[cell].holds_tile
