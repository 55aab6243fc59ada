"""What hangs on a question, in a few words. They name a field, and never a total or a leader."""

from collections.abc import Sequence
from typing import Any

from moutons.scorer import Remark, Verdict, words
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.scoring.questions import CharacterQuestion, FirstQuestion
from moutons.scorer.words import gettext
from moutons.vision import Scan
from moutons.vision.inference.ponds import PondQuestion


def stake_of(question: Remark, scan: Scan) -> dict[str, Any]:
    """The colours that a question bears on, and what they stand to gain or lose."""
    fields = _fields(question, scan)
    about_pond = isinstance(question, CharacterQuestion | FirstQuestion) and question.terrain is Terrain.POND
    if not fields:
        return {"colours": [], "text": gettext("Points at stake")}
    if about_pond or isinstance(question, PondQuestion):
        return {"colours": sorted({field.colour for field in fields}), "text": gettext("Fish at stake")}
    field = max(fields, key=lambda each: each.sheep)
    return {"colours": [field.colour], "text": gettext("{sheep} at stake", sheep=words.sheep(field.sheep))}


def _fields(question: Remark, scan: Scan) -> list[Verdict]:
    """The players' fields whose verdicts wait on the same tiles, and which are closed or could be by those."""
    cells, played = set(question.cells), [colour.noun for colour in scan.score.setup.colours]

    def waits(own: Sequence[Remark]) -> bool:
        return any(not cells.isdisjoint(each.cells) for each in own)

    return [
        field
        for field, own in zip(scan.score.enclosures, scan.inquiry.of_verdicts, strict=True)
        if field.colour in played and waits(own) and all(cells & {gap.cell, gap.side[:2]} for gap in field.gaps)
    ]
