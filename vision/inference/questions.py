"""Puts the photo's questions and the score's into one list, with as few screens as will do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from moutons.scorer import Board, Remark, Score
from moutons.scorer.board import Cell
from moutons.scorer.face import Character
from moutons.vision.inference.evidence import Evidence


def in_order(doubts: Sequence[Remark], score: Score, evidence: Evidence, board: Board) -> tuple[Remark, ...]:
    """What a tile is comes before who stands on it. Each question about characters or fish lists its `cells`."""
    questions = list(doubts)
    asked: set[tuple[str, Cell]] = set()
    for question in score.questions:
        cell = (question.row or 0, question.col or 0)
        if (question.kind, cell) in asked:
            continue
        if question.kind == "character":
            cells = _lookalikes(cell, evidence, board)
        elif question.kind == "fish":
            cells = _same_pond(cell, score, board)
            question = (
                replace(question, text=f"How many fish are on each of this pond's {len(cells)} tiles?")
                if cells[1:]
                else question
            )
        else:
            cells = [cell]
        asked.update((question.kind, each) for each in cells)
        questions.append(replace(question, values={**question.values, "cells": [list(each) for each in cells]}))
    return tuple(questions)


def _lookalikes(cell: Cell, evidence: Evidence, board: Board) -> list[Cell]:
    figure = evidence[cell].figure
    unknown = [other for other, face in board.items() if face.character is Character.UNKNOWN and face == board[cell]]
    return [
        cell,
        *(other for other in unknown if other != cell and figure is not None and evidence[other].figure == figure),
    ]


def _same_pond(cell: Cell, score: Score, board: Board) -> list[Cell]:
    ponds = [dict.fromkeys(side[:2] for side in pond.sides) for pond in score.ponds]
    shores = {other for pond in ponds if cell in pond for other in pond if None in board[other].fish}
    return [cell, *sorted(shores - {cell})]
