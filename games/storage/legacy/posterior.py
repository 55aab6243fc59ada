"""The chance of every face in each cell: by its own sides, by its neighbours, and by what the box holds."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from moutons.games.storage.legacy.layers import CLEAR_SIDE, Array, ObservedCell, beside
from moutons.games.storage.legacy.log import LETTERS, Cell
from moutons.scorer import Face, parse_face
from moutons.scorer.board.box import copies

Evidence = Mapping[Cell, ObservedCell]

FACES = ["".join(letters) for letters in product(LETTERS, repeat=4)]  # in the order of a cell's chances
SIDES = np.array(list(product(range(len(LETTERS)), repeat=4)))  # their terrains, by number
OPPOSITE = (2, 3, 0, 1)
_MISPLACED, _CLASH = 0.04, 0.02  # the odds that a tile is misplaced; the chance that a seam's sides are unrelated
_NOT_IN_BOX, _MIRRORED, _COMMONEST = 0.03, 0.4, 2.5  # weights, against 1 for a face that the box holds once
_NO_EXPANSION, _CLEAR_POND_GAIN = 0.02, 3.0  # a pond's weight; its gain for each clear pond side
_SHOWS = np.eye(len(LETTERS))[SIDES].reshape(len(FACES), -1)
_WITH_POND = np.array(["P" in letters for letters in FACES])


def chances_of(evidence: Evidence) -> dict[Cell, Array]:
    """Each cell's chances, should it hold a tile, after two rounds of belief propagation."""
    cells, numbers = list(evidence.values()), {cell: number for number, cell in enumerate(evidence)}
    if not cells:
        return {}
    own = np.array([cell.likelihoods for cell in cells]) + 1e-12
    neighbours = np.array([[numbers.get(other, -1) for other in beside(cell)] for cell in evidence])
    agreements = (own * own[neighbours, OPPOSITE]).sum(axis=2)
    against = np.where(neighbours >= 0, (1 / len(LETTERS)) / (agreements + _CLASH / len(LETTERS)), 1)
    sound = 1 / (1 + _MISPLACED * against.prod(axis=1, keepdims=True) / against)
    trust = np.where(neighbours >= 0, np.array([cell.presence for cell in cells], float)[neighbours], 0)
    trust *= (1 - _CLASH) * (sound * sound[neighbours, OPPOSITE])
    ponds = sum(int((cell.likelihoods[:, -1] > CLEAR_SIDE).sum()) for cell in cells if cell.holds_tile)
    prior = _box_prior() * np.where(_WITH_POND, min(1.0, _NO_EXPANSION * _CLEAR_POND_GAIN ** min(ponds, 9)), 1)

    received = np.ones_like(own)
    for _ in range(2):
        sent = (_products(own * received) * prior @ _SHOWS).reshape(own.shape) / received
        sent /= sent.sum(axis=2, keepdims=True)
        received = trust[..., None] * sent[neighbours, OPPOSITE] + (1 - trust[..., None]) / len(LETTERS)
    weights = _products(own * received) * prior
    return dict(zip(evidence, weights / weights.sum(axis=1, keepdims=True), strict=True))


def best_face(chances: Array, marked: Face | None) -> Face:
    """The likeliest face. Marks hold only if their sides do."""
    letters = FACES[chances.argmax()]
    return marked if marked and marked.letters == letters else face_of(letters)


@cache
def face_of(letters: str, joined: str = "") -> Face:
    """The face with these sides, whose character and fish are unknown."""
    face = parse_face(letters + joined + ":?" * (letters in ("FFFF", "PPPP")))
    return replace(face, fish=(None,) * len(face.division.ponds))


def _products(likelihoods: Array) -> Array:
    """The product of the four sides' likelihoods, by cell and face."""

    def pairs(first: Array, second: Array) -> Array:
        return np.asarray(np.einsum("ti,tj->tij", first, second).reshape(len(first), -1))

    north, east, south, west = likelihoods.swapaxes(0, 1)
    return pairs(pairs(north, east), pairs(south, west))


@cache
def _box_prior() -> Array:
    turns = np.array([len({letters[first:] + letters[:first] for first in range(4)}) for letters in FACES])
    weights = np.sqrt(np.array([copies(parse_face(letters)) for letters in FACES]) * 4 / turns).clip(max=_COMMONEST)
    least = [_MIRRORED if copies(parse_face(letters[::-1])) else _NOT_IN_BOX for letters in FACES]
    return np.asarray(np.where(_WITH_POND, np.sqrt(2 / turns), np.maximum(weights, least)))
