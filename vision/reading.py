"""What a photo shows of each cell, and what the players have said since. It holds no picture, and can be stored."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from moutons.scorer import Face, Remark, parse_face
from moutons.scorer.board import Cell
from moutons.vision.geometry import SQUARE, Array, around, centres, project, shift
from moutons.vision.templates import TERRAINS

FORMAT = 1


@dataclass(frozen=True)
class Place:
    """A cell that holds a tile, or might."""

    corners: Array  # north-west first, in the photo
    presence: float  # the chance that a tile of the layout lies here
    likelihoods: Array  # how well each side matches each terrain, on its own
    answer: Face | None = None  # what the players say it is

    @property
    def holds_tile(self) -> bool:
        return self.presence >= 0.5

    def to_json(self) -> dict[str, Any]:
        return {
            "corners": self.corners.round(1).tolist(),
            "presence": self.presence,
            "likelihoods": [[float(f"{value:.4g}") for value in side] for side in self.likelihoods],
            "answer": None if self.answer is None else str(self.answer),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Place:
        answer = None if data["answer"] is None else parse_face(data["answer"])
        return cls(np.array(data["corners"]), data["presence"], np.array(data["likelihoods"]), answer)


@dataclass(frozen=True)
class Reading:
    """The tiles' rows and columns start at 0, so a doubtful cell above or left of them is negative."""

    size: tuple[int, int]  # of the full-size photo
    to_photo: Array  # from the lattice
    places: Mapping[Cell, Place]
    warnings: tuple[Remark, ...]  # about the photo; `values` has their `cells`, and whether they are `serious`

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
                unseen = Place(self.corners(cell), 1, np.full((4, len(TERRAINS)), 1 / len(TERRAINS)))
                places[cell] = replace(places.get(cell, unseen), presence=1.0, answer=face)
        return replace(self, places=places).from_zero()

    def dismissed(self, kind: str) -> Reading:
        """Without the warnings of one kind, once the players have checked the table."""
        return replace(self, warnings=tuple(warning for warning in self.warnings if warning.kind != kind))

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
        )


def _moved(warning: Remark, top: int, left: int) -> Remark:
    if warning.row is None or warning.col is None:
        return warning
    cells = [[row - top, col - left] for row, col in warning.values["cells"]]
    return replace(warning, row=warning.row - top, col=warning.col - left, values={**warning.values, "cells": cells})
