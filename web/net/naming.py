"""The computer's `.local` name, by which a phone finds it whatever address the router gives it."""

import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import IPv4Address
from pathlib import Path
from time import time

from moutons.web.net.addresses import Site, is_loopback

_SERVICE = "_http._tcp.local."
_POLL_INTERVAL = 3.0  # seconds
_ASLEEP = 30  # seconds between two polls, after which the network may have forgotten us
_MAX_NAMESAKES = 9


class LocalName:
    """Each data folder has a name of its own, so that a phone's icon never opens another family's Moutons."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self.host: str | None = None  # once it has been announced
        self._name = ""
        with suppress(OSError, ValueError):
            if re.fullmatch(r"[a-z0-9-]{1,60}", name := file.read_text(encoding="ascii")):
                self._name = name

    def answers_to(self, host: str) -> bool:
        """Whether a request's `Host` is this name. A phone may remember it from before it is announced again."""
        return host == self.host or bool(self._name and re.fullmatch(rf"{self._name}(-\d)?\.local", host))

    def announce(self, site: Site, stopped: threading.Event) -> None:
        """Answers for the name wherever phones can connect, and follows the network until `stopped`."""
        if is_loopback(site.host):
            return
        announced: list[str] = []
        polled = time()
        with ExitStack() as responder:
            while not stopped.is_set():
                addresses = sorted(filter(_is_ipv4, site.likely_hosts()))
                if addresses != announced or time() - polled > _ASLEEP:
                    responder.close()
                    announced = []
                    if addresses and (host := responder.enter_context(_responding(self._own(), addresses, site.port))):
                        self.host, announced = host, addresses
                polled = time()
                stopped.wait(_POLL_INTERVAL if announced == addresses else _ASLEEP)

    def _own(self) -> str:
        """The folder's name, which is made at the first need."""
        if not self._name:
            self._name = f"moutons-{secrets.token_hex(2)}"
            with suppress(OSError):
                self._file.write_text(self._name, encoding="ascii")
        return self._name


@contextmanager
def _responding(name: str, addresses: list[str], port: int) -> Iterator[str | None]:
    """Answers for a name, or for `name-2` if a copy of the data folder does. It gives None if the network refuses."""
    import zeroconf  # which a server for this computer alone need not load

    host = None
    with suppress(OSError, zeroconf.Error), ExitStack() as opened:  # saying goodbye may fail too
        with suppress(OSError, zeroconf.Error):
            responder = opened.enter_context(zeroconf.Zeroconf(addresses, ip_version=zeroconf.IPVersion.V4Only))
            for label in (name, *(f"{name}-{number}" for number in range(2, _MAX_NAMESAKES + 1))):
                service = zeroconf.ServiceInfo(
                    _SERVICE, f"{label}.{_SERVICE}", port, parsed_addresses=addresses, server=f"{label}.local."
                )
                with suppress(zeroconf.NonUniqueNameException):
                    responder.register_service(service)
                    host = f"{label}.local"
                    break
        yield host


def _is_ipv4(host: str) -> bool:
    try:
        return bool(IPv4Address(host))
    except ValueError:
        return False
