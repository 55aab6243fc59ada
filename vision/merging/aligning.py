"""Finds where a photo lies on a table, by its tiles' pictures alone: so it suits any game."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.words import gettext
from moutons.vision.arrays import Matrix, Picture, Quad, Values
from moutons.vision.inference.layers import Placement
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import Settings
from moutons.vision.tiles.crops import cut_out

_BLURS = 1.5, 10  # pixels of a crop, between which lies the detail that is compared
_MIN_ALIKE = 3  # tiles that two photos must share
_MAX_TRIED = 8  # placements
_RIM, _SIDE = 3, 14  # pixels left out at a crop's edge; pixels at which the rest is compared


class Misfit(Enum):
    """Why a photo or a video has no place."""

    STRANGER = "stranger", False
    AMBIGUOUS = "ambiguous", False
    STRANGE_VIDEO = "stranger", True
    AMBIGUOUS_VIDEO = "ambiguous", True

    @property
    def cause(self) -> str:
        return self.value[0]

    def said_of(self, video: bool) -> Misfit:
        return Misfit((self.cause, video))


MISFITS = {
    Misfit.STRANGER: gettext(
        "This photo shares too few tiles with the table. Take it again, with two rows already seen."
    ),
    Misfit.AMBIGUOUS: gettext("This photo could lie in two places on the table. Take it again from further back."),
    Misfit.STRANGE_VIDEO: gettext(
        "This video shares too few tiles with the table. Film again, from a part already seen."
    ),
    Misfit.AMBIGUOUS_VIDEO: gettext("This video could lie in two places on the table. Film more of the table."),
}


@dataclass(frozen=True, eq=False)
class Likeness:
    """A tile's picture, as it is compared."""

    crop: Picture

    @classmethod
    def of(cls, photo: Photo, corners: Quad) -> Likeness:
        return cls(cut_out(photo, corners))

    @cached_property
    def detail(self) -> Picture:
        lab = cv2.cvtColor(self.crop, cv2.COLOR_BGR2Lab)[_RIM:-_RIM, _RIM:-_RIM].astype(np.float32)
        fine, coarse = _BLURS
        small = cv2.resize(cv2.GaussianBlur(lab, (0, 0), fine), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
        detail = small - cv2.GaussianBlur(small, (0, 0), coarse * _SIDE / len(lab))
        return np.asarray(detail - detail.mean(axis=(0, 1)))

    @cached_property
    def turns(self) -> Matrix:
        """A unit vector for each quarter turn clockwise. Each channel has the same weight, whatever the light."""
        scaled = self.detail / (self.detail.std(axis=(0, 1)) + 0.3)
        scaled /= np.linalg.norm(scaled) + 1e-6
        return np.stack([np.rot90(scaled, -turns).ravel() for turns in range(4)])

    def turned(self, turns: int) -> Likeness:
        return Likeness(np.ascontiguousarray(np.rot90(self.crop, -turns))) if turns else self


Likenesses = Mapping[Cell, Likeness]


def place(table: Likenesses, photo: Likenesses, bare: Collection[Cell], settings: Settings) -> Placement | Misfit:
    """Finds a photo's place on a table, by the tiles that each shows clearly. Its cells are in its own frame."""
    if not table or not photo:
        return Misfit.STRANGER
    fits = []
    for placement, likeness in _likeliest(table, photo, settings):
        alike = likeness > settings.alike
        fit = (likeness - settings.chance_likeness).sum() - settings.chance_likeness * sum(
            placement.of(cell) in table for cell in bare
        )
        fits.append((fit, alike.sum() >= _MIN_ALIKE and alike.mean() >= 0.5, placement))
    (fit, enough, best), *others = sorted(fits, reverse=True)
    if fit < settings.min_fit or not enough:
        return Misfit.STRANGER
    return Misfit.AMBIGUOUS if others and others[0][0] > settings.rival_fit * fit else best


def _likeliest(table: Likenesses, photo: Likenesses, settings: Settings) -> list[tuple[Placement, Values]]:
    """The best turns and shifts, each with the likeness of the tiles that it lays on each other."""
    ours, theirs = np.array([each.turns[0] for each in table.values()]), np.array([e.turns for e in photo.values()])
    likeness = (theirs @ ours.T).transpose(1, 0, 2).ravel()  # by turn, their tile and ours
    turned = np.array([list(map(Placement(turns).of, photo)) for turns in range(4)])
    shifts = np.array(list(table)) - turned[:, :, None]
    keys = np.concatenate([np.broadcast_to(np.arange(4)[:, None, None, None], (*shifts.shape[:3], 1)), shifts], axis=3)
    keys = keys.reshape(-1, 3)
    numbers = np.ravel_multi_index(tuple((keys - keys.min(axis=0)).T), np.ptp(keys, axis=0) + 1)
    fits = np.where(np.bincount(numbers) > 0, np.bincount(numbers, likeness - settings.chance_likeness), -np.inf)
    pairs = (np.flatnonzero(numbers == number) for number in np.argsort(-fits)[:_MAX_TRIED])
    return [(Placement(*keys[own[0]].tolist()), likeness[own]) for own in pairs if own.size]
