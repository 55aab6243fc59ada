"""Serves the app with waitress."""

import errno
import logging
import socket
from pathlib import Path
from typing import cast

from waitress.server import TcpWSGIServer, create_server

from moutons.web.app import create_app
from moutons.web.net.addresses import Site
from moutons.web.net.receiving import Channel
from moutons.web.refusals import MOST_REQUEST_BYTES
from moutons.web.services.room import Room
from moutons.web.services.scanner import MOST_IN_HAND

_THREADS_FOR_PAGES = 8  # beyond those that may be waiting for a scan
_MOST_CONNECTIONS = 200  # a browser keeps up to six open
_PATIENCE = 60  # seconds, for the scans in hand when the server is stopped
_TAKEN = (errno.EADDRINUSE, errno.EACCES)  # Windows reserves ports, and says so with the second


class ListeningError(Exception):
    """The server cannot listen where it was asked to. The message says what to do."""


class Server:
    """Listens on the first free port of `ports`. Raises `ListeningError` or `DataFolderError`."""

    def __init__(self, data_dir: Path, host: str, ports: range) -> None:
        listener = _listen(host, ports)
        try:
            self.room = Room(data_dir, Site(host, listener.getsockname()[1]))
        except BaseException:
            listener.close()
            raise
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news to the players
        server = create_server(
            create_app(self.room),
            sockets=[listener],
            threads=MOST_IN_HAND + _THREADS_FOR_PAGES,
            connection_limit=_MOST_CONNECTIONS,
            max_request_body_size=MOST_REQUEST_BYTES,
            ident="moutons",
        )
        self._waitress = cast(TcpWSGIServer, server)
        self._waitress.channel_class = Channel

    def run(self) -> None:
        """Until Ctrl-C. The scans in hand are finished and stored."""
        try:
            self._waitress.run()
            self._waitress.task_dispatcher.shutdown(timeout=_PATIENCE)  # run() itself waits only five seconds
        finally:
            self._waitress.close()
            self.room.close()


def _listen(host: str, ports: range) -> socket.socket:
    for port in ports:
        try:
            return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, TypeError, UnicodeError) as error:
            if getattr(error, "errno", None) not in _TAKEN:
                text = f"Cannot listen on {host}. Give --host one of this computer's addresses, or leave it out."
                raise ListeningError(text) from None
    raise ListeningError(f"Port {ports[0]} is taken or not allowed. Choose another with --port.")
