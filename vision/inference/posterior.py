"""Weighs every face for each tile: by its own sides, by what its neighbours show it, and by what the box holds.

The last two only lean on the scales. Real tables hold misplaced tiles, and a clear side outweighs them both.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product

import numpy as np

from moutons.scorer import Face, box, parse_face
from moutons.scorer.board import Cell
from moutons.scorer.face import Character
from moutons.vision.geometry import Array, beside
from moutons.vision.inference.evidence import Evidence
from moutons.vision.tiles.observation import ObservedCell
from moutons.vision.tiles.templates import POND, TERRAINS

_MISPLACED = 0.04  # the odds given to a tile whose neighbours say nothing about it
_CLASH = 0.02  # the chance given to a seam whose two sides have nothing to do with each other
_NOT_IN_BOX = 0.03  # the weight of a face that the base box lacks, against 1 for a face that it holds once
_MIRRORED = 0.4  # and of the mirror image of one that it holds: the list is second-hand, and editions differ
_NO_EXPANSION = 0.02  # the weight of a pond on a table that shows no clear one
_FACING = [2, 3, 0, 1]
_SIDES = np.array(list(product(range(len(TERRAINS)), repeat=4)))  # of every face there could be
_SHOWS = np.eye(len(TERRAINS))[_SIDES].reshape(len(_SIDES), -1)  # by face, side and terrain


@dataclass(frozen=True)
class Posterior:
    """The chance of every face, should the cell hold a tile."""

    chances: Array
    marked: Face | None  # answered or recognised; its marks hold if its sides do

    @cached_property
    def face(self) -> Face:
        best = _face(int(self.chances.argmax()))
        return self.marked if self.marked and self.marked.sides == best.sides else best

    def likeliest(self, count: int, least: float = 0) -> list[tuple[Face, float]]:
        """Up to `count` faces with their chances, the best guess first."""
        numbers = np.flatnonzero(self.chances >= min(least, self.chances.max()))
        numbers = numbers[np.argsort(-self.chances[numbers], kind="stable")[:count]]
        return [(_face(n) if rank else self.face, float(self.chances[n])) for rank, n in enumerate(numbers.tolist())]

    def best_showing(self, side: int, terrain: int) -> tuple[Face, float]:
        chances = self.chances * (_SIDES[:, side] == terrain)
        return _face(int(chances.argmax())), float(chances.max())


def posteriors_of(evidence: Evidence) -> dict[Cell, Posterior]:
    cells = list(evidence.values())
    if not cells:
        return {}
    own = np.log(np.array([cell.likelihoods for cell in cells]) + 1e-12)
    numbers = {cell: number for number, cell in enumerate(evidence)}
    neighbours = np.array([[numbers.get(other, -1) for other in beside(cell)] for cell in evidence])
    trust = np.where(neighbours >= 0, np.array([cell.presence for cell in cells])[neighbours], 0) * (1 - _CLASH)
    trust *= _well_placed(np.exp(own), neighbours)
    prior = _box_prior() + (_SIDES == POND).any(axis=1) * np.log(_pond_weight(cells))

    # Posterior propagation: each tile tells each neighbour what it believes, leaving out what it heard from that one.
    heard = np.ones_like(own)
    for _ in range(2):
        told = (_chances(own + np.log(heard), prior) @ _SHOWS).reshape(own.shape) / heard
        told /= told.sum(axis=2, keepdims=True)
        heard = trust[..., None] * told[neighbours, _FACING] + (1 - trust[..., None]) / len(TERRAINS)
    chances = _chances(own + np.log(heard), prior)
    return {cell: Posterior(chances[n], cells[n].marked) for cell, n in numbers.items()}


def with_unknowns(face: Face) -> Face:
    """Sides say nothing of characters or fish, and those are never guessed."""
    if face.letters in ("FFFF", "PPPP"):
        return replace(face, character=Character.UNKNOWN)
    return replace(face, fish=(None,) * len(face.division.ponds))


def _well_placed(evidence: Array, neighbours: Array) -> Array:
    """For each seam, the chance that neither tile is misplaced, going by their other seams."""
    agreements = (evidence * evidence[neighbours, _FACING]).sum(axis=2)
    against = np.where(neighbours >= 0, (1 / len(TERRAINS)) / (agreements + _CLASH / len(TERRAINS)), 1)
    sound = 1 / (1 + _MISPLACED * against.prod(axis=1, keepdims=True) / against)
    return np.asarray(sound * sound[neighbours, _FACING])


def _pond_weight(cells: list[ObservedCell]) -> float:
    """Forest under glare looks like a pond. But a game with the expansion shows several ponds, some of them clearly."""
    clear = sum(int((cell.likelihoods[:, POND] > 0.97).sum()) for cell in cells if cell.holds_tile)
    return min(1.0, _NO_EXPANSION * 3.0 ** min(clear, 9))


def _chances(logs: Array, prior: Array) -> Array:
    scores = logs.reshape(len(logs), -1) @ _SHOWS.T + prior
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


@cache
def _face(number: int) -> Face:
    return with_unknowns(parse_face("".join(TERRAINS[terrain] for terrain in _SIDES[number])))


@cache
def _box_prior() -> Array:
    """The log-weight of each face. The square root keeps the box's list from outweighing the photo."""
    faces = [_face(number) for number in range(len(_SIDES))]
    turns = np.array([len({face.letters[first:] + face.letters[:first] for first in range(4)}) for face in faces])
    weights = np.sqrt(np.array([box.copies(face) for face in faces]) * 4 / turns).clip(max=2.5)
    mirrored = np.array([box.copies(parse_face(face.letters[::-1])) > 0 for face in faces])
    weights = np.maximum(weights, np.where(mirrored, _MIRRORED, _NOT_IN_BOX))
    with_pond = (_SIDES == POND).any(axis=1)
    return np.asarray(np.log(np.where(with_pond, np.sqrt(2 / turns), weights)))
