"""Where the server listens, and where a phone can find it."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from moutons.web.net.adapters import live_addresses, own_addresses

EVERYWHERE = "0.0.0.0"
_MAX_REMEMBERED = 8  # networks: the home's, the club's, a hotspot


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address((host or "").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class Site:
    """Addresses are looked up each time, since the laptop may change networks while the server runs."""

    host: str
    port: int
    memory: Path | None = None  # the file of addresses at which a phone has come in, the latest first

    def url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"

    @property
    def own_url(self) -> str:
        return self.url("127.0.0.1" if self.host == EVERYWHERE else self.host)

    def phone_hosts(self) -> list[str]:
        """Those that have worked come first, and the doubtful ones last."""
        if self.host != EVERYWHERE:
            return [] if is_loopback(self.host) else [self.host]
        live = [address.ip for address in live_addresses()]
        return list(dict.fromkeys([*(host for host in self._worked() if host in live), *live]))

    def doubtful_hosts(self) -> list[str]:
        """With no other, the computer is on no network that a phone is likely to share."""
        worked, live = self._worked(), live_addresses() if self.host == EVERYWHERE else []
        return [address.ip for address in live if address.doubtful and address.ip not in worked]

    def answers_to(self, host: str | None) -> bool:
        if is_loopback(host) or (self.host == EVERYWHERE and host in own_addresses()):
            return True
        return host in [own.lower() for own in self.phone_hosts()]

    def reached_at(self, host: str) -> None:
        hosts = list(dict.fromkeys([host, *self._worked()]))[:_MAX_REMEMBERED]
        if self.memory:
            with suppress(OSError):  # it is only a hint
                self.memory.write_text("\n".join(hosts), encoding="utf-8")

    def _worked(self) -> list[str]:
        with suppress(OSError, ValueError):
            return self.memory.read_text(encoding="utf-8").split() if self.memory else []
        return []
