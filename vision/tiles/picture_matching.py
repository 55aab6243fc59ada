"""Tells from the taught pictures what sides cannot: who the character is, and how many fish there are.

It would rather say nothing than guess, for the players are then asked.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from moutons.scorer import Face
from moutons.scorer.face import Character
from moutons.vision.arrays import Matrix, Picture, Pictures
from moutons.vision.tiles import tuning
from moutons.vision.tiles.catalogue import PictureTemplate
from moutons.vision.tiles.correlation import face_scores, figure_scores, worst_difference

CAST = {"FFFF": (Character.WOLF, Character.HUNTER), "PPPP": (Character.FISHERMAN, Character.WARDEN)}


def recognise(crops: Pictures, guesses: Sequence[Face], templates: Sequence[PictureTemplate]) -> list[Face | None]:
    """For each crop, the taught face that it surely shows. `guesses` are its faces as read from its sides."""
    found: list[Face | None] = [None] * len(crops)
    for letters, cast in CAST.items():
        numbers = [number for number, guess in enumerate(guesses) if guess.letters == letters]
        for number, character in zip(numbers, _characters(crops[numbers], cast, templates), strict=True):
            found[number] = None if character is None else Face(guesses[number].sides, character)
    numbers = [number for number, guess in enumerate(guesses) if guess.letters not in CAST]
    faces = [template for template in templates if template.face.letters not in CAST]
    if numbers and faces:
        scores = face_scores(crops[numbers], np.stack([template.picture for template in faces]))
        for number, row in zip(numbers, scores, strict=True):
            found[number] = _face(crops[number], row, faces)
    return found


def _characters(
    crops: Pictures, cast: Sequence[Character], templates: Sequence[PictureTemplate]
) -> Iterator[Character | None]:
    """Both must have been taught: with one alone, a wrong lesson has nothing to contradict it."""
    taught = [[template.picture for template in templates if template.face.character is who] for who in cast]
    if not len(crops) or not all(taught):
        yield from [None] * len(crops)
        return
    for scores in np.column_stack([figure_scores(crops, np.stack(pictures)).max(axis=1) for pictures in taught]):
        clear = scores.max() > tuning.SAME_FIGURE > scores.min() and np.ptp(scores) > tuning.CLEAR_LEAD
        yield cast[scores.argmax()] if clear else None


def _face(crop: Picture, scores: Matrix, templates: Sequence[PictureTemplate]) -> Face | None:
    """The face of the pictures that match in every detail, provided that they all agree."""
    faces = set()
    for number in np.argsort(-scores.max(axis=1))[: tuning.MOST_COMPARED]:
        template, turns = templates[number], int(scores[number].argmax())
        picture = np.rot90(template.picture, -turns)
        if scores[number, turns] > tuning.SAME_FACE and worst_difference(crop, picture) < tuning.SAME_DETAILS:
            faces.add(template.face.turned(turns))
    return faces.pop() if len(faces) == 1 else None
