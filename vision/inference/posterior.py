"""Weighs every face for each tile: by its own sides, by what its neighbours show it, and by what the box holds.

The last two are weak priors, since real tables hold misplaced tiles. A side that they overturn keeps a chance of its
own, and so becomes a question if it matters.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product

import numpy as np

from moutons.scorer import Face, parse_face
from moutons.scorer.board import box, drafts
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import OPPOSITE
from moutons.vision.arrays import Likelihoods, Matrix, Values
from moutons.vision.geometry import beside
from moutons.vision.inference.evidence import Evidence
from moutons.vision.settings import Settings
from moutons.vision.tiles.observation import ObservedCell
from moutons.vision.tiles.templates import POND, TERRAINS
from moutons.vision.tiles.water import Water

_ROUNDS = 2  # of messages between neighbours
_SIDES = np.array(list(product(range(len(TERRAINS)), repeat=4)))  # of every face there could be
_SHOWS = np.eye(len(TERRAINS))[_SIDES].reshape(len(_SIDES), -1)  # by face, side and terrain
_WITH_POND = (_SIDES == POND).any(axis=1)


@dataclass(frozen=True)
class Posterior:
    """The chance of every face, should the cell hold a tile."""

    chances: Values  # one for each row of _SIDES
    marked: Face | None  # answered or recognised; its marks hold if its sides do
    water: Water | None  # in which its fish may be counted
    guessed: float = 1  # the chance of its lost sides. The other chances take them as given.

    @cached_property
    def _best(self) -> int:
        return int(self.chances.argmax())

    @cached_property
    def face(self) -> Face:
        best = _face(self._best)
        face = self.marked if self.marked and self.marked.sides == best.sides else best
        return self.water.counted(face) if self.water else face

    @property
    def is_marked(self) -> bool:
        return self.marked is not None and self.marked.sides == self.face.sides

    def likeliest(self, count: int, least: float) -> list[tuple[Face, float]]:
        """Up to `count` faces with their chances, the best guess first."""
        (numbers,) = (self.chances >= min(least, self.chances[self._best])).nonzero()
        numbers = numbers[np.argsort(-self.chances[numbers], kind="stable")[:count]]
        return [(_face(n) if rank else self.face, float(self.chances[n])) for rank, n in enumerate(numbers.tolist())]

    def best_showing(self, side: int, terrain: int) -> tuple[Face, float]:
        """The likeliest face with this terrain on this side, and its chance."""
        chances = self.chances * (_SIDES[:, side] == terrain)
        return _face(int(chances.argmax())), float(chances.max())


def posteriors_of(evidence: Evidence, settings: Settings) -> dict[Cell, Posterior]:
    cells = list(evidence.values())
    if not cells:
        return {}
    own = np.array([cell.likelihoods for cell in cells], float) + 1e-12
    numbers = {cell: number for number, cell in enumerate(evidence)}
    neighbours = np.array([[numbers.get(other, -1) for other in beside(cell)] for cell in evidence])
    trust = np.where(neighbours >= 0, np.array([cell.presence for cell in cells])[neighbours], 0)
    trust *= (1 - settings.misplaced) * _well_placed(own, neighbours, settings)
    trust *= ~np.array([cell.lost_sides for cell in cells])[neighbours, OPPOSITE]  # a guess vouches for nothing
    prior = _box_prior(settings.not_in_box) * np.where(_WITH_POND, _pond_weight(cells, settings), 1)

    # Belief propagation: a tile's message to a neighbour leaves out what that neighbour sent it.
    received = np.ones_like(own)
    for _ in range(_ROUNDS):
        sent = (_weights(own * received, prior) @ _SHOWS).reshape(own.shape) / received
        sent /= sent.sum(axis=2, keepdims=True)
        received = trust[..., None] * sent[neighbours, OPPOSITE] + (1 - trust[..., None]) / len(TERRAINS)
    chances = _weights(own * received, prior)
    chances /= chances.sum(axis=1, keepdims=True)
    posteriors = {cell: Posterior(chances[n], cells[n].marked, cells[n].water) for cell, n in numbers.items()}
    hidden = [cell for cell, observed in evidence.items() if any(observed.lost_sides)]
    for number, cell in enumerate(hidden):
        posteriors[cell] = _fitted(cell, evidence, posteriors, unsettled=hidden[number:])
    return posteriors


def _fitted(
    cell: Cell, evidence: Evidence, posteriors: Mapping[Cell, Posterior], unsettled: Collection[Cell]
) -> Posterior:
    """A tile's posterior with each lost side fixed: to the side that it faces, or else to its best guess."""
    chances, lost = posteriors[cell].chances, np.array(evidence[cell].lost_sides)
    for side, other in enumerate(beside(cell)):
        is_tile = other in evidence and evidence[other].holds_tile
        if lost[side] and is_tile and not (other in unsettled and evidence[other].lost_sides[OPPOSITE[side]]):
            facing = TERRAINS.index(posteriors[other].face.sides[OPPOSITE[side]])
            chances = (chances + 1e-200) * (_SIDES[:, side] == facing)
    chances = chances * (_SIDES[:, lost] == _SIDES[chances.argmax(), lost]).all(axis=1)
    return replace(posteriors[cell], chances=chances / chances.sum(), guessed=float(chances.sum()))


def with_unknowns(face: Face) -> Face:
    """The face with its character and fish marked unknown. Sides cannot tell them, and they are never guessed."""
    if face.letters in ("FFFF", "PPPP"):
        face = replace(face, character=Character.UNKNOWN)
    return drafts.uncounted(face)


def _well_placed(likelihoods: Likelihoods, neighbours: Matrix, settings: Settings) -> Matrix:
    """For each seam, the chance that neither tile is misplaced, going by their other seams."""
    agreements = (likelihoods * likelihoods[neighbours, OPPOSITE]).sum(axis=2)
    against = np.where(neighbours >= 0, (1 / len(TERRAINS)) / (agreements + settings.misplaced / len(TERRAINS)), 1)
    sound = 1 / (1 + settings.misplaced * against.prod(axis=1, keepdims=True) / against)
    return np.asarray(sound * sound[neighbours, OPPOSITE])


def _pond_weight(cells: list[ObservedCell], settings: Settings) -> float:
    """The prior weight of faces with a pond, which grows with each clear pond side on the table.

    Forest under glare looks like a pond. But a game with the expansion shows several ponds, some of them clearly.
    """
    clear = sum(int((cell.likelihoods[:, POND] > settings.clear_side).sum()) for cell in cells if cell.holds_tile)
    return min(1.0, settings.not_in_box * settings.clear_pond_gain ** min(clear, 9))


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
def _box_prior(not_in_box: float) -> Values:
    """The prior weight of each face. The square root keeps the box's list from outweighing the photo."""
    places = len(TERRAINS) ** np.arange(4)[::-1]
    turned = np.array([np.roll(_SIDES, turns, axis=1) @ places for turns in range(4)])
    turns, copies = 4 / (turned == turned[0]).sum(axis=0), np.zeros(len(_SIDES))
    for face in {face.letters: face for face in box.FACES}.values():
        copies[turned[:, int(places @ list(map(TERRAINS.index, face.sides)))]] = box.copies(face)
    # The list is second-hand, so a mirror image counts too.
    copies = np.where(copies, copies, copies[_SIDES[:, ::-1] @ places])
    weights = np.maximum(np.sqrt(copies * 4 / turns), not_in_box)
    return np.asarray(np.where(_WITH_POND, np.sqrt(2 / turns), weights))
