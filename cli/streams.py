"""The standard streams, which may be closed, full, or unable to spell."""

import codecs
import errno
import io
import os
import sys
from typing import TextIO

_PLAINER = {"\u00a0": " ", "\u2019": "'", "\u2026": "...", "\u2212": "-", "\u00ab": '"', "\u00bb": '"'}


class OutputError(Exception):
    """The results cannot be delivered. `unwanted` says that their reader has left, as `head` does."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause)
        self.cause = cause
        self.unwanted = cause.errno in (errno.EPIPE, errno.EINVAL)  # the second on Windows


def prepare() -> None:
    codecs.register_error("moutons", _respell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="moutons")


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and not stream.closed and stream.isatty()


def write(stream: TextIO | None, text: str) -> None:
    """Raises `OutputError`."""
    if stream is None or stream.closed:
        raise OutputError(OSError(errno.EBADF, os.strerror(errno.EBADF)))
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        # Or Python would try again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise OutputError(error) from None


def read_input(most: int) -> bytes:
    if sys.stdin is None:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    return sys.stdin.buffer.read(most)


def _respell(error: UnicodeError) -> tuple[str, int]:
    """French, or a file's name, may hold letters that the console lacks."""
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end]
    return "".join(_PLAINER.get(each) or ascii(each)[1:-1] for each in letters), error.end
