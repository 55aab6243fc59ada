"""Chooses the taught pictures that add something to matching: for each face, a few that differ from each other.

Pictures with different labels never displace each other, so a wrong lesson is still contradicted by a right one.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache, partial

import numpy as np

from moutons.calibration import tuning
from moutons.calibration.learning.cache import Cache
from moutons.calibration.teaching.examples import Example, Fetch
from moutons.calibration.teaching.lessons import is_known
from moutons.scorer import Face
from moutons.scorer.board.box import turns_of
from moutons.scorer.board.patches import parted
from moutons.vision.arrays import Picture
from moutons.vision.tiles.catalogue import PictureTemplate
from moutons.vision.tiles.correlation import face_scores, figure_scores
from moutons.vision.tiles.picture_matching import CAST
from moutons.vision.tiles.signatures import SIZE

_BATCH = 8  # pictures are taken in batches, so that a new one redoes the last batch alone


def useful_pictures(
    lessons: Sequence[Example], explained: Collection[Example], fetch: Fetch, cache: Cache
) -> tuple[PictureTemplate, ...]:
    """Fish are counted by sight. So a pond's pictures are needed only for its fences, or if one is not `explained`."""
    by_face = defaultdict(list)
    for example in lessons:
        if upright := _upright(example.lesson.face):
            by_face[upright].append(example)
    odd = {turns_of(face.letters) for face, own in by_face.items() if any(each not in explained for each in own)}
    kept: set[Example] = set()
    for upright, own in by_face.items():
        if upright.division.ponds and not upright.character:
            if turns_of(upright.letters) in odd or parted(upright.sides) or upright.ponds:
                kept.update(own[-tuning.MAX_PONDS :])  # each is a vote, however alike they are
            continue
        few: list[Example] = []
        for start in range(0, len(own), _BATCH):
            few += own[start : start + _BATCH]
            names = ["distinct", *(each.name for each in few)]
            few = [few[number] for number in cache.get(names, partial(_distinct, upright, few, fetch), int).tolist()]
        kept |= set(few)

    def crop(example: Example) -> Picture:
        return cache.get(["crop", example.name], lambda: fetch(example).crop, np.uint8).reshape(SIZE, SIZE, 3)

    return tuple(PictureTemplate(face, crop(each)) for each in lessons if each in kept and (face := each.lesson.face))


@lru_cache(maxsize=1024)
def _upright(face: Face | None) -> Face | None:
    """The face in a canonical turn, or None if it cannot be matched."""
    return min(map(face.turned, range(4)), key=str) if face and is_known(face) else None


def _distinct(face: Face, lessons: Sequence[Example], fetch: Fetch) -> list[int]:
    """The indices of the lessons to keep.

    The older of the two most alike goes, until those that are left are few, and all different.
    """
    crops = np.stack([fetch(each).crop for each in lessons])
    figure = face.letters in CAST and face.character is not None
    most = tuning.MAX_FIGURES if figure else tuning.MAX_PLAIN
    scores = figure_scores(crops, crops) if figure else face_scores(crops, crops).max(axis=2)
    scores, kept = np.triu(np.minimum(scores, scores.T) + 1, 1) - 1, list(range(len(crops)))
    while (among := scores[np.ix_(kept, kept)]).max() > tuning.SAME_PICTURE or len(kept) > most:
        del kept[among.argmax() // len(kept)]
    return kept
