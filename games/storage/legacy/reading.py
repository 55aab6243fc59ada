"""The board that a table and its log give, and whether its score is certain."""

import json
from collections.abc import Collection, Iterator, Sequence
from itertools import compress

import numpy as np

from moutons.games.storage.legacy.doubts import find_doubts
from moutons.games.storage.legacy.layers import Array, Layer, ObservedCell, beside
from moutons.games.storage.legacy.log import LETTERS, Cell, Log
from moutons.games.storage.legacy.posterior import best_face, chances_of
from moutons.games.storage.legacy.table import Table
from moutons.scorer import Board, Face, Setup, score
from moutons.scorer.scoring.unseen import unseen_at_stake

_ANSWER_WEIGHT, _ANSWER_FLOOR = 2000, 0.05  # the odds ratio and the least likelihood of a terrain that was named


def read_board(
    layers: Sequence[tuple[str, str]], entries: Sequence[str], setup: Setup
) -> tuple[dict[Cell, Face], bool] | None:
    """The faces of one stored step by their cells' ids, and whether the score was certain. None if it has no cells.

    `layers` are the step's placements and observations, the oldest first, and `entries` the log up to that step.
    Raises `ValueError`, `LookupError` or `TypeError` if they are damaged.
    """
    try:
        table, log = Table([Layer(*map(json.loads, layer)) for layer in layers]), Log(map(json.loads, entries))
        if not table.cells:
            return None
        reading = Reading(table, log, setup)
        return dict(reading.board), reading.is_certain()
    except (AttributeError, ArithmeticError) as error:
        raise ValueError(f"this step is damaged: {error}") from error


class Reading:
    """A table's cells with the players' answers on top, and the board that they make."""

    def __init__(self, table: Table, log: Log, setup: Setup) -> None:
        self.table, self.log, self.setup = table, log, setup
        self.evidence = dict(sorted(_answered(table, log) if log.answers else table.cells.items()))
        self.chances = chances_of(self.evidence)
        tiles = {cell: seen for cell, seen in self.evidence.items() if seen.holds_tile}
        self.board = Board({cell: best_face(self.chances[cell], seen.marked) for cell, seen in tiles.items()})
        self.score = score(self.board, setup)

    def is_certain(self) -> bool:
        return not (
            self.score.questions
            or (not self.score.certain and any(self.stands(each.kind, each.cells) for each in self.score.warnings))
            or any(serious and self.stands(kind, cells, of_photo=True) for kind, cells, serious in self.table.flaws())
            or self.unseen()
            or find_doubts(self.evidence, self.chances, self.board, self.setup, ())[0]
        )

    def unseen(self) -> list[Cell]:
        """The cells that no photo shows and nobody has checked, where a tile could change the result."""
        hidden = {cell for cell, seen in self.evidence.items() if seen.is_hidden}
        hidden |= {c for c in self.board if not hidden.isdisjoint(compress(beside(c), self.evidence[c].lost_sides))}
        hidden.difference_update(*(checked for kind, checked in self.log.checks if kind in ("glare", "blur")))
        return [cell for patch in unseen_at_stake(self.board, hidden, self.setup) for cell in patch]

    def shown(self, cells: Collection[Cell]) -> dict[Cell, str]:
        """The letters that a warning about these cells shows. With no cells, it is about them all."""
        return {cell: self.board[cell].letters if cell in self.board else "" for cell in cells or self.board}

    def stands(self, kind: str, cells: Collection[Cell], of_photo: bool = False) -> bool:
        """Whether no check showed a warning's cells as they now are. A photo's flaw cannot touch an answered face."""
        now = {each for each in self.shown(cells).items() if not (of_photo and self.log.answer(each[0]).face)}
        return not any(now <= checked.items() for warning, checked in self.log.checks if warning == kind)


def _answered(table: Table, log: Log) -> Iterator[tuple[Cell, ObservedCell]]:
    """Each cell, as the answers leave it."""
    named = {letter for answer in log.answers.values() for letter in answer.terrains}
    for cell in table.cells.keys() | log.answers.keys():
        answer, seen = log.answer(cell), table.cells.get(cell)
        if answer.face:
            yield cell, ObservedCell(_one_hot(answer.face.letters), answer.face)
        elif seen and not answer.no_tile:
            favoured = np.maximum(seen.likelihoods, _ANSWER_FLOOR) * _ANSWER_WEIGHT
            weights = np.where(_one_hot(answer.terrains), favoured, seen.likelihoods)
            # One answer proves a terrain's template for the whole table.
            proven = [
                seen.unproven[n] and LETTERS[guess] in named for n, guess in enumerate(seen.likelihoods.argmax(1))
            ]
            strange = tuple(None if answer.terrains[n] or proven[n] else seen.strange[n] for n in range(4))
            likelihoods = weights / weights.sum(axis=1, keepdims=True)
            yield cell, seen._replace(likelihoods=likelihoods, strange=strange, marked=answer.marks or seen.marked)


def _one_hot(letters: Sequence[str | None]) -> Array:
    return np.array([[letter == each for each in LETTERS] for letter in letters], float)
