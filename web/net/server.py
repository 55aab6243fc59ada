"""Serves the app with waitress."""

import errno
import logging
import socket
import threading
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from moutons.scorer.words import gettext, template
from moutons.web.errors import MAX_REQUEST_BYTES
from moutons.web.net.strangers import Trust, guarded_channel

_MAX_CONNECTIONS = 200  # a browser keeps up to six open
_SHUTDOWN_TIMEOUT = 60  # seconds, for the scans in progress
_READ_BYTES = 256 * 1024  # at a time; waitress's own 8 kB is slow for a video
# Waitress receives a whole request before the app sees it, and hangs up if its temporary file cannot be written.
# A phone's photo stays in memory, so that the app can answer that the disk is full.
_MAX_BYTES_IN_MEMORY = 8 * 1024 * 1024
_MAX_REPLY_IN_MEMORY = 64 * 1024 * 1024  # so that a game can be exported from a full disk
_TAKEN = (errno.EADDRINUSE, errno.EACCES)  # Windows reserves ports, and says so with the second


class ListeningError(Exception):
    """The server cannot listen where it was asked to. The message says what to do."""


def serve(app: Flask, listener: socket.socket, threads: int, is_trusted: Trust, stopped: threading.Event) -> None:
    """Serves until Ctrl-C or until `stopped`, then lets the scans in progress finish."""
    logging.getLogger("waitress").setLevel(logging.ERROR)  # a queue, or a poll cut short, is no news to the players
    channels: dict[int, Any] = {}
    server: Any = create_server(
        app,
        channels,
        sockets=[listener],
        threads=threads,
        ident="moutons",
        connection_limit=_MAX_CONNECTIONS,
        max_request_body_size=MAX_REQUEST_BYTES,
        inbuf_overflow=_MAX_BYTES_IN_MEMORY,
        outbuf_overflow=_MAX_REPLY_IN_MEMORY,
        recv_bytes=_READ_BYTES,
    )
    server.channel_class = guarded_channel(is_trusted)
    try:
        with suppress(KeyboardInterrupt):
            while not stopped.is_set():
                wasyncore.loop(timeout=1, map=channels, count=1)
        server.task_dispatcher.shutdown(timeout=_SHUTDOWN_TIMEOUT)
    finally:
        wasyncore.close_all(channels)


def listen(host: str, ports: range) -> socket.socket:
    """Opens a socket on the first port that is free. Raises `ListeningError`."""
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
