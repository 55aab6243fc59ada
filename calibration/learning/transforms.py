"""Finds the colour transform that makes another edition's tiles fit the built-in templates.

It goes by all four sides of each picture, and an answer is only a weak prior. So a wrong one cannot bend it far.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from moutons.calibration import tuning
from moutons.vision.arrays import Matrix, Pictures, Signatures, Values
from moutons.vision.geometry import squared_distances
from moutons.vision.tiles.editions import evenly_spaced, recoloured
from moutons.vision.tiles.signatures import signatures
from moutons.vision.tiles.templates import built_in_templates

# From blue, green and red to lightness and two axes of colour, where the transform's twelve entries are fitted.
_OPPONENT = np.array([[1, 1, 1], [-1, 0, 1], [-1, 2, -1]]) / np.sqrt([[3], [2], [6]])
_GREY = 128
_NUDGES = np.diag(np.tile([0.08, 0.08, 0.08, 9], 3))  # of each entry, enough to move colours from bin to bin


@dataclass(frozen=True)
class _Trial:
    """One transform, and how well the tiles fit under it."""

    entries: Matrix
    sides: Signatures  # whitened, by tile and side
    errors: Signatures  # from the nearest template
    costs: Values  # by tile: the mean logarithm of its misfits

    @property
    def cap(self) -> float:
        """The most that a tile's cost counts for. One that costs more is of yet another edition, or spoilt."""
        return float(np.quantile(self.costs, 0.3) + tuning.STRAY_COST)

    @property
    def cost(self) -> float:
        return float(self.costs.clip(max=self.cap).mean())


def fit_transform(crops: Pictures, terrains: Values) -> Matrix:
    """Fit a transform to light-corrected crops without ponds, given each side's terrain, or -1 if nobody named it."""
    # Hues are turned, or turned over, in steps. The best of those is then bent to fit.
    angles = np.linspace(0, 2 * np.pi, tuning.HUE_STEPS, endpoint=False)
    starts = [_hues_moved(*each) for each in product(angles, (1, -1), tuning.SATURATIONS)]
    few = evenly_spaced(np.arange(len(crops)), tuning.FIRST_TILES)
    starts.sort(key=lambda start: _trial(start, crops[few], terrains[few]).cost)
    best = min((_trial(start, crops, terrains) for start in starts[: tuning.BEST_STARTS]), key=lambda each: each.cost)
    start = best.entries
    for _ in range(tuning.FIT_ROUNDS):
        step = _step(best, crops, start)
        trials = [_trial(best.entries + stride * step, crops, terrains) for stride in (1, 2.5)]
        best = min([best, *trials], key=lambda each: each.cost)
    return _transform(best.entries)


def _hues_moved(angle: float, mirror: int, saturation: float) -> Matrix:
    cos, sin = saturation * np.cos(angle), saturation * np.sin(angle)
    return np.array([[1, 0, 0, 0], [0, cos, -sin * mirror, 0], [0, sin, cos * mirror, 0]])


def _trial(entries: Matrix, crops: Pictures, terrains: Values) -> _Trial:
    """Measure a transform's fit. The pond's templates are left out, since anything pale would pass for water."""
    templates, sides = built_in_templates(), _sides(entries, crops)
    distances = squared_distances(sides.reshape(terrains.size, -1), templates.signatures).reshape(len(crops), 4, -1)
    denied = (terrains[..., None] >= 0) & (terrains[..., None] != templates.terrains)
    distances = np.where(templates.seen, distances * np.where(denied, tuning.DENIED, 1), np.inf)
    nearest = distances.argmin(axis=2)
    costs = np.log(distances.min(axis=2) / templates.spreads[nearest]).mean(axis=1)
    return _Trial(entries, sides, sides - templates.signatures[nearest], costs)


def _step(trial: _Trial, crops: Pictures, start: Matrix) -> Matrix:
    """One Gauss-Newton step. What these tiles leave open stays as it was at the start."""
    weights = (trial.costs < trial.cap)[:, None, None] / np.linalg.norm(trial.errors, axis=2, keepdims=True)
    nudged = [_sides(trial.entries + nudge.reshape(3, 4), crops) for nudge in _NUDGES]
    jacobian = ((np.array(nudged) - trial.sides) * weights).reshape(len(_NUDGES), -1)
    strayed = (trial.entries - start).ravel() / _NUDGES.diagonal()
    pull = -jacobian @ (trial.errors * weights).ravel() - tuning.STIFFNESS * strayed
    step = np.linalg.solve(jacobian @ jacobian.T + tuning.STIFFNESS * np.eye(len(_NUDGES)), pull)
    return np.asarray(_NUDGES @ step).reshape(3, 4)


def _sides(entries: Matrix, crops: Pictures) -> Signatures:
    return np.asarray(signatures(recoloured(crops, _transform(entries))) @ built_in_templates().whitening)


def _transform(entries: Matrix) -> Matrix:
    linear = _OPPONENT.T @ entries[:, :3] @ _OPPONENT
    offset = _GREY * (1 - linear.sum(axis=1)) + _OPPONENT.T @ entries[:, 3]
    return np.column_stack([linear, offset]).astype(np.float32)
