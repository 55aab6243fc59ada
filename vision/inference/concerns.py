"""What a doubt may bear on: the totals, the winner, one verdict, or whether one field can be closed."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from functools import cache

from moutons.scorer import Board, Score, Setup, Verdict
from moutons.scorer.board.board import Cell, Edge, beyond
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.explaining.closing import MAX_STEPS, Closing, closing
from moutons.scorer.scoring.outcomes import Prospects, prospects
from moutons.scorer.scoring.referee import Referee
from moutons.scorer.scoring.regions import find_regions
from moutons.scorer.scoring.unseen import terrains_at_stake
from moutons.scorer.scoring.verdicts import Forest, Pond
from moutons.scorer.scoring.wildlife import find_wildlife
from moutons.vision.inference.alternatives import Faces, applied

_MAX_JUDGED = 60  # other boards, for all verdicts together


class Boards:
    """One board, and what would come of others that differ from it. Each is scored once."""

    def __init__(self, board: Board, setup: Setup) -> None:
        self.board, self.setup = board, setup
        self._prospects = cache(lambda faces: prospects(applied(dict(faces), board), setup))
        self._verdicts: dict[Hashable, dict[Edge, Verdict]] = {}

    def prospects(self, faces: Faces) -> Prospects:
        return self._prospects(frozenset(faces.items()))

    def verdicts(self, faces: Faces) -> dict[Edge, Verdict]:
        """The verdict at each side. There are none once too many boards have been judged."""
        if (key := frozenset(faces.items())) not in self._verdicts and len(self._verdicts) < _MAX_JUDGED:
            landscape = find_regions(applied(faces, self.board))
            verdicts = Referee(landscape, find_wildlife(landscape), self.setup).verdicts()
            self._verdicts[key] = {side: verdict for verdict in verdicts for side in verdict.sides}
        return self._verdicts.get(key, {})


class Concern:
    """A doubt matters to a concern if one of its alternatives changes the `result`. This one is the totals."""

    of_result = True  # and not of one field, whose questions must not give away who leads

    def __init__(self, boards: Boards) -> None:
        self.boards = boards

    def result(self, faces: Faces) -> Hashable:
        return self.boards.prospects(faces)[:2]

    def changed_by(self, faces: Faces) -> bool:
        return self.result(faces) != self.result({})

    def rests_on(self, cells: Collection[Cell]) -> bool:
        return True

    def unseen(self, cells: Collection[Cell]) -> tuple[set[Cell], set[Terrain]]:
        """Which of these unseen cells could bear on it, and by which terrains."""
        terrains = terrains_at_stake(self.boards.board, cells, self.boards.setup) if cells else set()
        return set(cells) if terrains else set(), terrains


class Winner(Concern):
    def result(self, faces: Faces) -> Hashable:
        return self.boards.prospects(faces).winners


class OneVerdict(Concern):
    of_result = False

    def __init__(self, boards: Boards, verdict: Verdict, score: Score) -> None:
        super().__init__(boards)
        self._verdict = verdict
        wilds: list[Forest | Pond] = [*verdict.forests, *verdict.ponds]
        sides = [*verdict.sides, *(side for wild in wilds for side in wild.sides)]
        if boards.setup.waterproof and verdict.ponds:  # another field of its colour may join it, or be kept from it
            sides += [side for each in score.enclosures if each.colour == verdict.colour for side in each.sides]
        self._grounds = {cell for row, col, side in sides for cell in ((row, col), beyond((row, col), side))}

    def changed_by(self, faces: Faces) -> bool:
        # With waterproof wool, a tile on the far side of a pond may bring in another field.
        if not (self.rests_on(faces) or self.boards.setup.waterproof):
            return False
        other = self.boards.verdicts(faces).get(self._verdict.sides[0])
        return _gist(other) != _gist(self._verdict) if other else self.rests_on(faces)

    def rests_on(self, cells: Collection[Cell]) -> bool:
        return not self._grounds.isdisjoint(cells)

    def unseen(self, cells: Collection[Cell]) -> tuple[set[Cell], set[Terrain]]:
        return self._grounds.intersection(cells), {Terrain[self._verdict.colour.upper()], Terrain.FOREST, Terrain.POND}


class Closable(Concern):
    """Whether a field can be closed. That rests on every tile of the table, since each is one fewer to lay."""

    of_result = False

    def __init__(self, boards: Boards, verdict: Verdict, found: Closing) -> None:
        super().__init__(boards)
        self._side, self._found, self._steps = verdict.sides[0], found, MAX_STEPS  # for all the other boards together

    def changed_by(self, faces: Faces) -> bool:
        if self._side not in (verdicts := self.boards.verdicts(faces)):
            return True
        board = applied(faces, self.boards.board)
        other = closing(board, verdicts[self._side], set(verdicts.values()), max_steps=self._steps)
        self._steps -= other.steps
        return other.chance is not self._found.chance

    def unseen(self, cells: Collection[Cell]) -> tuple[set[Cell], set[Terrain]]:
        return set(cells), set(Terrain)


def _gist(verdict: Verdict) -> object:
    """All that is said of a verdict, without the numbers that any change elsewhere would shift."""
    gaps = [(gap.side, gap.remedy == "misplaced") for gap in verdict.gaps]
    return verdict.colour, verdict.sides, gaps, [wild[1:] for wild in (*verdict.forests, *verdict.ponds)]
