"""`moutons serve`: serves the page, and shows the QR code that leads a phone to it."""

import argparse
import os
import signal
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from moutons.cli.options import add_data_dir_option, bad_value, data_dir_from
from moutons.cli.output import echo, localize, message_of, warn
from moutons.cli.streams import OutputError
from moutons.scorer.words import gettext, joined, template

if TYPE_CHECKING:
    from moutons.web.app import Server

DEFAULT_PORTS = range(8642, 8692)
_TIMEOUT = 3.0  # seconds, for another Moutons that has opened the data folder and is about to serve


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", metavar="H", help=localize(gettext("listen on this address alone (default: on all of them)"))
    )
    summary = gettext("default: {port}, or the next that is free; 0 takes any", port=DEFAULT_PORTS[0])
    parser.add_argument("--port", type=_port, metavar="N", help=localize(summary))
    parser.add_argument(
        "--no-browser", action="store_true", help=localize(gettext("do not open the page on this computer"))
    )
    add_data_dir_option(parser)


def run(args: argparse.Namespace) -> int:
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")  # or Linux fills again what a resting server has given back
    with suppress(KeyboardInterrupt):
        from moutons.web.net.running import running_at

        data_dir = data_dir_from(args)
        if url := running_at(data_dir):
            return _join(url, args)

        from moutons.calibration.errors import DataFolderError
        from moutons.vision.photo.limits import limit_arenas
        from moutons.web.app import Server
        from moutons.web.net.addresses import EVERYWHERE
        from moutons.web.net.server import ListeningError

        limit_arenas()
        ports = DEFAULT_PORTS if args.port is None else range(args.port, args.port + 1)
        try:
            server = Server(data_dir, args.host or EVERYWHERE, ports)
        except (DataFolderError, ListeningError) as error:
            busy = isinstance(error, DataFolderError) and error.fault == "running"
            if url := running_at(data_dir, _TIMEOUT if busy else 0):
                return _join(url, args)
            warn(error)
            return 1
        _serve(server, data_dir, args)
    with suppress(OutputError):
        echo(joined("\n", ["", gettext("Stopped. Your games are saved.")]))
    return 0


def _serve(server: "Server", data_dir: Path, args: argparse.Namespace) -> None:
    from moutons.cli.invitation import follow_the_network, invitation, show
    from moutons.games.storage.schema import FILE_NAME
    from moutons.web.net.running import announced

    context, url = server.context, server.context.site.own_url
    if incident := context.backups.incident:
        warn(joined(" ", [incident.text, gettext("To see what can be brought back, open Past games, then Backups.")]))
    if trouble := context.teacher.trouble:
        text = template("{trouble} Until then, games are scored without the tiles that you taught.")
        warn(gettext(text, trouble=message_of(trouble)))
    if args.port is None and context.site.port != DEFAULT_PORTS[0] and context.phones.all():
        text = template("Port {port} is taken, so the phones' icons and the card may not lead here. Scan the QR code.")
        warn(gettext(text, port=DEFAULT_PORTS[0]))
    # The Store's Python moves what is written under AppData. Only the real path of a file tells where to.
    folder = Path(os.path.realpath(data_dir / FILE_NAME)).parent
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with announced(data_dir, url):
        ready = [
            gettext("Moutons is ready at {url}", url=url),
            gettext("Your games are kept in {folder}", folder=folder),
        ]
        show(joined("\n", ready), invitation(context), gettext("Leave this window open. Press Ctrl-C to stop."))
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()  # some browsers block
        threading.Thread(target=follow_the_network, args=[context], daemon=True).start()
        server.run()


def _join(url: str, args: argparse.Namespace) -> int:
    with suppress(OutputError):
        echo(gettext("Moutons is already running at {url}", url=url))
    if args.host or args.port:
        warn(gettext("To change its --host or --port, stop it first, or name another folder with --data-dir."))
    if not args.no_browser:
        webbrowser.open(url)
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) <= 65535):
        raise bad_value(gettext("expected a number from 0 to 65535"))
    return int(text)
