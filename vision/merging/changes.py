"""Where the table has changed between the earlier photos and a new one."""

from collections.abc import Mapping, Sequence

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.vision.geometry import beside
from moutons.vision.inference.layers import AS_CLEAR, Layer, Visibility
from moutons.vision.inference.log import Answer, Log
from moutons.vision.inference.table import Table, contradicted
from moutons.vision.merging.aligning import Likeness, Likenesses
from moutons.vision.settings import Settings
from moutons.vision.tiles.correlation import figure_scores
from moutons.vision.tiles.observation import ObservedCell
from moutons.vision.tiles.templates import FOREST, POND


def changes(
    table: Table, before: Mapping[int, Likenesses], layer: Layer, after: Likenesses, settings: Settings
) -> frozenset[Cell]:
    """The cells where a new layer shows another table. `before` is by layers' `id`. A video's frames are one moment."""
    found = set()
    for cell in {other for tile in layer.tiles for other in (tile, *beside(tile))}:
        older = table.layer_at(cell)
        was, now = older.visibility(cell), layer.visibility(cell)
        if was is Visibility.TILE and now is Visibility.TILE:
            changed = _differ(
                older.placed.cells[cell], before[id(older)][cell], layer.placed.cells[cell], after[cell], settings
            )
        elif was is Visibility.TILE:
            changed = now is Visibility.BARE
        else:
            changed = now in (Visibility.TILE, Visibility.PART_OF_A_TILE) and (
                was is Visibility.BARE or _was_open_table(table, cell)
            )
        if changed and older.file != layer.file:
            found.add(cell)
    return frozenset(found)


def outdated(table: Table, layers: Sequence[Layer], log: Log) -> tuple[Cell, ...]:
    """The cells whose answers the new layers overturn. A tile that the players added, and now shows, stays."""

    def is_outdated(cell: Cell, answer: Answer) -> bool:
        if table.layer_at(cell).visibility(cell) is Visibility.TILE:
            return any(cell in layer.changed for layer in layers)
        return answer.present is False and any(layer.visibility(cell) is Visibility.TILE for layer in layers)

    return tuple(cell for cell, answer in log.answers.items() if is_outdated(cell, answer))


def _was_open_table(table: Table, cell: Cell) -> bool:
    """Whether a cell was plain table in the photos. New tiles may reach further than the cells beside the old ones."""
    return table.layer_at(cell).visibility(cell) is Visibility.IN_FRAME and not any(
        flaw.serious for each in table.layers for flaw in each.placed.flaws
    )


def _differ(old: ObservedCell, before: Likeness, new: ObservedCell, after: Likeness, settings: Settings) -> bool:
    likeness = float(before.turns[0] @ after.turns[0])
    if likeness < settings.alike and (contradicted(old, new) & contradicted(new, old)).any():
        return True
    if max(before.detail.std(), after.detail.std()) < settings.plain_tile:
        return False
    if any(np.isin(each.likelihoods.argmax(axis=1), (FOREST, POND)).all() for each in (old, new)):
        # A hunter may have been laid on a wolf. Better to ask again than to keep the old answer.
        return bool(figure_scores(after.crop[None], before.crop[None]).item() < settings.same_figure)
    poorer, clearer = sorted((old.clarity, new.clarity))
    return likeness < settings.other_tile and poorer > AS_CLEAR * clearer
