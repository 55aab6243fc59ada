"""The one measure of doubt: which questions could change the totals, the winner, or one verdict."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from moutons.scorer import Remark, Score, Verdict
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.explaining.closing import Chance, Closing, closing
from moutons.scorer.scoring.faults import Misplaced, NotInBox
from moutons.scorer.scoring.questions import FishQuestion, ask
from moutons.scorer.scoring.regions import Landscape, find_regions
from moutons.scorer.scoring.verdicts import Forest, Pond
from moutons.scorer.scoring.wildlife import find_wildlife
from moutons.vision.geometry import around
from moutons.vision.inference import belonging
from moutons.vision.inference.alternatives import MAX_SCORED, Alternative, Faces, combined, misreadings
from moutons.vision.inference.concerns import Boards, Closable, Concern, OneVerdict, Winner
from moutons.vision.inference.hidden_questions import hidden_questions
from moutons.vision.inference.outliers import outlier_groups, repainted, terrain_question
from moutons.vision.inference.questions import BoxQuestion, JoinQuestion, SpareQuestion
from moutons.vision.inference.reading import Reading
from moutons.vision.inference.screens import in_order, is_water
from moutons.vision.inference.unseen import Unseen

_MAX_GROUPS = 12  # clusters of outliers that are scored
_WINNER_STAKE = 30  # points that a change of winner counts for, in the order of questions


class Doubts(NamedTuple):
    questions: Sequence[Remark]  # the one that matters most first
    exhaustive: bool = True  # false if there were too many alternatives to score them all


class Inquiry:
    """The doubts of one reading. `faults` are those of its score's warnings that nobody has checked."""

    def __init__(self, reading: Reading, score: Score, faults: Sequence[Remark]) -> None:
        self.reading, self._score, self._faults = reading, score, faults
        self._boards, self._unseen = Boards(reading.board, score.setup), Unseen(reading)
        self._groups = outlier_groups(reading.evidence, reading.board, reading.settings)[:_MAX_GROUPS]
        self._alternatives = sorted([*belonging.other_joins(reading), *misreadings(reading)], key=lambda a: -a.chance)
        self._closings: dict[int, tuple[Closing, Sequence[Remark] | None]] = {}

    @cached_property
    def of_totals(self) -> Doubts:
        with_fish = any(isinstance(question, FishQuestion) for question in self._score.questions)
        questions, exhaustive = self._about(Concern(self._boards), self.faults_matter, with_fish)
        return Doubts(in_order(questions, self._score, self.reading), exhaustive)

    @cached_property
    def faults_matter(self) -> bool:
        """Whether the totals could change if the board were as it should be."""
        return self._faults_change(Concern(self._boards), self._score.certain)

    @cached_property
    def winner_is_sure(self) -> bool:
        """Whether no doubt changes the winners: alone, or with all the others that narrow the lead."""
        winner = Winner(self._boards)
        if not (winners := self._boards.prospects({}).winners):
            return False
        # An answer about outliers has the photo read again, which may bring up anything.
        if self._faults_change(winner, self._score.decided) or self._outliers(Concern(self._boards), False):
            return False
        if self._about(winner, False) != Doubts([]):
            return False
        cells, terrains = winner.unseen(self._unseen.cells)
        if (unknowns := self._unseen.unknowns(cells, terrains)).count > MAX_SCORED:
            return False
        others = [*(each.faces for each in self._alternatives), *unknowns.completions().values()]
        others += [faces for sides in self._groups for faces in self._repainted(sides)]
        players = self._boards.prospects({}).leads
        return all(self._holds_against(winner, others, player, 1 if player in winners else -1) for player in players)

    def _holds_against(self, winner: Concern, others: Sequence[Faces], player: str, sign: int) -> bool:
        """Whether the winners stay, as alternatives are piled up that lower a winner's lead, or raise a loser's."""
        worst: Faces = {}
        for _ in range(MAX_SCORED // len(others) + 1):
            worse = [{**worst, **faces} for faces in others if worst.keys().isdisjoint(faces)]
            if any(map(winner.changed_by, worse)):
                return False
            closest = min([worst, *worse], key=lambda faces: sign * self._boards.prospects(faces).leads[player])
            if closest is worst:
                return True
            worst = closest
        return False

    @cached_property
    def of_verdicts(self) -> list[Sequence[Remark]]:
        """The questions that each enclosure's verdict waits on."""
        landscape = find_regions(self.reading.board)
        found: list[Sequence[Remark]] = []
        for verdict in self._score.enclosures:
            questions = self._about(self.concern(verdict), True).questions
            score = replace(self._score, questions=self._unknowns(verdict, landscape))
            found.append(list(in_order(questions, score, self.reading, of_totals=False)))
        return found

    def concern(self, verdict: Verdict) -> Concern:
        return OneVerdict(self._boards, verdict, self._score)

    def of_closing(self, verdict: Verdict) -> tuple[Closing, Sequence[Remark] | None]:
        """Whether an enclosure can be closed, and the questions that a firm answer waits on."""
        if verdict.id not in self._closings:
            found = closing(self.reading.board, verdict, self._score.enclosures)
            firm = found.chance in (Chance.YES, Chance.NO, Chance.BACKS)
            questions = self._about(Closable(self._boards, verdict, found), True).questions if firm else None
            self._closings[verdict.id] = found, questions
        return self._closings[verdict.id]

    def _faults_change(self, concern: Concern, survives_repairs: bool) -> bool:
        # One misplaced tile is a slip, and can be tried every way. Several may be parts that lie wrongly, or twice.
        misplaced = sum(isinstance(each, Misplaced) for each in self._faults)
        strays = belonging.strays(self.reading.board) if misplaced else ()
        several = misplaced > 1 or self._is_misread_together()
        return bool(self._faults) and (several or not survives_repairs or any(map(concern.changed_by, strays)))

    def _is_misread_together(self) -> bool:
        """Whether a face that the box lacks touches a hidden tile, or an unclear one that it lacks too."""
        evidence, clear = self.reading.evidence, self.reading.settings.clear_side
        foreign = {each.cells[0] for each in self._faults if isinstance(each, NotInBox)}
        poor = {cell for cell in self.reading.board if evidence[cell].hidden}
        poor |= {cell for cell in foreign if evidence[cell].likelihoods.max(axis=1).min() < clear}
        return any(not poor.isdisjoint(around(cell)) for cell in foreign)

    def _about(self, concern: Concern, faults_matter: bool, with_fish: bool = False) -> Doubts:
        """The questions about tiles, and not characters or fish, whose answers could change a concern."""
        hidden, outliers = hidden_questions(self.reading, self._unseen, concern), self._outliers(concern, with_fish)
        # Those answers will have the photo read again, so the same tiles' other doubts can wait.
        waiting = {(row, col) for sides in outliers for row, col, _ in sides}
        alternatives = [each for each in self._alternatives if waiting.isdisjoint(each.faces)]
        seen = self._at_stake(alternatives, concern)
        if not (seen or outliers or hidden) and len(alternatives) <= MAX_SCORED:
            alternatives = self._combined
            seen = self._at_stake(alternatives, concern)
        exhaustive = len(alternatives) <= MAX_SCORED
        if not exhaustive and not (seen or outliers or hidden):  # any answer brings the end nearer
            near = [each.ask for each in alternatives[MAX_SCORED:] if concern.rests_on(each.faces)]
            seen = [ask() for ask in near[:1]]
        joins = [each for each in seen if isinstance(each, JoinQuestion)]
        terrains = [terrain_question(self.reading.board, sides) for sides in outliers]
        questions = list(dict.fromkeys([*joins, *hidden, *terrains, *seen]))
        return Doubts(questions or list(self._too_many(concern, faults_matter)), exhaustive)

    @cached_property
    def _combined(self) -> list[Alternative]:
        return sorted(combined(self._alternatives, self.reading.settings), key=lambda alternative: -alternative.chance)

    def _outliers(self, concern: Concern, with_fish: bool) -> list[list[Edge]]:
        """The clusters that matter. Water need not, if it can be asked about `with_fish` on their screen."""

        def matters(sides: Sequence[Edge]) -> bool:
            return any(map(concern.changed_by, self._repainted(sides)))

        groups = [sides for sides in self._groups if concern.rests_on({side[:2] for side in sides})]
        found = [sides for sides in groups if (with_fish and is_water(sides, self.reading)) or matters(sides)]
        return groups if not found and groups[1:] and matters([side for sides in groups for side in sides]) else found

    def _repainted(self, sides: Sequence[Edge]) -> Iterator[Faces]:
        return repainted(self.reading.evidence, self.reading.board, sides, self.reading.settings)

    def _at_stake(self, alternatives: Sequence[Alternative], concern: Concern) -> list[Remark]:
        """The questions to ask, by how likely each is to find an error and how much that would change."""
        urgency: dict[Remark, float] = {}
        asked: set[Cell] = set()
        for faces, chance, question in alternatives[:MAX_SCORED]:
            # A question that is already asked settles every alternative that touches its cells.
            if asked.isdisjoint(faces) and concern.changed_by(faces):
                urgency[remark := question()] = chance * self._stake(faces)
                asked.update(remark.cells)
        return sorted(urgency, key=lambda question: -urgency[question])

    def _stake(self, faces: Faces) -> int:
        """How much an alternative would change the outcome, in points."""
        ours, theirs = (self._boards.prospects(each).outcome for each in ({}, faces))
        points = sum(abs(a - b) for a, b in zip(ours.points, theirs.points, strict=True))
        return 1 + points + _WINNER_STAKE * (ours.winners != theirs.winners)

    def _too_many(self, concern: Concern, faults_matter: bool) -> Iterator[Remark]:
        """The question about tiles that should not be there. It comes last, since a misreading looks the same."""
        spares, (crowd, excess) = self._intruders
        if spares and concern.rests_on(spares) and (faults_matter or concern.changed_by(dict.fromkeys(spares))):
            yield SpareQuestion(spares)
        # Several tiles too many are no slip of the list: a part of the photo may be repeated, or another game's.
        elif crowd and concern.rests_on(crowd) and (excess > 1 or any(concern.changed_by({c: None}) for c in crowd)):
            yield BoxQuestion(crowd, excess)

    @cached_property
    def _intruders(self) -> tuple[list[Cell], tuple[list[Cell], int]]:
        return belonging.spares(self.reading), belonging.surplus(self.reading)

    def _unknowns(self, verdict: Verdict, landscape: Landscape) -> tuple[Remark, ...]:
        """The questions about its characters and fish. Fish count only in a closed pond, and for one that scores."""
        wilds: list[Forest | Pond] = [*verdict.forests, *(p for p in verdict.ponds if verdict.points and not p.gaps)]
        if not wilds:
            return ()
        wildlife = find_wildlife(landscape)
        regions = (landscape.region_at[row, col][side] for row, col, side in (wild.sides[0] for wild in wilds))
        return ask([each for each in regions if each in wildlife], wildlife, landscape.board, self._score.setup.rulings)
