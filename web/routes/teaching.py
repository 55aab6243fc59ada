"""The page's routes for the family's box: teaching it rows of tiles, and going over what it has been taught."""

from typing import Any

from flask import Blueprint, request

from moutons.calibration.errors import DataFolderError
from moutons.games.amendments import answer_with
from moutons.scorer import parse_face
from moutons.web.context import context
from moutons.web.errors import api_error_for
from moutons.web.routes.forms import body, uploaded_file
from moutons.web.routes.replying import gives
from moutons.web.schemas import answers, replies, requests
from moutons.web.schemas.box import of_progress, of_rows

blueprint = Blueprint("teaching", __name__, url_prefix="/page/box")

LESSON = "/lessons/<int(max=9007199254740991):lesson_id>"  # SQLite and JavaScript both count that far
_LISTED = 24  # entries, unless more are asked for


@blueprint.get("")
@gives(replies.Box)
def get_box() -> dict[str, Any]:
    context().teacher.recover()
    try:
        lessons, trouble = context().box.lessons(), context().teacher.trouble
    except DataFolderError as error:
        lessons, trouble = [], error
    return {
        "progress": of_progress(lessons, context().box.fish_portrait),
        **answers.listed(lessons, max(request.args.get("count", _LISTED, int), 1)),
        "rows": context().rows.repository.waiting(),
        "forgotten": next(iter(context().amendments.forgotten), None),
        "trouble": trouble and api_error_for(trouble).to_json(),
    }


@blueprint.post("/rows")
@gives(replies.Rows)
def add_rows() -> tuple[dict[str, Any], int]:
    return of_rows(context().rows.add(uploaded_file()[0])), 201


@blueprint.get("/rows/<rows_id>")
@gives(replies.Rows)
def get_rows(rows_id: str) -> dict[str, Any]:
    return of_rows(context().rows.repository.get(rows_id))


@blueprint.put("/rows/<rows_id>")
@gives(replies.Rows)
def check_tile(rows_id: str) -> dict[str, Any]:
    tile = body(requests.RowsTilesRequest).tiles[0]
    return of_rows(context().rows.choose(rows_id, tile.id, tile.parsed()))


@blueprint.post("/rows/<rows_id>")
@gives(replies.Box)
def teach_rows(rows_id: str) -> dict[str, Any]:
    context().rows.repository.get(rows_id)  # a photo that is gone is the likelier cause of a bad request
    context().rows.teach(rows_id, {tile.id: tile.parsed() for tile in body(requests.RowsTilesRequest).tiles})
    return get_box()


@blueprint.delete("/rows/<rows_id>")
@gives(replies.Box)
def close_rows(rows_id: str) -> dict[str, Any]:
    context().rows.repository.cancel(rows_id)
    return get_box()


@blueprint.put(LESSON)
@gives(replies.Box)
def relabel(lesson_id: int) -> dict[str, Any]:
    context().amendments.relabel(lesson_id, parse_face(body(requests.LabelRequest).face))
    return get_box()


@blueprint.delete(LESSON)
@blueprint.delete("/lessons")
@gives(replies.Box)
def forget(lesson_id: int | None = None) -> dict[str, Any]:
    context().amendments.forget(lesson_id)
    return get_box()


@blueprint.post("/forgotten/<name>/restore")
@gives(replies.Box)
def restore(name: str) -> dict[str, Any]:
    context().amendments.restore(name)
    return get_box()


@blueprint.get(f"{LESSON}/<part>")
@gives(replies.TaughtAnswer)
def get_answer(lesson_id: int, part: str) -> dict[str, Any]:
    lessons = context().box.lessons()
    return answers.in_full(answer_with(lessons, lesson_id, part), lessons, context().box.looks())


@blueprint.route(f"{LESSON}/<part>", methods=["PUT", "DELETE"])
@gives(replies.Box)
def override_answer(lesson_id: int, part: str) -> dict[str, Any]:
    context().amendments.override(
        lesson_id, part, body(requests.OverrideRequest).value if request.method == "PUT" else None
    )
    return get_box()
