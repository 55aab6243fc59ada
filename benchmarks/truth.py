"""What really lies in each cell of a scanned table, by the photo's label."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from benchmarks.labels import Json, checker
from moutons.scorer import Board, Face, parse_board, parse_face
from moutons.scorer.board.board import Cell
from moutons.vision.grid.rivals import Point
from moutons.vision.inference.layers import Layer, Placement
from moutons.vision.inference.log import Log
from moutons.vision.inference.reading import Reading
from moutons.vision.inference.table import Table


def lies_on_the_game(corners: Sequence[Point], label: Json) -> bool:
    """Whether a tile with these corners is one of the label's."""
    middle = np.mean(corners, axis=0).tolist()
    return any(
        cv2.pointPolygonTest(np.array(each["corners"], np.float32), middle, False) >= 0
        for each in label.get("tiles", [])
    )


class Truth:
    """The label's board, laid over the table's cells as most of the first photo's tiles have it."""

    def __init__(self, layer: Layer, label: Json) -> None:
        self._labelled = "tiles" in label
        self._board: Board = parse_board(label["board"])
        self._ways: dict[Cell, Placement] = {}  # of each tile that lies on a labelled one
        if self._labelled:
            self._board = Board({(each["row"], each["col"]): parse_face(each["face"]) for each in label["tiles"]})
            for (row, col), observed in layer.placed.cells.items():
                tile = {"row": row, "col": col, "corners": observed.corners.tolist()}
                for each in (each for each in label["tiles"] if checker().lies_on(tile, each)):
                    self._ways[row, col] = Placement(*checker().placement(tile, each))
        votes = Counter(self._ways.values()) if self._labelled else self._by_faces(layer)
        self._placement = max(votes, key=votes.__getitem__, default=Placement())

    def __getitem__(self, cell: Cell) -> Face | None:
        placement = self._ways.get(cell, self._placement)
        face = self._board.get(placement.of(cell))
        return face and face.turned(-placement.turns)

    def place_of(self, cell: Cell) -> Cell:
        """The label's row and column."""
        return self._placement.of(cell)

    def in_game(self, cells: Sequence[Cell]) -> bool:
        """Whether the loose tiles that are read in these cells were played, there or elsewhere."""
        return any(cell in self._ways if self._labelled else self[cell] for cell in cells)

    def in_place(self, cells: Sequence[Cell], layout: Sequence[Cell]) -> bool:
        """Whether they lay as they are numbered against the layout's other tiles."""
        others = Counter(self._ways[cell] for cell in layout if cell in self._ways and cell not in cells)
        return all(
            self._ways[cell] == max(others, key=others.__getitem__, default=None)
            for cell in cells
            if cell in self._ways
        )

    def is_whole(self, layout: Sequence[Cell]) -> bool:
        """Whether these cells are numbered as one layout, which is all that correcting tiles cannot mend."""
        return len({self._ways[cell] for cell in layout if cell in self._ways}) <= 1

    def _by_faces(self, layer: Layer) -> Counter[Placement]:
        reading, votes = Reading.of(Table((layer,)), Log()), Counter[Placement]()
        for place, face in reading.board.items():
            for turns in range(4):
                row, col = Placement(turns).of(reading.origin.of(place))
                alike = (cell for cell, true in self._board.items() if true.sides == face.turned(turns).sides)
                votes.update(Placement(turns, down - row, right - col) for down, right in alike)
        return votes
