"""Tells from the taught pictures what sides cannot: who the character is, and how many fish there are.

It would rather say nothing than guess, for the players are then asked.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from moutons.scorer import Face
from moutons.scorer.face import Character
from moutons.vision.geometry import Array
from moutons.vision.tiles.catalogue import PictureTemplate
from moutons.vision.tiles.correlation import face_scores, figure_scores, worst_difference

SAME_FIGURE = 0.9  # correlations
_SAME_FACE = 0.8
_CLEAR_LEAD = 0.08
_SAME_DETAILS = 24  # Lab units; one small fish more, well blurred, makes 28
_MOST_COMPARED = 3
CAST = {"FFFF": (Character.WOLF, Character.HUNTER), "PPPP": (Character.FISHERMAN, Character.WARDEN)}


def recognise(crops: Array, guesses: Sequence[Face], templates: Sequence[PictureTemplate]) -> list[Face | None]:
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
    crops: Array, cast: Sequence[Character], templates: Sequence[PictureTemplate]
) -> Iterator[Character | None]:
    """Both must have been taught: with one alone, a wrong lesson has nothing to contradict it."""
    taught = [[template.picture for template in templates if template.face.character is who] for who in cast]
    if not len(crops) or not all(taught):
        yield from [None] * len(crops)
        return
    for scores in np.column_stack([figure_scores(crops, np.stack(pictures)).max(axis=1) for pictures in taught]):
        clear = scores.max() > SAME_FIGURE > scores.min() and np.ptp(scores) > _CLEAR_LEAD
        yield cast[scores.argmax()] if clear else None


def _face(crop: Array, scores: Array, templates: Sequence[PictureTemplate]) -> Face | None:
    """The face of the pictures that match in every detail, provided that they all agree."""
    faces = set()
    for number in np.argsort(-scores.max(axis=1))[:_MOST_COMPARED]:
        template, turns = templates[number], int(scores[number].argmax())
        if (
            scores[number, turns] > _SAME_FACE
            and worst_difference(crop, np.rot90(template.picture, -turns)) < _SAME_DETAILS
        ):
            faces.add(template.face.turned(turns))
    return faces.pop() if len(faces) == 1 else None
