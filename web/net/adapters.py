"""This computer's addresses, and which of them a phone could reach. Nothing here connects outward."""

import re
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_network

import ifaddr
import psutil

# By the adapter's name, or on Windows by its description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|vnic|lxc|lxd|cni|podman|u?tun|tap|wg|ppp|zt|ipsec|feth|awdl|llw)"
    r"|vpn|virtual|vmware|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|hamachi|anyconnect|pangp|forti|warp"
    r"|loopback|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)  # en0 is a MacBook's
_STAND_IN = ip_network("192.0.0.0/24")  # for IPv4, on a network that has only IPv6
# No other device has a route to these. The third is what an adapter takes when no router answers.
_UNREACHABLE = [*map(ip_network, ("0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16")), _STAND_IN]


@dataclass(frozen=True)
class Address:
    """An IPv4 address of a live adapter."""

    ip: str
    doubtful: bool  # it seems to be a VPN's or a virtual machine's, but names can mislead
    wireless: bool

    @property
    def rank(self) -> tuple[bool, ...]:
        """A sort key, lowest for the likeliest home network."""
        return self.doubtful, not IPv4Address(self.ip).is_private, not self.wireless, self.ip[:8] != "192.168."


def own_addresses() -> set[str]:
    """Every IPv4 address of this computer, live or not."""
    return {ip for _, ip, _ in _ipv4_addresses()}


def live_addresses() -> list[Address]:
    """The addresses that a phone might reach, the likeliest to be the home network's first."""
    states, addresses = _states(), {}
    for description, ip, prefix in _ipv4_addresses():
        # ifaddr has Windows' descriptions, which tell a VPN from a cable; only psutil knows what is up.
        name, up, flags = states.get(ip, ("", True, ""))
        if up and not any(IPv4Address(ip) in network for network in _UNREACHABLE):
            virtual = any(map(_VIRTUAL.search, (description, name))) or "pointopoint" in flags or prefix == 32
            addresses[ip] = Address(ip, virtual, any(map(_WIRELESS.search, (description, name))))
    return sorted(addresses.values(), key=lambda address: address.rank)


def has_only_a_stand_in() -> bool:
    """Whether a live adapter is on a network that gives it no real IPv4 address, as some hotspots do."""
    states = _states()
    return any(IPv4Address(ip) in _STAND_IN and states.get(ip, ("", True))[1] for _, ip, _ in _ipv4_addresses())


def _ipv4_addresses() -> list[tuple[str, str, int]]:
    """Each address's adapter description, IP and prefix length."""
    try:
        adapters = ifaddr.get_adapters()
    except (OSError, RuntimeError):  # the network may be changing under it
        return []
    return [
        (adapter.nice_name, each.ip, each.network_prefix)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]


def _states() -> dict[str, tuple[str, bool, str]]:
    """Each address's adapter, whether that is up, and its flags. Of two adapters with one address, the live one."""
    states: dict[str, tuple[str, bool, str]] = {}
    with suppress(OSError, RuntimeError):
        addresses = psutil.net_if_addrs()
        for name, stats in sorted(psutil.net_if_stats().items(), key=lambda item: item[1].isup):
            states |= {each.address: (name, stats.isup, stats.flags) for each in addresses.get(name, ())}
    return states
