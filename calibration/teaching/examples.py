"""The taught tiles. Each is kept once, with its events, and its picture is fetched only when it is needed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from moutons.calibration.teaching.events import Answered, Event, State, fold
from moutons.calibration.teaching.lessons import Lesson
from moutons.scorer.board.board import Cell


@dataclass(frozen=True, eq=False)
class Example:
    """One tile of one source."""

    source: str  # what teaches it: a game's photo, a photo of rows, or a calibration
    photo: str  # its fingerprint; of a table's several photos, the first one's, since they share their answers
    subject: str  # as in a `Lesson`
    events: tuple[Event, ...] = ()
    size: int = 0  # of its JPEG
    id: int = 0  # until it is stored

    @cached_property
    def state(self) -> State:
        return fold(self.events)

    @cached_property
    def lesson(self) -> Lesson:
        """What it teaches, without the picture."""
        return self.state.lesson(self.subject)

    @cached_property
    def picture_name(self) -> str:
        """A name for its picture that is the same in any box, and before it is stored."""
        return f"{self.photo} {self.subject} {self.size}"

    @cached_property
    def name(self) -> str:
        """A name for its picture and its label together."""
        return f"{self.picture_name} {self.lesson.label}"

    @cached_property
    def twin_key(self) -> tuple[str, str, str]:
        """What it shares with the same lesson from the same file, sent again. Twins are listed and amended as one."""
        return self.photo, self.subject, self.lesson.label

    def witness(self, side: int) -> str:
        """Names the answer about a side, for those that one answer taught together are wrong together.

        A whole face was an answer of its own. Single sides were named together, though their fish were counted apart.
        """
        lesson = self.lesson
        return f"{self.photo} {lesson.subject if lesson.face and all(lesson.sides) else lesson.sides[side]}"

    @property
    def fish_witness(self) -> str:
        """Names the answer about its fish. A photo's are counted together, unless each face was given whole."""
        return f"{self.photo} {self.subject if self.lesson.face and not self.lesson.answers else ''}"

    def plus(self, event: Event, jpeg: bytes = b"") -> Example:
        return replace(self, events=(*self.events, event), size=len(jpeg) or self.size)


Fetch: TypeAlias = Callable[[Example], Lesson]  # gives its lesson with the picture


@dataclass(frozen=True)
class Batch:
    """All that one source now teaches."""

    source: str
    photo: str
    lessons: Sequence[Lesson]
    additive: bool = False  # it leaves the source's other lessons, which are otherwise taken back
    afresh: bool = False  # it overrides what the players amended


class Change(NamedTuple):
    """An event that is to be added to an example, perhaps with its picture."""

    example: Example
    event: Event
    jpeg: bytes = b""


def changes_for(
    examples: Iterable[Example], batch: Batch, cut: Callable[[Lesson], bytes] = lambda lesson: lesson.jpeg
) -> Iterator[Change]:
    """What brings the examples into line with a batch. Only the pictures of lessons that are news are `cut`."""
    kin = [each for each in examples if each.source == batch.source or each.photo == batch.photo]
    own = {each.subject: each for each in kin if each.source == batch.source}
    subjects = [*own, *(each.subject for each in kin)]
    for lesson in batch.lessons:
        subject = next(filter(lesson.is_about, subjects), lesson.subject)
        example = own.pop(subject, None) or Example(batch.source, batch.photo, subject)
        last, amendments = example.state
        event = Answered(
            lesson.label, lesson.answers, lesson.correction, batch.afresh and bool(amendments), lesson.borne_out
        )
        if event.afresh or event != Answered(last.label, last.answers, last.correction, False, lesson.borne_out):
            yield Change(example, event, cut(lesson))
    if not batch.additive:
        yield from (Change(each, Answered()) for each in own.values() if each.state.answered != Answered())


def after(examples: Iterable[Example], changes: Iterable[Change]) -> list[Example]:
    """The examples as they will be once the changes are stored. One whose label changes becomes the newest."""
    by_tile = {(each.source, each.subject): each for each in examples}
    for example, event, jpeg in changes:
        changed = example.plus(event, jpeg)
        if is_news(example, changed):
            by_tile.pop((example.source, example.subject), None)
        by_tile[example.source, example.subject] = changed
    return list(by_tile.values())


def is_news(before: Example, now: Example) -> bool:
    """Whether an answer has changed what an example teaches."""
    return isinstance(now.events[-1], Answered) and now.lesson.label != before.lesson.label


def listed(examples: Iterable[Example]) -> list[Example]:
    """Those that teach something, and of twins the oldest."""
    twins: dict[object, Example] = {}
    for example in examples:
        if not example.lesson.is_empty:
            twins.setdefault(example.twin_key, example)
    return list(twins.values())


def states_of(examples: Iterable[Example], source: str, lessons: Mapping[Cell, Lesson]) -> dict[Cell, State]:
    """The state of the example behind each of a source's lessons, where the players have amended it."""
    amended = [each for each in examples if each.source == source and each.state.amendments]
    return {cell: each.state for cell, lesson in lessons.items() for each in amended if lesson.is_about(each.subject)}
