"""The commands of My box: relabelling and forgetting what was taught."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from moutons.calibration.errors import DataFolderError
from moutons.calibration.teaching.answers import FORGOTTEN, NOBODY, Group, groups_of, parts_of
from moutons.calibration.teaching.events import Answered, Forgotten, Overridden, Relabelled, Restored, State
from moutons.calibration.teaching.examples import Change, Example, listed
from moutons.games.errors import GameError
from moutons.games.rows import teachable
from moutons.games.storage.box import Box
from moutons.games.teacher import Teacher
from moutons.scorer import Face
from moutons.scorer.board import drafts
from moutons.scorer.board.terrain import Terrain


class Amendments:
    """Each command is one transaction of the box. They raise `DataFolderError`."""

    def __init__(self, box: Box, teacher: Teacher) -> None:
        self._box, self._teacher = box, teacher
        # What undoes the last forgetting, by its name. An earlier one may be of the same pictures.
        self.forgotten: dict[str, list[Change]] = {}

    def relabel(self, lesson_id: int, face: Face) -> None:
        """Says what a whole picture shows."""
        text = str(teachable(face))
        with self._amending() as examples:
            if not (twins := _twins(examples, lesson_id)):
                raise GameError("lesson-gone")
            self._box.store([Change(each, Relabelled(text, each.state.answered.label)) for each in twins])

    def forget(self, lesson_id: int | None = None) -> None:
        """Forgets one picture, or all, even those whose answers are undone for now."""
        with self._amending() as examples:
            remembered = [each for each in examples if Forgotten() not in each.state.amendments]
            chosen = remembered if lesson_id is None else _twins(examples, lesson_id)
            self._forget([Change(each, Forgotten()) for each in chosen])

    def override(self, lesson_id: int, part: str, word: str | None) -> None:
        """Changes the answer that taught this part of this lesson, or with no word forgets it."""
        with self._amending() as examples:
            answer = answer_with(lessons := listed(examples), lesson_id, part)
            if word is not None and word not in words_for(answer, lessons):
                raise GameError("bad-request", "this answer cannot be changed to that")
            changes = []
            for number, parts in answer.members.items():
                for each in _twins(examples, number):
                    said = parts_of(State(each.state.answered, []).lesson(each.subject))
                    changes.append(
                        Change(each, Overridden({p: (said[p], word or FORGOTTEN) for p in parts if p in said}))
                    )
            (self._forget if word is None else self._box.store)(changes)

    def restore(self, name: str) -> None:
        """Undoes the last forgetting. What was amended again keeps that, and an undone answer stays undone."""
        last = self.forgotten
        with self._amending() as examples:
            if name not in last:
                raise GameError("gone-for-good")
            now = {example.id: example for example in examples}
            self._box.store([each for each in last[name] if _is_last_amended(each.example, now.get(each.example.id))])
        last.clear()

    @contextmanager
    def _amending(self) -> Iterator[list[Example]]:
        self._teacher.recover()  # or a lesson that waits in the outbox would arrive afterwards
        with self._box.transaction():
            yield self._box.examples()
        with suppress(DataFolderError):
            self._box.relearn()

    def _forget(self, changes: Sequence[Change]) -> None:
        """Stores a forgetting, and keeps the pictures in memory."""
        undoing = [Change(each, Restored(), self._box.jpeg(each.id)) for each, *_ in changes if each.size]
        self._box.store(changes)
        if undoing:  # forgetting what is already gone must not push the real forgetting out
            self.forgotten = {secrets.token_hex(8): undoing}


def _twins(examples: Sequence[Example], lesson_id: int) -> list[Example]:
    """A lesson and its twins, unless it is gone."""
    keys = [each.twin_key for each in examples if each.id == lesson_id and not each.lesson.is_empty]
    return [each for each in examples if each.twin_key in keys]


def _is_last_amended(before: Example, now: Example | None) -> bool:
    """Whether an example has had one amendment since, and after that only answers."""
    since = now.events[len(before.events) :] if now and now.events[: len(before.events)] == before.events else ()
    return [isinstance(each, Answered) and not each.afresh for each in since] == [False, *[True] * (len(since) - 1)]


def words_for(answer: Group, lessons: Sequence[Example]) -> list[str]:
    """What an answer may be changed to: terrains' letters, or characters. Fish are counted again tile by tile."""
    if answer.kind == "terrain":
        return [terrain.value for terrain in Terrain]
    face = next(each.lesson.face for each in lessons if each.id in answer.members)
    return (
        [who.value if who else NOBODY for who in drafts.characters(face)] if face and answer.kind == "character" else []
    )


def answers_in(lessons: Sequence[Example]) -> list[Group]:
    """The lessons grouped by the answer that taught them, the newest first."""
    return groups_of((example.id, example.photo, example.lesson) for example in lessons)


def answer_with(lessons: Sequence[Example], lesson_id: int, part: str) -> Group:
    """The answer that taught this part of this lesson."""
    for group in answers_in(lessons):
        if part in group.members.get(lesson_id, ()):
            return group
    raise GameError("lesson-gone")
