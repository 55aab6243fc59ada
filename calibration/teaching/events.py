"""What can happen to a taught tile. Its label is a fold over these events, the oldest first."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from moutons.calibration.teaching.answers import Overrides, overridden
from moutons.calibration.teaching.lessons import Lesson
from moutons.scorer import Face, parse_face
from moutons.scorer.board.terrain import Terrain

NO_LABEL = "- ...."


class _Event(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Answered(_Event, frozen=True):
    """The answers about the tile now give this label. With none, they have been taken back."""

    label: str = NO_LABEL
    answers: str = ""  # as in a `Lesson`
    correction: int = 0  # likewise
    afresh: bool = False  # it was taught again on purpose, which ends every amendment
    borne_out: bool = False  # as in a `Lesson`


class Relabelled(_Event, frozen=True):
    """The players gave the whole picture another face, while its answers `said` this label."""

    face: str
    said: str


class Overridden(_Event, frozen=True):
    """The players changed or forgot what one answer taught, and left the tile's other parts."""

    parts: Overrides


class Forgotten(_Event, frozen=True):
    """The players had the whole picture forgotten."""


class Restored(_Event, frozen=True):
    """The last amendment was undone."""


Amendment = Relabelled | Overridden | Forgotten
Event = Answered | Amendment | Restored


class State(NamedTuple):
    """What a tile's events come to."""

    answered: Answered
    amendments: list[Amendment]  # those in force

    def lesson(self, subject: str) -> Lesson:
        """The lesson that the tile teaches, which is empty while it is forgotten or taken back."""
        answered = self.answered
        lesson = Lesson(subject, *_parsed(answered.label), answers=answered.answers, borne_out=answered.borne_out)
        for amendment in self.amendments:
            match amendment:
                case Forgotten():
                    return Lesson(subject, *_parsed(NO_LABEL))
                case Relabelled(face=text) if self.answered.label != NO_LABEL:
                    lesson = Lesson(subject, face := parse_face(text), face.sides)
                case Overridden(parts=parts):
                    lesson = overridden(lesson, parts)
        return lesson


def fold(events: Sequence[Event]) -> State:
    """Works out what holds. Amendments outlast undo and redo, but give way to a correction that was made after them.

    A correction dates from the first event that names it, so undoing it brings them back, and redoing it is no news.
    """
    state, amendments = State(Answered(), []), dict[int, Amendment]()
    dates = {0: 0}  # by correction: the number of the first event that it leaves in force
    for number, event in enumerate(events):
        answered = event if isinstance(event, Answered) else state.answered
        if isinstance(event, Amendment):
            amendments[number] = event
        elif isinstance(event, Restored):
            amendments.popitem()
        elif event.afresh:
            amendments.clear()
        if answered.correction not in dates:
            dates[answered.correction] = dates[state.answered.correction] if _is_forgotten(state) else number
        state = State(answered, [each for date, each in amendments.items() if date >= dates[answered.correction]])
    return state


def _is_forgotten(state: State) -> bool:
    return Forgotten() in state.amendments or (state.answered.label != NO_LABEL and state.lesson("").is_empty)


@cache
def _parsed(label: str) -> tuple[Face | None, tuple[Terrain | None, ...]]:
    face, letters = label.split()
    north, east, south, west = (None if letter == "." else Terrain(letter) for letter in letters)
    return None if face == "-" else parse_face(face), (north, east, south, west)
