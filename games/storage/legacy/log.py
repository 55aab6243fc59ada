"""What the players said in a log of format 2."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from moutons.scorer import Face, parse_face

Cell = tuple[int, int]
Json = dict[str, Any]

LETTERS = "RBYKVFP"  # the terrains, in the order of a side's likelihoods
_ACTS = ("photo", "view", "grid", "again", "faces", "marks", "terrains", "check")


class Answer(NamedTuple):
    """All that holds of what was said about one cell."""

    face: Face | None = None
    marks: Face | None = None
    terrains: tuple[str | None, ...] = (None,) * 4  # a letter for each side that was named
    no_tile: bool = False


class Log:
    """The answers and checks that are in force after these entries."""

    def __init__(self, entries: Iterable[Json]) -> None:
        self.answers: dict[Cell, Answer] = {}
        self.checks: list[tuple[str, dict[Cell, str]]] = []  # a kind of warning, and the letters that it showed
        for entry in entries:
            if entry["act"] not in _ACTS:
                raise ValueError("this entry is of no known kind")
            if entry["act"] == "photo":
                self.answers, self.checks = {}, []
            for row, col in entry["dropped"]:
                self.answers.pop((row, col), None)
            for row, col, side, letter in entry["terrains"]:
                terrains = list(self.answer((row, col)).terrains)
                terrains[side] = terrain_of(letter)
                self.answers[row, col] = self.answer((row, col))._replace(terrains=tuple(terrains))
            for row, col, text in entry["marks"]:
                old, marks = self.answer((row, col)), parse_face(text)
                self.answers[row, col] = old._replace(marks=marks, face=old.face and marks)
            for row, col, text in entry["faces"]:
                old = self.answer((row, col))._replace(no_tile=False)
                self.answers[row, col] = old._replace(face=parse_face(text)) if text else Answer(no_tile=True)
            self.checks.append((entry["warning"], {(row, col): letters for row, col, letters in entry["checked"]}))

    def answer(self, cell: Cell) -> Answer:
        return self.answers.get(cell, Answer())


def terrain_of(letter: str) -> str:
    """The same letter. Raises `ValueError` if it is no terrain's."""
    return LETTERS[list(LETTERS).index(letter)]
