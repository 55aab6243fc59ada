"""Matches each side of each tile against the side templates."""

from dataclasses import dataclass

import cv2
import numpy as np

from moutons.vision.arrays import Distances, Likelihoods, Matrix, Signatures, Values
from moutons.vision.geometry import squared_distances
from moutons.vision.settings import Settings
from moutons.vision.tiles.box_witness import doubted_by_the_box
from moutons.vision.tiles.templates import TERRAINS, SideTemplates

_POWER = 12  # of the distance, as the templates were fitted. A bell curve would be far too sure.
_ROUNDS = 2  # of adapting


@dataclass(frozen=True)
class Matches:
    """How each side matched the templates. The arrays are tiles by sides."""

    likelihoods: Likelihoods  # for each terrain; they add up to 1
    misfits: Values  # the distance to the nearest template, in its spreads: about 1 for a usual side
    proven: Values  # whether a proven template says the same as the nearest one
    outliers: Values  # whether it fits no template well


def match_sides(signatures: Signatures, templates: SideTemplates, trusted: Values, settings: Settings) -> Matches:
    """Match every side, adapting the templates to the photo. Only the `trusted` cells, surely tiles, adapt them."""
    sides = templates.whitened(signatures)
    distances = squared_distances(sides, templates.signatures)
    # Judged before the templates adapt, for in time they would make any ink look usual.
    outliers = _outliers(distances, templates, np.repeat(trusted, 4), settings)
    usual = ~_outliers(np.where(templates.seen, distances, np.inf), templates, np.repeat(trusted, 4), settings)
    for _ in range(_ROUNDS):
        distances = _adapted(sides, distances, templates, np.repeat(trusted, 4), settings)

    misfits = templates.misfits(distances)
    likelihoods = _likelihoods(distances, templates, outlier=_outlier_likelihood(misfits, settings)[:, None])
    figures = (misfits, _proven(distances, templates, usual, settings), outliers)
    return Matches(likelihoods.reshape(-1, 4, len(TERRAINS)), *(figure.reshape(-1, 4) for figure in figures))


def plain_misfits(signatures: Signatures, templates: SideTemplates) -> tuple[Values, Values]:
    """By tile and side: the misfit against templates that have not been adapted, and the nearest one's terrain."""
    distances = squared_distances(templates.whitened(signatures), templates.signatures)
    return templates.misfits(distances).reshape(-1, 4), templates.terrains[distances.argmin(axis=1)].reshape(-1, 4)


def relative_likelihoods(distances: Distances) -> Matrix:
    """How well each template explains each side, against 1 for the nearest."""
    # Ratios that count for nothing are kept clear of subnormal floats, on which processors crawl.
    ratios = np.maximum(distances.min(axis=1, keepdims=True) / distances, 0.05)
    return np.asarray(cv2.pow(ratios, _POWER))


def _outliers(distances: Distances, templates: SideTemplates, trusted: Values, settings: Settings) -> Values:
    """Whether each side fits no template well enough to be believed."""
    misfits, likelihoods = templates.misfits(distances), _likelihoods(distances, templates)
    # In another print or a poor light every side fits worse, and only those that stand out are new artwork.
    relative = misfits / max(1, float(np.median(misfits)) / settings.usual_misfit)
    guesses, poor = likelihoods.argmax(axis=1), relative > settings.outlier_misfit
    foreign = misfits > settings.foreign_misfit
    unclear = (misfits > settings.unusual_misfit) & (likelihoods.max(axis=1) < settings.clear_side)
    # Unknown artwork comes as many sides that pass for one terrain, and some of them fit it fairly well by chance.
    suspect = np.bincount(guesses, poor * trusted, len(TERRAINS)) >= settings.suspect_sides
    boxed = doubted_by_the_box(guesses.reshape(-1, 4), relative.reshape(-1, 4), trusted[::4], settings).ravel()
    return np.asarray(foreign | poor | unclear | boxed | (suspect[guesses] & (relative > settings.suspect_misfit)))


def _likelihoods(distances: Distances, templates: SideTemplates, outlier: Values | float = 0) -> Likelihoods:
    by_terrain = relative_likelihoods(distances) @ np.eye(len(TERRAINS), dtype=np.float32)[templates.terrains]
    likelihoods = by_terrain.astype(float) + outlier
    return np.asarray(likelihoods / likelihoods.sum(axis=1, keepdims=True))


def _outlier_likelihood(misfits: Values, settings: Settings) -> Values:
    """The likelihood that a side is none of the templates. Capped, so that the nearest stays the best guess."""
    return np.asarray(np.minimum((misfits / settings.foreign_misfit) ** _POWER, settings.max_outlier))


def _proven(distances: Distances, templates: SideTemplates, usual: Values, settings: Settings) -> Values:
    """Whether a proven template backs each side's terrain.

    A side that is `usual` by the proven templates alone is not put in doubt by a lesson that agrees with them.
    """
    proven = np.where(templates.seen, distances, np.inf)
    nearest, nearest_proven = distances.argmin(axis=1), proven.argmin(axis=1)
    agrees = templates.terrains[nearest] == templates.terrains[nearest_proven]
    fits = usual | (templates.misfits(proven) < settings.unusual_misfit)
    return np.asarray((nearest == nearest_proven) | (agrees & fits))


def _adapted(
    sides: Signatures, distances: Distances, templates: SideTemplates, trusted: Values, settings: Settings
) -> Distances:
    """The distances once the templates have adapted to the photo: its sides share one lamp, lens and print run."""
    shares = relative_likelihoods(distances) ** 2
    shares /= shares.sum(axis=1, keepdims=True)
    errors = sides - shares @ templates.signatures
    common = trusted @ errors / float(trusted.sum() + settings.adaptation_prior)
    errors, sides = errors - common, sides - common
    adapted = np.empty_like(distances)
    for terrain in range(len(TERRAINS)):
        own = templates.terrains == terrain
        votes = (trusted * shares[:, own].sum(axis=1) ** 3)[:, None]
        # A side's own vote is left out, or it would draw the template towards itself.
        pulls = votes * errors
        drift = (pulls.sum(axis=0) - pulls) / (votes.sum() - votes + settings.adaptation_prior)
        adapted[:, own] = squared_distances(sides - drift, templates.signatures[own])
    return adapted
