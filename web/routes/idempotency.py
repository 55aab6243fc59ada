"""A request that repeats an earlier one's `Idempotency-Key` gets that one's answer, and changes nothing more."""

import sqlite3
from contextlib import suppress

from flask import Blueprint, Response, g, request
from flask.typing import ResponseReturnValue

from moutons.games.editor import Editor
from moutons.games.locks import Locks
from moutons.games.storage.idempotency import Key, Reply, current_key, keep_reply, record_of
from moutons.web.context import context
from moutons.web.errors import PASSING
from moutons.web.routes import api, checks
from moutons.web.routes.replying import for_screen

blueprint = Blueprint("idempotency", __name__)

_locks = Locks()  # of the keys in flight


@blueprint.before_app_request
def answer_again() -> ResponseReturnValue | None:
    """Gives a repeated request the first one's reply. If that is still being answered, it waits."""
    header = request.headers.get("Idempotency-Key")
    if not header or request.method in ("GET", "HEAD", "OPTIONS") or request.routing_exception:
        return None
    key = Key.of(header, public=request.blueprint == api.blueprint.name)
    (lock := _locks[key.digest]).acquire()
    g.idempotency_lock = lock
    record = record_of(_editor().repository.database, key)
    if record is None:
        current_key.set(key)
        return None
    if reply := record.reply:
        headers = {"Location": reply.location} if reply.location else {}
        return Response(reply.body, reply.status, headers, mimetype="application/json")
    if key.public:
        return api.get_game(record.game) if request.view_args else api.created(record.game)
    return for_screen(_editor().game(record.game))


@blueprint.after_app_request
def keep_answer(response: Response) -> Response:
    """Stores the reply, unless it is a failure that may pass: then trying again must be of some use."""
    key = current_key.get()
    if key and (response.status_code < 400 or response.get_json()["error"] not in PASSING):
        reply = Reply(response.status_code, response.headers.get("Location"), response.get_data(as_text=True))
        with suppress(sqlite3.OperationalError):  # a full disk: the change is stored, and so is its key
            keep_reply(_editor().repository.database, key, reply)
    return response


@blueprint.teardown_app_request
def release(_: BaseException | None) -> None:
    current_key.set(None)
    if lock := g.pop("idempotency_lock", None):
        lock.release()


def _editor() -> Editor:
    """The editor whose database keeps this request's reply. One about a check holds its board, so stays in memory."""
    if request.blueprint == checks.blueprint.name:
        return context().checks.editor
    return context().tables.editor_of((request.view_args or {}).get("game_id"))
