"""Fits side templates to the signatures of known sides: k-means, whitening, and learning vector quantization."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from moutons.calibration.templates.augmentation import augmented_photo
from moutons.calibration.templates.examples import LabelledCrop
from moutons.scorer.board.terrain import Terrain
from moutons.vision.arrays import Matrix, Signatures, Values
from moutons.vision.geometry import squared_distances
from moutons.vision.tiles.crops import Crops
from moutons.vision.tiles.side_matching import relative_likelihoods
from moutons.vision.tiles.templates import POND, TERRAINS, SideTemplates

ROUNDS = 1000
# Templates a terrain: sharp, blurred, glared and so on. What is sketched in many styles needs more.
_TEMPLATE_COUNTS = dict.fromkeys(TERRAINS, 60) | {Terrain.VILLAGE: 70, Terrain.FOREST: 90, Terrain.POND: 140}
_POND_SHARE = 0.3  # of the tiles get a painted pond
_SHARPENINGS, _BATCH = 200, 4000  # more would fit these tiles better, and others worse
_STRETCH_RATE = 18.0
_FLOOR = 0.2  # of the mean variance is added to every direction, since one photo's tiles cannot show them all


def augmented_sides(photos: Sequence[Sequence[LabelledCrop]], rounds: int = ROUNDS) -> tuple[Signatures, Values]:
    """The signatures and terrains of each photo's sides in `rounds` augmented copies: rounds by tiles by sides."""
    rng = np.random.default_rng(0)
    found, terrains = [], []
    for examples in photos:
        augmented = [augmented_photo(rng, examples, _POND_SHARE) for _ in range(rounds)]
        # A game of three tiles says little about the lamp, and the templates must allow for that too.
        whole, in_threes = [example.cell for example in examples], [(n // 3 * 99, n % 3) for n in range(len(examples))]
        lit = [Crops.of(whole if rng.random() < 0.7 else in_threes, crops) for crops, _ in augmented]
        found.append([crops.signatures for crops in lit])
        terrains.append(
            [[[TERRAINS.index(Terrain(side)) for side in face] for face in faces] for _, faces in augmented]
        )
    return np.concatenate(found, axis=1), np.concatenate(terrains, axis=1)


def fit_templates(found: Signatures, terrains: Values) -> SideTemplates:
    """Fit templates for every terrain. Those of the pond are marked as not seen: they come from its description."""
    found, terrains = found.reshape(-1, found.shape[-1]), terrains.ravel()
    clusters = [
        (terrain, each)
        for terrain, count in enumerate(_TEMPLATE_COUNTS.values())
        for each in kmeans_clusters(found[terrains == terrain], count)
    ]
    # Each terrain has an equal weight in the scatter, however few its sides.
    scatter = sum(np.cov(each.T, bias=True) * len(each) / np.sum(terrains == terrain) for terrain, each in clusters)
    variances, directions = np.linalg.eigh(scatter / len(TERRAINS))
    whitening = directions / np.sqrt(variances + _FLOOR * variances.mean())
    whitening = whitening.astype(np.float32)
    means = np.array([each.mean(axis=0) for _, each in clusters]) @ whitening
    owners = np.array([terrain for terrain, _ in clusters])
    means, stretch = _refined(means, owners, found @ whitening, terrains)
    whitening, means = whitening @ stretch, means @ stretch
    return SideTemplates(whitening, means, owners, _spreads(means, owners, found @ whitening, terrains), owners != POND)


def _refined(means: Signatures, owners: Values, sides: Signatures, terrains: Values) -> tuple[Signatures, Values]:
    """Refine the templates by learning vector quantization, and learn a matrix that sets the terrains apart.

    Each template moves towards the sides that it should have won, and away from those that it wrongly claims.
    """
    rng, stretch = np.random.default_rng(0), np.eye(sides.shape[1], dtype=np.float32)
    for _ in range(_SHARPENINGS):
        batch = rng.integers(len(sides), size=_BATCH)
        points, centres = sides[batch] @ stretch, means @ stretch
        distances = squared_distances(points, centres)
        shares = relative_likelihoods(distances)
        shares /= shares.sum(axis=1, keepdims=True)
        own = shares * (owners == terrains[batch, None])
        right = own.sum(axis=1, keepdims=True)
        pulls = (own - shares * right) / (right + 0.02)  # a side spoilt past telling pulls on nothing
        means = means + (pulls.T @ sides[batch] - pulls.sum(axis=0)[:, None] * means) * len(means) / _BATCH / 4
        stretch = stretch - stretch @ _scatter(points, centres, pulls / distances) * _STRETCH_RATE / _BATCH
    return means, stretch


def _scatter(points: Signatures, centres: Signatures, weights: Matrix) -> Matrix:
    """The weighted sum, over every point and centre, of their difference's outer product with itself."""
    across = points.T @ (weights @ centres)
    own = (points.T * weights.sum(axis=1)) @ points + (centres.T * weights.sum(axis=0)) @ centres
    return np.asarray(own - across - across.T)


def _spreads(means: Signatures, owners: Values, sides: Signatures, terrains: Values) -> Values:
    """For each template, the median distance of the sides of its terrain that are nearest to it."""
    spreads = np.empty(len(means))
    for terrain in np.unique(owners):
        own = np.flatnonzero(owners == terrain)
        distances = squared_distances(sides[terrains == terrain], means[own])
        nearest, least = distances.argmin(axis=1), distances.min(axis=1)
        for number, template in enumerate(own):
            spreads[template] = np.median(least[nearest == number] if number in nearest else least)
    return spreads


def kmeans_clusters(found: Signatures, count: int) -> list[Signatures]:
    """Split the signatures of one terrain into clusters, by k-means."""
    count = min(count, len(found))
    cv2.setRNGSeed(0)
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 15, 0.0)
    _, labels, _ = cv2.kmeans(found, count, np.empty(0, np.int32), stop, 1, cv2.KMEANS_PP_CENTERS)
    return [found[labels.ravel() == label] for label in range(count)]


def mean_and_spread(cluster: Signatures) -> tuple[Signatures, float]:
    mean = cluster.mean(axis=0)
    return mean, float(np.median(((cluster - mean) ** 2).sum(axis=1)))
