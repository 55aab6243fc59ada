"""Weighs every face for each tile: by its own sides, by what its neighbours show it, and by what the box holds.

The last two are weak priors, since real tables hold misplaced tiles. A side that they overturn keeps a chance of its
own, and so becomes a question if it matters.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product

import numpy as np

from moutons.scorer import Face, parse_face
from moutons.scorer.board import box
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import OPPOSITE
from moutons.vision.arrays import Likelihoods, Matrix, Values
from moutons.vision.geometry import beside
from moutons.vision.inference import tuning
from moutons.vision.inference.evidence import Evidence
from moutons.vision.tiles.observation import ObservedCell
from moutons.vision.tiles.templates import POND, TERRAINS

_SIDES = np.array(list(product(range(len(TERRAINS)), repeat=4)))  # of every face there could be
_SHOWS = np.eye(len(TERRAINS))[_SIDES].reshape(len(_SIDES), -1)  # by face, side and terrain
_WITH_POND = (_SIDES == POND).any(axis=1)


@dataclass(frozen=True)
class Posterior:
    """The chance of every face, should the cell hold a tile."""

    chances: Values  # one for each row of _SIDES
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
        """The likeliest face with this terrain on this side, and its chance."""
        chances = self.chances * (_SIDES[:, side] == terrain)
        return _face(int(chances.argmax())), float(chances.max())


def posteriors_of(evidence: Evidence) -> dict[Cell, Posterior]:
    cells = list(evidence.values())
    if not cells:
        return {}
    own = np.array([cell.likelihoods for cell in cells], float) + 1e-12
    numbers = {cell: number for number, cell in enumerate(evidence)}
    neighbours = np.array([[numbers.get(other, -1) for other in beside(cell)] for cell in evidence])
    trust = np.where(neighbours >= 0, np.array([cell.presence for cell in cells])[neighbours], 0)
    trust *= (1 - tuning.CLASH) * _well_placed(own, neighbours)
    prior = _box_prior() * np.where(_WITH_POND, _pond_weight(cells), 1)

    # Belief propagation: a tile's message to a neighbour leaves out what that neighbour sent it.
    received = np.ones_like(own)
    for _ in range(tuning.PROPAGATION_ROUNDS):
        sent = (_weights(own * received, prior) @ _SHOWS).reshape(own.shape) / received
        sent /= sent.sum(axis=2, keepdims=True)
        received = trust[..., None] * sent[neighbours, OPPOSITE] + (1 - trust[..., None]) / len(TERRAINS)
    chances = _weights(own * received, prior)
    chances /= chances.sum(axis=1, keepdims=True)
    return {cell: Posterior(chances[n], cells[n].marked) for cell, n in numbers.items()}


def with_unknowns(face: Face) -> Face:
    """The face with its character and fish marked unknown. Sides cannot tell them, and they are never guessed."""
    if face.letters in ("FFFF", "PPPP"):
        face = replace(face, character=Character.UNKNOWN)
    return replace(face, fish=(None,) * len(face.division.ponds))


def _well_placed(likelihoods: Likelihoods, neighbours: Matrix) -> Matrix:
    """For each seam, the chance that neither tile is misplaced, going by their other seams."""
    agreements = (likelihoods * likelihoods[neighbours, OPPOSITE]).sum(axis=2)
    against = np.where(neighbours >= 0, (1 / len(TERRAINS)) / (agreements + tuning.CLASH / len(TERRAINS)), 1)
    sound = 1 / (1 + tuning.MISPLACED * against.prod(axis=1, keepdims=True) / against)
    return np.asarray(sound * sound[neighbours, OPPOSITE])


def _pond_weight(cells: list[ObservedCell]) -> float:
    """The prior weight of faces with a pond, which grows with each clear pond side on the table.

    Forest under glare looks like a pond. But a game with the expansion shows several ponds, some of them clearly.
    """
    clear = sum(int((cell.likelihoods[:, POND] > tuning.CLEAR_SIDE).sum()) for cell in cells if cell.holds_tile)
    return min(1.0, tuning.NO_EXPANSION * tuning.CLEAR_POND_GAIN ** min(clear, 9))


def _weights(likelihoods: Likelihoods, prior: Values) -> Matrix:
    """By tile and face: the product of its four sides' likelihoods and its prior."""
    north, east, south, west = likelihoods.swapaxes(0, 1)
    return np.asarray(_pairs(_pairs(north, east), _pairs(south, west)) * prior)


def _pairs(first: Matrix, second: Matrix) -> Matrix:
    return np.asarray(np.einsum("ti,tj->tij", first, second).reshape(len(first), -1))


@cache
def _face(number: int) -> Face:
    return with_unknowns(parse_face("".join(TERRAINS[terrain] for terrain in _SIDES[number])))


@cache
def _box_prior() -> Values:
    """The prior weight of each face. The square root keeps the box's list from outweighing the photo."""
    faces = [_face(number) for number in range(len(_SIDES))]
    turns = np.array([len({face.letters[first:] + face.letters[:first] for first in range(4)}) for face in faces])
    weights = np.sqrt(np.array([box.copies(face) for face in faces]) * 4 / turns).clip(max=tuning.MAX_FACE_WEIGHT)
    mirrored = np.array([box.copies(parse_face(face.letters[::-1])) > 0 for face in faces])
    weights = np.maximum(weights, np.where(mirrored, tuning.MIRRORED, tuning.NOT_IN_BOX))
    return np.asarray(np.where(_WITH_POND, np.sqrt(2 / turns), weights))
