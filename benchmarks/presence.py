"""Fits the weights that say whether a cell holds a tile, by logistic regression on labelled tables."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from benchmarks.labels import checker, label_of
from moutons.vision import PhotoError
from moutons.vision.arrays import Matrix, Values
from moutons.vision.grid.detection import find_grid
from moutons.vision.photo.loading import load_photo
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.crops import cut_crops
from moutons.vision.tiles.observing import presence_features
from moutons.vision.tiles.side_matching import match_sides
from moutons.vision.tiles.templates import built_in_templates

_RIDGE = 0.05  # nearly all cells are easy, and without it the weights would grow without end
_UNASKED = np.log(1 / DEFAULTS.plausible - 1)  # the log-odds beyond which no question is asked
_MARGIN = 2  # the worst mistake must stay this many times short of those
FOLDS = 5


def report(files: Iterable[Path]) -> None:
    tables = []
    for file in files:
        with suppress(PhotoError):
            tables.append(_cells_of(file))
    features, truths = (np.concatenate(part) for part in zip(*tables, strict=True))
    folds = np.concatenate([np.full(len(cells), number % FOLDS) for number, (cells, _) in enumerate(tables)])
    crossed = cross_validated(fit, features, truths, folds)
    weights = fit(features, truths).round(2)

    print(f"{len(tables)} tables, with {truths.sum()} tiles and {(~truths).sum()} empty cells that might hold one.\n")
    print("| weights | log loss | wrong | wrong and unasked | in doubt | worst log-odds |\n|---|---|---|---|---|---|")
    rows = {"in use": features @ DEFAULTS.presence_weights, "fitted": features @ weights, "on other folds": crossed}
    for name, odds in rows.items():
        right = np.where(truths, odds, -odds)
        counts = (right < 0).sum(), (right < -_UNASKED).sum(), (np.abs(right) < _UNASKED).sum()
        print(f"| {name} | {np.logaddexp(0, -right).sum():.1f} | {' | '.join(map(str, counts))} | {right.min():.1f} |")
    print(f"\npresence_weights = {tuple(weights.tolist())}")


def cross_validated(fit: Callable[[Matrix, Values], Values], features: Matrix, truths: Values, folds: Values) -> Values:
    """Each row's log-odds, by weights that were fitted on the other folds."""
    odds = np.empty(len(truths))
    for fold in np.unique(folds):
        odds[folds == fold] = features[folds == fold] @ fit(features[folds != fold], truths[folds != fold])
    return odds


def regression(features: Matrix, truths: Values) -> Values:
    """The weights of a logistic regression, by Newton's method."""
    weights = np.zeros(features.shape[1])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chances * (1 - chances)) @ features + _RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, features.T @ (chances - truths) + _RIDGE * weights)
    return weights


def fit(features: Matrix, truths: Values) -> Values:
    """Fit the weights, and scale them down until every cell that is wrong would be asked about."""
    weights = regression(features, truths)
    worst = (np.where(truths, -1, 1) * (features @ weights)).max()
    return np.asarray(weights / max(1, _MARGIN * worst / _UNASKED))


def _cells_of(file: Path) -> tuple[Matrix, Values]:
    """The features of each cell and whether it holds a tile, but for those that a floor decides: hidden or glared."""
    photo, labels, templates = load_photo(file), label_of(file)["tiles"], built_in_templates()
    grid = find_grid(photo)
    loose = {cell for join in grid.layout.joins for cell in join[0].cells}  # tiles, though perhaps not of the game
    cells = {cell: each for cell, each in grid.candidates.items() if cell not in loose}
    crops = cut_crops(photo, {cell: measured.corners for cell, measured in cells.items()})
    odds = np.array([measured.odds for measured in cells.values()])
    features = presence_features(odds, crops, match_sides(crops.signatures, templates, odds > 0, DEFAULTS), DEFAULTS)
    found = [{"corners": measured.corners.tolist()} for measured in cells.values()]
    truths = np.array([any(checker().lies_on(tile, label) for label in labels) for tile in found])
    glared = np.array([light.glare > DEFAULTS.glare for light in crops.lights])
    kept = ~glared & [not measured.hidden for measured in cells.values()]
    return features[kept], truths[kept]
