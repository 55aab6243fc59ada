"""What one verdict of a scan waits on. A game asks only what could change the result, but any field may be disputed."""

from collections.abc import Sequence
from typing import NamedTuple

from moutons.scorer import Remark, Verdict
from moutons.scorer.explaining.closing import Closing
from moutons.vision.inference.scan import Scan
from moutons.vision.inference.warnings import Hidden, PhotoWarning, Recognised


class Reservations(NamedTuple):
    """The questions and warnings that an answer waits on."""

    questions: Sequence[Remark]
    warnings: Sequence[Remark]

    @property
    def sure(self) -> bool:
        return not self.questions and all(isinstance(warning, Recognised) for warning in self.warnings)


def about_verdict(scan: Scan, verdict: Verdict) -> Reservations:
    warnings = _warnings(scan)
    near = [each for each in warnings if not each.cells or scan.inquiry.concern(verdict).rests_on(each.cells)]
    return Reservations(scan.inquiry.of_verdicts[verdict.id], near)


def about_closing(scan: Scan, verdict: Verdict) -> tuple[Closing, Reservations]:
    """Whether an enclosure can be closed. Only a firm answer has reservations."""
    found, questions = scan.inquiry.of_closing(verdict)
    warnings = [each for each in _warnings(scan) if not isinstance(each, Recognised)]
    return found, Reservations([], []) if questions is None else Reservations(questions, warnings)


def _warnings(scan: Scan) -> list[Remark]:
    """The warnings that bear on verdicts. A place that is hidden is asked about instead."""
    return [
        each
        for each in scan.warnings
        if isinstance(each, Recognised)
        or not isinstance(each, PhotoWarning)
        or (each.serious and not isinstance(each, Hidden))
    ]
