"""Views that are known to lie together, and the joining of two such parts of a table."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from moutons.scorer.board.board import Cell
from moutons.vision.geometry import beside
from moutons.vision.inference.layers import Layer, Placement, Visibility
from moutons.vision.inference.table import Table
from moutons.vision.merging.aligning import Likeness, Misfit, place
from moutons.vision.merging.changes import changes
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import DEFAULTS, Settings


@dataclass(frozen=True, eq=False)
class View:
    """A layer, with the picture of each tile that it shows clearly."""

    layer: Layer
    likenesses: dict[Cell, Likeness]  # in the layer's placed frame
    jpeg: bytes = b""  # of the whole photo, where that is needed again

    @classmethod
    def of(cls, photo: Photo, layer: Layer, jpeg: bytes = b"") -> View:
        clear = [cell for cell in sorted(layer.tiles) if layer.visibility(cell) is Visibility.TILE]
        return cls(layer, {cell: Likeness.of(photo, layer.placed.cells[cell].corners) for cell in clear}, jpeg)

    def moved(self, placement: Placement) -> View:
        likenesses = {placement.of(cell): each.turned(placement.turns) for cell, each in self.likenesses.items()}
        return View(replace(self.layer, placement=self.layer.placement.then(placement)), likenesses, self.jpeg)


class Part:
    """Views that lie together. A new view is compared with the best picture of each tile, not with every view."""

    def __init__(self, views: Iterable[View], settings: Settings = DEFAULTS) -> None:
        self.settings = settings
        self.views: list[View] = []
        self._best: dict[Cell, View] = {}
        self._take(views)

    @property
    def size(self) -> int:
        """How many tiles it shows clearly."""
        return len(self._best)

    def place_of(self, other: Part) -> Placement | Misfit:
        beside_theirs = {near for cell in other._best for near in beside(cell)} - other._best.keys()
        bare = [
            cell
            for cell in beside_theirs
            if max(view.layer.visibility(cell) for view in other.views) is Visibility.BARE
        ]
        return place(self._likenesses(), other._likenesses(), bare, self.settings)

    def join(self, others: Iterable[Part]) -> dict[Part, Misfit]:
        """Takes in all that fit, or that another of them joins to this one. Gives those that are left out."""
        left = dict.fromkeys(others, Misfit.STRANGER)
        untried = list(left)
        while untried:
            other = untried.pop(0)
            if isinstance(found := self.place_of(other), Misfit):
                left[other] = found.said_of(video=other.views[0].layer.frame is not None)
            else:
                del left[other]
                self._take(view.moved(found) for view in other.views)
                untried += [each for each in left if each not in untried]
        return left

    def in_order(self, known: int = 1) -> list[View]:
        """The views as they were taken, each with what had changed by then. The first `known` already say so."""
        views = sorted(self.views, key=lambda view: (view.layer.file, view.layer.layout, view.layer.frame))
        for number, view in list(enumerate(views))[known:]:
            if view.layer.file != views[0].layer.file:
                before = {id(each.layer): each.likenesses for each in views[:number]}
                found = changes(table_of(views[:number]), before, view.layer, view.likenesses, self.settings)
                views[number] = replace(view, layer=replace(view.layer, changed=found))
        return views

    def _likenesses(self) -> dict[Cell, Likeness]:
        return {cell: view.likenesses[cell] for cell, view in self._best.items()}

    def _take(self, views: Iterable[View]) -> None:
        for view in views:
            self.views.append(view)
            for cell in () if view.layer.layout else view.likenesses:
                best = self._best.get(cell, view).layer
                if cell in view.layer.changed or view.layer.clarity(cell) >= best.clarity(cell):
                    self._best[cell] = view


def grouped(parts: list[Part]) -> list[Part]:
    """Joins parts into groups: each takes in the later ones that fit it. A group may fit where its parts did not."""
    groups, left = [], parts
    while left:
        groups.append(left[0])
        left = list(left[0].join(left[1:]))
    return groups if len(groups) == len(parts) else grouped(groups)


def table_of(views: Iterable[View]) -> Table:
    return Table(tuple(view.layer for view in views))
