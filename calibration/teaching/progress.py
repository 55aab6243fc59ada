"""What matters of a box, and which of it has been met."""

from collections.abc import Iterable, Iterator

from moutons.calibration.teaching.examples import Example
from moutons.scorer.board.terrain import Terrain

NAMES = "wolf", "hunter", "water", "fish", "fisherman", "warden"


def progress_of(lessons: Iterable[Example]) -> dict[str, Example | None]:
    """For each of `NAMES`, the newest lesson that shows it, or None while it is still to meet."""
    return dict.fromkeys(NAMES) | {name: each for each in lessons for name in _shown_by(each) if name in NAMES}


def _shown_by(example: Example) -> Iterator[str]:
    face = example.lesson.face
    if face and face.character:
        yield face.character.value
    elif Terrain.POND in example.lesson.sides:
        yield "water"
    if face and any(face.fish):
        yield "fish"
