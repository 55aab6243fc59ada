"""The family's box as JSON for the page: its lessons, and a photo of rows that waits to be checked."""

import zlib
from collections.abc import Callable, Sequence
from typing import Any

from moutons.calibration.learning.fish import Portrait
from moutons.calibration.teaching.examples import Example
from moutons.calibration.teaching.progress import progress_of
from moutons.games.rows import scan_of
from moutons.games.storage.rows import Rows
from moutons.scorer.board import drafts
from moutons.scorer.board.face import CAST
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.words import NOUNS, SIDE_NAMES, gettext, joined
from moutons.web.schemas.faces import described, tile_of

_SURE = 0.9
_FACES = {who.value: f"{terrain.value * 4}:{who.value}" for terrain, pair in CAST.items() for who in pair}


def of_rows(rows: Rows) -> dict[str, Any]:
    """A photo of rows. A tile is "ready" to be taught, "doubtful" until it has been opened and saved, or "dropped"."""
    scan, tiles = scan_of(rows), []
    for tile in scan.tiles:
        cell = scan.origin.of((tile.row, tile.col))
        face = rows.choices.get(cell, tile.face)
        sure = cell in rows.choices or (tile.confidence > _SURE and not described(tile.face)["missing"])
        status = "dropped" if face is None else "ready" if sure else "doubtful"
        tiles.append(tile_of(tile, scan) | described(face or tile.face) | {"status": status})
    return {"id": rows.id, "tiles": tiles}


def of_progress(lessons: Sequence[Example], portrait: Callable[[], Portrait | None]) -> list[dict[str, Any]]:
    """What matters of the box. Each has a taught `picture` once it is met, with the `part` of its tile to show."""
    cards = []
    for name, example in progress_of(lessons).items():
        part = 0.0, 0.0, 1.0  # east, south and width, in tiles
        if example and name == "fish" and (fish := portrait()):
            # The portrait's own example may date from before it was stored, and so have no id.
            example = next((each for each in lessons if each.name == fish.example.name), example)
            part = fish.east, fish.south, 1.8 * fish.length
        look = {"face": _FACES[name]} if name in _FACES else {"figure": "fish" if name == "fish" else "pond"}
        cards.append({"label": NOUNS[name], "picture": example and picture_name(example), "part": part, **look})
    return cards


def picture_name(example: Example) -> str:
    """A picture's name in its address. Browsers keep pictures, and a box that is started afresh uses ids again."""
    return f"{example.id}-{zlib.crc32(example.picture_name.encode()):x}"


def of_lesson(example: Example, looks: Sequence[Terrain | None] = (None,) * 4) -> dict[str, Any]:
    lesson = example.lesson
    sides = [side and side.noun for side in lesson.sides]
    told = [gettext("{noun} ({side})", noun=NOUNS[noun], side=SIDE_NAMES[n]) for n, noun in enumerate(sides) if noun]
    said = described(lesson.face) if lesson.face else {"face": None, "label": joined(", ", told), "sides": sides}
    # The sides that were told, and the others as they look: a first draft for relabelling the whole picture.
    draft = lesson.face or drafts.unmarked([side or look for side, look in zip(lesson.sides, looks, strict=True)])
    return said | {"id": example.id, "picture": picture_name(example), "draft": str(draft)}
