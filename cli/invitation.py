"""What the terminal shows to lead a phone to the page."""

import os
import sys
import threading
from contextlib import suppress

from moutons.cli.output import echo
from moutons.cli.streams import OutputError, is_terminal
from moutons.scorer.words import gettext, joined
from moutons.web.context import AppContext
from moutons.web.net.addresses import is_loopback
from moutons.web.net.qr import qr_text
from moutons.web.net.short_code import short_code

_POLL_INTERVAL = 5.0  # seconds
_HOTSPOT = gettext(
    "On the phone, turn on Personal Hotspot (iPhone) or Hotspot (Android) in Settings, then choose it in this "
    "computer's Wi-Fi list. Moutons uses no mobile data, and the QR code will appear by itself."
)


def invitation(context: AppContext) -> str:
    """The QR code, the addresses and the six digits, or why no phone can connect."""
    if is_loopback(context.site.host):
        return gettext("Only this computer can open it. Leave out --host to let a phone in.")
    doubtful = context.site.doubtful_hosts()
    urls = [context.pairing_url(host) for host in context.site.phone_hosts() if host not in doubtful]
    if not urls:
        text = gettext("This computer is on no network. Join the same Wi-Fi as the phone, or the phone's hotspot.")
        return joined("\n", [text, _HOTSPOT])
    lines = [
        *_qr_code_lines(urls[0]),
        gettext("or open:"),
        *(f"  {url}" for url in urls),
        joined(" ", [gettext("If the phone asks for six digits:"), short_code(context.token)]),
    ]
    return joined("\n", lines)


def _qr_code_lines(url: str) -> list[str]:
    """The QR code under its caption, or a pointer to the page's where the output has no block characters."""
    code = qr_text(url, colours=is_terminal(sys.stdout) and (os.name != "nt" or "WT_SESSION" in os.environ))
    try:
        code.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeEncodeError:
        return [gettext("Scan the QR code on the computer's screen.")]
    return [gettext("On a phone on the same Wi-Fi, scan this code:"), code]


def show(*paragraphs: str) -> None:
    """Prints the paragraphs, if it can: the page is served either way."""
    with suppress(OutputError):
        echo(joined("\n\n", paragraphs))


def follow_the_network(context: AppContext, shown: str, stopped: threading.Event) -> None:
    """Shows the invitation again each time that its set of addresses changes, until `stopped`."""
    while not stopped.wait(_POLL_INTERVAL):
        now = invitation(context)
        if _addresses_in(now) != _addresses_in(shown):
            show("", gettext("The network has changed."), shown := now)


def _addresses_in(text: str) -> set[str]:
    return {word for word in text.split() if word.startswith("http")}
