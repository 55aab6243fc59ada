"""One stored photo's observation in the table's frame, and how well it saw each cell."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moutons.games.storage.legacy.log import LETTERS, Cell, Json
from moutons.scorer import Face, parse_face

Array = NDArray[np.float64]

PLAUSIBLE = 0.004  # the least chance that is worth a question
CLEAR_SIDE = 0.97  # the likelihood above which a side is a witness
_SURE_TILE = 0.9  # the presence above which a photo is sure of a tile
_FLAWS = ("cut-off", "covered", "apart", "glare", "blur", "too-small", "unfamiliar")
_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
_TURN = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])  # a quarter turn clockwise, of (col, row, 1)


class Visibility(IntEnum):
    """What a photo knows of a cell. The highest is believed."""

    NOTHING, IN_FRAME, GLIMPSE, MAYBE_BARE, MAYBE_TILE, PART_OF_A_TILE, BARE, TILE = range(8)


class ObservedCell(NamedTuple):
    """A cell that holds a tile, or might, with the stored fields that bear on the score."""

    likelihoods: Array  # by side and terrain
    marked: Face | None
    presence: float = 1.0
    odds: float = 0.0
    in_sight: bool = True
    lost: str | None = None
    clarity: float = 1.0
    strange: tuple[object, ...] = (None,) * 4  # the cluster of each side that no template vouches for
    unproven: tuple[bool, ...] = (False,) * 4
    lost_sides: tuple[bool, ...] = (False,) * 4

    @property
    def holds_tile(self) -> bool:
        return self.presence >= 0.5

    @property
    def is_hidden(self) -> bool:
        return bool(self.lost) or not (self.holds_tile or (self.in_sight and self.odds <= 0))


class Layer:
    """A row of `layers`, from the JSON of its placement and of its observation."""

    def __init__(self, placement: Sequence[int], data: Json) -> None:
        if data["format"] != 2 or any(kind not in _FLAWS for kind, _, _ in data["flaws"]):
            raise ValueError("this observation is not of format 2")
        turns, down, right = placement

        def placed(row: int, col: int) -> Cell:
            for _ in range(turns % 4):
                row, col = col, -row
            return row + down, col + right

        def middles(quads: list[list[list[float]]]) -> Array:
            return _project(np.linalg.inv(self.to_photo), np.reshape(quads, (len(quads), 4, 2)).mean(axis=1))

        move = np.array([[1, 0, right], [0, 1, down], [0, 0, 1]]) @ np.linalg.matrix_power(_TURN, turns)
        self.to_photo = np.array(data["to_photo"], float) @ np.linalg.inv(move)  # from the table's (col, row)
        self.size, self.file = np.array(data["size"]), data.get("file", 0)
        self.changed = {(row, col) for row, col in data.get("changed", ())}
        self.cells = {placed(row, col): _turned(each, turns) for row, col, each in data["cells"]}
        self.tiles = {cell for cell, each in self.cells.items() if each.holds_tile}
        self.middles = dict(zip(self.cells, middles([each["corners"] for *_, each in data["cells"]]), strict=True))
        self.flaws = [(kind, [placed(*cell) for cell in cells], serious) for kind, cells, serious in data["flaws"]]
        layouts = middles([corners for _, corners in data.get("layouts", ())])
        self.layouts = {(round(row), round(col)) for col, row in layouts}  # a cell of each, if it shows several

    def has_flaw(self, kind: str, cell: Cell) -> bool:
        return any(cell in cells for each, cells, _ in self.flaws if each == kind)

    def clarity(self, cell: Cell) -> float:
        return self.cells[cell].clarity if cell in self.tiles else 0

    def visibility(self, cell: Cell) -> Visibility:
        if (seen := self.cells.get(cell)) is None:
            near = self.cells.keys() & product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2))
            drift = sum(self.middles[other] - other[::-1] for other in near) / max(len(near), 1)
            if not (self.cells and self.shows(_SQUARE + cell[::-1] + drift)):
                return Visibility.NOTHING
            return Visibility.IN_FRAME if self.tiles.isdisjoint(beside(cell)) else Visibility.BARE
        if not seen.in_sight or seen.is_hidden:
            sure = seen.presence > _SURE_TILE and not (seen.lost or self.has_flaw("covered", cell))
            return Visibility.PART_OF_A_TILE if sure else Visibility.GLIMPSE
        if seen.holds_tile:
            return Visibility.TILE if seen.presence > _SURE_TILE else Visibility.MAYBE_TILE
        return Visibility.BARE if seen.presence < PLAUSIBLE else Visibility.MAYBE_BARE

    def shows(self, points: ArrayLike) -> bool:
        """Whether all of these (col, row) lie in the photo."""
        pixels = _project(self.to_photo, points)
        return bool(((pixels >= -0.5) & (pixels <= self.size - 0.5)).all())


def beside(cell: Cell) -> list[Cell]:
    """The four neighbours, clockwise from north."""
    row, col = cell
    return [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]


def _project(homography: Array, points: ArrayLike) -> Array:
    mapped = np.reshape(points, (-1, 2)) @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[:, :2] / mapped[:, 2:])


def _turned(data: Json, turns: int) -> ObservedCell:
    fields = {name: data[name] for name in ObservedCell._fields if name in data}
    for name in fields.keys() & {"likelihoods", "strange", "unproven", "lost_sides"}:
        fields[name] = (*fields[name][-turns % 4 :], *fields[name][: -turns % 4])
    fields["likelihoods"] = np.array(fields["likelihoods"], float).reshape(4, len(LETTERS))
    fields["marked"] = data["marked"] and parse_face(data["marked"]).turned(turns)
    return ObservedCell(**fields)
