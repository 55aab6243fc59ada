"""The board, its score and its doubts: a pure function of the table, the log and the set-up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from moutons.scorer import Board, Face, Remark, Score, Setup, format_board, score
from moutons.scorer.board import Cell
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.inference import tuning
from moutons.vision.inference.doubts import find_doubts
from moutons.vision.inference.evidence import Evidence, evidence_of
from moutons.vision.inference.log import Act, Answer, Entry, Log
from moutons.vision.inference.posterior import Posterior, posteriors_of
from moutons.vision.inference.questions import in_order
from moutons.vision.inference.table import Placement, Table
from moutons.vision.inference.warnings import BY_KIND, PhotoWarning, Recognised, Unclear, Unfamiliar

_LIKELY_FACES = 5
_SILENCE = Log()


@dataclass(frozen=True)
class Tile:
    row: int
    col: int
    face: Face  # the best guess
    confidence: float  # the chance that a tile lies here and has these four sides
    corners: tuple[tuple[float, float], ...]  # in the upright, full-size photo: north-west first, then clockwise
    likely: tuple[Face, ...]  # the best guess and the next best

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "face": str(self.face),
            "confidence": round(self.confidence, 3),
            "corners": [list(corner) for corner in self.corners],
            "likely": [str(face) for face in self.likely],
        }


@dataclass(frozen=True)
class Scan:
    """The questions and warnings are those of the photo and those of its `score` together."""

    tiles: tuple[Tile, ...]
    board: Board
    score: Score
    questions: tuple[Remark, ...]  # the one that matters most first
    warnings: tuple[Remark, ...]
    certain: bool  # no question and no warning could change a player's points or the winners
    origin: Placement = field(default=Placement(), compare=False)  # from its rows and columns to the cells' ids

    def to_json(self) -> dict[str, Any]:
        return {
            "tiles": [tile.to_json() for tile in self.tiles],
            "board": format_board(self.board),
            **self.score.to_json(),
            "certain": self.certain,
            "questions": [question.to_json() for question in self.questions],
            "warnings": [warning.to_json() for warning in self.warnings],
        }


def infer(table: Table, log: Log = _SILENCE, setup: Setup = DEFAULT_SETUP) -> Scan:
    """It needs no picture, so it is quick to do again after each answer. Only here do rows and columns start at 0."""
    known = evidence_of(table, log)
    rows, cols = zip(*([cell for cell, observed in known.items() if observed.holds_tile] or [(0, 0)]), strict=True)
    origin = Placement(0, min(rows), min(cols))
    evidence = {origin.back(cell): observed for cell, observed in known.items()}
    answers = {origin.back(cell): answer for cell, answer in log.answers.items()}
    posteriors = posteriors_of(evidence)
    board = Board({cell: posteriors[cell].face for cell, observed in evidence.items() if observed.holds_tile})
    result = score(board, setup)
    doubts = find_doubts(evidence, posteriors, board, setup)
    questions = in_order(doubts.questions, result, evidence, board)

    def is_checked(warning: Remark, vouched: Mapping[Cell, Answer]) -> bool:
        """Whether one check showed all of its cells as they now are. Those that are `vouched` for need none."""
        shown = _shown(warning, board, origin)
        cells = [cell for cell in shown if not vouched.get(cell, Answer()).face]
        checks = [entry.checked for entry in log.in_force if entry.warning == warning.kind]
        return any(all(checked.get(cell) == shown[cell] for cell in cells) for checked in checks)

    flaws = [
        BY_KIND[flaw.kind.value](list(map(origin.back, flaw.cells)), flaw.serious)
        for layer in table.layers
        for flaw in layer.placed.flaws
    ]
    flaws += [*([] if doubts.exhaustive else [Unclear()]), *_recognitions(evidence, answers, board)]
    flaws = [warning for warning in flaws if not is_checked(warning, log.answers)]
    faults = [warning for warning in result.warnings if not is_checked(warning, {})]
    certain = not questions and (result.certain or not faults) and not any(each.serious for each in flaws)
    doubted = any(isinstance(warning, Unfamiliar) for warning in flaws)
    trust = {cell: tuning.STRANGE_PHOTO if doubted and not answers.get(cell, Answer()).face else 1 for cell in board}
    tiles = tuple(_tile(cell, evidence, posteriors[cell], trust[cell]) for cell in board)
    return Scan(tiles, board, result, questions, (*flaws, *faults), certain, origin)


def check_of(scan: Scan, kind: str) -> Entry:
    """The entry for "I checked the table": it covers the cells and faces that this kind of warning showed."""
    shown = (_shown(warning, scan.board, scan.origin) for warning in scan.warnings if warning.kind == kind)
    return Entry(Act.CHECK, warning=kind, checked={cell: letters for each in shown for cell, letters in each.items()})


def _tile(cell: Cell, evidence: Evidence, posterior: Posterior, trust: float) -> Tile:
    faces, chances = zip(*posterior.likeliest(_LIKELY_FACES, 1e-9), strict=True)
    observed = evidence[cell]
    # The chances take the templates at their word, which they do not deserve on inks that they have never seen.
    trust *= tuning.STRANGE_SIDE ** sum(label is not None for label in observed.strange)
    corners = tuple((x, y) for x, y in observed.corners.round(1).tolist())
    return Tile(*cell, posterior.face, observed.presence * chances[0] * trust, corners, faces)


def _shown(warning: Remark, board: Board, origin: Placement) -> dict[Cell, str]:
    """A warning about no cell in particular is about them all."""
    return {origin.of(cell): board[cell].letters if cell in board else "" for cell in warning.cells or board}


def _recognitions(evidence: Evidence, answers: Mapping[Cell, Answer], board: Board) -> Iterator[PhotoWarning]:
    """Nothing can check a lesson about fish, so the players are always shown where one was used."""
    said = {cell for cell, answer in answers.items() if answer.face or answer.marks}
    marked = [cell for cell, face in board.items() if face.letters == "FFFF" or face.division.ponds]
    if cells := [cell for cell in marked if board[cell] == evidence[cell].marked and cell not in said]:
        yield Recognised(cells, serious=False)
