"""Matches each tile in the edition that suits it, since one table may mix two boxes.

Other editions print the same artwork in other inks. A colour transform takes their tiles to the built-in inks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from moutons.vision.arrays import Matrix, Pictures, Signatures, Values
from moutons.vision.geometry import squared_distances
from moutons.vision.settings import Settings
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.crops import Crops
from moutons.vision.tiles.side_matching import Matches, match_sides
from moutons.vision.tiles.signatures import SIZE, signatures
from moutons.vision.tiles.templates import SideTemplates, built_in_templates

_NEGLIGIBLE = 1e-4
_MAX_PROBES, _ROUNDS = 8, 3  # tiles that an edition is first tried on; of weighing the editions' shares
_BUILT_IN_POND = 1.8  # factor of the distance to one, as the stored editions were fitted


@dataclass(frozen=True)
class Candidate:
    """One edition that a photo's tiles may be of."""

    edition: int  # an index into the transforms, or -1 for the built-in inks
    signatures: Signatures  # of every tile, were it of this edition
    chances: Values  # that each tile is of it


def match_editions(crops: Crops, catalogue: Catalogue, trusted: Values, settings: Settings) -> Matches:
    """Match sides in each likely edition, and mix the results. A tile that may be of either has the doubts of both."""
    candidates = choose_editions(
        crops.corrected, crops.signatures, catalogue.transforms, catalogue.sides, trusted, settings
    )
    chances, views = np.array([each.chances for each in candidates]), np.array([each.signatures for each in candidates])
    best, tiles = chances.argmax(axis=0), np.arange(len(trusted))
    each = []
    for number, candidate in enumerate(candidates):
        # Tiles that are surely of another edition stay in that one, or they would make a poor fit seem usual.
        found = views[np.where(candidate.chances > _NEGLIGIBLE, number, best), tiles]
        matches = match_sides(found, catalogue.sides, trusted & (best == number), settings)
        if candidate.edition >= 0:
            guesses = matches.likelihoods.argmax(axis=2)
            if not (proven := catalogue.editions[candidate.edition].proven[guesses]).all():
                # What is just as plain without the transform needs no proof of it.
                plain = match_sides(crops.signatures, catalogue.sides, trusted, settings)
                proven |= (guesses == plain.likelihoods.argmax(axis=2)) & plain.proven & ~plain.outliers
            matches = replace(matches, proven=matches.proven & proven)
        each.append(matches)
    return Matches(
        likelihoods=np.einsum("et,etsk->tsk", chances, np.array([matches.likelihoods for matches in each])),
        misfits=np.array([matches.misfits for matches in each])[best, tiles],
        proven=np.array([matches.proven for matches in each])[best, tiles],
        outliers=np.array([matches.outliers for matches in each])[best, tiles],
    )


def choose_editions(
    crops: Pictures,
    found: Signatures,
    transforms: Sequence[Matrix],
    templates: SideTemplates,
    trusted: Values,
    settings: Settings,
) -> list[Candidate]:
    """The editions that the `trusted` tiles show to be in the photo, which may be that of the built-in inks."""
    if not transforms:
        return [Candidate(-1, found, np.ones(len(crops)))]
    views, costs = {-1: found}, tile_costs(found, templates)[None]
    while True:
        # A few of the tiles that still fit badly tell which edition is worth trying on them all.
        least = costs.min(axis=0)
        poor = [
            number for number in np.argsort(least) if trusted[number] and least[number] > np.log(settings.poor_tile)
        ]
        probes = evenly_spaced(np.array(poor, int), _MAX_PROBES)
        evidence = {}
        for number in sorted({*range(len(transforms))} - {*views}) if poor else ():
            gains = least[probes] - tile_costs(_recoloured_signatures(transforms[number], crops[probes]), templates)
            evidence[number] = (gains - settings.chance_gain).clip(0).sum()
        if max(evidence.values(), default=0) <= settings.edition_evidence:
            break
        best = max(evidence, key=evidence.__getitem__)
        views[best] = _recoloured_signatures(transforms[best], crops)
        costs = np.vstack([costs, tile_costs(views[best], templates)])

    likelihoods = np.exp(settings.edition_power * (costs.min(axis=0) - costs))
    shares = np.ones(len(views))  # of the table: a tile is likelier to be of the edition that most are of
    for _ in range(_ROUNDS):
        chances = shares[:, None] * likelihoods / (shares @ likelihoods)
        shares = chances @ trusted + 0.5  # so that no edition is ruled out
    return [Candidate(*view, own) for view, own in zip(views.items(), chances, strict=True) if own.max() > _NEGLIGIBLE]


def in_built_in_inks(
    crops: Pictures, found: Signatures, transforms: Sequence[Matrix], templates: SideTemplates, settings: Settings
) -> tuple[Values, Signatures]:
    """Each tile's likeliest edition, and its signatures through that one's transform."""
    candidates = choose_editions(crops, found, transforms, templates, np.ones(len(crops), bool), settings)
    best = np.argmax([candidate.chances for candidate in candidates], axis=0)
    views = np.array([candidate.signatures for candidate in candidates])
    return np.array([candidate.edition for candidate in candidates])[best], views[best, np.arange(len(crops))]


def recoloured(crops: Pictures, transform: Matrix) -> Pictures:
    return cv2.transform(np.vstack(list(crops)), transform).reshape(crops.shape)


def evenly_spaced(numbers: Values, most: int) -> Values:
    """At most `most` of the numbers, evenly spaced from the first to the last."""
    return np.asarray(numbers[np.linspace(0, len(numbers) - 1, min(most, len(numbers))).astype(int)])


def _recoloured_signatures(transform: Matrix, crops: Pictures) -> Signatures:
    return np.stack([_cached_signatures(transform.astype(np.float32).tobytes(), crop.tobytes()) for crop in crops])


@lru_cache(maxsize=512)
def _cached_signatures(transform: bytes, crop: bytes) -> Signatures:
    """The signatures of a recoloured crop. Cached, since a photo is observed again at each answer."""
    pixels = np.frombuffer(crop, np.uint8).reshape(1, SIZE, SIZE, 3)
    return np.asarray(signatures(recoloured(pixels, np.frombuffer(transform, np.float32).reshape(3, 4)))[0])


def tile_costs(found: Signatures, templates: SideTemplates) -> Values:
    """For each tile, the mean logarithm of its sides' misfits.

    A template from a single answer is ignored. The built-in ponds, which any pale ink fits, cost more.
    """
    distances = squared_distances(templates.whitened(found), templates.signatures)
    built_in = np.arange(len(templates.seen)) < len(built_in_templates().seen)
    distances *= np.select([templates.seen, built_in], [1, _BUILT_IN_POND], np.inf).astype(np.float32)
    return np.asarray(np.log(templates.misfits(distances)).reshape(-1, 4).mean(axis=1))
