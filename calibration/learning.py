"""Turns lessons into a catalogue: the built-in templates, the family's own inks, and their pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np

from moutons.calibration import tuning
from moutons.calibration.fitting import looks_of, mean_and_spread
from moutons.calibration.lessons import Lesson, is_known
from moutons.calibration.variations import another_crop
from moutons.vision.arrays import Signatures
from moutons.vision.geometry import squared_distances
from moutons.vision.tiles.catalogue import Catalogue, PictureTemplate
from moutons.vision.tiles.clustering import group
from moutons.vision.tiles.signatures import signatures
from moutons.vision.tiles.templates import TERRAINS, SideTemplates, built_in_templates
from moutons.vision.tiles.tuning import ALIKE_SIDES


@dataclass(frozen=True)
class _Side:
    terrain: int
    witness: str  # sides that one answer taught together are wrong together
    signatures: Signatures  # as in the photo, and then in each variation


def catalogue_of(lessons: Sequence[tuple[str, Lesson]]) -> Catalogue:
    """From each lesson with the fingerprint of its photo, the oldest first."""
    sides = [
        _Side(TERRAINS.index(terrain), f"{photo} {_answer(lesson, terrain)}", _signatures(lesson)[:, n])
        for photo, lesson in lessons
        for n, terrain in enumerate(lesson.sides)
        if terrain
    ]
    pictures = [PictureTemplate(each.face, each.crop) for _, each in lessons if each.face and is_known(each.face)]
    return Catalogue(_with_inks(built_in_templates(), sides), tuple(pictures))


def _answer(lesson: Lesson, terrain: str) -> str:
    """A whole face was an answer of its own. Single sides were named together, though their fish were counted apart."""
    return lesson.subject if lesson.face and all(lesson.sides) else terrain


def _with_inks(templates: SideTemplates, sides: list[_Side]) -> SideTemplates:
    """An ink that two answers agree on is proven. One that rests on a single answer must not contradict those."""
    new = [side for side in sides if _claimed_by(templates, side) != side.terrain]
    groups = [each for terrain in range(len(TERRAINS)) for each in _alike([s for s in new if s.terrain == terrain])]
    proven = [members for members in groups if len({side.witness for side in members}) > 1]
    templates = _extended(templates, proven, seen=True)
    lone = [
        [side for side in members if _claimed_by(templates, side) is None]
        for members in groups
        if len({side.witness for side in members}) == 1
    ]
    return _extended(templates, list(filter(None, lone)), seen=False)


def _claimed_by(templates: SideTemplates, side: _Side) -> int | None:
    """The terrain of the proven template that the side fits well, if there is one."""
    distances = squared_distances(side.signatures[:1] @ templates.whitening, templates.signatures)[0]
    nearest = distances.argmin()
    fits = templates.seen[nearest] and distances[nearest] < tuning.KNOWN_MISFIT * templates.spreads[nearest]
    return int(templates.terrains[nearest]) if fits else None


def _alike(sides: list[_Side]) -> list[list[_Side]]:
    sides = sides[-tuning.MOST_SIDES :]
    if not sides:
        return []
    found = np.array([side.signatures[0] for side in sides])
    labels = group(squared_distances(found, found), ALIKE_SIDES)
    return [[sides[number] for number in np.flatnonzero(labels == label)] for label in np.unique(labels)]


def _extended(templates: SideTemplates, groups: list[list[_Side]], seen: bool) -> SideTemplates:
    added = [
        (sides[0].terrain, *mean_and_spread(cluster @ templates.whitening))
        for sides in groups
        for cluster in looks_of(np.vstack([side.signatures for side in sides]), ceil(len(sides) / tuning.SIDES_EACH))
    ]
    if not added:
        return templates
    terrains, means, spreads = map(np.array, zip(*added, strict=True))
    return SideTemplates(
        whitening=templates.whitening,
        signatures=np.vstack([templates.signatures, means]),
        terrains=np.append(templates.terrains, terrains),
        # A few lessons cannot show how much the other tiles of the box differ from them.
        spreads=np.append(templates.spreads, np.maximum(spreads, np.median(built_in_templates().spreads))),
        seen=np.append(templates.seen, [seen] * len(added)),
    )


@lru_cache(maxsize=2048)
def _signatures(lesson: Lesson) -> Signatures:
    rng, picture = np.random.default_rng(len(lesson.jpeg)), lesson.picture
    return signatures(np.stack([lesson.crop, *(another_crop(rng, picture) for _ in range(tuning.VARIATIONS))]))
