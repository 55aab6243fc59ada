"""The page itself, and what it asks about the room: its words, the pairing, and the game on show."""

from typing import Any

from flask import Blueprint, render_template

from moutons.web.languages import Catalogue, catalogue, chosen_language
from moutons.web.net.addresses import is_loopback
from moutons.web.net.qr import qr_path
from moutons.web.refusals import MOST_UPLOAD_BYTES
from moutons.web.routes.forms import field
from moutons.web.services.room import room

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def index() -> str:
    return render_template("index.html", most_bytes=MOST_UPLOAD_BYTES)


@blueprint.get("/page/words")
def words() -> Catalogue:
    return catalogue(chosen_language())


@blueprint.get("/page/pulse")
def pulse() -> dict[str, Any]:
    return room().pulse()


@blueprint.get("/page/pairing")
def pairing() -> dict[str, Any]:
    urls = {host: room().pairing_url(host) for host in room().site.phone_hosts()}
    return {
        "addresses": [{"host": host, "url": url, **qr_path(url)} for host, url in urls.items()],
        "loopback_only": is_loopback(room().site.host),
    }


@blueprint.put("/page/shown")
def show_game() -> dict[str, Any]:
    room().show(room().store.game(field("game", str)).id)
    return room().pulse()


@blueprint.delete("/page/shown")
def show_start() -> dict[str, Any]:
    room().show(None)
    return room().pulse()
