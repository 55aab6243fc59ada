"""Who may come in: the computer itself, and devices that have scanned its QR code."""

import secrets
from urllib.parse import urlsplit

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue

from moutons.web.net.addresses import is_loopback
from moutons.web.refusals import RefusalError
from moutons.web.routes.notices import LOCKED_DOWN, notice
from moutons.web.services.room import room

blueprint = Blueprint("access", __name__)

_OUR_OWN = "script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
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
    cookie = f"moutons-{room().site.port}"  # cookies ignore ports, and two servers may share a computer
    at_home = is_loopback(request.remote_addr)
    paired = _is_token(request.cookies.get(cookie))
    if request.path == "/" and "token" in request.args:
        response = redirect("/", 303)
        if _is_token(request.args["token"]):
            # Lax, since a Strict cookie is withheld when the visit comes from a camera app.
            response.set_cookie(cookie, room().token, max_age=7 * 24 * 3600, httponly=True, samesite="Lax")
        return response
    if paired and not at_home:
        room().greet_phone()
    if paired or at_home:
        return None
    if request.path.startswith(("/api/", "/page/")):
        raise RefusalError("not-paired")
    return notice("scan-the-code.html", 401)


@blueprint.after_app_request
def protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _refuse_other_sites() -> None:
    """A web site open on the computer also calls from loopback: its Host or its Origin gives it away."""
    try:
        host = urlsplit(f"//{request.host}").hostname
    except ValueError:
        host = None
    if not room().site.answers_to(host) or request.origin not in (None, f"http://{request.host}"):
        raise RefusalError("foreign")


def _is_token(text: str | None) -> bool:
    return text is not None and text.isascii() and secrets.compare_digest(text, room().token)
