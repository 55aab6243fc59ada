"""What brings a phone back on another evening: the computer's name, an icon, and a card for the box's lid."""

from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, current_app, jsonify, redirect, request, send_file
from flask.typing import ResponseReturnValue

from moutons.web.context import context
from moutons.web.net.advice import why_no_address
from moutons.web.net.qr import qr_path
from moutons.web.routes.access import ICON, START, own_secret
from moutons.web.routes.notices import notice

blueprint = Blueprint("home_screen", __name__)

_PAPER = "#fbf4e4"


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    """Its `start_url` holds the phone's own secret, since an iPhone's icon may start with no cookies."""
    secret = own_secret()
    response = jsonify(
        {
            "id": "/",
            "name": "Moutons",
            "start_url": f"{START}?phone={secret}" if secret else START,
            "scope": "/",
            "display": "standalone",
            "background_color": _PAPER,
            "theme_color": _PAPER,
            "icons": [{"src": ICON.format(context().icon_key), "sizes": "512x512", "purpose": "any maskable"}],
        }
    )
    response.mimetype = "application/manifest+json"
    return response


@blueprint.get(ICON.format("<key>"))
def icon(key: str) -> Response:
    """The icon. A page that can load it by the computer's name knows that the name leads to this very server."""
    if key != context().icon_key:
        abort(404)
    response = send_file(Path(current_app.static_folder or "") / "icon.png")
    response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
    return response


@blueprint.get(START)
def start() -> Response:
    """Leads to the page once the computer answers. A phone keeps it, so that it can say what to do meanwhile."""
    response = notice("start.html")
    response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
    return response


@blueprint.get("/by-name")
def move_to_the_name() -> ResponseReturnValue:
    """Sends a phone to the computer's name with its secret, and with the game that it asked for."""
    app, secret = context(), own_secret()
    if not (secret and app.name.host):
        return redirect("/", 303)
    return redirect(f"{app.site.url(app.name.host)}?{urlencode({**request.args, 'phone': secret})}", 303)


@blueprint.get("/card")
def card() -> Response:
    """The card to print. It holds no secret, so only a phone that is paired gets in by it."""
    site = context().site
    if not (numeric := site.likely_hosts()):
        return notice("astray.html", 409, reason=why_no_address(site)[0])
    hosts = [site.url(host).rstrip("/") for host in (context().name.host, numeric[0]) if host]
    codes = [{"address": each.removeprefix("http://"), **qr_path(each + START)} for each in hosts]
    return notice("card.html", codes=codes)
