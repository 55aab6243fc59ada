"""Doubts sides that the base box could not hold: a face that it lacks, or more of a terrain than it has.

Either points to a misreading, or to artwork of the expansion that passes for something known.
"""

from functools import cache

import numpy as np

from moutons.scorer import parse_face
from moutons.scorer.board import box
from moutons.vision.arrays import Values
from moutons.vision.settings import Settings
from moutons.vision.tiles.templates import POND, TERRAINS

_MAX_SIDES = [sum(max(face.sides.count(terrain) for face in tile) for tile in box.TILES) for terrain in TERRAINS]


def doubted_by_the_box(guesses: Values, misfits: Values, tiles: Values, settings: Settings) -> Values:
    """Whether each side is doubted, by tile and side, given its terrain and misfit. One that fits well never is."""
    lacking = tiles & np.array([_is_lacking(tuple(sides)) for sides in guesses.tolist()])
    worst = misfits == misfits.max(axis=1, keepdims=True)
    blamed = lacking[:, None] & worst & (misfits > settings.suspect_misfit)
    held = np.multiply(_MAX_SIDES, max(1, tiles.sum() / len(box.TILES)))  # two boxes may have been mixed
    surplus = np.bincount(guesses[tiles].ravel(), minlength=len(TERRAINS)) > held
    suspect = surplus | (np.bincount(guesses[blamed], minlength=len(TERRAINS)) > 1)
    return np.asarray(blamed | (suspect[guesses] & (guesses != POND) & (misfits > settings.suspect_misfit)))


@cache
def _is_lacking(sides: tuple[int, ...]) -> bool:
    """Whether the base box lacks this face. Its list is second-hand, so a mirror image will do. It lists no ponds."""
    letters = "".join(TERRAINS[side] for side in sides)
    return POND not in sides and not any(box.copies(parse_face(way)) for way in (letters, letters[::-1]))
