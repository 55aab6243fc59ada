"""Werkzeug drops a whole form if a file's name is not in UTF-8, as from an older Windows program."""

import io
import re
from typing import IO, Any, cast

from flask import Request
from werkzeug.formparser import FormDataParser

_LONGEST_HEADERS = 8192  # bytes, of one part


class _Respelt(io.RawIOBase):
    """A multipart body, with its parts' headers in UTF-8 and their contents as they were."""

    def __init__(self, body: IO[bytes], boundary: bytes) -> None:
        self._body, self._held = body, b""
        self._headers = re.compile(b"--" + re.escape(boundary) + rb"[ \t]*\r?\n(?:[^\r\n]{1,2000}\r?\n){1,8}\r?\n")

    def read(self, size: int = -1, /) -> bytes:
        """The end is held back, since it may be the start of some headers."""
        while block := self._body.read(size):
            data = self._headers.sub(_in_utf8, self._held + block)
            ready, self._held = data[:-_LONGEST_HEADERS], data[-_LONGEST_HEADERS:]
            if ready:
                return ready
        rest, self._held = self._held, b""
        return rest


def _in_utf8(headers: re.Match[bytes]) -> bytes:
    try:
        return headers[0].decode().encode()
    except UnicodeDecodeError:
        return headers[0].decode("cp1252", "replace").encode()


class _FormParser(FormDataParser):
    def parse(
        self, stream: IO[bytes], mimetype: str, content_length: int | None, options: dict[str, str] | None = None
    ) -> Any:  # noqa: ANN401
        if mimetype == "multipart/form-data" and (boundary := (options or {}).get("boundary")):
            stream = cast(IO[bytes], _Respelt(stream, boundary.encode()))
        return super().parse(stream, mimetype, content_length, options)


class LenientRequest(Request):
    form_data_parser_class = _FormParser
