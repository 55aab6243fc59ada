"""Turns examples into a catalogue: the built-in templates, the family's own editions, inks, fish and pictures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from moutons.calibration.learning.cache import Cache
from moutons.calibration.learning.editions import Look, look_at, tested_editions
from moutons.calibration.learning.fish import Portrait, learn_fish
from moutons.calibration.learning.inks import learn_side_templates
from moutons.calibration.learning.thinning import useful_pictures
from moutons.calibration.teaching.events import Answered
from moutons.calibration.teaching.examples import Example, Fetch
from moutons.calibration.teaching.lessons import Lesson
from moutons.scorer.board import box
from moutons.vision.tiles.catalogue import Catalogue


@dataclass(frozen=True)
class Learnt:
    """A catalogue, and what each of its examples looks like to the built-in templates."""

    catalogue: Catalogue
    looks: list[Look]
    fish: Portrait | None


def learn(examples: Sequence[Example], fetch: Fetch, cache: Cache) -> Learnt:
    """Learns from examples, the oldest first. It is a pure function of them: the cache only saves time."""
    looks, transforms = look_at(examples, fetch, cache)
    sides = learn_side_templates(looks, transforms, fetch, cache)
    fish, editions = learn_fish(examples, fetch, cache), tested_editions(looks, transforms)
    pictures = useful_pictures(examples, fish.explained, fetch, cache)
    return Learnt(Catalogue(sides, pictures, editions, _extras(examples), fish.templates), looks, fish.portrait)


def _extras(examples: Sequence[Example]) -> tuple[str, ...]:
    """The faces that the box must hold beyond the base box's, for those confirmed in each photo to lie side by side."""
    by_photo, extras = defaultdict(list), list[str]()
    for photo, face in ((each.photo, each.lesson.face) for each in examples if all(each.lesson.sides)):
        if face and box.copies(face):
            by_photo[photo].append(face.letters)
        elif face and box.lacks(face, extras) and not face.division.ponds:
            extras.append(face.letters)
    for faces in by_photo.values():
        extras += [faces[number] for crowd, excess in box.crowds(faces, extras) for number in crowd[:excess]]
    return tuple(extras)


def catalogue_of(lessons: Sequence[tuple[str, Lesson]], cache: Cache | None = None) -> Catalogue:
    """The catalogue of lessons that are in no box, each with the fingerprint of its photo."""
    examples = {
        Example(photo, photo, each.subject).plus(
            Answered(each.label, each.answers, borne_out=each.borne_out), each.jpeg
        ): each
        for photo, each in lessons
    }
    return learn(list(examples), examples.__getitem__, cache or Cache()).catalogue
