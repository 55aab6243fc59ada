"""Puts the server together: its context, the routes, and how each kind of failure is answered."""

import mimetypes
import threading
from contextlib import ExitStack, closing
from pathlib import Path

from flask import Flask, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from moutons.games.scanner import MAX_QUEUED
from moutons.vision.errors import PhotoError
from moutons.web.context import AppContext
from moutons.web.errors import MAX_REQUEST_BYTES, api_error_for, too_many_bytes
from moutons.web.languages import TranslatingJSON, chosen_language, translate
from moutons.web.net.addresses import Site
from moutons.web.net.server import listen, serve
from moutons.web.routes import (
    access,
    api,
    backups,
    big_screen,
    checks,
    editing,
    exports,
    faces,
    gallery,
    games,
    idempotency,
    pages,
    players,
    preview,
    season,
    standing,
    teaching,
    trash,
)
from moutons.web.routes.notices import notice

_GUARDS = (access, idempotency)  # which see every request first, in this order
_ROUTES = (api, pages, games, editing, exports, faces, teaching, gallery, preview)
_EVENING = (players, big_screen, checks, season, standing, trash, backups)
_THREADS_FOR_PAGES = 8  # beyond those that may be waiting for a scan


class Server:
    """Listens on the first free port of `ports`. Raises `ListeningError` or `DataFolderError`."""

    def __init__(self, data_dir: Path, host: str, ports: range) -> None:
        with ExitStack() as opened:
            self._listener = opened.enter_context(listen(host, ports))
            self.context = AppContext(data_dir, Site(host, self._listener.getsockname()[1], data_dir / "addresses.txt"))
            opened.pop_all()

    def run(self) -> None:
        with closing(self.context):
            threading.Thread(target=self.context.keep_house, daemon=True).start()
            serve(create_app(self.context), self._listener, MAX_QUEUED + _THREADS_FOR_PAGES)


def create_app(context: AppContext) -> Flask:
    # Windows' registry may call scripts plain text, and a browser will not run those as modules.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.json = TranslatingJSON(app)
    app.extensions["context"] = context
    app.jinja_env.globals.update(_=translate, language=chosen_language)
    for part in _GUARDS + _ROUTES + _EVENING:
        app.register_blueprint(part.blueprint)
    app.register_error_handler(Exception, _answer_failure)
    return app


def _answer_failure(error: Exception) -> ResponseReturnValue:
    """Answers an error. Someone who has opened an address gets a page. Programs and scripts get JSON."""
    failure, status = _explain(error)
    if "text/html" in request.accept_mimetypes.values() and request.blueprint != api.blueprint.name:
        return notice("astray.html", status, reason=None if isinstance(error, HTTPException) else failure["text"])
    return failure, status


def _explain(error: Exception) -> tuple[dict[str, str], int]:
    if isinstance(error, RequestEntityTooLarge):
        error = too_many_bytes(request.path)
    if isinstance(error, PhotoError):
        return error.to_json() | {"text": error.text}, 413 if error.code == "too-large" else 422
    if isinstance(error, HTTPException):
        return {"error": error.name.lower().replace(" ", "-"), "text": error.description or ""}, error.code or 400
    found = api_error_for(error)
    if found.code == "bad-request" and found.detail and request.blueprint == api.blueprint.name:
        found.text = found.detail  # a program has no page to reload
    if found.code == "failed":
        current_app.logger.error("A request failed", exc_info=error)
    return found.to_json(), found.status
