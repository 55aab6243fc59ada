"""What the terminal shows to lead a phone to the page."""

import os
import sys
import threading
from contextlib import suppress

from moutons.cli.speech import tell
from moutons.cli.streams import OutputError, is_terminal
from moutons.scorer.words import gettext, joined
from moutons.web.net.addresses import is_loopback
from moutons.web.net.qr import qr_text
from moutons.web.net.short_code import short_code
from moutons.web.services.room import Room

_LOOK_EVERY = 5.0  # seconds
_HOTSPOT = gettext(
    "On the phone, turn on Personal Hotspot (iPhone) or Hotspot (Android) in Settings, then choose it in this "
    "computer's Wi-Fi list. Moutons uses no mobile data, and the QR code will appear by itself."
)


def invitation(room: Room) -> str:
    if is_loopback(room.site.host):
        return gettext("Only this computer can open it. Leave out --host to let a phone in.")
    doubtful = room.site.doubtful_hosts()
    urls = [room.pairing_url(host) for host in room.site.phone_hosts() if host not in doubtful]
    if not urls:
        text = gettext("This computer is on no network. Join the same Wi-Fi as the phone, or the phone's hotspot.")
        return joined("\n", [text, _HOTSPOT])
    colours = is_terminal(sys.stdout) and (os.name != "nt" or "WT_SESSION" in os.environ)
    lines = [
        gettext("On a phone on the same Wi-Fi, scan this code:"),
        qr_text(urls[0], getattr(sys.stdout, "encoding", None) or "ascii", colours),
        gettext("or open:"),
        *(f"  {url}" for url in urls),
        joined(" ", [gettext("If the phone asks for six digits:"), short_code(room.token)]),
    ]
    return joined("\n", lines)


def show(*paragraphs: str) -> None:
    """The page is served even if nothing can be printed."""
    with suppress(OutputError):
        tell(joined("\n\n", paragraphs))


def follow_the_network(room: Room, shown: str, stopped: threading.Event) -> None:
    """Another order of the same addresses is no news."""
    while not stopped.wait(_LOOK_EVERY):
        now = invitation(room)
        if _addresses_in(now) != _addresses_in(shown):
            show("", gettext("The network has changed."), shown := now)


def _addresses_in(text: str) -> set[str]:
    return {word for word in text.split() if word.startswith("http")}
