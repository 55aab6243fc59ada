"""What the terminal shows to lead a phone to the page."""

import os
import sys
from contextlib import suppress

from moutons.cli.output import echo
from moutons.cli.streams import OutputError, is_terminal
from moutons.scorer.words import gettext, joined
from moutons.web.context import AppContext
from moutons.web.net.advice import why_no_address
from moutons.web.net.qr import qr_text

_POLL_INTERVAL = 5.0  # seconds


def invitation(context: AppContext) -> str:
    """The QR code, the addresses and the six digits, or why no phone can connect."""
    urls = [context.pairing_url(host) for host in context.site.likely_hosts()]
    if not urls:
        return joined("\n", why_no_address(context.site))
    lines = [
        *_qr_code_lines(urls[0]),
        gettext("or open:"),
        *(f"  {url}" for url in urls),
        joined(" ", [gettext("If the phone asks for six digits:"), context.code.digits]),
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


def follow_the_network(context: AppContext) -> None:
    """Shows the invitation again each time that its addresses or its code change, until the server stops."""

    def urls() -> set[str]:
        return set(map(context.pairing_url, context.site.likely_hosts()))

    shown = urls()
    while not context.stopped.wait(_POLL_INTERVAL):
        if shown != (shown := urls()):
            show("", gettext("The network or the code has changed."), invitation(context))
