"""Decides which warnings stand: the photos' and the board's, less what the players have checked on the table."""

from collections.abc import Mapping, Sequence

from moutons.scorer import Board, Remark
from moutons.scorer.board.board import Cell
from moutons.vision.inference.layers import Placement, Visibility
from moutons.vision.inference.log import Answer
from moutons.vision.inference.questions import PhotoQuestion, PlaceQuestion
from moutons.vision.inference.reading import Reading
from moutons.vision.inference.standing_flaws import standing_flaws, standing_layouts
from moutons.vision.inference.warnings import (
    BY_KIND,
    Changed,
    Hidden,
    PhotoWarning,
    Recognised,
    SeveralLayouts,
    Unclear,
)
from moutons.vision.tiles.flaws import Flaw


class Review:
    """The warnings of one reading."""

    def __init__(self, reading: Reading) -> None:
        self.table, self.log, self.origin = reading.table, reading.log, reading.origin
        self.evidence, self.board, self.answer = reading.evidence, reading.board, reading.answer
        self._is_filmed = reading.is_filmed

    def photo_warnings(self, questions: Sequence[Remark], exhaustive: bool) -> list[PhotoWarning]:
        layouts = standing_layouts(self.table)
        hidden = [
            Hidden(each.cells, each.cause, each.why)
            for each in questions
            if isinstance(each, PhotoQuestion | PlaceQuestion)
        ]
        hidden = list({each.kind: each for each in reversed(hidden)}.values())
        # A mild flaw is no news beside a place that is hidden.
        flaws = [flaw for flaw in standing_flaws(self.table) if flaw.serious or not hidden]
        warnings = [
            *([SeveralLayouts(layouts)] if layouts else []),
            *map(self._of_flaw, flaws),
            *([] if exhaustive else [Unclear(filmed=self._is_filmed())]),
            *self._changed(),
            *self._recognised(),
        ]
        standing = [warning for warning in warnings if not self.is_checked(warning, but_answered=True)]
        return [*standing, *(each for each in hidden if all(each.kind != other.kind for other in standing))]

    def is_checked(self, warning: Remark, but_answered: bool = False) -> bool:
        """Whether one check showed all of its cells as they now are, perhaps but for the players' own faces."""
        now = shown_by(warning, self.board, self.origin)
        cells = [cell for cell in now if not (but_answered and self.log.answers.get(cell, Answer()).face)]
        checks = [entry.checked for entry in self.log.in_force if entry.warning == warning.kind]
        return any(all(checked.get(cell) == now[cell] for cell in cells) for checked in checks)

    def _of_flaw(self, flaw: Flaw) -> PhotoWarning:
        cells = list(map(self.origin.back, flaw.cells))
        return BY_KIND[flaw.kind.value](cells, flaw.serious, self._is_filmed(cells))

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
        """A note on the tiles whose character or fish came from a lesson about the whole picture."""
        cells = [
            cell
            for cell, face in self.board.items()
            if (face.letters == "FFFF" or face.division.ponds)
            and (marked := self.evidence[cell].marked)
            and (face == marked or (face.character and face.character is marked.character))
            and not (self.answer(cell).face or self.answer(cell).marks)
        ]
        return [Recognised(cells, serious=False)] if cells else []


def shown_by(warning: Remark, board: Board, origin: Placement) -> Mapping[Cell, str]:
    """What a warning shows: each cell's id with its letters. One about no cell in particular is about them all."""
    return {origin.of(cell): board[cell].letters if cell in board else "" for cell in warning.cells or board}
