"""Who may come in: the computer itself, and devices that were paired by its QR code or its six digits."""

from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

from flask import Blueprint, Response, after_this_request, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.http import parse_cookie

from moutons.games.storage.history import current_device
from moutons.web.context import AppContext, context
from moutons.web.errors import ApiError
from moutons.web.net.strangers import MAX_STRANGER_BYTES
from moutons.web.routes.devices import is_the_computer, this_device
from moutons.web.routes.notices import notice, policy

blueprint = Blueprint("access", __name__)

START, ICON = "/start", "/icon/{}.png"  # what the home screen opens, and shows
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_HEADERS = {
    "Content-Security-Policy": policy(),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # under no-referrer, a browser may send "Origin: null" for our own requests
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@blueprint.before_app_request
def admit() -> ResponseReturnValue | None:
    app = context()
    if not _is_our_own(app, request.host, request.origin):
        raise ApiError("foreign")
    current_device.set(this_device())
    is_entrance = request.path in ("/", START)
    secret = _secret_at_entrance() if is_entrance else own_secret()
    if secret:
        app.note_phone()
    is_in = bool(secret) or is_the_computer()
    if request.path == "/" and request.method == "POST":
        return redirect(_page_asked_for(), 303) if is_in else _ask_for_the_code(tried=True)
    if request.path == "/" and request.args.keys() & {"token", "phone"}:
        return redirect(_page_asked_for(), 303)
    if is_in or request.path == ICON.format(app.icon_key):
        return None
    if request.path.startswith(("/api/", "/page/")):
        raise ApiError("not-paired")
    return _ask_for_the_code(tried=False)


@blueprint.after_app_request
def protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def is_trusted(app: AppContext, caller: str, headers: Mapping[str, str]) -> bool:
    """Whether a request will be let in, from its headers alone."""
    secret = parse_cookie(headers.get("COOKIE")).get(_cookie(app), "")
    is_ours = _is_our_own(app, headers.get("HOST", "localhost"), headers.get("ORIGIN"))
    return is_ours and (app.site.is_the_computer(caller) or app.phones.visit(secret))


def own_secret() -> str | None:
    """The secret in this request's cookie, if it is a paired phone's."""
    secret = request.cookies.get(_cookie(context()), "")
    return secret if context().phones.visit(secret) else None


def host_asked_for(header: str) -> str | None:
    """The name or address in a `Host` header."""
    try:
        return urlsplit(f"//{header}").hostname
    except ValueError:
        return None


def _secret_at_entrance() -> str | None:
    """The secret that a phone brings, or a new one if it has the code. Its cookie is set, or renewed.

    The address may bring it too: cookies do not follow a phone to the computer's name, nor an iPhone's to its icon.
    """
    app, brought = context(), request.args.get("phone", "")
    secret = own_secret() or (brought if app.phones.visit(brought) else None)
    if not secret and not is_the_computer() and _has_the_code():
        secret = app.phones.pair(request.user_agent.string)
    if not secret:
        return None
    if (host := host_asked_for(request.host)) and not app.name.answers_to(host):
        app.site.reached_at(host)

    @after_this_request
    def set_cookie(response: Response) -> Response:
        # Lax, since a Strict cookie is withheld when the visit comes from a camera app.
        response.set_cookie(_cookie(app), secret, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response

    return secret


def _has_the_code() -> bool:
    code = context().code
    if request.method == "POST" and (request.content_length or 0) <= MAX_STRANGER_BYTES:
        return code.try_digits(request.remote_addr or "", request.form.get("code", ""))
    return code.is_token(request.args.get("token", ""))


def _ask_for_the_code(tried: bool) -> Response:
    may_try = context().code.may_try(request.remote_addr or "")
    return notice("scan-the-code.html", 401, may_try=may_try, tried=tried, target=_page_asked_for())


def _page_asked_for() -> str:
    """The address that was asked for, without any secret."""
    query = urlencode({name: value for name, value in request.args.items() if name not in ("token", "phone")})
    return f"/?{query}" if query and request.path == "/" else "/"


def _cookie(app: AppContext) -> str:
    return f"moutons-{app.site.port}"  # cookies ignore ports, and two servers may share a computer


def _is_our_own(app: AppContext, host: str, origin: str | None) -> bool:
    """False for a web site that is open on the computer. It calls from loopback, but its Host or Origin tells."""
    name = host_asked_for(host) or ""
    return origin in (None, f"http://{host}") and (app.name.answers_to(name) or app.site.answers_to(name))
