"""Puts the server together: its context, the routes, and how each kind of failure is answered."""

import logging
import mimetypes
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from pathlib import Path

from flask import Flask, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from moutons.games.scanner import MAX_QUEUED
from moutons.vision.errors import PhotoError
from moutons.web.context import AppContext
from moutons.web.errors import MAX_REQUEST_BYTES, api_error_for
from moutons.web.languages import TranslatingJSON, chosen_language, translate
from moutons.web.net.addresses import EVERYWHERE, Site
from moutons.web.net.server import listen, serve
from moutons.web.routes import (
    access,
    api,
    backups,
    big_screen,
    checks,
    computer,
    editing,
    exports,
    faces,
    gallery,
    games,
    home_screen,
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
_SET_UP = (computer, home_screen)
_MAX_LOG_BYTES = 10**6
_THREADS_FOR_PAGES = 8  # beyond those that may be waiting for a scan


class Server:
    """Listens on the first free port of `ports`. Raises `ListeningError` or `DataFolderError`."""

    def __init__(self, data_dir: Path, host: str, ports: range) -> None:
        with ExitStack() as opened:
            self._listener = opened.enter_context(listen(host, ports))
            bound, port, *_ = self._listener.getsockname()
            site = Site(host, port, data_dir / "addresses.txt", bound)
            options = [*["--host", host] * (host != EVERYWHERE), *["--port", str(port)] * (len(ports) == 1)]
            self.context, self._log = AppContext(data_dir, site, options), data_dir / "moutons.log"
            opened.pop_all()

    def run(self) -> None:
        """Serves until Ctrl-C, or until the page stops it."""
        context, app = self.context, create_app(self.context)
        naming = threading.Thread(target=context.name.announce, args=[context.site, context.stopped], daemon=True)
        with closing(context), _logging_to(self._log, app.logger):
            context.autostart.follow_a_move()
            threading.Thread(target=context.keep_house, daemon=True).start()
            naming.start()
            try:
                threads = MAX_QUEUED + _THREADS_FOR_PAGES
                serve(app, self._listener, threads, partial(access.is_trusted, context), context.stopped)
            finally:
                context.stopped.set()
                naming.join()  # it tells the network that the name is gone


@contextmanager
def _logging_to(file: Path, logger: logging.Logger) -> Iterator[None]:
    """Also keeps a logger's errors in a file, since there may be no terminal."""
    with closing(RotatingFileHandler(file, "a", _MAX_LOG_BYTES, 1, "utf-8", delay=True)) as handler:
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logger.addHandler(handler)
        try:
            yield
        finally:
            logger.removeHandler(handler)


def create_app(context: AppContext) -> Flask:
    # Windows' registry may call scripts plain text, and a browser will not run those as modules.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.json = TranslatingJSON(app)
    app.extensions["context"] = context
    app.jinja_env.globals.update(_=translate, language=chosen_language)
    for part in _GUARDS + _ROUTES + _EVENING + _SET_UP:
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
    if isinstance(error, PhotoError):
        return error.to_json() | {"text": error.text}, 413 if error.code == "too-large" else 422
    if isinstance(error, HTTPException):
        return {"error": error.name.lower().replace(" ", "-"), "text": error.description or ""}, error.code or 400
    found = api_error_for(error)
    if found.code == "bad-request" and found.detail and request.blueprint == api.blueprint.name:
        found.text = found.detail  # a program has no page to reload
    if found.code == "failed":
        with suppress(OSError):  # its file may be on a full disk
            current_app.logger.error("A request failed", exc_info=error)
    return found.to_json(), found.status
