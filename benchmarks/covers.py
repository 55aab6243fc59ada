"""Fits the weights that tell bare table from what hides a tile, by logistic regression on labelled tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from benchmarks.labels import label_of
from benchmarks.presence import FOLDS, cross_validated, regression
from benchmarks.truth import lies_on_the_game
from moutons.vision import PhotoError
from moutons.vision.arrays import Matrix, Values
from moutons.vision.geometry import beside
from moutons.vision.grid.detection import find_grid
from moutons.vision.photo.loading import load_photo
from moutons.vision.settings import DEFAULTS

KINDS = "bordered", "paper", "napkin", "drawing", "padded", "pixelated", "scribbled", "shadowed"
_NEEDLESS = 0.003  # share of the bare cells that may be doubted


def report(covered: Iterable[Path], clean: Iterable[Path]) -> None:
    """The cells beside a layout that seem to be table: those of `covered` that hide a tile, and those of `clean`."""
    cells = [
        (clues, hides, number % FOLDS)
        for files, hides in ((covered, True), (clean, False))
        for number, file in enumerate(files)
        for clues in _clues(file, hides)
    ]
    features, truths, folds = map(np.array, zip(*cells, strict=True))
    crossed = cross_validated(fit, features, truths, folds)
    weights = fit(features, truths).round(2)

    print(f"\n{truths.sum()} hidden tiles and {(~truths).sum()} bare cells seem to be table.\n")
    print("| weights | taken for bare | doubted needlessly |\n|---|---|---|")
    rows = {"in use": features @ DEFAULTS.cover_weights, "fitted": features @ weights, "on other folds": crossed}
    for name, odds in rows.items():
        print(f"| {name} | {(odds[truths] < 0).sum()} | {(odds[~truths] >= 0).sum()} |")
    print(f"\ncover_weights = {tuple(weights.tolist())}")


def fit(features: Matrix, truths: Values) -> Values:
    """The weights, with the last moved until a set share of the bare cells is doubted."""
    weights = regression(features, truths)
    weights[-1] -= np.quantile(features[~truths] @ weights, 1 - _NEEDLESS)
    return weights


def _clues(file: Path, hides: bool) -> Iterator[Values]:
    with suppress(PhotoError):
        grid, label = find_grid(load_photo(file)), label_of(file)
        for cell in sorted({other for tile in grid.tiles for other in beside(tile)} - grid.tiles.keys()):
            each = grid.cells.get(cell)
            if each and np.isfinite(each.clues).all() and lies_on_the_game(each.corners.tolist(), label) == hides:
                yield each.clues
