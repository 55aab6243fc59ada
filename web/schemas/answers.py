"""My box's list, as JSON: an entry for each answer that taught something, and one such answer in full."""

from collections.abc import Mapping, Sequence
from typing import Any

from moutons.calibration.teaching.answers import NOBODY, Group, parts_of
from moutons.calibration.teaching.examples import Example
from moutons.calibration.teaching.lessons import PARTS
from moutons.games.amendments import answers_in
from moutons.scorer import Face
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.words import NOUNS, gettext, ngettext
from moutons.web.schemas.box import of_lesson, picture_name
from moutons.web.schemas.faces import cast_of

_PREVIEWS = 4  # pictures in an entry


def listed(lessons: Sequence[Example], count: int) -> dict[str, Any]:
    """The newest `count` entries. No picture is opened."""
    groups, by_id = answers_in(lessons), {example.id: example for example in lessons}
    entries = [_entry(group, by_id) for group in groups[:count]]
    return {"lessons": entries, "more": len(groups) > count, "pictures": len(lessons)}


def in_full(group: Group, lessons: Sequence[Example], looks: Mapping[str, Sequence[Terrain]]) -> dict[str, Any]:
    """One answer with all that it taught. Each member's `told` are the sides that this answer named."""
    members = []
    for example in lessons:
        if parts := group.members.get(example.id):
            told = [Terrain(group.value).noun if part in parts else None for part in PARTS[:4]]
            members.append(
                of_lesson(example, looks.get(example.name, example.lesson.sides))
                | {"told": told if group.kind == "terrain" else None}
            )
    by_id = {example.id: example for example in lessons}
    return _heading(group, by_id) | {"members": members, "options": options_of(group, by_id)}


def options_of(group: Group, by_id: Mapping[int, Example]) -> list[dict[str, Any]]:
    """What the answer may be changed to. Fish are counted again tile by tile."""
    if group.kind == "terrain":
        return [{"value": each.value, "label": NOUNS[each.noun], "figure": each.noun} for each in Terrain]
    face = by_id[next(iter(group.members))].lesson.face
    cast = cast_of(face) if face and group.kind == "character" else {}
    return [
        {"value": who.value if who else NOBODY, "label": name, "face": face and str(Face(face.sides, who))}
        for who, name in cast.items()
    ]


def _entry(group: Group, by_id: Mapping[int, Example]) -> dict[str, Any]:
    """An answer in the list. One that is all there is to say of one picture is listed as that picture."""
    first, *others = (by_id[number] for number in group.members)
    if first.lesson.face and (group.kind == "picture" or not (others or len(parts_of(first.lesson)) > 1)):
        return of_lesson(first)
    return _heading(group, by_id) | {"pictures": [picture_name(each) for each in [first, *others][:_PREVIEWS]]}


def _heading(group: Group, by_id: Mapping[int, Example]) -> dict[str, Any]:
    first, parts = next(iter(group.members.items()))
    chosen = (option for option in options_of(group, by_id) if option["value"] == group.value)
    look = next(chosen, {"value": group.value, "label": gettext("fish counted"), "figure": "fish"})
    extent = ngettext("{n} tile", "{n} tiles", len(group.members))
    return look | {"id": f"{first}/{parts[0]}", "kind": group.kind, "extent": extent}
