"""Which device is asking, and what only the computer may do."""

import zlib

from flask import request

from moutons.games.evening import NAMELESS
from moutons.web.context import context
from moutons.web.errors import ApiError
from moutons.web.routes.forms import this_screen


def is_the_computer() -> bool:
    return context().site.is_the_computer(request.remote_addr)


def require_the_computer() -> None:
    if not is_the_computer():
        raise ApiError("computer-only")


def this_device() -> str:
    """Its kind, for a game's history, and but for the computer a number that tells it from the others."""
    screen = this_screen()
    if is_the_computer():
        return "program" if screen == NAMELESS else "computer"
    kind = "program" if screen == NAMELESS else "laptop" if screen.big else "phone"
    name = request.remote_addr or "" if screen == NAMELESS else screen.id
    return f"{kind} {zlib.crc32(name.encode()) % 9000 + 1000}"
