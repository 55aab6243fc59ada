"""The board, its score and its doubts: a pure function of the table, the log and the set-up."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from moutons.scorer import Board, Face, Remark, Score, Setup, format_board, score
from moutons.scorer.board import box
from moutons.scorer.board.board import Cell
from moutons.scorer.scoring.faults import NotInBox
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.arrays import Points
from moutons.vision.geometry import project, square_to
from moutons.vision.inference.inquiry import Inquiry
from moutons.vision.inference.layers import Placement
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.ponds import fish_on
from moutons.vision.inference.questions import PhotoQuestion
from moutons.vision.inference.reading import Reading
from moutons.vision.inference.review import Review, shown_by
from moutons.vision.inference.table import Table
from moutons.vision.inference.warnings import Hidden, SeveralLayouts, Unfamiliar
from moutons.vision.settings import DEFAULTS, Settings

_LIKELY_FACES = 5
_SILENCE = Log()

Corners = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Tile:
    row: int
    col: int
    face: Face  # the best guess
    confidence: float  # the chance that a tile lies here and has these four sides
    corners: Corners  # in the upright, full-size photo: north-west first, then clockwise
    likely: tuple[Face, ...]  # the best guess and the next best
    photo: int | None = None  # of several files, the one that its corners are in, from 0
    frame: int | None = None  # if that is a video
    fish: Corners | None = None  # on a tile with a pond: where they are, or are proposed to be while its count is open

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None} | {
            "face": str(self.face),
            "confidence": round(self.confidence, 3),
            "corners": [list(corner) for corner in self.corners],
            "likely": [str(face) for face in self.likely],
            **({} if self.fish is None else {"fish": [list(point) for point in self.fish]}),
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
    decided: bool  # none could change the winners
    inquiry: Inquiry = field(compare=False, repr=False)
    origin: Placement = field(default=Placement(), compare=False)  # from its rows and columns to the cells' ids
    merged: tuple[bool, ...] = ()  # for each of several files, whether it is part of the table
    aside: tuple[Corners, ...] = ()  # in a single photo: the tiles near the layout that are not counted

    def to_json(self) -> dict[str, Any]:
        return {
            "tiles": [tile.to_json() for tile in self.tiles],
            "aside": [[list(corner) for corner in corners] for corners in self.aside],
            "board": format_board(self.board),
            **self.score.to_json(),
            "certain": self.certain,
            "decided": self.decided,
            "questions": [question.to_json() for question in self.questions],
            "warnings": [warning.to_json() for warning in self.warnings],
        }


def infer(table: Table, log: Log = _SILENCE, setup: Setup = DEFAULT_SETUP, settings: Settings = DEFAULTS) -> Scan:
    """Works out the board, its score and its doubts, from no picture. Only here do rows and columns start at 0."""
    reading = Reading.of(table, log, settings)
    board, review, result = reading.board, Review(reading), score(reading.board, setup)
    faults = [each for each in result.warnings if not (review.is_checked(each) or _is_theirs(each, table.extras))]
    inquiry = Inquiry(reading, result, faults)
    questions, exhaustive = inquiry.of_totals
    flaws = review.photo_warnings(questions, exhaustive)
    sound = not any(each.serious and not isinstance(each, Hidden) for each in flaws)
    certain = sound and not questions and not inquiry.faults_matter
    decided = certain or (sound and inquiry.winner_is_sure)

    doubted = any(isinstance(warning, Unfamiliar | SeveralLayouts) for warning in flaws)
    trust = {cell: 0.5 if doubted and not reading.answer(cell).face else 1 for cell in board}
    tiles = tuple(_tile(cell, reading, trust[cell]) for cell in board)
    return Scan(
        tiles,
        board,
        result,
        tuple(questions),
        (*flaws, *faults),
        certain,
        decided,
        inquiry,
        reading.origin,
        aside=_aside(reading),
    )


def check_of(scan: Scan, kind: str) -> Entry:
    """The entry for "I checked the table": it covers the cells and faces that this kind of warning showed.

    It settles no question. For a close photo that is asked for, it only stops the asking. A face that the base box
    lacks is confirmed by it, and so joins the players' box.
    """
    remarks = [*scan.warnings, *(each for each in scan.questions if isinstance(each, PhotoQuestion))]
    shown = (
        shown_by(each, scan.board, scan.origin)
        for each in remarks
        if each.kind == kind and not isinstance(each, Hidden)
    )
    unlisted = (each for each in remarks if isinstance(each, NotInBox) and each.kind == kind)
    faces = {scan.origin.of(each.cells[0]): each.face for each in unlisted if not box.copies(each.face)}
    return Entry(Act.CHECK, faces, warning=kind, checked={cell: text for each in shown for cell, text in each.items()})


def with_sources(scan: Scan, table: Table, merged: Sequence[bool]) -> Scan:
    """The scan of a table of several files, with each tile's file and frame."""
    layers = [table.layer_at(scan.origin.of((tile.row, tile.col))) for tile in scan.tiles]
    tiles = (replace(tile, photo=each.file, frame=each.frame) for tile, each in zip(scan.tiles, layers, strict=True))
    return replace(scan, tiles=tuple(tiles), merged=tuple(merged))


def _is_theirs(fault: Remark, extras: Sequence[str]) -> bool:
    """Whether it is about a face that the players have confirmed in their box."""
    return isinstance(fault, NotInBox) and not box.copies(fault.face) and not box.lacks(fault.face, extras)


def _tile(cell: Cell, reading: Reading, trust: float) -> Tile:
    observed, posterior = reading.evidence[cell], reading.posteriors[cell]
    faces, chances = zip(*posterior.likeliest(_LIKELY_FACES, 1e-9), strict=True)
    # The chances take the templates at their word, which they do not deserve on inks that they have never seen.
    trust *= reading.settings.outlier_side ** sum(label is not None for label in observed.outliers)
    return Tile(
        *cell,
        posterior.face,
        observed.presence * chances[0] * posterior.guessed * trust,
        _corners(observed.corners),
        faces,
        fish=_corners(project(square_to(observed.corners), fish_on(cell, reading)))
        if faces[0].division.ponds
        else None,
    )


def _aside(reading: Reading) -> tuple[Corners, ...]:
    layer, *others = reading.table.layers
    loose = (cell for join in layer.placed.joins for cell in join[0].cells)
    quads = [layer.placed.corners(cell) for cell in loose if reading.origin.back(cell) not in reading.board]
    return () if others else tuple(map(_corners, [*layer.observation.aside, *quads]))


def _corners(points: Points) -> Corners:
    return tuple((x, y) for x, y in points.round(1).tolist())
