"""Who may come in: the computer itself, and devices that have scanned its QR code or typed its six digits."""

import secrets
from typing import Any, cast
from urllib.parse import urlencode, urlsplit

from flask import Blueprint, Response, current_app, redirect, request
from flask.typing import ResponseReturnValue

from moutons.games.storage.history import current_device
from moutons.web.context import context
from moutons.web.errors import ApiError
from moutons.web.net.addresses import is_loopback
from moutons.web.net.short_code import Tries, short_code
from moutons.web.routes.devices import this_device
from moutons.web.routes.notices import LOCKED_DOWN, notice
from moutons.web.routes.replying import gives
from moutons.web.schemas import replies

blueprint = Blueprint("access", __name__)
blueprint.record_once(lambda setup: setup.app.extensions.update(tries=Tries()))

_MAX_FORM_BYTES = 1024
_OUR_OWN = "script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; media-src blob:"
_HEADERS = {
    "Content-Security-Policy": f"{LOCKED_DOWN}; {_OUR_OWN}",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # under no-referrer, a browser may send "Origin: null" for our own requests
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@blueprint.before_app_request
def admit() -> ResponseReturnValue | None:
    _refuse_other_sites()
    current_device.set(this_device())
    at_home = is_loopback(request.remote_addr)
    paired = _is_token(request.cookies.get(_cookie()))
    if request.path == "/" and "token" in request.args:
        return _to_the_page(pair=_is_token(request.args["token"]))
    if request.path == "/" and request.method == "POST":
        request.max_content_length = _MAX_FORM_BYTES
        right = _tries().admit(request.remote_addr or "", request.form.get("code", ""), context().token)
        return _to_the_page(pair=right) if right or paired else _ask_for_the_code(tried=True)
    if paired and not at_home:
        context().note_phone()
    if paired or at_home:
        return None
    if request.path.startswith(("/api/", "/page/")):
        raise ApiError("not-paired")
    return _ask_for_the_code(tried=False)


@blueprint.get("/page/door")
@gives(replies.Door)
def door() -> dict[str, Any]:
    """What goes with the QR codes."""
    return {"code": short_code(context().token), "doubtful": context().site.doubtful_hosts()}


@blueprint.after_app_request
def protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _to_the_page(pair: bool) -> ResponseReturnValue:
    response = redirect(_page_asked_for(), 303)
    if pair:
        # Lax, since a Strict cookie is withheld when the visit comes from a camera app.
        response.set_cookie(_cookie(), context().token, max_age=7 * 24 * 3600, httponly=True, samesite="Lax")
        if not is_loopback(request.remote_addr):
            context().site.reached_at(_host() or "")
    return response


def _ask_for_the_code(tried: bool) -> Response:
    may_try = _tries().are_left(request.remote_addr or "")
    response = notice("scan-the-code.html", 401, may_try=may_try, tried=tried, target=_page_asked_for())
    policy = response.headers["Content-Security-Policy"]
    response.headers["Content-Security-Policy"] = policy.replace("form-action 'none'", "form-action 'self'")
    return response


def _page_asked_for() -> str:
    """The address that was asked for, without the token."""
    query = urlencode({name: value for name, value in request.args.items() if name != "token"})
    return f"/?{query}" if query and request.path == "/" else "/"


def _cookie() -> str:
    return f"moutons-{context().site.port}"  # cookies ignore ports, and two servers may share a computer


def _tries() -> Tries:
    return cast(Tries, current_app.extensions["tries"])


def _host() -> str | None:
    try:
        return urlsplit(f"//{request.host}").hostname
    except ValueError:
        return None


def _refuse_other_sites() -> None:
    """Refuses a web site that is open on the computer. It calls from loopback, but its Host or Origin tells."""
    if not context().site.answers_to(_host()) or request.origin not in (None, f"http://{request.host}"):
        raise ApiError("foreign")


def _is_token(text: str | None) -> bool:
    return text is not None and text.isascii() and secrets.compare_digest(text, context().token)
