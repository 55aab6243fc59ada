"""Where the server listens, and where a phone can find it."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from moutons.web.net.adapters import live_addresses, own_addresses

EVERYWHERE = "0.0.0.0"
AS_A_PHONE = "phone.localhost"  # where the computer's own browser is given a phone's screens
_MAX_HISTORY = 8  # networks: the home's, the club's, a hotspot


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address((host or "").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class Site:
    """The server's host and port. Its addresses are looked up each time, since the laptop may change networks."""

    host: str
    port: int
    history_file: Path | None = None  # the addresses at which a phone has connected, the latest first
    bound: str = ""  # the address that `host` stands for, if that is a name

    def url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"

    @property
    def own_url(self) -> str:
        """The URL for this computer's browser."""
        return self.url("127.0.0.1" if self.host == EVERYWHERE else self.host)

    def phone_hosts(self) -> list[str]:
        """The addresses to offer a phone: those that have worked first, and the doubtful ones last."""
        if self.host != EVERYWHERE:
            return [] if is_loopback(self.host) else [self.host]
        live = [address.ip for address in live_addresses()]
        return list(dict.fromkeys([*(host for host in self._history() if host in live), *live]))

    def doubtful_hosts(self) -> list[str]:
        """The addresses that seem to be a VPN's or a virtual machine's, and that no phone has reached."""
        worked, live = self._history(), live_addresses() if self.host == EVERYWHERE else []
        return [address.ip for address in live if address.doubtful and address.ip not in worked]

    def likely_hosts(self) -> list[str]:
        """The addresses to offer a phone, without the doubtful ones."""
        doubtful = self.doubtful_hosts()
        return [host for host in self.phone_hosts() if host not in doubtful]

    def is_the_computer(self, caller: str | None) -> bool:
        """Whether a caller's address is this computer's. If it listens on just one address, it calls from that."""
        return is_loopback(caller) or caller == (self.bound or self.host)

    def answers_to(self, host: str | None) -> bool:
        """Whether a request's `Host` names this server."""
        if is_loopback(host) or host == AS_A_PHONE or (self.host == EVERYWHERE and host in own_addresses()):
            return True
        return host in [own.lower() for own in self.phone_hosts()]

    def reached_at(self, host: str) -> None:
        """Records that a phone has connected at this address."""
        hosts = list(dict.fromkeys([host, *self._history()]))[:_MAX_HISTORY]
        if self.history_file:
            with suppress(OSError):  # it is only a hint
                self.history_file.write_text("\n".join(hosts), encoding="utf-8")

    def _history(self) -> list[str]:
        with suppress(OSError, ValueError):
            return self.history_file.read_text(encoding="utf-8").split() if self.history_file else []
        return []
