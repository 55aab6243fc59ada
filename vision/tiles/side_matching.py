"""Matches each side of each tile against the side templates."""

from dataclasses import dataclass

import cv2
import numpy as np

from moutons.vision.arrays import Distances, Likelihoods, Matrix, Signatures, Values
from moutons.vision.geometry import squared_distances
from moutons.vision.tiles import tuning
from moutons.vision.tiles.box_witness import doubted_by_the_box
from moutons.vision.tiles.templates import TERRAINS, SideTemplates


@dataclass(frozen=True)
class Matches:
    """How each side matched the templates. The arrays are tiles by sides."""

    likelihoods: Likelihoods  # for each terrain; they add up to 1
    misfits: Values  # the distance to the nearest template, in its spreads: about 1 for a usual side
    proven: Values  # whether a proven template says the same as the nearest one
    outliers: Values  # whether it fits no template well


def match_sides(signatures: Signatures, templates: SideTemplates, trusted: Values) -> Matches:
    """Match every side, adapting the templates to the photo. Only the `trusted` cells, surely tiles, adapt them."""
    sides = signatures.reshape(-1, signatures.shape[-1]) @ templates.whitening
    distances = squared_distances(sides, templates.signatures)
    # Judged before the templates adapt, for in time they would make any ink look usual.
    outliers = _outliers(distances, templates, np.repeat(trusted, 4))
    usual = ~_outliers(np.where(templates.seen, distances, np.inf), templates, np.repeat(trusted, 4))
    for _ in range(tuning.ADAPTATION_ROUNDS):
        distances = _adapted(sides, distances, templates, np.repeat(trusted, 4))

    misfits = _misfits(distances, templates)
    likelihoods = _likelihoods(distances, templates, outlier=_outlier_likelihood(misfits)[:, None])
    figures = (misfits, _proven(distances, templates, usual), outliers)
    return Matches(likelihoods.reshape(-1, 4, len(TERRAINS)), *(figure.reshape(-1, 4) for figure in figures))


def plain_misfits(signatures: Signatures, templates: SideTemplates) -> Values:
    """Each side's misfit, by tile and side, against templates that have not been adapted."""
    sides = signatures.reshape(-1, signatures.shape[-1]) @ templates.whitening
    return _misfits(squared_distances(sides, templates.signatures), templates).reshape(-1, 4)


def relative_likelihoods(distances: Distances) -> Matrix:
    """How well each template explains each side, against 1 for the nearest."""
    # Ratios that count for nothing are kept clear of subnormal floats, on which processors crawl.
    ratios = np.maximum(distances.min(axis=1, keepdims=True) / distances, 0.05)
    return np.asarray(cv2.pow(ratios, tuning.LIKELIHOOD_POWER))


def _outliers(distances: Distances, templates: SideTemplates, trusted: Values) -> Values:
    """Whether each side fits no template well enough to be believed."""
    misfits, likelihoods = _misfits(distances, templates), _likelihoods(distances, templates)
    # In another print or a poor light every side fits worse, and only those that stand out are new artwork.
    relative = misfits / max(1, float(np.median(misfits)) / tuning.MIN_USUAL_MISFIT)
    guesses, poor = likelihoods.argmax(axis=1), relative > tuning.OUTLIER_MISFIT
    foreign = misfits > tuning.FOREIGN_MISFIT
    unclear = (misfits > tuning.UNUSUAL_MISFIT) & (likelihoods.max(axis=1) < tuning.CLEAR_SIDE)
    # Unknown artwork comes as many sides that pass for one terrain, and some of them fit it fairly well by chance.
    suspect = np.bincount(guesses, poor * trusted, len(TERRAINS)) >= tuning.SUSPECT_SIDES
    boxed = doubted_by_the_box(guesses.reshape(-1, 4), relative.reshape(-1, 4), trusted[::4]).ravel()
    return np.asarray(foreign | poor | unclear | boxed | (suspect[guesses] & (relative > tuning.SUSPECT_MISFIT)))


def _likelihoods(distances: Distances, templates: SideTemplates, outlier: Values | float = 0) -> Likelihoods:
    likelihoods = relative_likelihoods(distances) @ np.eye(len(TERRAINS))[templates.terrains] + outlier
    return np.asarray(likelihoods / likelihoods.sum(axis=1, keepdims=True))


def _outlier_likelihood(misfits: Values) -> Values:
    """The likelihood that a side is none of the templates. Capped, so that the nearest stays the best guess."""
    return np.asarray(np.minimum((misfits / tuning.FOREIGN_MISFIT) ** tuning.LIKELIHOOD_POWER, tuning.MAX_OUTLIER))


def _proven(distances: Distances, templates: SideTemplates, usual: Values) -> Values:
    """Whether a proven template backs each side's terrain.

    A side that is `usual` by the proven templates alone is not put in doubt by a lesson that agrees with them.
    """
    proven = np.where(templates.seen, distances, np.inf)
    nearest, nearest_proven = distances.argmin(axis=1), proven.argmin(axis=1)
    agrees = templates.terrains[nearest] == templates.terrains[nearest_proven]
    fits = usual | (_misfits(proven, templates) < tuning.UNUSUAL_MISFIT)
    return np.asarray((nearest == nearest_proven) | (agrees & fits))


def _misfits(distances: Distances, templates: SideTemplates) -> Values:
    return np.asarray(distances.min(axis=1) / templates.spreads[distances.argmin(axis=1)])


def _adapted(sides: Signatures, distances: Distances, templates: SideTemplates, trusted: Values) -> Distances:
    """The distances once the templates have adapted to the photo: its sides share one lamp, lens and print run."""
    shares = relative_likelihoods(distances) ** 2
    shares /= shares.sum(axis=1, keepdims=True)
    errors = sides - shares @ templates.signatures
    common = trusted @ errors / float(trusted.sum() + tuning.ADAPTATION_PRIOR)
    errors, sides = errors - common, sides - common
    adapted = np.empty_like(distances)
    for terrain in range(len(TERRAINS)):
        own = templates.terrains == terrain
        votes = (trusted * shares[:, own].sum(axis=1) ** 3)[:, None]
        # A side's own vote is left out, or it would draw the template towards itself.
        pulls = votes * errors
        drift = (pulls.sum(axis=0) - pulls) / (votes.sum() - votes + tuning.ADAPTATION_PRIOR)
        adapted[:, own] = squared_distances(sides - drift, templates.signatures[own])
    return adapted
