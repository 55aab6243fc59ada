"""The page itself, and what it asks about the room: its words, the pairing, and the game on show."""

from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, render_template, request

from moutons.scorer.board.face import MAX_FISH
from moutons.scorer.board.terrain import COLOURS, Terrain
from moutons.scorer.rulings import READINGS
from moutons.scorer.scoring.standings import MOO_BOX
from moutons.scorer.words import NOUNS, SIDE_NAMES
from moutons.translations import catalogue
from moutons.vision.photo.limits import MAX_VIDEO_SECONDS, too_long
from moutons.vision.photo.pixels import WORKING_SIDE
from moutons.web.languages import chosen_language
from moutons.web.net.addresses import is_loopback
from moutons.web.net.qr import qr_path
from moutons.web.refusals import MAX_UPLOAD_BYTES, MAX_VIDEO_BYTES, PASSING, too_many_bytes
from moutons.web.routes.forms import field, this_screen
from moutons.web.services.room import room

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def index() -> str:
    return render_template("index.html")


@blueprint.get("/page/words")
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
        "passing": PASSING,
        "upload": {"most_bytes": MAX_UPLOAD_BYTES, "refusal": too_many_bytes().text, "side": WORKING_SIDE},
        "video": {"most_bytes": MAX_VIDEO_BYTES, "seconds": MAX_VIDEO_SECONDS, "refusal": too_long().text},
    }


@blueprint.get("/page/pulse")
def pulse() -> dict[str, Any]:
    if "Big-Screen" in request.headers:  # it is in view, and not a hidden tab
        room().big_screen.watch()
    return room().pulse(this_screen())


@blueprint.get("/page/pairing")
def pairing() -> dict[str, Any]:
    """With a `game`, the code also leads to it."""
    query = f"&{urlencode({'game': request.args['game'][:32]})}" if "game" in request.args else ""
    urls = {host: room().pairing_url(host) + query for host in room().site.phone_hosts()}
    return {
        "addresses": [{"host": host, "url": url, **qr_path(url)} for host, url in urls.items()],
        "loopback_only": is_loopback(room().site.host),
    }


@blueprint.route("/page/shown", methods=["PUT", "DELETE"])
def show_game() -> dict[str, Any]:
    room().turn(this_screen(), room().store.game(field("game", str)).id if request.method == "PUT" else None)
    return room().pulse(this_screen())
