"""The `.local` name, between network namespaces. This process is the phone, and each computer has one of its own.

It sends multicast, so it runs only where there is no real network:

    unshare --map-root-user --net python3 run.py test tests/web/own_network.py
"""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import pytest
from zeroconf import AddressResolverIPv4, Zeroconf

PHONE = "192.168.77.50"
DEADLINE = 60  # seconds
_cables = count()


def ip(words, inside=None):
    subprocess.run([*(["nsenter", "-t", str(inside), "-n"] if inside else []), "ip", *words.split()], check=True)


@pytest.fixture(scope="module", autouse=True)
def _router():
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "this needs an empty network namespace"
    for words in ("link add home type bridge", f"addr add {PHONE}/24 dev home", "link set home up", "link set lo up"):
        ip(words)


class Computer:
    """Moutons, in a namespace with a cable to the phone's."""

    def __init__(self, folder, address, *options):
        serve = [sys.executable, "-m", "moutons.cli.main", "--no-browser", "--data-dir", folder, *options]
        command = ["unshare", "--net", "sh", "-c", 'echo; read plugged; exec "$@"', "sh", *serve]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.process.stdout.readline()
        self.folder, cable = folder, f"cable{next(_cables)}"
        ip(f"link add {cable} type veth peer name eth0 netns {self.process.pid}")
        ip(f"link set {cable} master home up")
        for link in ("lo", "eth0"):
            ip(f"link set {link} up", self.process.pid)
        self.lease(address)
        print(file=self.process.stdin, flush=True)
        self.printed = ""
        while "Ctrl-C" not in self.printed:
            self.printed += next(self.process.stdout)

    def lease(self, address):
        ip("addr flush dev eth0", self.process.pid)
        if address:
            ip(f"addr add {address}/24 dev eth0", self.process.pid)

    def name(self):
        file = self.folder / "name.txt"
        return eventually(lambda: file.exists() and file.read_text()) + ".local"

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=DEADLINE)


@pytest.fixture
def start():
    started = []

    def start(*how):
        started.append(Computer(*how))
        return started[-1]

    yield start
    for computer in started:
        if computer.process.returncode is None:
            computer.stop()


def eventually(look):
    deadline = time.monotonic() + DEADLINE
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def resolve(name):
    with Zeroconf([PHONE]) as phone:
        (resolver := AddressResolverIPv4(f"{name}.")).request(phone, 1500)
        return resolver.parsed_addresses()


def expect_at(name, address):
    eventually(lambda: resolve(name) == [address])


def get(address, path, **headers):
    with closing(HTTPConnection(address, 8642, timeout=DEADLINE)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()


def test_a_phone_finds_it_after_a_new_lease_and_a_restart(start, tmp_path):
    computer = start(tmp_path, "192.168.77.2")
    expect_at(name := computer.name(), "192.168.77.2")
    cookie = get("192.168.77.2", re.search(r"/\?token=\S+", computer.printed)[0]).headers["Set-Cookie"].split(";")[0]
    computer.lease("192.168.77.3")
    expect_at(name, "192.168.77.3")
    computer.stop()
    computer = start(tmp_path, None)  # at a log-in, the Wi-Fi comes later
    computer.lease("192.168.77.4")
    expect_at(name, "192.168.77.4")
    eventually(lambda: get("192.168.77.4", "/page/pulse", Host=f"{name}:8642", Cookie=cookie).status == 200)
    assert get("192.168.77.4", "/page/pulse", Host=f"{name}:8642").status == 401


def test_a_second_moutons_and_a_copy_each_get_their_own_name(start, tmp_path):
    first = start(tmp_path / "first", "192.168.77.5")
    expect_at(first.name(), "192.168.77.5")
    (tmp_path / "copy").mkdir()
    shutil.copy(first.folder / "name.txt", tmp_path / "copy")
    second, _ = start(tmp_path / "second", "192.168.77.6"), start(tmp_path / "copy", "192.168.77.7")
    expect_at(second.name(), "192.168.77.6")
    expect_at(first.name().replace(".local", "-2.local"), "192.168.77.7")
    assert resolve(first.name()) == ["192.168.77.5"]


def test_nothing_is_announced_for_this_computer_alone(start, tmp_path):
    (tmp_path / "alone").mkdir()
    (tmp_path / "alone" / "name.txt").write_text("moutons-alone")
    alone = start(tmp_path / "alone", "192.168.77.8", "--host", "127.0.0.1")
    later = start(tmp_path / "later", "192.168.77.9", "--host", "192.168.77.9")
    expect_at(later.name(), "192.168.77.9")
    assert resolve(alone.name()) == []
    sockets = (Path(f"/proc/{each.process.pid}/net/udp").read_text() for each in (alone, later))
    assert [f":{5353:X} " in each for each in sockets] == [False, True]
