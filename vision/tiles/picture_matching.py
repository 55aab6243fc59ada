"""Tells from the taught pictures what sides cannot: who the character is, and how many fish there are.

It would rather say nothing than guess, for the players are then asked.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from moutons.scorer import Face, parse_face
from moutons.scorer.board.face import CAST as CAST_BY_TERRAIN
from moutons.vision.arrays import Matrix, Picture, Pictures
from moutons.vision.settings import Settings
from moutons.vision.tiles.catalogue import PictureTemplate
from moutons.vision.tiles.correlation import face_scores, figure_scores, worst_difference

_MAX_COMPARED = 3  # pictures, in detail
CAST = {terrain.value * 4: cast for terrain, cast in CAST_BY_TERRAIN.items()}  # by letters


def recognise(
    crops: Pictures, guesses: Sequence[Face], templates: Sequence[PictureTemplate], settings: Settings
) -> list[Face | None]:
    """For each crop, the taught face that it surely shows. `guesses` are its faces as read from its sides."""
    found: list[Face | None] = [None] * len(crops)
    for letters in CAST:
        numbers = [number for number, guess in enumerate(guesses) if guess.letters == letters]
        own = [template for template in templates if template.face.letters == letters]
        for number, face in zip(numbers, _characters(crops[numbers], parse_face(letters), own, settings), strict=True):
            found[number] = face
    numbers = [number for number, guess in enumerate(guesses) if guess.letters not in CAST]
    faces = [template for template in templates if template.face.letters not in CAST]
    if numbers and faces:
        scores = face_scores(crops[numbers], np.stack([template.picture for template in faces]))
        for number, row in zip(numbers, scores, strict=True):
            found[number] = _face(crops[number], row, faces, settings)
    return found


def _characters(
    crops: Pictures, plain: Face, templates: Sequence[PictureTemplate], settings: Settings
) -> Iterator[Face | None]:
    """Each crop's face with its character, or None if that is not sure.

    Both of the pair must have been taught: with one alone, a wrong lesson has nothing to contradict it. Only water is a
    third kind. A character's picture says nothing of the fish around him.
    """
    cast, wet = CAST[plain.letters], bool(plain.division.ponds)
    water = [template for template in templates if wet and template.face.character is None]
    kinds = [[template for template in templates if template.face.character is who] for who in cast]
    if not len(crops) or not all(kinds):
        yield from [None] * len(crops)
        return
    pictures = [np.stack([template.picture for template in kind]) for kind in (*kinds, water) if kind]
    by_kind = np.column_stack([figure_scores(crops, each).max(axis=1) for each in pictures])
    for crop, scores in zip(crops, by_kind, strict=True):
        second, best = np.sort(scores)[-2:]
        face = Face(plain.sides, (*cast, None)[scores.argmax()], (None,) * wet)
        if not (best > settings.same_figure > second and best - second > settings.clear_lead):
            yield None
        else:
            yield face if face.character else _with_fish(crop, water, settings) or face


def _with_fish(crop: Picture, water: Sequence[PictureTemplate], settings: Settings) -> Face | None:
    """The face, with its count of fish, of the taught all-water picture that the crop matches."""
    counted = [template for template in water if None not in template.face.fish]
    if not counted:
        return None
    return _face(
        crop, face_scores(crop[None], np.stack([template.picture for template in counted]))[0], counted, settings
    )


def _face(crop: Picture, scores: Matrix, templates: Sequence[PictureTemplate], settings: Settings) -> Face | None:
    """The face of the pictures that match in every detail, provided that they all agree."""
    faces = set()
    for number in np.argsort(-scores.max(axis=1))[:_MAX_COMPARED]:
        template, turns = templates[number], int(scores[number].argmax())
        picture = np.rot90(template.picture, -turns)
        if scores[number, turns] > settings.same_face and worst_difference(crop, picture) < settings.same_details:
            faces.add(template.face.turned(turns))
    return faces.pop() if len(faces) == 1 else None
