"""The routes of the computer's own page for backups."""

from datetime import datetime
from typing import Any

from flask import Blueprint, Response, request, send_file

from moutons.games.storage.backups.kept import FOLDER, MAX_BACKUPS, MAX_SHARE, Copy, copies_in
from moutons.games.summary import dated
from moutons.web.context import context
from moutons.web.errors import ApiError
from moutons.web.routes.devices import require_the_computer
from moutons.web.routes.replying import gives
from moutons.web.schemas import replies

blueprint = Blueprint("backups", __name__, url_prefix="/page/backups")
blueprint.before_request(require_the_computer)


@blueprint.get("")
@gives(replies.Backups)
def list_backups() -> dict[str, Any]:
    backups = context().backups
    last_good = backups.incident and backups.last_good()
    return {
        "folder": str((backups.folder / FOLDER).resolve()),
        "copies": list(map(_listed, copies_in(backups.folder))),
        "most": MAX_BACKUPS,
        "share": MAX_SHARE,
        "incident": backups.incident and backups.incident.text,
        "last_good": _listed(last_good) if last_good else None,
    }


@blueprint.post("")
@gives(replies.KeptCopy)
def make_backup() -> dict[str, Any]:
    return _listed(context().backups.copy(context().backups.make().name))


@blueprint.get("/files/<name>")
def download(name: str) -> Response:
    response = send_file(
        context().backups.copy(name).path.resolve(), as_attachment=True, download_name=f"moutons-{name}"
    )
    response.cache_control.no_store = True
    return response


@blueprint.delete("/files/<name>")
@gives(replies.Backups)
def remove(name: str) -> dict[str, Any]:
    context().backups.remove(name)
    return list_backups()


@blueprint.post("/files/<name>/restore")
@gives(replies.Restored)
def restore_kept(name: str) -> dict[str, Any]:
    return {"games": context().backups.restore(context().backups.copy(name).path)}


@blueprint.post("/files/<name>/fill")
@gives(replies.Restored)
def fill(name: str) -> dict[str, Any]:
    return {"games": context().backups.fill(name)}


@blueprint.post("/restore")
@gives(replies.Restored)
def restore_sent() -> dict[str, Any]:
    if (file := request.files.get("backup")) is None:
        raise ApiError("backup")
    return {"games": context().backups.restore(file.stream)}


@blueprint.delete("/incident")
@gives(replies.Backups)
def close_incident() -> dict[str, Any]:
    context().backups.close_incident()
    return list_backups()


def _listed(copy: Copy) -> dict[str, Any]:
    contents = copy.contents()
    return {
        "name": copy.path.name,
        "kind": copy.kind,
        "made": dated(datetime.fromtimestamp(copy.made)),
        "size": copy.size,
        "games": contents.count if contents and copy.path.suffix == ".zip" else None,
    }
