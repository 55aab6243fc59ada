"""The plausible alternatives to the board: another face, a missed or a false tile, or several of those."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from moutons.scorer import Board, Face
from moutons.scorer.board import box
from moutons.scorer.board.board import Cell
from moutons.scorer.board.patches import parted
from moutons.scorer.board.terrain import Terrain
from moutons.vision.geometry import beside
from moutons.vision.inference import tuning
from moutons.vision.inference.evidence import Evidence
from moutons.vision.inference.posterior import Posterior, with_unknowns
from moutons.vision.tiles.templates import TERRAINS


@dataclass(frozen=True)
class Alternative:
    """Other faces for a few cells. The first is the one to ask about."""

    faces: Mapping[Cell, Face | None]
    chance: float

    def applied_to(self, board: Board) -> Board:
        return Board({cell: face for cell, face in {**board, **self.faces}.items() if face is not None})


def alternatives_of(evidence: Evidence, posteriors: Mapping[Cell, Posterior], board: Board) -> Iterator[Alternative]:
    """Every plausible way in which one cell, perhaps with its neighbours, may have been misread."""
    for cell, posterior in posteriors.items():
        presence = evidence[cell].presence
        if cell in board and 1 - presence >= tuning.PLAUSIBLE:
            yield Alternative({cell: None}, 1 - presence)
        if cell not in board and not evidence[cell].in_sight:
            yield Alternative({cell: _closing(board, cell)}, presence)
        if cell in board and posterior.face is not posterior.marked:
            yield from (Alternative({cell: face}, tuning.JOINED) for face in joined_versions(posterior.face))
        for face, chance in posterior.likeliest(tuning.MAX_FACES, tuning.PLAUSIBLE):
            if face != board.get(cell) and (chance * presence >= tuning.PLAUSIBLE or face == posterior.face):
                yield Alternative({cell: face}, chance * presence)
                if followers := _followers(cell, face, posteriors, board, chance):
                    yield Alternative({cell: face, **followers}, chance * presence)


def _closing(board: Board, cell: Cell) -> Face:
    """For a cell that cannot be seen, the tile that would close the most."""
    north, east, south, west = (terrain or Terrain.VILLAGE for terrain in board.around(cell))
    return with_unknowns(Face((north, east, south, west)))


def joined_versions(face: Face) -> list[Face]:
    """The face with two opposite sides joined, which sides cannot show. No base tile has that, but a pond may."""
    return [with_unknowns(Face(face.sides, joined=side)) for side in parted(face.sides) if not box.copies(face)]


def _followers(
    cell: Cell, face: Face, posteriors: Mapping[Cell, Posterior], board: Board, chance: float
) -> dict[Cell, Face]:
    """The neighbours that would be misread too: two facing sides are often wrong together."""
    followers = {}
    for side, neighbour in enumerate(beside(cell)):
        facing = (side + 2) % 4
        if neighbour in board and board[neighbour].sides[facing] is not face.sides[side]:
            other, its_chance = posteriors[neighbour].best_showing(facing, TERRAINS.index(face.sides[side]))
            if its_chance > chance * tuning.FOLLOWER:
                followers[neighbour] = other
    return followers


def combined(alternatives: list[Alternative]) -> Iterator[Alternative]:
    """Pairs and triples of alternatives. Harmless alone, each may close one of an enclosure's two gaps."""
    for count in (2, 3):
        likely = [one for one in alternatives if one.chance * alternatives[0].chance ** (count - 1) >= tuning.PLAUSIBLE]
        for several in combinations(likely[: tuning.MAX_COMBINED], count):
            faces = {cell: face for alternative in several for cell, face in alternative.faces.items()}
            chance = math.prod(alternative.chance for alternative in several)
            if chance >= tuning.PLAUSIBLE and len(faces) == sum(len(alternative.faces) for alternative in several):
                yield Alternative(faces, chance)
