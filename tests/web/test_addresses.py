"""Which address the QR code shows."""

from ipaddress import ip_address

import pytest

from moutons.web.net import adapters
from moutons.web.net.addresses import EVERYWHERE, Site
from moutons.web.net.advice import why_no_address
from tests.networks import HOME, Adapter, plug_in

WIFI = Adapter("Wi-Fi", "10.0.0.7", description="Intel(R) Wi-Fi 6 AX201 160MHz")
DEAD = {
    "an unplugged cable": Adapter("Ethernet", "192.168.0.9", up=False, description="Realtek PCIe GbE"),
    "link-local": Adapter("en5", "169.254.3.4"),
    "IPv4's stand-in": Adapter("en0", "192.0.0.2"),
}
DOUBTFUL = {
    "VirtualBox": Adapter("Ethernet 2", "192.168.56.1", description="VirtualBox Host-Only Ethernet Adapter"),
    "WSL": Adapter("vEthernet (WSL)", "192.168.80.1", description="Hyper-V Virtual Ethernet Adapter"),
    "OpenVPN": Adapter("Ethernet 3", "192.168.255.6", description="TAP-Windows Adapter V9"),
    "a VPN by its name alone": Adapter("NordLynx", "192.168.5.2", description="Adapter"),
    "a Mac's VPN": Adapter("utun4", "192.168.9.2"),
    "any tunnel": Adapter("office", "192.168.9.2", flags="up,pointopoint,running"),
    "a network of one": Adapter("office", "192.168.9.2", prefix=32),
    "Docker": Adapter("docker0", "172.17.0.1"),
}


@pytest.fixture
def site(tmp_path):
    return Site(EVERYWHERE, 8642, tmp_path / "addresses.txt")


@pytest.mark.parametrize("kind", DEAD)
def test_an_address_that_no_phone_can_reach_is_never_offered(site, monkeypatch, kind):
    site.reached_at(DEAD[kind].ip)
    plug_in(monkeypatch, DEAD[kind], WIFI)
    assert site.phone_hosts() == [WIFI.ip]


@pytest.mark.parametrize("kind", DOUBTFUL)
def test_a_vpn_or_a_virtual_machines_network_comes_last(site, monkeypatch, kind):
    cable = Adapter("Ethernet", "10.0.0.8", description="Realtek PCIe GbE")
    plug_in(monkeypatch, DOUBTFUL[kind], cable)
    assert (site.phone_hosts(), site.doubtful_hosts()) == ([cable.ip, DOUBTFUL[kind].ip], [DOUBTFUL[kind].ip])


def test_wifi_comes_before_a_cable(site, monkeypatch):
    plug_in(monkeypatch, Adapter("eth0", "192.168.7.2"), WIFI)
    assert site.phone_hosts()[0] == WIFI.ip


def test_a_macs_wifi_comes_before_its_dock(site, monkeypatch):
    plug_in(monkeypatch, Adapter("en7", "192.168.7.2"), Adapter("en0", "10.0.0.7"))
    assert site.phone_hosts()[0] == "10.0.0.7"


@pytest.mark.parametrize(("up", "cause"), [(True, "This hotspot gives"), (False, "This computer is on no network")])
def test_a_hotspot_with_no_usable_address_is_named(site, monkeypatch, up, cause):
    plug_in(monkeypatch, Adapter("en0", "192.0.0.2", up))
    assert why_no_address(site)[0].startswith(cause)


def test_the_computer_is_known_when_it_listens_on_a_name():
    site = Site("laptop.home", 8642, bound=HOME.ip)
    assert (site.is_the_computer(HOME.ip), site.is_the_computer("192.168.1.50")) == (True, False)


def test_a_dead_adapter_does_not_hide_a_live_one_that_took_its_address(site, monkeypatch):
    plug_in(monkeypatch, HOME, Adapter("eth0", HOME.ip, up=False))
    assert site.phone_hosts() == [HOME.ip]


def test_a_change_of_network_is_followed(site, monkeypatch):
    hotspot = Adapter("wlan0", "172.20.10.2")
    for plugged in ([HOME], [], [hotspot]):
        plug_in(monkeypatch, *plugged)
        assert site.phone_hosts() == [each.ip for each in plugged]
    assert site.answers_to(hotspot.ip)
    assert not site.answers_to(HOME.ip)


def test_the_address_that_last_worked_comes_first_after_a_restart(site, monkeypatch):
    switch = DOUBTFUL["WSL"]
    plug_in(monkeypatch, HOME, WIFI, switch)
    for host in (WIFI.ip, switch.ip, "10.9.9.9"):
        site.reached_at(host)
    restarted = Site(EVERYWHERE, 8643, site.history_file)
    assert (restarted.phone_hosts(), restarted.doubtful_hosts()) == ([switch.ip, WIFI.ip, HOME.ip], [])


def test_a_damaged_or_unwritable_history_does_no_harm(site, monkeypatch):
    plug_in(monkeypatch, HOME)
    site.history_file.write_bytes(b"\xff\xfe\0")
    assert site.phone_hosts() == [HOME.ip]
    site.history_file.unlink()
    site.history_file.mkdir()
    site.reached_at(HOME.ip)
    assert site.phone_hosts() == [HOME.ip]


def test_the_real_libraries_answer_as_the_made_up_ones_do():
    assert adapters._states()["127.0.0.1"][1] is True
    assert "127.0.0.1" in adapters.own_addresses()
    assert not any(ip_address(each.ip).is_loopback for each in adapters.live_addresses())
