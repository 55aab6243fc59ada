"""Tells from the taught pictures what sides cannot: who the character is, how fences run, and an odd count of fish.

It would rather say nothing than guess, for the players are then asked.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from moutons.scorer import Face
from moutons.scorer.board import drafts
from moutons.scorer.board.face import CAST as CAST_BY_TERRAIN
from moutons.vision.arrays import Matrix, Picture, Pictures
from moutons.vision.settings import Settings
from moutons.vision.tiles.catalogue import PictureTemplate
from moutons.vision.tiles.correlation import face_scores, figure_difference, figure_scores, worst_difference
from moutons.vision.tiles.water import Water, counts_of

_MAX_COMPARED = 3  # pictures, in detail
CAST = {terrain.value * 4: cast for terrain, cast in CAST_BY_TERRAIN.items()}  # by letters


def recognise(
    crops: Pictures, guesses: Sequence[Face], templates: Sequence[PictureTemplate], settings: Settings
) -> list[list[Face]]:
    """For each crop, the faces of the taught pictures that it shows. `guesses` are its faces as read from its sides."""
    found: list[list[Face]] = [[] for _ in crops]
    for letters in CAST:
        numbers = [number for number, guess in enumerate(guesses) if guess.letters == letters]
        own = [template for template in templates if template.face.letters == letters]
        if numbers and own:
            scores = figure_scores(crops[numbers], np.stack([template.picture for template in own]))
            for number, row in zip(numbers, scores, strict=True):
                found[number] = _character(crops[number], row, own, settings)
    # Most ponds have no picture, since their fish are counted by sight.
    pictured = " ".join(template.face.letters * 2 for template in templates)
    numbers = [
        number
        for number, guess in enumerate(guesses)
        if not found[number] and guess.letters != "FFFF" and (not guess.division.ponds or guess.letters in pictured)
    ]
    faces = [template for template in templates if template.face.character not in (*CAST["FFFF"], *CAST["PPPP"])]
    if numbers and faces:
        scores = face_scores(crops[numbers], np.stack([template.picture for template in faces]))
        for number, row in zip(numbers, scores, strict=True):
            found[number] = _faces(crops[number], row, faces, settings)
    return found


def agreed(taught: Sequence[Face], water: Water | None) -> tuple[Face | None, Water | None]:
    """The face that all these pictures give, and the water with any doubt that they raise.

    A count of fish needs two votes and a lead. Each picture has one, and so has what is seen in the water.
    """
    faces = {drafts.uncounted(face) for face in taught}
    face = next(iter(faces)) if len(faces) == 1 else None
    votes = Counter(drafts.stocks(each) for each in taught if each.division.ponds and None not in each.fish)
    if votes and face and water:
        # Where a thing is not known, the guess may only echo these same lessons.
        seen = (each.spot for each in water.things if (each.is_fish if each.known else each.seems_fish))
        votes[counts_of(seen, face)] += 1
    (counts, most), (_, second), *_ = [*votes.most_common(), ((), 0), ((), 0)]
    if face and most > max(1, second):
        return replace(face, fish=counts), water
    return face, replace(water, countable=False) if water and votes else water


def _character(crop: Picture, scores: Matrix, templates: Sequence[PictureTemplate], settings: Settings) -> list[Face]:
    """The crop's face with its character, if that is sure. A character's picture says nothing of the fish around him.

    Until the other of the pair has been taught, nothing tells how alike the two are, and so every detail must match.
    """
    best = templates[int(scores.argmax())]
    who, letters = best.face.character, best.face.letters
    others = scores[[template.face.character is not who for template in templates]].max(initial=0)
    if who is None or not (
        scores.max() > settings.same_figure > others and scores.max() - others > settings.clear_lead
    ):
        return []
    alone = not {template.face.character for template in templates} >= set(CAST[letters])
    if alone and figure_difference(crop, best.picture) > settings.same_details:
        return []
    return [Face(best.face.sides, who, (None,) * len(best.face.division.ponds))]


def _faces(crop: Picture, scores: Matrix, templates: Sequence[PictureTemplate], settings: Settings) -> list[Face]:
    """The faces of the pictures that match in every detail."""
    faces = []
    for number in np.argsort(-scores.max(axis=1))[:_MAX_COMPARED]:
        template, turns = templates[number], int(scores[number].argmax())
        picture = np.rot90(template.picture, -turns)
        if scores[number, turns] > settings.same_face and worst_difference(crop, picture) < settings.same_details:
            faces.append(template.face.turned(turns))
    return faces
