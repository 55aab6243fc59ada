"""Waitress takes in a whole upload before the app sees it. These are its own refusals, put into our JSON.

It has no public way to do that, so pyproject.toml admits only the versions on which tests/cli/test_serve.py has passed.
"""

import json
from copy import copy
from http import HTTPStatus
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error, RequestEntityTooLarge

from moutons.web.refusals import max_request_bytes, refusal_for, too_many_bytes


class _JsonError(Error):
    def __init__(self, status: int, answer: dict[str, str]) -> None:
        super().__init__(json.dumps(answer))
        self.code, self.reason = status, HTTPStatus(status).phrase

    # The stubs say that the body is text, but waitress wants bytes.
    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], Any]:
        return f"{self.code} {self.reason}", [("Content-Type", "application/json")], self.body.encode()


class _Parser(HTTPRequestParser):
    path = ""  # until the headers are read

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        self.adj = copy(self.adj)
        self.adj.max_request_body_size = max_request_bytes(self.path)

    def received(self, data: bytes) -> int:
        if isinstance(self.error, _JsonError) and not self.completed:
            return self._discard(data)
        try:
            taken = super().received(data)
        except OSError as error:  # from the temporary file that holds the upload
            refusal = refusal_for(error)
            self.error = _JsonError(refusal.status, refusal.to_json())
            return self._discard(data)
        if isinstance(self.error, RequestEntityTooLarge):
            self.error = _JsonError(self.error.code, too_many_bytes(self.path).to_json())
            self.expect_continue = False  # or curl would be invited to send it all the same
        return taken

    def _discard(self, data: bytes) -> int:
        """A browser reads no answer until it has sent everything."""
        self.body_bytes_received += len(data)
        self.completed = self.body_bytes_received >= self.content_length
        return len(data)


class Channel(HTTPChannel):
    parser_class = _Parser
