"""One cell of a reading."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from moutons.scorer import Face, parse_face
from moutons.scorer.terrain import Terrain
from moutons.vision.geometry import Array
from moutons.vision.tiles.templates import TERRAINS

_TOLD = 2000  # how much an answer about a group of sides favours its terrain: a stray in the group can still object


@dataclass(frozen=True)
class Place:
    """A cell that holds a tile, or might. The tuples of four are by side."""

    corners: Array  # north-west first, in the photo
    odds: float  # the log-odds of a tile here, by the grid alone
    in_sight: bool = True  # whether the photo shows all of it, with nothing on top
    presence: float = 1.0  # the chance of it, once its sides have been matched too
    likelihoods: Array = field(default_factory=lambda: np.full((4, len(TERRAINS)), 1 / len(TERRAINS)))
    strange: tuple[int | None, ...] = (None,) * 4  # the group of look-alikes of each side that no template vouches for
    figure: int | None = None  # the group of look-alikes of its character
    recognised: Face | None = None  # by a taught picture
    told: tuple[Terrain | None, ...] = (None,) * 4  # what the players say that a side's group is
    marks: Face | None = None  # its character or fish as they gave them, which says nothing about its sides
    answer: Face | None = None  # what they say that the whole tile is

    @property
    def holds_tile(self) -> bool:
        return self.presence >= 0.5

    @property
    def marked(self) -> Face | None:
        return self.answer or self.marks or self.recognised

    @property
    def evidence(self) -> Array:
        """The likelihood of each terrain for each side, the players' word included."""
        if self.answer is not None:
            return np.array([[terrain is side for terrain in TERRAINS] for side in self.answer.sides], float)
        if not any(self.told):
            return self.likelihoods
        favoured = np.array([[terrain is side for terrain in TERRAINS] for side in self.told])
        weights = np.where(favoured, np.maximum(self.likelihoods, 0.05) * _TOLD, self.likelihoods)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def is_strange(self, side: int) -> bool:
        """Whether no template vouches for a side, and no player has yet."""
        return self.strange[side] is not None and self.told[side] is None and self.answer is None

    def to_json(self) -> dict[str, Any]:
        return {
            "corners": self.corners.round(1).tolist(),
            "odds": self.odds,
            "in_sight": self.in_sight,
            "presence": self.presence,
            "likelihoods": [[float(f"{value:.4g}") for value in side] for side in self.likelihoods],
            "strange": list(self.strange),
            "figure": self.figure,
            "recognised": self.recognised and str(self.recognised),
            "told": [terrain and terrain.value for terrain in self.told],
            "marks": self.marks and str(self.marks),
            "answer": self.answer and str(self.answer),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Place:
        return cls(
            corners=np.array(data["corners"]),
            odds=data["odds"],
            in_sight=data["in_sight"],
            presence=data["presence"],
            likelihoods=np.array(data["likelihoods"]),
            strange=tuple(data["strange"]),
            figure=data["figure"],
            recognised=data["recognised"] and parse_face(data["recognised"]),
            told=tuple(letter and Terrain(letter) for letter in data["told"]),
            marks=data["marks"] and parse_face(data["marks"]),
            answer=data["answer"] and parse_face(data["answer"]),
        )
