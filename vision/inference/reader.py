"""From the crops to a reading: match their sides and pictures, and note what is new to the catalogue."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from moutons.scorer.board import Cell
from moutons.vision.geometry import Array, beside, squared_distances
from moutons.vision.grid.cells import chance
from moutons.vision.inference.flaws import ABOUT_INKS, GLARE, ink_flaws
from moutons.vision.inference.place import Place
from moutons.vision.inference.posterior import Posterior, weigh
from moutons.vision.inference.reading import Reading
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.clustering import ALIKE_SIDES, group
from moutons.vision.tiles.correlation import figure_scores
from moutons.vision.tiles.crops import Crops
from moutons.vision.tiles.picture_matching import CAST, SAME_FIGURE, recognise
from moutons.vision.tiles.side_matching import Matches, match_sides
from moutons.vision.tiles.templates import FOREST, POND, TERRAINS

_CLEAR = 0.99  # a face this likely needs no picture to back it
_HIDDEN = 0.1  # the chance of a tile under whatever covers a cell
_MAYBE_POND = 0.05
_PICTURE_WEIGHT = 30  # how much a recognised picture favours its sides: a wrong lesson must not outweigh a clear one


def match_tiles(reading: Reading, crops: Crops, catalogue: Catalogue) -> Reading:
    """The reading with its places matched afresh. What the players have said stays."""
    places = [reading.places[cell] for cell in crops.cells]
    trusted = np.array([place.odds > 0 or place.answer is not None for place in places])
    matches = match_sides(crops.signatures, catalogue.sides, trusted)
    presences = _presences(places, crops, matches, trusted)
    places = [
        replace(place, presence=presence, likelihoods=likelihoods, recognised=None)
        for place, presence, likelihoods in zip(places, presences, matches.likelihoods, strict=True)
    ]
    reading = replace(reading, places=dict(zip(crops.cells, places, strict=True)))
    posteriors = weigh(reading)
    reading = _with_pictures(reading, posteriors, crops, catalogue)
    reading = _with_strange_sides(reading, posteriors, crops.signatures, matches)
    reading = _with_figures(reading, posteriors, crops)
    others = tuple(warning for warning in reading.warnings if warning.kind not in ABOUT_INKS)
    return replace(reading, warnings=(*ink_flaws(reading, matches), *others)).from_zero()


def _presences(places: list[Place], crops: Crops, matches: Matches, trusted: Array) -> list[float]:
    """A tile's sides look like the game, and agree with those that they face. A patch of tablecloth's do neither."""
    numbers = {cell: number for number, cell in enumerate(crops.cells)}
    usual = np.median(matches.misfits[trusted]) if trusted.any() else 1
    fits = 4 * (1.6 - matches.misfits.mean(axis=1) / max(usual, 0.8))
    # Any plain surface passes for forest or water, so those earn nothing by fitting.
    telling = 1 - matches.likelihoods[..., [FOREST, POND]].sum(axis=2).mean(axis=1)
    fits = fits.clip(-6, 3 * telling) + 6 * (matches.likelihoods.max(axis=2).mean(axis=1) - 0.85)
    # A tile burnt white by glare fits nothing, and is a tile all the same.
    fits = np.where([light.glare > GLARE for light in crops.lights], fits.clip(-3), fits)
    presences = []
    for number, (place, cell) in enumerate(zip(places, crops.cells, strict=True)):
        agreements = [
            matches.likelihoods[number, side] @ matches.likelihoods[numbers[other], (side + 2) % 4]
            for side, other in enumerate(beside(cell))
            if other in numbers and trusted[numbers[other]]
        ]
        seams = np.log(0.15 + 4 * np.array(agreements)).sum()
        presence = chance(place.odds + fits[number] + max(seams, -3))
        presences.append(1.0 if place.answer else presence if place.in_sight else max(presence, _HIDDEN))
    return presences


def _with_pictures(
    reading: Reading, posteriors: Mapping[Cell, Posterior], crops: Crops, catalogue: Catalogue
) -> Reading:
    """Only the tiles that sides leave in doubt are compared, which keeps a fully taught box quick."""
    wanted = {
        number: cell
        for number, (cell, posterior) in enumerate(posteriors.items())
        if str(posterior.face) != posterior.face.letters or posterior.chances.max() < _CLEAR
    }
    faces = recognise(
        crops.corrected[list(wanted)], [posteriors[cell].face for cell in wanted.values()], catalogue.pictures
    )
    places = dict(reading.places)
    for cell, face in zip(wanted.values(), faces, strict=True):
        if face is not None:
            shown = np.array([[terrain is side for terrain in TERRAINS] for side in face.sides])
            # A picture may have been taught for its character or fish alone, with sides that nobody confirmed.
            confirmed = face.letters != "FFFF" and not face.division.ponds
            weights = places[cell].likelihoods * np.where(shown & confirmed, _PICTURE_WEIGHT, 1)
            places[cell] = replace(places[cell], recognised=face, likelihoods=weights / weights.sum(axis=1)[:, None])
    return replace(reading, places=places)


def _with_strange_sides(
    reading: Reading, posteriors: Mapping[Cell, Posterior], found: Array, matches: Matches
) -> Reading:
    places = list(reading.places.values())
    guesses = np.array([[TERRAINS.index(side) for side in posterior.face.sides] for posterior in posteriors.values()])
    # The players have just seen this photo's tiles, so for this photo their one answer is enough.
    told = [TERRAINS.index(terrain) for place in places for terrain in place.told if terrain]
    unproven = ~matches.seen & (guesses == matches.likelihoods.argmax(axis=2)) & ~np.isin(guesses, told)
    # Dark water and forest under glare are hard to tell apart, and only a pond has fish.
    unproven |= (guesses == FOREST) & (matches.likelihoods[..., POND] > _MAYBE_POND)
    strange = (matches.strange | unproven) & np.array([place.holds_tile for place in places])[:, None]

    labels = np.full(strange.shape, -1)
    # Sides that are already near one unproven template need be less alike: a pond's differ by their fish.
    kinds = np.where(unproven, guesses, np.nan)[strange]
    distances = squared_distances(found[strange], found[strange]) * np.where(kinds[:, None] == kinds, 0.5, 1)
    labels[strange] = group(distances, ALIKE_SIDES)
    # An odd side or two is glare or a speck, and is weighed with its neighbours. A pond is always asked about.
    numbers, sizes = np.unique(labels, return_counts=True)
    labels[np.isin(labels, numbers[sizes < 2]) & ~unproven & (guesses != POND)] = -1
    return replace(
        reading,
        places={
            cell: replace(place, strange=tuple(None if label < 0 else label for label in row))
            for (cell, place), row in zip(reading.places.items(), labels.tolist(), strict=True)
        },
    )


def _with_figures(reading: Reading, posteriors: Mapping[Cell, Posterior], crops: Crops) -> Reading:
    places = dict(reading.places)
    numbers = [number for number, posterior in enumerate(posteriors.values()) if posterior.face.letters in CAST]
    if len(numbers) > 1:
        pictures = crops.corrected[numbers]
        scores = figure_scores(pictures, pictures)
        for number, label in zip(
            numbers, group(1 - np.minimum(scores, scores.T), 1 - SAME_FIGURE).tolist(), strict=True
        ):
            places[crops.cells[number]] = replace(places[crops.cells[number]], figure=label)
    return replace(reading, places=places)
