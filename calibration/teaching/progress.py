"""How much of the box has been taught."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from moutons.calibration.teaching.lessons import Lesson
from moutons.scorer import Face
from moutons.scorer.board import box
from moutons.scorer.board.face import Character


@dataclass(frozen=True)
class Progress:
    """How many faces have been taught. Those that are the same in some turn count once."""

    base: int
    base_total: int
    others: int  # the expansion's, whose number is not known


def progress_of(lessons: Iterable[Lesson]) -> Progress:
    taught = {
        _kind(lesson.face) for lesson in lessons if lesson.face and lesson.face.character is not Character.UNKNOWN
    }
    base = {_kind(face) for face in box.FACES}
    return Progress(len(base & taught), len(base), len(taught - base))


@cache
def _kind(face: Face) -> str:
    """A name for a face in any turn, and with or without a shepherd, who changes no score."""
    if face.character is Character.SHEPHERD:
        face = replace(face, character=None)
    return min(str(face.turned(turns)) for turns in range(4))
