"""What a photo shows of each cell, and what the players have said since. It holds no picture, and can be stored."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from moutons.scorer import Face, Remark
from moutons.scorer.board import Cell, Edge
from moutons.scorer.terrain import Terrain
from moutons.vision.geometry import SQUARE, Array, around, centres, project, shift
from moutons.vision.inference.place import Place

FORMAT = 1


@dataclass(frozen=True)
class Reading:
    """The tiles' rows and columns start at 0, so a doubtful cell above or left of them is negative."""

    size: tuple[int, int]  # of the full-size photo
    to_photo: Array  # from the lattice
    places: Mapping[Cell, Place]
    warnings: tuple[Remark, ...]  # about the photo; `values` has their `cells`, and whether they are `serious`
    checked: frozenset[str] = frozenset()  # the kinds of warning that the players have dismissed

    def corners(self, cell: Cell) -> Array:
        """Where a cell is in the photo, with or without a tile."""
        if cell in self.places:
            return self.places[cell].corners
        near = [other for other in around(cell) if other in self.places]
        middles = project(np.linalg.inv(self.to_photo), [self.places[other].corners.mean(axis=0) for other in near])
        drift = (middles - centres(near)).mean(axis=0) if near else 0
        return project(self.to_photo, centres([cell]) + drift + SQUARE)

    def answered(self, answers: Mapping[Cell, Face | None]) -> Reading:
        """With these tiles known, and no tile where the answer is None. The cells may be numbered anew."""
        places = dict(self.places)
        for cell, face in answers.items():
            if face is None:
                places.pop(cell, None)
            else:
                # A tile that the grid saw no sign of is hidden or out of place, so its picture is not to be learnt.
                place = places.get(cell) or Place(self.corners(cell), 0, in_sight=False)
                places[cell] = replace(place, presence=1.0, answer=face)
        return replace(self, places=places).from_zero()

    def marked(self, faces: Mapping[Cell, Face]) -> Reading:
        """With the answer to a question about characters or fish. The tiles' sides stay as sure as they were."""
        places = dict(self.places)
        for cell, face in faces.items():
            places[cell] = replace(places[cell], marks=face, answer=places[cell].answer and face)
        return replace(self, places=places)

    def told(self, sides: Iterable[Edge], terrain: Terrain) -> Reading:
        """With the answer to "What is this?" about a group of sides."""
        places = dict(self.places)
        for row, col, side in sides:
            told = places[row, col].told
            places[row, col] = replace(places[row, col], told=(*told[:side], terrain, *told[side + 1 :]))
        return replace(self, places=places)

    def dismissed(self, kind: str) -> Reading:
        """Without the warnings of one kind, once the players have checked the table."""
        return replace(self, checked=self.checked | {kind})

    def from_zero(self) -> Reading:
        tiles = [cell for cell, place in self.places.items() if place.holds_tile] or [(0, 0)]
        top, left = min(row for row, _ in tiles), min(col for _, col in tiles)
        return replace(
            self,
            to_photo=self.to_photo @ shift(left, top),
            places={(row - top, col - left): place for (row, col), place in sorted(self.places.items())},
            warnings=tuple(_moved(warning, top, left) for warning in self.warnings),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "size": list(self.size),
            "lattice": self.to_photo.tolist(),
            "places": [{"row": row, "col": col, **place.to_json()} for (row, col), place in self.places.items()],
            "warnings": [warning.to_json() for warning in self.warnings],
            "checked": sorted(self.checked),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Reading:
        if data["format"] != FORMAT:
            raise ValueError(f"this reading has format {data['format']}, which needs a newer Moutons")
        return cls(
            size=(data["size"][0], data["size"][1]),
            to_photo=np.array(data["lattice"]),
            places={(place["row"], place["col"]): Place.from_json(place) for place in data["places"]},
            warnings=tuple(Remark(**warning) for warning in data["warnings"]),
            checked=frozenset(data["checked"]),
        )


def _moved(warning: Remark, top: int, left: int) -> Remark:
    if warning.row is None or warning.col is None:
        return warning
    cells = [[row - top, col - left] for row, col in warning.values["cells"]]
    return replace(warning, row=warning.row - top, col=warning.col - left, values={**warning.values, "cells": cells})
