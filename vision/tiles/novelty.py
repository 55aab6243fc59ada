"""Notes what the catalogue lacks: sides that no template vouches for, or a whole table of another game."""

import numpy as np

from moutons.vision.arrays import Likelihoods, Signatures, Values
from moutons.vision.geometry import beside, squared_distances
from moutons.vision.settings import Settings
from moutons.vision.tiles.clustering import cluster
from moutons.vision.tiles.crops import Crops
from moutons.vision.tiles.side_matching import Matches
from moutons.vision.tiles.templates import FOREST, POND


def outlier_sides(
    signatures: Signatures, matches: Matches, tiles: Values, wet: Values, unfamiliar: bool, settings: Settings
) -> tuple[Values, Values]:
    """By tile and side: its cluster of outliers, or -1; and whether it is one only for its template being unproven."""
    guesses = matches.likelihoods.argmax(axis=2)
    # Dark water and forest under glare are hard to tell apart, and only a pond has fish.
    murky = (guesses == FOREST) & (matches.likelihoods[..., POND] > settings.faint)
    unproven = ~matches.proven | murky
    outliers = (matches.outliers | unproven) & tiles[:, None]
    # Water that is just like some that the box knows, on the same table, is known too.
    water = wet & (guesses == POND) & tiles[:, None]
    nearness = squared_distances(signatures[water & outliers], signatures[water & ~outliers])
    outliers[water & outliers] = (nearness < settings.alike_sides).sum(axis=1) < settings.suspect_sides
    # So is water that flows on from it, round a corner of its tile.
    known = water & ~outliers
    outliers &= ~(water & (np.roll(known, 1, axis=1) | np.roll(known, -1, axis=1)))

    labels = np.full(outliers.shape, -1)
    # Sides that are already near one unproven template need be less alike: a pond's differ by their fish.
    # But in unfamiliar inks, any terrain may pass for a pond.
    kinds = np.where(unproven & ~(unfamiliar & (guesses == POND)), guesses, np.nan)[outliers]
    scales = np.where(kinds[:, None] == kinds, settings.unproven_distance, 1)
    labels[outliers] = cluster(
        squared_distances(signatures[outliers], signatures[outliers]) * scales, settings.alike_sides
    )
    # A lone outlier is glare or a speck, and is weighed with its neighbours. A pond is always asked about.
    numbers, sizes = np.unique(labels, return_counts=True)
    labels[np.isin(labels, numbers[sizes == 1]) & ~unproven & (guesses != POND)] = -1
    return labels, unproven & ~murky & ~matches.outliers


def is_unfamiliar(crops: Crops, likelihoods: Likelihoods, matches: Matches, tiles: Values, settings: Settings) -> bool:
    """Whether the tiles seem to be of another game or edition: too many outliers, untaught ponds or clashes."""
    best = {crops.cells[number]: likelihoods[number].argmax(axis=1) for number in np.flatnonzero(tiles)}
    seams = [(cell, side, other) for cell in best for side, other in enumerate(beside(cell)[:2]) if other in best]
    clashes = sum(best[cell][side] != best[other][side + 2] for cell, side, other in seams)
    outliers = matches.outliers[tiles]
    too_many_outliers = outliers.sum() > np.dot(settings.outlier_sides, (1, outliers.size))
    # The built-in ponds vary so widely that another game's sea fits it, but no game of ours is mostly pond.
    water = (outliers | ((likelihoods.argmax(axis=2) == POND) & ~matches.proven)[tiles]).sum()
    too_wet = water > np.dot(settings.water_sides, (1, outliers.size))
    return bool(too_many_outliers or too_wet or clashes > np.dot(settings.clashes, (1, len(seams))))
