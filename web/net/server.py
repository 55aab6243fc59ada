"""Serves the app with waitress."""

import errno
import logging
import socket
from typing import Any, cast

from flask import Flask
from waitress.server import TcpWSGIServer, create_server

from moutons.scorer.words import gettext, template
from moutons.web.net.receiving import Channel
from moutons.web.refusals import MAX_REQUEST_BYTES

_MAX_CONNECTIONS = 200  # a browser keeps up to six open
_TIMEOUT = 60  # seconds, for the scans in hand when the server is stopped
_TAKEN = (errno.EADDRINUSE, errno.EACCES)  # Windows reserves ports, and says so with the second


class ListeningError(Exception):
    """The server cannot listen where it was asked to. The message says what to do."""


def serve(app: Flask, listener: socket.socket, threads: int) -> None:
    """Until Ctrl-C. The scans in hand are finished and stored."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news to the players
    limits: dict[str, Any] = {"connection_limit": _MAX_CONNECTIONS, "max_request_body_size": MAX_REQUEST_BYTES}
    server = cast(TcpWSGIServer, create_server(app, sockets=[listener], threads=threads, ident="moutons", **limits))
    server.channel_class = Channel
    try:
        server.run()
        server.task_dispatcher.shutdown(timeout=_TIMEOUT)  # run() itself waits only five seconds
    finally:
        server.close()


def listen(host: str, ports: range) -> socket.socket:
    """On the first port that is free. Raises `ListeningError`."""
    for port in ports:
        try:
            return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, TypeError, UnicodeError) as error:
            if getattr(error, "errno", None) not in _TAKEN:
                text = template(
                    "Cannot listen on {host}. Give --host one of this computer's addresses, or leave it out."
                )
                raise ListeningError(gettext(text, host=host)) from None
    raise ListeningError(gettext("Port {port} is taken or not allowed. Choose another with --port.", port=ports[0]))
