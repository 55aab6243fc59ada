"""Finds the editions among the taught tiles, and tests each against the answers.

Photos are taken in order, each with the editions found so far. So a new photo changes nothing about the older ones.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from struct import Struct
from typing import NamedTuple

import numpy as np

from moutons.calibration import tuning
from moutons.calibration.learning.cache import Cache
from moutons.calibration.learning.transforms import fit_transform
from moutons.calibration.teaching.examples import Example, Fetch
from moutons.vision.arrays import Matrix, Pictures, Signatures, Values
from moutons.vision.geometry import squared_distances
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.catalogue import Edition
from moutons.vision.tiles.editions import evenly_spaced, in_built_in_inks, tile_costs
from moutons.vision.tiles.signatures import signatures
from moutons.vision.tiles.templates import POND, TERRAINS, built_in_templates

_LOOK = Struct("b4s4s4s")  # a lesson's row of `_Photo.looks`
_NUMBERS = {terrain: number for number, terrain in enumerate(TERRAINS)} | {None: -1}


class Look(NamedTuple):
    """How the built-in templates read a lesson's picture, once it is in their inks. The lists are by side."""

    example: Example
    edition: int  # an index into the transforms, or -1 for the built-in inks
    terrains: Sequence[int]
    clear: Sequence[int]  # whether it fits that terrain well enough to count as evidence
    known: Sequence[int]  # whether it fits so well that it would add nothing to the templates


def look_at(lessons: Sequence[Example], fetch: Fetch, cache: Cache) -> tuple[list[Look], list[Matrix]]:
    """The look of each lesson, photo by photo, and the transform of each edition."""
    by_photo = defaultdict(list)
    for example in lessons:
        by_photo[example.photo].append(example)
    looks: list[Look] = []
    transforms: list[Matrix] = []
    known = ""  # the transforms so far, as part of a cache key
    for own in by_photo.values():
        first = max(0, len(transforms) - tuning.MAX_EDITIONS)
        photo = _Photo(own, fetch, transforms[first:])
        names = [known, *(each.name for each in own)]
        if (new := cache.get(["editions", *names], photo.new_transforms)).size:
            transforms.extend(new.reshape(-1, 3, 4))
            photo.transforms, known = transforms[first:], known + new.tobytes().hex()
        rows = cache.get(["looks", *names], photo.looks, np.int8).tobytes()
        for example, (edition, *sides) in zip(own, _LOOK.iter_unpack(rows), strict=True):
            looks.append(Look(example, first + edition if edition >= 0 else -1, *sides))
    return looks, transforms


def tested_editions(looks: Sequence[Look], transforms: Sequence[Matrix]) -> tuple[Edition, ...]:
    """The editions that answers support, with the terrains for which each is proven.

    Several answers prove an edition. A terrain that an answer denies stays in doubt until that is outvoted.
    """
    editions = []
    for number, transform in list(enumerate(transforms))[-tuning.MAX_EDITIONS :]:
        own = [look for look in looks if look.edition == number]
        votes = list(_votes(own))
        agreed, denied = (
            np.bincount([terrain for _, terrain, agrees in votes if agrees is wanted], minlength=len(TERRAINS))
            for wanted in (True, False)
        )
        witnesses = {witness for witness, _, agrees in votes if agrees}
        # The pictures are a witness too: a transform that mixed up two inks would leave many sides unknown.
        snug = not denied.any() and sum(sum(look.known) for look in own) > tuning.SNUG_SHARE * 4 * len(own)
        proven = (len(witnesses) >= tuning.EDITION_WITNESSES - snug) & (agreed >= tuning.OUTVOTED * denied)
        if witnesses:
            editions.append(Edition(transform, proven))
    return tuple(editions)


def _votes(looks: Sequence[Look]) -> Iterator[tuple[str, int, bool]]:
    """For each answer about a terrain: its witness, what most of its sides clearly look like, and if they agree."""
    answers: dict[tuple[str, int], list[int]] = defaultdict(list)
    for example, _, terrains, clear, _ in looks:
        for side, terrain in enumerate(example.lesson.sides):
            if _NUMBERS[terrain] not in (-1, POND):
                answers[example.witness(side), _NUMBERS[terrain]].append(terrains[side] if clear[side] else -1)
    for (witness, said), seen in answers.items():
        look = seen[0] if len(seen) == 1 else Counter(seen).most_common(1)[0][0]
        if look >= 0:
            yield witness, look, look == said


def _nearest(found: Signatures) -> tuple[Values, Values, Values]:
    """By tile and side: the nearest template's terrain, and whether it is clear and known, as in a `Look`.

    The pond's templates count for nothing: they come from a description alone.
    """
    templates = built_in_templates()
    distances = squared_distances(np.vstack(list(found)) @ templates.whitening, templates.signatures)
    nearest = distances.argmin(axis=1).reshape(-1, 4)
    misfits = np.where(
        templates.seen[nearest], distances.min(axis=1).reshape(-1, 4) / templates.spreads[nearest], np.inf
    )
    return templates.terrains[nearest], misfits < DEFAULTS.unusual_misfit, misfits < tuning.KNOWN_MISFIT


@dataclass
class _Photo:
    """The lessons of one photo. No picture is fetched until it is needed."""

    lessons: list[Example]
    fetch: Fetch
    transforms: list[Matrix]

    @cached_property
    def crops(self) -> Pictures:
        return np.stack([self.fetch(each).crop for each in self.lessons])

    @cached_property
    def signatures(self) -> Signatures:
        return signatures(self.crops)

    def looks(self) -> Matrix:
        editions, found = self._in_built_in_inks(self.transforms)
        return np.column_stack([editions, *_nearest(found)])

    def new_transforms(self) -> list[Matrix]:
        """Fit new transforms for as long as many tiles fit badly. One table may hold two editions that are both new."""
        said = np.array([[_NUMBERS[side] for side in each.lesson.sides] for each in self.lessons])
        telling = (said >= 0).any(axis=1) & (said != POND).all(axis=1)
        least = max(tuning.EDITION_TILES, tuning.EDITION_SHARE * telling.sum())
        new: list[Matrix] = []
        while telling.sum() >= least and len(new) < tuning.MAX_EDITIONS:
            costs = tile_costs(self._in_built_in_inks([*self.transforms, *new])[1], built_in_templates())
            poor = np.flatnonzero(telling & (costs > np.log(tuning.SECOND_EDITION if new else DEFAULTS.poor_tile)))
            if len(poor) < least:
                break
            few = evenly_spaced(poor, tuning.FITTED_TILES)
            transform = fit_transform(self.crops[few], said[few])
            if not self._explains([*self.transforms, *new, transform], costs):
                break
            new.append(transform)
        return new

    def _explains(self, transforms: list[Matrix], costs: Values) -> bool:
        """Whether the last transform makes several tiles fit far better, and agrees with most answers about them."""
        editions, found = self._in_built_in_inks(transforms)
        own = np.flatnonzero(editions == len(transforms) - 1)
        helped = (costs - tile_costs(found, built_in_templates()))[own] > tuning.EDITION_GAIN
        figures = _nearest(found)
        votes = _votes([Look(self.lessons[n], 0, *(each[n].tolist() for each in figures)) for n in own])
        return bool(helped.sum() >= tuning.EDITION_TILES and sum(1 if agrees else -1 for *_, agrees in votes) > 0)

    def _in_built_in_inks(self, transforms: Sequence[Matrix]) -> tuple[Values, Signatures]:
        return in_built_in_inks(self.crops, self.signatures, transforms, built_in_templates(), DEFAULTS)
