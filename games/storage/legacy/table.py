"""The table that the layers make: its cells, and the flaws that no other photo makes good."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from moutons.games.storage.legacy.layers import CLEAR_SIDE, Layer, ObservedCell, Visibility, beside
from moutons.games.storage.legacy.log import Cell

_GONE_TILE = 0.1  # the presence of a tile where a better photo sees none
_RIVAL_CLARITY, _RIVAL_SHARE = 0.7, 0.2  # the share of the best clarity from which a photo may object; its weight
_SLIVER = 0.65  # tiles from a tile's middle: a photo that shows this far has seen what lies beside it


class Table:
    """Layers, the oldest first, with each cell read from the one that saw it best."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers, self.cells, self._best = layers, layers[0].cells, cache(self._find_best)
        if layers[1:]:
            known = {cell for layer in layers for cell in layer.cells}
            self.cells = {cell: seen for cell in known if (seen := self._fused(cell))}
        self.tiles = {cell for cell, seen in self.cells.items() if seen.holds_tile}

    def flaws(self) -> list[tuple[str, list[Cell], bool]]:
        """Each flaw's kind, its cells, and whether it is serious. One with no cells is about the whole table."""
        first, *others = self.layers
        if not others:
            return [("layouts", [], True)] * bool(first.layouts) + first.flaws
        found: dict[tuple[str, bool], list[Cell]] = defaultdict(list)
        if not first.layouts <= self.tiles:
            found["layouts", True] = []
        for layer in self.layers:
            for kind, cells, serious in layer.flaws:
                left = [cell for cell in cells if self._stands(layer, kind, cell)]
                if left or (not cells and any(self._best(cell) is layer for cell in layer.tiles)):
                    found[kind, serious] += left
        return [(kind, cells, serious) for (kind, serious), cells in found.items()]

    def _witnesses(self, cell: Cell) -> Sequence[Layer]:
        """The layers since the cell last changed."""
        return self.layers[max((n for n, layer in enumerate(self.layers) if cell in layer.changed), default=0) :]

    def _find_best(self, cell: Cell) -> Layer:
        """The witness that saw the cell best, or else the one with the nearest tile. Of equals, the newest."""
        layers = self._witnesses(cell)[::-1]
        best = max(layers, key=lambda layer: (layer.visibility(cell), layer.clarity(cell)))
        if best.visibility(cell) is Visibility.NOTHING:
            return min(layers, key=lambda layer: min(abs(r - cell[0]) + abs(c - cell[1]) for r, c in layer.tiles))
        return best

    def _fused(self, cell: Cell) -> ObservedCell | None:
        best = self._best(cell)
        showing = [each for each in self.layers if cell in each.tiles and each.visibility(cell) > Visibility.GLIMPSE]
        if showing and best.visibility(cell) is Visibility.BARE:
            return showing[-1].cells[cell]._replace(strange=(None,) * 4, in_sight=True, presence=_GONE_TILE)
        if (seen := best.cells.get(cell)) is None:
            return None
        likelihoods = seen.likelihoods
        for other in self._witnesses(cell):
            if other.clarity(cell) > _RIVAL_CLARITY * seen.clarity and other.visibility(cell) is Visibility.TILE:
                theirs = other.cells[cell]
                clear = (theirs.likelihoods.max(axis=1) > CLEAR_SIDE) & [label is None for label in theirs.strange]
                share = _RIVAL_SHARE * (clear & (seen.likelihoods.argmax(1) != theirs.likelihoods.argmax(1)))[:, None]
                likelihoods = (1 - share) * likelihoods + share * theirs.likelihoods
        # Each photo numbered its own clusters.
        strange = tuple(None if label is None else (best, label) for label in seen.strange)
        return seen._replace(likelihoods=likelihoods, strange=strange)

    def _stands(self, layer: Layer, kind: str, cell: Cell) -> bool:
        """Whether no other photo makes good this layer's flaw at this cell."""
        if kind == "cut-off":
            return cell in self.tiles and self._is_cut_off(layer, cell)
        if kind == "apart":
            return not any(cell in later.tiles for later in self.layers[self.layers.index(layer) + 1 :])
        best = self._best(cell)
        return best is layer or (kind == "covered" and best.visibility(cell) <= Visibility.GLIMPSE)

    def _is_cut_off(self, layer: Layer, cell: Cell) -> bool:
        """Whether the layout may still go on past a tile at this photo's edge."""
        unseen = [c for c in beside(cell) if c not in layer.tiles and layer.visibility(c) <= Visibility.GLIMPSE]
        slivers = [(cell + _SLIVER * np.subtract(other, cell))[::-1] for other in unseen]
        is_news = layer.shows(slivers) and self.tiles.isdisjoint(unseen)
        others = [each for each in self.layers if each is not layer and not (is_news and each.file < layer.file)]
        if any(cell in each.tiles and not each.has_flaw("cut-off", cell) for each in others):
            return False
        return not unseen or any(
            other not in self.tiles and all(each.visibility(other) <= Visibility.GLIMPSE for each in others)
            for other in unseen
        )
