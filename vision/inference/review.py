"""Decides which warnings stand: the photos' and the board's, less what the players have checked on the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

from moutons.scorer import Board, Remark, Setup
from moutons.scorer.board.board import Cell
from moutons.scorer.scoring.unseen import unseen_at_stake
from moutons.vision.geometry import beside
from moutons.vision.inference.evidence import Evidence
from moutons.vision.inference.layers import Placement, Visibility
from moutons.vision.inference.log import Answer, Log
from moutons.vision.inference.standing_flaws import standing_flaws, standing_layouts
from moutons.vision.inference.table import Table
from moutons.vision.inference.warnings import BY_KIND, Changed, Lost, PhotoWarning, Recognised, SeveralLayouts, Unclear
from moutons.vision.tiles.observation import Loss


@dataclass(frozen=True)
class Review:
    """A board with all that its warnings depend on.

    The evidence and the board are numbered from 0, and `origin` leads from there to the ids of the table and log.
    """

    table: Table
    log: Log
    origin: Placement
    evidence: Evidence
    board: Board

    def answer(self, cell: Cell) -> Answer:
        return self.log.answers.get(self.origin.of(cell), Answer())

    def unseen(self, setup: Setup) -> list[list[Cell]]:
        """The patches that no photo shows, and where a tile could change the result."""
        checked = {cell for entry in self.log.in_force if entry.warning in list(Loss) for cell in entry.checked}
        cells = [cell for cell, each in self.evidence.items() if each.is_hidden]
        # A lost side that faces such a cell has nothing to confirm it, so its tile may be anything too.
        cells += [
            cell
            for cell in self.board
            if cell not in cells and not set(cells).isdisjoint(compress(beside(cell), self.evidence[cell].lost_sides))
        ]
        return unseen_at_stake(self.board, [cell for cell in cells if self.origin.of(cell) not in checked], setup)

    def photo_warnings(self, unseen: Sequence[Sequence[Cell]], exhaustive: bool) -> list[PhotoWarning]:
        layouts, cells = standing_layouts(self.table), [cell for patch in unseen for cell in patch]
        lost = [Lost(some, loss) for loss in Loss if (some := [c for c in cells if self.evidence[c].lost is loss])]
        # A mild flaw is no news beside a place that is lost.
        flaws = [flaw for flaw in standing_flaws(self.table) if flaw.serious or not lost]
        warnings = [
            *([SeveralLayouts(layouts)] if layouts else []),
            *(BY_KIND[flaw.kind.value](list(map(self.origin.back, flaw.cells)), flaw.serious) for flaw in flaws),
            *lost,
            *([] if exhaustive else [Unclear()]),
            *self._changed(),
            *self._recognised(),
        ]
        return [warning for warning in warnings if not self.is_checked(warning, but_answered=True)]

    def is_checked(self, warning: Remark, but_answered: bool = False) -> bool:
        """Whether one check showed all of its cells as they now are, perhaps but for the players' own faces."""
        now = shown_by(warning, self.board, self.origin)
        cells = [cell for cell in now if not (but_answered and self.log.answers.get(cell, Answer()).face)]
        checks = [entry.checked for entry in self.log.in_force if entry.warning == warning.kind]
        return any(all(checked.get(cell) == now[cell] for cell in cells) for checked in checks)

    def _changed(self) -> list[Changed]:
        """A warning about the tiles that a newer photo added, replaced or removed, if there are any."""
        layers, (added, replaced, removed) = self.table.layers, (list[Cell]() for _ in range(3))
        for cell in sorted({cell for layer in layers for cell in layer.changed}):
            before = layers[: -len(self.table.witnesses(cell))]
            was, now = any(layer.visibility(cell) is Visibility.TILE for layer in before), self.origin.back(cell)
            if now in self.board:
                (replaced if was else added).append(now)
            elif was:
                removed.append(now)
        return [Changed(added, replaced, removed)] if added or replaced or removed else []

    def _recognised(self) -> list[Recognised]:
        """A note on the tiles whose character or fish came from a lesson, since nothing can check one about fish."""
        cells = [
            cell
            for cell, face in self.board.items()
            if (face.letters == "FFFF" or face.division.ponds)
            and face == self.evidence[cell].marked
            and not (self.answer(cell).face or self.answer(cell).marks)
        ]
        return [Recognised(cells, serious=False)] if cells else []


def shown_by(warning: Remark, board: Board, origin: Placement) -> Mapping[Cell, str]:
    """What a warning shows: each cell's id with its letters. One about no cell in particular is about them all."""
    return {origin.of(cell): board[cell].letters if cell in board else "" for cell in warning.cells or board}
