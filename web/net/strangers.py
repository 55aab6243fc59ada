"""Drops what a stranger uploads as it arrives. Waitress stores a whole request before the app can refuse it."""

from collections.abc import Callable, Mapping

from waitress.adjustments import Adjustments
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.receiver import FixedStreamReceiver

MAX_STRANGER_BYTES = 1024  # enough for the form with six digits

# Is given the caller's address and the headers, whose names are in capitals.
Trust = Callable[[str, Mapping[str, str]], bool]


class _Sink(OverflowableBuffer):
    def append(self, s: bytes) -> None:
        """Keeps nothing."""


def guarded_channel(is_trusted: Trust) -> type[HTTPChannel]:
    """Waitress's class for a connection, which keeps a large body only if its sender is trusted."""

    class Parser(HTTPRequestParser):
        caller = ""

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            large = self.chunked or self.content_length > MAX_STRANGER_BYTES
            if not large or is_trusted(self.caller, self.headers):
                return
            if self.chunked:  # even its framing is kept, and has no bound, so it is not read at all
                self.body_rcv, self.expect_continue = None, False
                self.headers = {**self.headers, "CONNECTION": "close"}
            else:  # it is read to its end, or the sender would get a broken connection in place of the refusal
                self.body_rcv = FixedStreamReceiver(self.content_length, _Sink(0))

    class Channel(HTTPChannel):
        def parser_class(self, adjustments: Adjustments) -> Parser:  # type: ignore[override]
            parser = Parser(adjustments)
            parser.caller = self.addr[0]
            return parser

    return Channel
