"""Turns lessons into a catalogue: the built-in templates, the family's own editions and inks, and their pictures.

It is a pure function of the lessons. Each slow step goes through `Cache`, so only what is new takes time.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from moutons.calibration.learning.cache import Cache
from moutons.calibration.learning.editions import Look, look_at, tested_editions
from moutons.calibration.learning.inks import with_inks
from moutons.calibration.learning.thinning import useful_pictures
from moutons.calibration.teaching.lessons import Lesson
from moutons.calibration.teaching.taught import Fetch, Taught
from moutons.vision.tiles.catalogue import Catalogue


@dataclass(frozen=True)
class Learnt:
    catalogue: Catalogue
    looks: list[Look]


def learn(lessons: Sequence[Taught], fetch: Fetch, derived: Cache) -> Learnt:
    """The oldest lesson comes first."""
    looks, transforms = look_at(lessons, fetch, derived)
    sides = with_inks(looks, transforms, fetch, derived)
    return Learnt(Catalogue(sides, useful_pictures(lessons, fetch, derived), tested_editions(looks, transforms)), looks)


def catalogue_of(lessons: Sequence[tuple[str, Lesson]], derived: Cache | None = None) -> Catalogue:
    """For lessons that are in no box, each with the fingerprint of its photo."""
    listed = [Taught.of(number, photo, lesson) for number, (photo, lesson) in enumerate(lessons)]
    return learn(listed, lambda taught: lessons[taught.id][1], derived or Cache()).catalogue
