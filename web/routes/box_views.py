"""The family's box as JSON for the page: its lessons, and a photo of rows that waits to be checked."""

import zlib
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import numpy as np

from moutons.calibration.lessons import Lesson
from moutons.calibration.progress import progress_of
from moutons.calibration.taught_box import Taught
from moutons.scorer.terrain import Terrain
from moutons.vision.inference.posterior import weigh
from moutons.vision.pipeline import tiles_of
from moutons.vision.tiles.side_matching import match_sides
from moutons.vision.tiles.signatures import signatures
from moutons.vision.tiles.templates import TERRAINS, built_in_templates
from moutons.web.services.rows import Rows


def of_box(lessons: list[Taught]) -> dict[str, Any]:
    progress = progress_of(taught.lesson for taught in lessons)
    return {"progress": asdict(progress), "lessons": [_lesson(taught) for taught in reversed(lessons)]}


def of_rows(rows: Rows) -> dict[str, Any]:
    return {"id": rows.id, "tiles": [tile.to_json() for tile in tiles_of(rows.reading, weigh(rows.reading))]}


def picture_name(taught: Taught) -> str:
    """Browsers keep pictures, and a box that is started afresh uses the same ids again."""
    return f"{taught.id}-{zlib.crc32(taught.lesson.jpeg):x}"


def _lesson(taught: Taught) -> dict[str, Any]:
    lesson = taught.lesson
    label = {"face": str(lesson.face)} if lesson.face else {"face": None, "guess": _guess(lesson)}
    return {
        "id": taught.id,
        "picture": picture_name(taught),
        "sides": [side and side.noun for side in lesson.sides],
        **label,
    }


@lru_cache(maxsize=2048)
def _guess(lesson: Lesson) -> str:
    """The sides that were told, and the others as they look: a first draft for relabelling the whole picture."""
    try:
        matches = match_sides(signatures(lesson.crop[None]), built_in_templates(), np.array([True]))
    except ValueError:  # a damaged picture must still be listed, so that it can be forgotten
        return "".join(side or Terrain.VILLAGE for side in lesson.sides)
    return "".join(
        side or TERRAINS[best] for side, best in zip(lesson.sides, matches.likelihoods[0].argmax(axis=1), strict=True)
    )
