"""Lessons grouped by the answer that taught them, so that one wrong answer is one thing to change.

A tile's lesson may come from several answers. So a group holds parts of lessons, and overriding it changes those alone.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from moutons.calibration.teaching.lessons import PARTS, Lesson
from moutons.scorer import Face
from moutons.scorer.board import box, drafts
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import Terrain

NOBODY, FORGOTTEN = "nobody", ""

Kind = Literal["terrain", "character", "fish", "picture"]
Overrides = Mapping[str, tuple[str, str]]  # by part: what its answer said, and what the players made of that


@dataclass
class Group:
    """The parts of lessons that one answer taught."""

    kind: Kind  # "picture" is one whole tile
    value: str  # the terrain's letter, or the character
    members: dict[int, list[str]] = field(default_factory=dict)  # by the lesson's id: the parts that it taught


def groups_of(lessons: Iterable[tuple[int, str, Lesson]]) -> list[Group]:
    """Groups lessons by answer, the newest first, from each lesson's id and photo, the oldest first.

    Lessons that were stored without their answers count as one answer for each photo and thing said.
    """
    groups: dict[object, Group] = {}
    for number, photo, lesson in lessons:
        whole = lesson.face and all(lesson.sides) and not lesson.answers
        parts = {} if whole else parts_of(lesson)
        answers = dict(zip(PARTS, lesson.answers.split(), strict=False))
        if not parts:
            groups[number] = Group("picture", "", {number: []})
        for part, said in parts.items():
            kind: Kind = "character" if part == "character" else "fish" if part == "fish" else "terrain"
            value = "" if kind == "fish" else said
            key = photo, answers.get(part), kind, value
            groups[key] = group = groups.pop(key, None) or Group(kind, value)
            group.members.setdefault(number, []).append(part)
    return list(reversed(groups.values()))


def parts_of(lesson: Lesson) -> dict[str, str]:
    """What a lesson says, by part."""
    sides = {part: terrain.value for part, terrain in zip(PARTS, lesson.sides, strict=False) if terrain}
    return sides | (_marks_of(lesson.face) if lesson.face else {})


@lru_cache(maxsize=1024)
def _marks_of(face: Face) -> dict[str, str]:
    marks = {}
    if face.letters in ("FFFF", "PPPP") and face.character in drafts.characters(face):
        marks["character"] = face.character.value if face.character else NOBODY
    if face.division.ponds and set(counts := drafts.stocks(face)) != {None}:
        marks["fish"] = str(counts)
    return marks


def overridden(lesson: Lesson, overrides: Overrides) -> Lesson:
    """The lesson with the players' word for each overridden part that it speaks of, whatever its answer now says."""
    said = parts_of(lesson) if overrides else {}
    words = {part: word for part, (_, word) in overrides.items() if part in said}
    if not words:
        return lesson
    letters = [(said | words).get(part) for part in PARTS[:4]]
    sides, face = tuple(Terrain(letter) if letter else None for letter in letters), lesson.face
    if face and "character" in words:
        cast = {who.value if who else NOBODY: who for who in drafts.characters(face)}
        face = drafts.with_character(face, cast.get(words["character"], Character.UNKNOWN))
    if face and "fish" in words:
        face = drafts.uncounted(face)
    fits = face and box.fits(face, sides) and (all(sides) or _marks_of(face))
    return replace(lesson, face=face if fits else None, sides=sides)


def overruled(lesson: Lesson, overrides: Overrides) -> Lesson:
    """The lesson as its own game should take it: there a forgotten answer still holds, and so does a later one."""
    said = parts_of(lesson)
    return overridden(
        lesson, {part: (old, new) for part, (old, new) in overrides.items() if new and said.get(part) == old}
    )
