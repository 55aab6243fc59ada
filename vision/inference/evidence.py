"""What is known of each cell: the table's observations, with the players' answers on top."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import Terrain
from moutons.vision.inference import tuning
from moutons.vision.inference.log import Answer, Log
from moutons.vision.inference.table import Table
from moutons.vision.tiles.observation import ObservedCell
from moutons.vision.tiles.templates import TERRAINS, one_hot

Evidence: TypeAlias = Mapping[Cell, ObservedCell]


def evidence_of(table: Table, log: Log) -> Evidence:
    added = {cell: ObservedCell(table.corners(cell), 0) for cell, answer in log.answers.items() if answer.face}
    named = {terrain for answer in log.answers.values() for terrain in answer.terrains}
    return {
        cell: _answered(observed, answer, named) if log.answers else observed
        for cell, observed in sorted((added | table.cells).items())
        if not (answer := log.answers.get(cell, Answer())).no_tile
    }


def _answered(observed: ObservedCell, answer: Answer, named: Collection[Terrain | None]) -> ObservedCell:
    if answer.face:
        return ObservedCell(
            observed.corners,
            observed.odds,
            likelihoods=one_hot(answer.face.sides),
            figure=observed.figure,
            marked=answer.face,
        )
    likelihoods, guesses = observed.likelihoods, observed.likelihoods.argmax(axis=1)
    favoured = np.maximum(likelihoods, tuning.ANSWER_FLOOR) * tuning.ANSWER_WEIGHT
    weights = np.where(one_hot(answer.terrains), favoured, likelihoods)
    # The players have just seen this photo's tiles, so for this photo their one answer proves a template.
    settled = [answer.terrains[n] or (observed.unproven[n] and TERRAINS[guesses[n]] in named) for n in range(4)]
    return replace(
        observed,
        likelihoods=weights / weights.sum(axis=1, keepdims=True),
        outliers=tuple(None if known else label for known, label in zip(settled, observed.outliers, strict=True)),
        marked=answer.marks or observed.marked,
    )
