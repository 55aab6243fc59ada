"""The page itself, and what it asks the server for: its words, the pairing, and the game on show."""

import secrets
from functools import partial
from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, make_response, render_template, request

from moutons.games.scanner import MAX_PHOTO_BYTES, photo_too_large
from moutons.games.seating import MAX_NOTE_LENGTH, MAX_TOTAL
from moutons.games.storage.backups.kept import KEPT_DAYS
from moutons.scorer.board.face import MAX_FISH
from moutons.scorer.board.terrain import COLOURS, Terrain
from moutons.scorer.rulings import READINGS
from moutons.scorer.scoring.standings import MOO_BOX
from moutons.scorer.setup import MAX_ADJUSTMENT, MAX_REASON_LENGTH
from moutons.scorer.words import NOUNS, SIDE_NAMES
from moutons.translations import catalogue
from moutons.vision.photo.file_kinds import reads_videos, unreadable
from moutons.vision.photo.limits import MAX_VIDEO_SECONDS, too_long
from moutons.vision.photo.pixels import WORKING_SIDE
from moutons.web.context import context
from moutons.web.errors import MAX_VIDEO_BYTES, PASSING
from moutons.web.languages import chosen_language
from moutons.web.net.addresses import AS_A_PHONE
from moutons.web.net.advice import why_no_address
from moutons.web.net.qr import qr_path
from moutons.web.routes.access import ICON, host_asked_for
from moutons.web.routes.devices import is_the_computer
from moutons.web.routes.forms import body, this_screen
from moutons.web.routes.notices import policy
from moutons.web.routes.replying import gives, pulse
from moutons.web.schemas import replies, requests

blueprint = Blueprint("pages", __name__)

# It comes within the page, since it is what loads the page again when a file does not come.
_BOOT = (files("moutons.web") / "static" / "js" / "boot.js").read_text(encoding="utf-8")


@blueprint.get("/")
def index() -> Response:
    app, host = context(), host_asked_for(request.host)
    icon, computer = ICON.format(app.icon_key), is_the_computer() and host != AS_A_PHONE
    elsewhere = app.name.host if app.name.host != host and not is_the_computer() else None
    by_name = app.site.url(elsewhere).rstrip("/") + icon if elsewhere else ""
    nonce = secrets.token_urlsafe(12)
    values = {"computer": computer, "icon": icon, "by_name": by_name, "nonce": nonce, "boot": _BOOT}
    response = make_response(render_template("index.html", **values))
    response.headers["Content-Security-Policy"] = policy(f"'nonce-{nonce}'", by_name)
    return response


@blueprint.get("/page/words")
@gives(replies.Words)
def words() -> dict[str, Any]:
    """The page's labels, and the little that it must know of the game before any is on show."""
    red, *others = colours = [colour.noun for colour in COLOURS]
    return {
        "catalogue": catalogue(chosen_language()),
        "nouns": NOUNS,
        "sides": SIDE_NAMES,
        "colours": colours,
        "terrains": [terrain.noun for terrain in Terrain],
        "pairings": [[f"{red}+{mate}", "+".join(each for each in others if each != mate)] for mate in others],
        "rulings": {ruling: other for ruling, (_, other) in READINGS.items()},
        "moo_box": MOO_BOX,
        "most_fish": MAX_FISH,
        "limits": {
            "note": MAX_NOTE_LENGTH,
            "reason": MAX_REASON_LENGTH,
            "points": MAX_ADJUSTMENT,
            "total": MAX_TOTAL,
            "days": KEPT_DAYS,
        },
        "passing": PASSING,
        "upload": {"most_bytes": MAX_PHOTO_BYTES, "refusal": photo_too_large().text, "side": WORKING_SIDE},
        "video": {"most_bytes": MAX_VIDEO_BYTES, "seconds": MAX_VIDEO_SECONDS, "refusal": too_long().text},
        "no_video": None if reads_videos() else unreadable("no-video").text,
    }


@blueprint.get("/page/pulse")
@gives(replies.Pulse)
def poll() -> dict[str, Any]:
    if "Big-Screen" in request.headers:  # it is in view, and not a hidden tab
        context().tables.big_screen.watch()
    return pulse()


@blueprint.get("/page/pairing")
@gives(replies.Pairing)
def pairing() -> dict[str, Any]:
    """The QR codes. With a `game`, they also lead to it."""
    app, query = context(), f"&{urlencode({'game': request.args['game'][:32]})}" if "game" in request.args else ""
    urls, doubtful = {host: app.pairing_url(host) + query for host in app.site.phone_hosts()}, app.site.doubtful_hosts()
    return {
        "addresses": [
            {"host": host, "url": url, "doubtful": host in doubtful, **qr_path(url)} for host, url in urls.items()
        ],
        "digits": app.code.digits,
        "guessed": app.code.has_refused(),
        "advice": why_no_address(app.site),
    }


@blueprint.route("/page/shown", methods=["PUT", "DELETE"])
@gives(replies.Pulse)
def show_game() -> dict[str, Any]:
    game = context().repository.game(body(requests.ShownRequest).game) if request.method == "PUT" else None
    context().reserve.lend(partial(context().tables.open, this_screen(), game.id if game else None))
    return pulse()
