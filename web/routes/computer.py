"""The routes of the computer's own settings: its phones, starting with it, and stopping."""

from datetime import datetime
from typing import Any

from flask import Blueprint, request

from moutons.games.summary import dated
from moutons.web.context import context
from moutons.web.net.code import PairingCode
from moutons.web.net.phones import KEPT_DAYS
from moutons.web.routes.devices import require_the_computer
from moutons.web.routes.replying import gives
from moutons.web.schemas import replies

blueprint = Blueprint("computer", __name__, url_prefix="/page/computer")
blueprint.before_request(require_the_computer)


@blueprint.get("")
@gives(replies.Computer)
def settings() -> dict[str, Any]:
    def date(seconds: float) -> str:
        return dated(datetime.fromtimestamp(seconds))

    phones = context().phones.all()
    return {
        "autostart": context().autostart.is_on(),
        "phones": [{"id": p.id, "kind": p.kind, "paired": date(p.paired), "seen": date(p.seen)} for p in phones],
        "days": KEPT_DAYS,
    }


@blueprint.route("/autostart", methods=["PUT", "DELETE"])
@gives(replies.Computer)
def switch_autostart() -> dict[str, Any]:
    context().autostart.switch(request.method == "PUT")
    return settings()


@blueprint.delete("/phones")
@blueprint.delete("/phones/<phone_id>")
@gives(replies.Computer)
def remove_phones(phone_id: str | None = None) -> dict[str, Any]:
    context().remove_phones(phone_id)
    return settings()


@blueprint.delete("/code")
@gives(replies.Computer)
def change_code() -> dict[str, Any]:
    context().code = PairingCode()
    return settings()


@blueprint.post("/stop")
@gives(replies.Computer)
def stop() -> dict[str, Any]:
    context().stopped.set()
    return settings()
