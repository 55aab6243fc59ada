"""`moutons serve`: serves the page, and shows the QR code that leads a phone to it."""

import argparse
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress

from moutons.cli.options import add_data_dir_option, data_dir_from

DEFAULT_PORTS = range(8642, 8692)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", metavar="H", help="listen on this address alone (default: on all of them)")
    parser.add_argument(
        "--port", type=_port, metavar="N", help=f"default: {DEFAULT_PORTS[0]}, or the next that is free; 0 takes any"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the page on this computer")
    add_data_dir_option(parser)


def run(args: argparse.Namespace) -> int:
    with suppress(KeyboardInterrupt):
        from moutons.calibration.storage import DataFolderError
        from moutons.web.app import Server
        from moutons.web.net.addresses import EVERYWHERE, is_loopback
        from moutons.web.net.server import ListeningError

        ports = DEFAULT_PORTS if args.port is None else range(args.port, args.port + 1)
        try:
            server = Server(data_dir_from(args), args.host or EVERYWHERE, ports)
        except (DataFolderError, ListeningError) as error:
            print(error, file=sys.stderr)
            return 1
        if trouble := server.room.teacher.trouble:
            print(f"{trouble} Until then, games are scored without the tiles that you taught.", file=sys.stderr)
        site = server.room.site
        # On a single network address, even this computer's browser is not on loopback, and needs the token.
        url = site.own_url if site.host == EVERYWHERE or is_loopback(site.host) else server.room.pairing_url(site.host)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        invited = invitation(list(map(server.room.pairing_url, site.phone_hosts())), is_loopback(site.host))
        print(f"Moutons is ready at {url}\n\n{invited}\n\nPress Ctrl-C to stop.", flush=True)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()  # some browsers block
        server.run()
    print("\nStopped. Your games are saved.")
    return 0


def invitation(urls: list[str], shut_in: bool) -> str:
    from moutons.web.net.qr import qr_text

    if shut_in:
        return "Only this computer can open it. Leave out --host to let a phone in."
    if not urls:
        return "This computer is on no network. Join the phone's Wi-Fi, and the page will show a QR code."
    colours = sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)
    code = qr_text(urls[0], sys.stdout.encoding or "ascii", colours)
    return "\n".join(["On a phone on the same Wi-Fi, scan this code:", code, "or open:", *(f"  {url}" for url in urls)])


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("expected a number from 0 to 65535")
    return int(text)
