"""Made-up network adapters, in place of this computer's."""

from types import SimpleNamespace
from typing import NamedTuple

from moutons.web.net import adapters


class Adapter(NamedTuple):
    name: str
    ip: str
    up: bool = True
    description: str = ""  # only Windows has one
    flags: str = ""
    prefix: int = 24


LOOPBACK = Adapter("lo", "127.0.0.1")
HOME = Adapter("wlan0", "192.168.1.23")


def plug_in(monkeypatch, *plugged):
    listed = [
        SimpleNamespace(
            nice_name=each.description or each.name,
            ips=[SimpleNamespace(ip=ip, network_prefix=each.prefix) for ip in (each.ip, ("fe80::1", 0, 0))],
        )
        for each in (LOOPBACK, *plugged)
    ]
    addresses = {each.name: [SimpleNamespace(address=each.ip)] for each in plugged}
    states = {each.name: SimpleNamespace(isup=each.up, flags=each.flags) for each in plugged}
    monkeypatch.setattr(adapters.ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr(adapters.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(adapters.psutil, "net_if_stats", lambda: states)
