"""What the players said, in order. Each entry names its cells by their ids in the table."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property

from moutons.scorer import Face
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision.tiles.water import Spot


class Act(str, Enum):
    """The kinds of entry."""

    PHOTO = "photo"  # the first, or one that replaces it: what was said before no longer holds
    VIEW = "view"  # another photo, or a sweep, of the same table
    GRID = "grid"
    AGAIN = "again"
    FACES = "faces"
    MARKS = "marks"
    TERRAINS = "terrains"
    PLACES = "places"
    CHECK = "check"


@dataclass(frozen=True)
class Entry:
    """One change that the players made to the table."""

    act: Act
    faces: Mapping[Cell, Face | None] = field(default_factory=dict)  # all that lies there; None is no tile
    marks: Mapping[Cell, Face] = field(default_factory=dict)  # a character or fish, which says nothing of the sides
    terrains: Mapping[Edge, Terrain] = field(default_factory=dict)  # about sides that were shown together
    dropped: tuple[Cell, ...] = ()  # the answered cells that a new grid has no place for, or a new view finds changed
    warning: str = ""  # the kind that was checked against the table; or "photo", once one is given or declined
    checked: Mapping[Cell, str] = field(default_factory=dict)  # the four letters that were shown; "" for no tile
    agreed: tuple[Cell, ...] = ()  # of `faces`: misplaced tiles that are to count as what they do not show
    serial: int = 0  # no other entry of its game ever has the same, undone ones included
    present: Mapping[Cell, bool] = field(default_factory=dict)  # whether a tile of the game lies there, whichever it is
    ruled_out: Mapping[Edge, Terrain] = field(default_factory=dict)  # what a side is not
    rings: Mapping[Cell, tuple[Spot, ...]] = field(default_factory=dict)  # where the fish of `marks` are
    pooled: tuple[Cell, ...] = ()  # of `marks`: those whose fish are only a share of a number for the whole pond
    queried: Mapping[Cell, Face] = field(default_factory=dict)  # what was said, and counts only once it is said again


@dataclass(frozen=True)
class Answer:
    """All that holds of what was said about one cell."""

    face: Face | None = None
    marks: Face | None = None
    terrains: tuple[Terrain | None, ...] = (None,) * 4
    present: bool | None = None  # whether a tile of the game lies there
    agreed: bool = False  # its picture does not show `face`
    ruled_out: frozenset[tuple[Side, Terrain]] = frozenset()
    rings: tuple[Spot, ...] | None = None
    pooled: bool = False
    queried: Face | None = None


@dataclass(frozen=True)
class Log:
    """A game's entries. Undo and redo move the cursor: `done` lies before it, and `undone` after."""

    done: tuple[Entry, ...] = ()
    undone: tuple[Entry, ...] = ()

    def plus(self, entry: Entry) -> Log:
        return Log((*self.done, entry))

    def moved(self, steps: int) -> Log:
        entries, cursor = self.done + self.undone, len(self.done) + steps
        return Log(entries[:cursor], entries[cursor:])

    @cached_property
    def in_force(self) -> tuple[Entry, ...]:
        """The entries since the last photo that replaced the table."""
        return self.done[max((n for n, entry in enumerate(self.done) if entry.act is Act.PHOTO), default=0) :]

    @cached_property
    def answers(self) -> dict[Cell, Answer]:
        answers: dict[Cell, Answer] = {}
        for entry in self.in_force:
            answers = _after(entry, {cell: answer for cell, answer in answers.items() if cell not in entry.dropped})
        return answers


def _after(entry: Entry, before: Mapping[Cell, Answer]) -> dict[Cell, Answer]:
    answers = defaultdict(Answer, before)
    for (row, col, side), terrain in entry.terrains.items():
        old = answers[row, col]
        answers[row, col] = replace(old, terrains=(*old.terrains[:side], terrain, *old.terrains[side + 1 :]))
    for (row, col, side), terrain in entry.ruled_out.items():
        answers[row, col] = replace(answers[row, col], ruled_out=answers[row, col].ruled_out | {(side, terrain)})
    for cell, present in entry.present.items():
        answers[cell] = replace(answers[cell] if present else Answer(), present=present)
    for cell, marks in entry.marks.items():
        answers[cell] = replace(answers[cell], marks=marks, face=answers[cell].face and marks, queried=None)
    for cell, rings in entry.rings.items():
        answers[cell] = replace(answers[cell], rings=rings, pooled=cell in entry.pooled)
    for cell, face in entry.faces.items():
        old = answers[cell]
        said = Answer(face, old.marks, old.terrains, present=True, agreed=cell in entry.agreed)
        answers[cell] = said if face else Answer(present=False)
    for cell, face in entry.queried.items():
        answers[cell] = replace(answers[cell], queried=face)
    return dict(answers)
