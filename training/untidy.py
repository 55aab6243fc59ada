"""How a layout gets out of line. Each way gives the tiles that it moves a homography of the table, in tiles."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import STEPS
from training.brush import Array, Rng, pick, shift, turn

Moves = dict[Cell, Array]
Untidiness = Callable[[Rng, Collection[Cell]], Moves]


def knocked(rng: Rng, cells: Collection[Cell], reach: tuple[float, float] = (0.1, 0.9), count: int = 3) -> Moves:
    """Outer tiles that are turned, and pushed outwards by `reach`. A turned corner may lie on a neighbour."""
    ways = [((row, col), step) for row, col in cells for step in STEPS if (row + step[0], col + step[1]) not in cells]
    moves = {}
    for (row, col), (down, right) in (pick(rng, ways) for _ in range(count)):
        x, y = rng.normal(np.array([right, down]) * rng.uniform(*reach), 0.1)
        moves[row, col] = shift(x, y) @ _turn_about(col, row, rng.uniform(-0.7, 0.7))
    return moves


def bumped(rng: Rng, cells: Collection[Cell], reach: tuple[float, float] = (0.1, 1), twist: float = 0.06) -> Moves:
    """All that lies beyond one seam, pushed away by `reach`, slid along it, and turned about an end of it."""
    (down, right), pivot = pick(rng, STEPS), np.median(list(cells), axis=0).round()
    part = [cell for cell in cells if (np.array(cell) - pivot) @ (down, right) > 0]
    if not part:
        return {}
    angle, along = rng.normal(0, twist), np.array(part) @ (right, -down)
    # About the end that makes the gap open, and not close.
    end = np.array([right, -down]) * (along.min() if angle < 0 else along.max()) + pivot * np.abs((down, right))
    away, aside = rng.uniform(*reach), rng.uniform(-0.6, 0.6) * min(reach[1], 0.7)
    move = shift(right * away + down * aside, down * away + right * aside) @ _turn_about(end[1], end[0], angle)
    return dict.fromkeys(part, move)


def fanned(rng: Rng, cells: Collection[Cell]) -> Moves:
    """Rows that have crept apart, and each turn a little further than the last."""
    gap, bend, slide = rng.uniform(0.08, 0.28), rng.uniform(-0.03, 0.03), rng.normal(0, 0.05)
    top, left = np.median(list(cells), axis=0)
    return {
        (row, col): shift((row - top) * slide, (row - top) * gap) @ _turn_about(left, row, (row - top) * bend)
        for row, col in cells
    }


def spread(rng: Rng, cells: Collection[Cell]) -> Moves:
    """Tiles that were laid with wide gaps, and carelessly."""
    gap, (top, left) = rng.uniform(0.1, 0.32), np.median(list(cells), axis=0)
    return {
        (row, col): shift(*rng.normal(((col - left) * gap, (row - top) * gap), gap / 6))
        @ _turn_about(col, row, rng.normal(0, gap / 4))
        for row, col in cells
    }


def _turn_about(x: float, y: float, angle: float) -> Array:
    return np.asarray(shift(x, y) @ turn(math.remainder(angle, math.tau)) @ shift(-x, -y))


WAYS: list[Untidiness] = [knocked, knocked, knocked, bumped, bumped, fanned, spread]
