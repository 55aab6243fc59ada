"""What each verdict rests on, and what in that is doubtful.

A game asks only what could change the result. During play any field may be disputed, so each gets its own doubts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from moutons.scorer import Board, Remark, Verdict
from moutons.scorer.board.board import Cell, Edge, beyond
from moutons.scorer.board.terrain import SIDES
from moutons.scorer.explaining.closing import MAX_STEPS, Chance, Closing, closing
from moutons.scorer.scoring.questions import ask
from moutons.scorer.scoring.referee import Referee
from moutons.scorer.scoring.regions import find_regions
from moutons.scorer.scoring.verdicts import Forest, Pond
from moutons.scorer.scoring.wildlife import find_wildlife
from moutons.vision import Scan
from moutons.vision.inference import tuning
from moutons.vision.inference.alternatives import alternatives_of, combined, joined_versions
from moutons.vision.inference.evidence import evidence_of
from moutons.vision.inference.log import Log
from moutons.vision.inference.outliers import outlier_groups, repainted, terrain_question
from moutons.vision.inference.posterior import posteriors_of
from moutons.vision.inference.questions import FaceQuestion, TileQuestion, in_order
from moutons.vision.inference.table import Table
from moutons.vision.inference.warnings import Lost, PhotoWarning, Recognised

_MAX_TRIED = 80  # other boards. A doubt beyond them is taken to matter to whatever it touches.
_MAX_OPTIONS = 4


class Doubt(NamedTuple):
    """A question, and what the table may be if its answer is not our guess."""

    question: Remark
    cells: frozenset[Cell]
    boards: Sequence[Board]  # what the table may be instead. With none, anything may lie in those cells.


class Reservations(NamedTuple):
    """The questions and warnings that an answer waits on."""

    questions: Sequence[Remark]
    warnings: Sequence[Remark]

    @property
    def sure(self) -> bool:
        return not self.questions and all(isinstance(warning, Recognised) for warning in self.warnings)


class Inquiry:
    """The doubts of one scan, verdict by verdict."""

    def __init__(self, table: Table, log: Log, scan: Scan) -> None:
        self.scan, self._board, self._setup = scan, scan.board, scan.score.setup
        self._evidence = {scan.origin.back(cell): each for cell, each in evidence_of(table, log).items()}
        self._posteriors = posteriors_of(self._evidence)
        self._landscape = find_regions(scan.board)
        self._verdicts: dict[Board, dict[Edge, Verdict]] = {}
        self._closings: dict[int, tuple[Closing, Reservations]] = {}

    @cached_property
    def doubts(self) -> list[Doubt]:
        """The doubts about the whole table, the likeliest first."""
        board, evidence = self._board, self._evidence
        doubts = [
            Doubt(terrain_question(board, sides), frozenset(side[:2] for side in sides), list(repainted(board, sides)))
            for sides in outlier_groups(evidence, board)
        ]
        doubts += [Doubt(self._question(cell), frozenset([cell]), ()) for cell in evidence if self._is_unseen(cell)]
        singles = sorted(alternatives_of(evidence, self._posteriors, board), key=lambda each: -each.chance)
        for each in [*singles, *combined(singles)]:
            doubts.append(
                Doubt(self._question(next(iter(each.faces))), frozenset(each.faces), [each.applied_to(board)])
            )
        tried = 0
        return [
            each if (tried := tried + len(each.boards)) <= _MAX_TRIED else each._replace(boards=()) for each in doubts
        ]

    @cached_property
    def reservations(self) -> list[Reservations]:
        """What is doubtful about each enclosure."""
        return list(map(self._about, self.scan.score.enclosures))

    def closing(self, verdict: Verdict) -> tuple[Closing, Reservations]:
        """Whether an enclosure can be closed. That rests on every tile of the table, since each is one fewer to lay."""
        if verdict.id not in self._closings:
            found = closing(self._board, verdict, self.scan.score.enclosures)
            firm = found.chance in (Chance.YES, Chance.NO, Chance.BACKS)
            questions = dict.fromkeys(self._against(verdict, found) if firm else ())
            warnings = [each for each in self._warnings if firm and not isinstance(each, Recognised)]
            self._closings[verdict.id] = found, Reservations(list(questions), warnings)
        return self._closings[verdict.id]

    def _against(self, verdict: Verdict, found: Closing) -> Iterator[Remark]:
        steps = MAX_STEPS  # for all the other boards together
        # While a place may hold anything, the answer is unsure whatever the other boards give.
        for doubt in [each for each in self.doubts if not each.boards] or self.doubts:
            holds = bool(doubt.boards)
            for board in doubt.boards:
                verdicts = self._verdicts_on(board)
                if not (holds := holds and verdict.sides[0] in verdicts):
                    break
                other = closing(board, verdicts[verdict.sides[0]], set(verdicts.values()), max_steps=steps)
                holds, steps = other.chance is found.chance, steps - other.steps
            if not holds:
                yield doubt.question

    def _about(self, verdict: Verdict) -> Reservations:
        cells, gist = self._grounds(verdict), _gist(verdict)

        def matters(doubt: Doubt) -> bool:
            # With waterproof wool, a tile on the far side of a pond may bring in another field.
            if cells.isdisjoint(doubt.cells) and not (self._setup.waterproof and doubt.boards):
                return False
            others = (self._verdicts_on(board).get(verdict.sides[0]) for board in doubt.boards)
            return not doubt.boards or any(other is None or _gist(other) != gist for other in others)

        tiles = list(dict.fromkeys(doubt.question for doubt in self.doubts if matters(doubt)))
        score = replace(self.scan.score, questions=self._unknowns(verdict))
        warnings = [each for each in self._warnings if not each.cells or not cells.isdisjoint(each.cells)]
        return Reservations(in_order(tiles, score, self._evidence, self._board), warnings)

    def _grounds(self, verdict: Verdict) -> set[Cell]:
        """The cells that a verdict rests on: its tiles, those of its forests and ponds, and where they may run on."""
        wilds: list[Forest | Pond] = [*verdict.forests, *verdict.ponds]
        sides = [*verdict.sides, *(side for wild in wilds for side in wild.sides)]
        if self._setup.waterproof and verdict.ponds:  # another field of its colour may join it, or be kept from it
            sides += [
                side for each in self.scan.score.enclosures if each.colour == verdict.colour for side in each.sides
            ]
        return {cell for row, col, side in sides for cell in ((row, col), beyond((row, col), side))}

    def _unknowns(self, verdict: Verdict) -> tuple[Remark, ...]:
        """The questions about its characters and fish. Fish count only in a closed pond, and for one that scores."""
        wildlife, rulings = find_wildlife(self._landscape), self._setup.rulings
        wilds: list[Forest | Pond] = [
            *verdict.forests,
            *(each for each in verdict.ponds if verdict.points and not each.gaps),
        ]
        regions = (self._landscape.region_at[row, col][side] for row, col, side in (wild.sides[0] for wild in wilds))
        return ask([region for region in regions if region in wildlife], wildlife, self._board, rulings)

    @cached_property
    def _warnings(self) -> list[Remark]:
        """The warnings that bear on verdicts. A place that is lost is asked about instead."""
        return [
            each
            for each in self.scan.warnings
            if isinstance(each, Recognised)
            or not (isinstance(each, Lost) or (isinstance(each, PhotoWarning) and not each.serious))
        ]

    def _is_unseen(self, cell: Cell) -> bool:
        """Whether a cell is unseen, or a side of it is with no tile to say what it must be."""
        observed = self._evidence[cell]
        if cell not in self._board:
            return observed.is_hidden and any(self._board.around(cell))
        return observed.is_hidden or any(observed.lost_sides[n] and beyond(cell, n) not in self._board for n in SIDES)

    def _question(self, cell: Cell) -> Remark:
        observed, posterior = self._evidence[cell], self._posteriors[cell]
        likely = [face for face, _ in posterior.likeliest(_MAX_OPTIONS, tuning.PLAUSIBLE / _MAX_OPTIONS)]
        faces = [*likely, *joined_versions(posterior.face)]
        if 1 - observed.presence < tuning.PLAUSIBLE and not observed.is_hidden:
            return FaceQuestion(cell, faces)
        return TileQuestion(cell, [*faces, None] if observed.holds_tile else [None, *faces], observed.is_hidden)

    def _verdicts_on(self, board: Board) -> dict[Edge, Verdict]:
        if board not in self._verdicts:
            landscape = find_regions(board)
            verdicts = Referee(landscape, find_wildlife(landscape), self._setup).verdicts()
            self._verdicts[board] = {side: verdict for verdict in verdicts for side in verdict.sides}
        return self._verdicts[board]


def _gist(verdict: Verdict) -> object:
    """All that is said of a verdict, without the numbers that any change elsewhere would shift."""
    gaps = [(gap.side, gap.remedy == "misplaced") for gap in verdict.gaps]
    return verdict.colour, verdict.sides, gaps, [wild[1:] for wild in (*verdict.forests, *verdict.ponds)]
