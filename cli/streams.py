"""The standard streams, which may be closed, full, or unable to spell."""

import errno
import io
import os
import sys
from typing import TextIO


class OutputError(Exception):
    """Output that cannot be written. `broken_pipe` says that its reader has left, as `head` does."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause)
        self.cause = cause
        self.broken_pipe = cause.errno in (errno.EPIPE, errno.EINVAL)  # the second on Windows


def prepare() -> None:
    """Print an escape, such as \\u7f8a, for a letter that a stream's encoding lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not stream.closed and stream.isatty()


def write(stream: TextIO | None, text: str) -> None:
    """Write and flush. Raises `OutputError`."""
    if stream is None or stream.closed:
        raise OutputError(OSError(errno.EBADF, os.strerror(errno.EBADF)))
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        # Or Python would try again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise OutputError(error) from None


def read_input(limit: int) -> bytes:
    if sys.stdin is None:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    return sys.stdin.buffer.read(limit)
