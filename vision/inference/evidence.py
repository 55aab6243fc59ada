"""What is known of each cell: the table's observations, with the players' answers on top."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from moutons.scorer.board.board import Cell, connected
from moutons.scorer.board.terrain import Terrain
from moutons.vision.geometry import beside
from moutons.vision.inference.log import Answer, Log
from moutons.vision.inference.table import Table
from moutons.vision.settings import Settings
from moutons.vision.tiles.observation import Cause, ObservedCell
from moutons.vision.tiles.templates import TERRAINS, one_hot

Evidence: TypeAlias = Mapping[Cell, ObservedCell]

_NOTHING = Answer()


def evidence_of(table: Table, log: Log, settings: Settings) -> Evidence:
    said = [cell for cell, answer in log.answers.items() if answer.present and cell not in table.cells]
    added = {
        cell: ObservedCell(table.corners(cell), 0, hidden=table.cause(cell), lost_sides=(True,) * 4) for cell in said
    }
    named = {terrain for answer in log.answers.values() for terrain in answer.terrains}
    known = {
        cell: _answered(observed, answer, named, settings) if log.answers else observed
        for cell, observed in sorted((added | table.cells).items())
        if (answer := log.answers.get(cell, _NOTHING)).present is not False
    }
    # A tile that is only guessed at goes with the last one that joined it to the layout.
    adrift = [group for group in connected(known, beside) if all(is_unproven(known[cell], settings) for cell in group)]
    gone = (
        {cell for group in adrift for cell in group}
        if any(each.holds_tile and not is_unproven(each, settings) for each in known.values())
        else set()
    )
    return {cell: observed for cell, observed in known.items() if cell not in gone}


def is_unproven(observed: ObservedCell, settings: Settings) -> bool:
    """Whether a cell is out of sight, and nobody has said whether a tile lies there."""
    return not observed.in_sight and observed.presence < 1 - settings.plausible


def _answered(
    observed: ObservedCell, answer: Answer, named: Collection[Terrain | None], settings: Settings
) -> ObservedCell:
    if answer.queried and answer.queried.division.ponds and observed.water:
        observed = replace(observed, water=replace(observed.water, countable=False))
    if answer.queried:  # no lesson settles what the players have put in doubt
        observed = replace(observed, marked=None)
    if answer.face:
        likelihoods = one_hot(answer.face.sides)
        return ObservedCell(
            observed.corners,
            observed.odds,
            likelihoods=likelihoods,
            figure=observed.figure,
            marked=answer.face,
            water=observed.water,
        )
    if answer.present and not (observed.hidden or observed.holds_tile or observed.shows_table):
        # What was read there was no tile, so it is what covers one.
        observed = ObservedCell(observed.corners, observed.odds, hidden=Cause.COVERED, lost_sides=(True,) * 4)
    likelihoods, guesses = observed.likelihoods, observed.likelihoods.argmax(axis=1)
    favoured = np.maximum(likelihoods, settings.faint) * settings.answer_weight
    denied = {side for side, _ in answer.ruled_out}  # if its best guess was wrong, the next is no better
    lost = [each or side in denied for side, each in enumerate(observed.lost_sides)]
    weights = np.where(one_hot(answer.terrains), favoured, likelihoods)
    if observed.hidden:  # its picture is too poor to object
        weights = np.where([[bool(said)] for said in answer.terrains], one_hot(answer.terrains), weights)
    for side, terrain in answer.ruled_out:
        weights[side, TERRAINS.index(terrain)] = 0
    # The players have just seen this photo's tiles, so for this photo their one answer proves a template.
    settled = [answer.terrains[n] or (observed.unproven[n] and TERRAINS[guesses[n]] in named) for n in range(4)]
    return replace(
        observed,
        presence=1.0 if answer.present else observed.presence,
        likelihoods=(weights + 1e-12) / (weights + 1e-12).sum(axis=1, keepdims=True),
        outliers=tuple(None if known else label for known, label in zip(settled, observed.outliers, strict=True)),
        marked=answer.marks or observed.marked,
        lost_sides=tuple(each and not said for each, said in zip(lost, answer.terrains, strict=True)),
    )
