"""A lesson as the box lists it: without its picture, which is fetched only when something must be derived from it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from moutons.calibration.teaching.lessons import Lesson


@dataclass(frozen=True)
class Taught:
    id: int
    photo: str  # its fingerprint
    lesson: Lesson  # with an empty `jpeg`
    size: int  # of the JPEG

    @cached_property
    def picture_name(self) -> str:
        """The same in any box, and before it is stored."""
        return f"{self.photo} {self.lesson.subject} {self.size}"

    @cached_property
    def name(self) -> str:
        return f"{self.picture_name} {self.lesson.label}"

    def witness(self, side: int) -> str:
        """Names the answer about a side, for those that one answer taught together are wrong together.

        A whole face was an answer of its own. Single sides were named together, though their fish were counted apart.
        """
        lesson = self.lesson
        return f"{self.photo} {lesson.subject if lesson.face and all(lesson.sides) else lesson.sides[side]}"

    @classmethod
    def of(cls, number: int, photo: str, lesson: Lesson) -> Taught:
        return cls(number, photo, replace(lesson, jpeg=b""), len(lesson.jpeg))


Fetch: TypeAlias = Callable[[Taught], Lesson]  # gives it with its picture
