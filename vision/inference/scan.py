"""The board, its score and its doubts: a pure function of the table, the log and the set-up."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from moutons.scorer import Board, Face, Remark, Score, Setup, format_board, score
from moutons.scorer.board.board import Cell
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.inference import tuning
from moutons.vision.inference.doubts import find_doubts
from moutons.vision.inference.evidence import Evidence, evidence_of
from moutons.vision.inference.layers import Placement
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.posterior import Posterior, posteriors_of
from moutons.vision.inference.questions import in_order
from moutons.vision.inference.review import Review, shown_by
from moutons.vision.inference.table import Table
from moutons.vision.inference.warnings import SeveralLayouts, Unfamiliar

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
    photo: int | None = None  # of several files, the one that its corners are in, from 0
    frame: int | None = None  # if that is a video

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None} | {
            "face": str(self.face),
            "confidence": round(self.confidence, 3),
            "corners": [list(corner) for corner in self.corners],
            "likely": [str(face) for face in self.likely],
        }


@dataclass(frozen=True)
class Scan:
    """A table as it was read and scored. Its questions and warnings are the photo's and its `score`'s together."""

    tiles: tuple[Tile, ...]
    board: Board
    score: Score
    questions: tuple[Remark, ...]  # the one that matters most first
    warnings: tuple[Remark, ...]
    certain: bool  # no question and no warning could change a player's points or the winners
    origin: Placement = field(default=Placement(), compare=False)  # from its rows and columns to the cells' ids
    merged: tuple[bool, ...] = ()  # for each of several files, whether it is part of the table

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
    """Works out the board, its score and its doubts, from no picture. Only here do rows and columns start at 0."""
    known = evidence_of(table, log)
    rows, cols = zip(*([cell for cell, observed in known.items() if observed.holds_tile] or [(0, 0)]), strict=True)
    origin = Placement(0, min(rows), min(cols))
    evidence = {origin.back(cell): observed for cell, observed in known.items()}
    posteriors = posteriors_of(evidence)
    board = Board({cell: posteriors[cell].face for cell, observed in evidence.items() if observed.holds_tile})
    result = score(board, setup)

    review = Review(table, log, origin, evidence, board)
    unseen = review.unseen(setup)
    doubts = find_doubts(evidence, posteriors, board, setup, unseen)
    questions = in_order(doubts.questions, result, evidence, board)
    flaws = review.photo_warnings(unseen, doubts.exhaustive)
    faults = [warning for warning in result.warnings if not review.is_checked(warning)]
    certain = not questions and (result.certain or not faults) and not any(each.serious for each in flaws)

    doubted = any(isinstance(warning, Unfamiliar | SeveralLayouts) for warning in flaws)
    trust = {cell: tuning.OUTLIER_PHOTO if doubted and not review.answer(cell).face else 1 for cell in board}
    tiles = tuple(_tile(cell, evidence, posteriors[cell], trust[cell]) for cell in board)
    return Scan(tiles, board, result, questions, (*flaws, *faults), certain, origin)


def check_of(scan: Scan, kind: str) -> Entry:
    """The entry for "I checked the table": it covers the cells and faces that this kind of warning showed."""
    shown = (shown_by(warning, scan.board, scan.origin) for warning in scan.warnings if warning.kind == kind)
    return Entry(Act.CHECK, warning=kind, checked={cell: letters for each in shown for cell, letters in each.items()})


def with_sources(scan: Scan, table: Table, merged: Sequence[bool]) -> Scan:
    """The scan of a table of several files, with each tile's file and frame."""
    layers = [table.layer_at(scan.origin.of((tile.row, tile.col))) for tile in scan.tiles]
    tiles = (replace(tile, photo=each.file, frame=each.frame) for tile, each in zip(scan.tiles, layers, strict=True))
    return replace(scan, tiles=tuple(tiles), merged=tuple(merged))


def _tile(cell: Cell, evidence: Evidence, posterior: Posterior, trust: float) -> Tile:
    faces, chances = zip(*posterior.likeliest(_LIKELY_FACES, 1e-9), strict=True)
    observed = evidence[cell]
    # The chances take the templates at their word, which they do not deserve on inks that they have never seen.
    trust *= tuning.OUTLIER_SIDE ** sum(label is not None for label in observed.outliers)
    corners = tuple((x, y) for x, y in observed.corners.round(1).tolist())
    return Tile(*cell, posterior.face, observed.presence * chances[0] * trust, corners, faces)
