"""The page's routes for the family's box: teaching it rows of tiles, and going over what it has been taught."""

import secrets
from dataclasses import asdict, replace
from typing import Any

from flask import Blueprint, request

from moutons.calibration.storage import DataFolderError
from moutons.calibration.taught_box import Before
from moutons.calibration.teaching.answers import FORGOTTEN
from moutons.calibration.teaching.lessons import is_known
from moutons.calibration.teaching.progress import progress_of
from moutons.scorer import Face
from moutons.web.refusals import RefusalError, refusal_for
from moutons.web.routes import answer_views, box_views
from moutons.web.routes.forms import face_from, face_in, field, named_cells, uploaded_file
from moutons.web.services.room import room
from moutons.web.services.rows import observed_again

blueprint = Blueprint("teaching", __name__, url_prefix="/page/box")

LESSON = "/lessons/<int(max=9007199254740991):lesson_id>"  # SQLite and JavaScript both count that far
_LISTED = 24  # entries, unless more are asked for


@blueprint.get("")
def get_box() -> dict[str, Any]:
    room().teacher.catch_up()
    try:
        lessons, trouble = room().box.lessons(), room().teacher.trouble
    except DataFolderError as error:
        lessons, trouble = [], error
    refusal = trouble and refusal_for(trouble).to_json()
    progress = asdict(progress_of(taught.lesson for taught in lessons))
    entries = answer_views.listed(lessons, max(request.args.get("count", _LISTED, int), 1))
    pending = {"rows": room().rows.waiting(), "forgotten": room().forgotten.last()}
    return {"progress": progress, **entries, **pending, "trouble": refusal}


@blueprint.post("/rows")
def add_rows() -> tuple[dict[str, Any], int]:
    rows = room().scanner.rows(uploaded_file().stream)
    room().rows.add(rows)
    return get_rows(rows.id), 201


@blueprint.get("/rows/<rows_id>")
def get_rows(rows_id: str) -> dict[str, Any]:
    return box_views.of_rows(room().rows.get(rows_id))


@blueprint.put("/rows/<rows_id>")
def check_tile(rows_id: str) -> dict[str, Any]:
    """Keeps what one tile was found to be, so that no restart loses it. It teaches nothing yet."""
    cell, said = next(named_cells())
    room().rows.choose(rows_id, cell, (face := face_in(said)) and _complete(face))
    rows, teacher = room().rows.get(rows_id), room().teacher
    room().rows.observe(rows_id, room().scanner.in_turn(lambda: observed_again(rows, teacher)))
    room().announce()
    return get_rows(rows_id)


@blueprint.post("/rows/<rows_id>")
def teach_rows(rows_id: str) -> dict[str, Any]:
    """Only the tiles that are named teach."""
    rows, faces = room().rows.get(rows_id), {cell: face_in(said) for cell, said in named_cells()}
    if not faces.keys() <= rows.observation.cells.keys():
        raise RefusalError("bad-request", "this photo has no such tile")
    room().teacher.teach_rows(rows, {cell: _complete(face) for cell, face in faces.items()})
    return close_rows(rows_id)


@blueprint.delete("/rows/<rows_id>")
def close_rows(rows_id: str) -> dict[str, Any]:
    room().rows.close(rows_id)
    return _changed()


@blueprint.put(LESSON)
def relabel(lesson_id: int) -> dict[str, Any]:
    if not room().box.relabel(lesson_id, _complete(face_from(field("face", str)))):
        raise RefusalError("lesson-gone")
    return _changed()


@blueprint.delete(LESSON)
@blueprint.delete("/lessons")
def forget(lesson_id: int | None = None) -> dict[str, Any]:
    room().teacher.catch_up()  # or a lesson that is still on its way would arrive afterwards
    return _forgot(room().box.forget(lesson_id))


@blueprint.post("/forgotten/<name>/restore")
def restore(name: str) -> dict[str, Any]:
    room().teacher.catch_up()
    room().forgotten.bring_back(name, room().box.restore)
    return _changed()


@blueprint.get(f"{LESSON}/<part>")
def get_answer(lesson_id: int, part: str) -> dict[str, Any]:
    """The answer that taught this part of this lesson."""
    lessons = room().box.lessons()
    return answer_views.in_full(answer_views.group_with(lessons, lesson_id, part), lessons, room().teacher.looks())


@blueprint.route(f"{LESSON}/<part>", methods=["PUT", "DELETE"])
def mend_answer(lesson_id: int, part: str) -> dict[str, Any]:
    room().teacher.catch_up()
    lessons, word = room().box.lessons(), field("value", str) if request.method == "PUT" else FORGOTTEN
    group = answer_views.group_with(lessons, lesson_id, part)
    options = answer_views.options_of(group, {taught.id: taught for taught in lessons})
    if request.method == "PUT" and word not in [option["value"] for option in options]:
        raise RefusalError("bad-request", "this answer cannot be changed to that")
    before = room().box.mend(group.members, word)
    return _forgot(before) if request.method == "DELETE" else _changed()


def _forgot(before: Before) -> dict[str, Any]:
    """Forgetting what is already gone must not push the real forgetting out of the bin."""
    if before:
        room().forgotten.put(secrets.token_hex(8), before)
    return _changed()


def _complete(face: Face | None) -> Face:
    """Who came first is about a game, not a tile."""
    if face is None or not is_known(face):
        raise RefusalError("incomplete")
    return replace(face, came_first=None)


def _changed() -> dict[str, Any]:
    room().teacher.catalogue()  # learnt now, the next photo need not wait for it
    room().announce()
    return get_box()
