"""Writes the drawings of `--overlay`, `--debug` and `--svg`, and never over a file that holds anything else.

A drawing ends in a comment with the checksum of the rest, which viewers of SVG, JPEG, PNG and WebP skip. So one that
has been edited since is no longer ours.
"""

import errno
import os
import zlib
from contextlib import suppress
from pathlib import Path

from moutons.cli.options import UsageError
from moutons.cli.output import warn
from moutons.scorer.words import gettext, reason_of


def check_output(option: str, file: Path) -> None:
    """Raise `UsageError` if drawing to this file would destroy something."""
    if not _may_write(file):
        raise UsageError(
            gettext(
                "{option} would overwrite {file}, which is not a drawing as Moutons saved it. "
                "Is a name missing after {option}, before a * or a list of files? Give it a new name.",
                option=option,
                file=file,
            )
        )


def save_drawing(file: Path, data: bytes) -> bool:
    """Write a drawing, or say why not and return False."""
    try:
        if not _may_write(file):  # it has come since the check
            raise FileExistsError(errno.EEXIST, gettext("another file has that name"))
        _write(file, data + _signature(data))
    except OSError as error:
        warn(gettext("cannot write the drawing ({reason})", reason=reason_of(error)), about=file)
        return False
    return True


def is_drawing(file: Path) -> bool:
    """Whether this is one of our drawings, as it was saved."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                size = stream.seek(-len(_signature(b"")), os.SEEK_END)
                if (signature := stream.read()).startswith(b"<!--"):  # which spares reading a whole video
                    stream.seek(0)
                    return signature == _signature(stream.read(size))
    return False


def _signature(data: bytes) -> bytes:
    return b"<!-- Drawn by Moutons, %08x -->\n" % zlib.crc32(data)


def _may_write(file: Path) -> bool:
    """Whether nothing would be lost. Links are followed, and an empty file, a pipe or a terminal holds nothing."""
    try:
        if file.is_file():
            return file.stat().st_size == 0 or is_drawing(file)
        return not file.exists() or file.is_char_device() or file.is_fifo()
    except OSError:  # such a path cannot be written either, and that error will say why
        return True


def _write(file: Path, data: bytes) -> None:
    try:
        file.write_bytes(data)
    except BaseException:
        with suppress(OSError):
            os.truncate(file, 0)  # half a drawing has no signature, and would bar the next try
        raise
