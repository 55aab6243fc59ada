"""Where a phone can find this computer. Addresses come from its interfaces: nothing connects outward."""

import re
from dataclasses import dataclass
from ipaddress import ip_address

import ifaddr

EVERYWHERE = "0.0.0.0"
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|lxc|lxd|u?tun|tap|wg|ppp|zt)|tailscale|vpn|virtual|vmware|wireguard",
    re.IGNORECASE,
)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address((host or "").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


def network_addresses() -> list[str]:
    """The IPv4 addresses, the likeliest to be the home network's first."""
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str) and not is_loopback(each.ip):
                address, virtual = ip_address(each.ip), bool(_VIRTUAL.search(adapter.nice_name))
                ranks[each.ip] = address.is_link_local, virtual, not address.is_private, each.ip[:8] != "192.168."
    return sorted(ranks, key=lambda address: ranks[address])


@dataclass(frozen=True)
class Site:
    """Where the server listens."""

    host: str
    port: int

    def url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"

    @property
    def own_url(self) -> str:
        return self.url("127.0.0.1" if self.host == EVERYWHERE else self.host)

    def phone_hosts(self) -> list[str]:
        """Looked up each time, since the laptop may join the Wi-Fi after the server has started."""
        if self.host == EVERYWHERE:
            return network_addresses()
        return [] if is_loopback(self.host) else [self.host]

    def answers_to(self, host: str | None) -> bool:
        return is_loopback(host) or host in [own.lower() for own in self.phone_hosts()]
