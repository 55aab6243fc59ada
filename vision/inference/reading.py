"""The best guess at a table's board, with the evidence that it rests on."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from moutons.scorer import Board
from moutons.scorer.board.board import Cell
from moutons.vision.inference.evidence import Evidence, evidence_of
from moutons.vision.inference.layers import Placement
from moutons.vision.inference.log import Answer, Log
from moutons.vision.inference.posterior import Posterior, posteriors_of
from moutons.vision.inference.table import Table
from moutons.vision.settings import DEFAULTS, Settings


@dataclass(frozen=True)
class Reading:
    """Its evidence and board are numbered from 0, and `origin` leads from there to the ids of the table and log."""

    table: Table
    log: Log
    origin: Placement
    evidence: Evidence
    posteriors: Mapping[Cell, Posterior]
    board: Board
    settings: Settings

    @classmethod
    def of(cls, table: Table, log: Log, settings: Settings = DEFAULTS) -> Reading:
        known = evidence_of(table, log, settings)
        rows, cols = zip(*([cell for cell, each in known.items() if each.holds_tile] or [(0, 0)]), strict=True)
        origin = Placement(0, min(rows), min(cols))
        evidence = {origin.back(cell): observed for cell, observed in known.items()}
        posteriors = posteriors_of(evidence, settings)
        board = Board({cell: posteriors[cell].face for cell, observed in evidence.items() if observed.holds_tile})
        return cls(table, log, origin, evidence, posteriors, board, settings)

    def is_filmed(self, cells: Collection[Cell] = ()) -> bool:
        """Whether most of these cells, or with none most of the board, are read from a video."""
        frames = [self.table.layer_at(self.origin.of(cell)).frame for cell in cells or self.board]
        return 2 * frames.count(None) < len(frames)

    def answer(self, cell: Cell) -> Answer:
        return self.log.answers.get(self.origin.of(cell), Answer())
