"""Faces for the page, which takes their notation for a mere name: each one in words, and the editor's drafts."""

from functools import lru_cache
from typing import Any

from moutons.scorer import Face
from moutons.scorer.board import drafts
from moutons.scorer.board.face import GUARDS, Character
from moutons.scorer.words import NOUNS, SIDE_NAMES, Text, fish, gettext, joined
from moutons.vision.inference.scan import Scan, Tile


def draft_of(face: Face) -> dict[str, Any]:
    """A face in the editor, with the edits that it offers next."""
    orders = (
        [(True, gettext("He was there first")), (False, gettext("He came later"))] if face.character in GUARDS else []
    )
    return {
        **described(face),
        "characters": [_choice(name, who is face.character, character=who) for who, name in cast_of(face).items()],
        "orders": [_choice(label, first is face.came_first, came_first=first) for first, label in orders],
        "ponds": ponds_of(face),
        "fencings": [
            {**_choice(_fenced(each), each.division == face.division, fencing=number), "face": str(each)}
            for number, each in enumerate(drafts.fencings(face))
        ],
    }


@lru_cache(maxsize=2048)
def described(face: Face) -> dict[str, Any]:
    """A face in words. `missing` is what must still be said to teach it; a character's picture teaches no fish."""
    sides = face.sides if len(set(face.sides)) > 1 else face.sides[:1]
    names = [*(side.noun for side in sides), *([face.character.value] if face.character else [])]
    label = joined(", ", [*(NOUNS[name] for name in names), *(fish(count) for count in face.fish if count)])
    missing = gettext("Count the fish") if None in face.fish and face.character is None else None
    if face.character is Character.UNKNOWN:
        missing = gettext("Name the character")
    return {"face": str(face), "label": label, "sides": [side.noun for side in face.sides], "missing": missing}


def cast_of(face: Face) -> dict[Character | None, Text]:
    """Who may stand on a face, by name."""
    nobody = gettext("nobody, only water") if face.division.ponds else gettext("nobody")
    return {who: NOUNS[who.value] if who else nobody for who in drafts.characters(face)}


def tile_of(tile: Tile, scan: Scan) -> dict[str, Any]:
    likely = list(map(described, tile.likely))
    return tile.to_json() | described(tile.face) | {"id": scan.origin.of((tile.row, tile.col)), "likely": likely}


def ponds_of(face: Face) -> list[dict[str, Any]]:
    ponds = zip(face.division.ponds, drafts.stocks(face), strict=True)
    return [{"side": SIDE_NAMES[pond.sides[0]], "fish": count} for pond, count in ponds]


def _choice(label: Text, chosen: bool, **edit: object) -> dict[str, Any]:
    return {"label": label, "chosen": chosen, "edit": edit}


def _fenced(face: Face) -> Text:
    """A face's patches in words, each with its sides."""
    patches = [(NOUNS[terrain.noun], [SIDE_NAMES[side] for side in sides]) for terrain, sides in face.division.patches]
    return joined("; ", [joined(": ", [noun, joined(", ", sides)]) for noun, sides in patches])
