"""`moutons serve` as a process of its own, on loopback."""

import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from types import SimpleNamespace

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from moutons.cli import invitation, serve
from moutons.cli.main import main
from moutons.web.context import AppContext
from moutons.web.net.addresses import EVERYWHERE, Site
from moutons.web.net.phones import Phones
from tests.networks import HOME, Adapter, plug_in


class Running:
    def __init__(self):
        command = [sys.executable, "-m", "moutons.cli.main", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
        # A shell ignores Ctrl-C for what it runs in the background, and the server would inherit that.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        signal.signal(signal.SIGINT, before)
        self.port = int(re.search(r":(\d+)/", self.process.stdout.readline())[1])

    def ask(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            data = response.read()
        return response.status, json.loads(data) if "json" in response.headers["Content-Type"] else data

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def start():
    servers = []

    def start():
        servers.append(Running())
        return servers[-1]

    yield start
    for server in servers:
        if server.process.returncode is None:
            server.kill()


@pytest.fixture
def upload(samples):
    with (samples / "first-game.jpg").open("rb") as file:
        boundary, body = encode_multipart({"photo": FileStorage(file, "table.jpg")})
    return body, {"Content-Type": f"multipart/form-data; boundary={boundary}"}


def test_every_acknowledged_change_survives_a_kill(start, upload):
    server = start()
    game = server.ask("POST", "/page/games", *upload)[1]
    photo = server.ask("GET", f"/page/photos/{game['photo']['id']}")
    tile, path = game["scan"]["tiles"][0], f"/page/games/{game['id']}"

    def face_of(version):
        return f"PPPP:fish={version % 99 + 1}"

    for delay in (0.01, 0.03, 0.1):
        with suppress(OSError, HTTPException):
            for turn in count():
                version = game["versions"]["table"]
                change = {"version": version, "tiles": [{"id": tile["id"], "face": face_of(version + 1)}]}
                game = server.ask("POST", f"{path}/answer", json.dumps(change), {"Content-Type": "application/json"})[1]
                if turn == 0:
                    threading.Timer(delay, server.process.kill).start()
        server.kill()
        server, acknowledged = start(), game["versions"]["table"]
        game = server.ask("GET", path)[1]
        assert game["versions"]["table"] in (acknowledged, acknowledged + 1)
        assert game["scan"]["tiles"][0]["face"] == face_of(game["versions"]["table"])
        assert server.ask("GET", f"/page/photos/{game['photo']['id']}") == photo


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_bad_uploads_leave_no_trace_and_ctrl_c_stops_cleanly(start, upload):
    server, (body, headers) = start(), upload
    with closing(HTTPConnection("127.0.0.1", server.port)) as dropped:
        dropped.request("POST", "/api/games", body[:99_999], {**headers, "Content-Length": str(len(body))})
    status, refusal = server.ask("POST", "/api/games", body[:99_999], headers)
    assert (status, refusal["error"]) == (400, "no-photo")
    assert server.ask("GET", "/page/games")[1]["games"] == []

    server.process.send_signal(signal.SIGINT)
    output = server.process.communicate(timeout=30)[0]
    assert server.process.returncode == 0
    assert "Stopped" in output
    assert "Traceback" not in output


def test_the_page_stops_it_cleanly(start):
    server = start()
    assert server.ask("POST", "/page/computer/stop")[0] == 200
    output = server.process.communicate(timeout=30)[0]
    assert (server.process.returncode, "Stopped" in output, "Traceback" in output) == (0, True, False)


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(monkeypatch, capsys, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--host", "127.0.0.1", "--port", str(port), "--no-browser"]) == 1
        assert f"Port {port} is taken" in capsys.readouterr().err

        monkeypatch.setattr(serve, "DEFAULT_PORTS", range(port, port + 20))
        monkeypatch.setattr("moutons.web.app.serve", lambda *_: None)
        monkeypatch.setattr(signal, "signal", lambda *_: None)
        (tmp_path / "data").mkdir()
        Phones(tmp_path / "data" / "phones").pair("")
        assert main(["--host", "127.0.0.1", "--no-browser"]) == 0
        printed = capsys.readouterr()
        assert port < int(re.search(r":(\d+)/", printed.out)[1]) < port + 20
        assert "the phones' icons and the card may not lead here" in printed.err


def test_a_folder_in_use_is_explained(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(serve, "_TIMEOUT", 0.2)
    with closing(AppContext(tmp_path, Site("127.0.0.1", 80))):
        assert main(["serve", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data-dir", str(tmp_path)]) == 1
    assert "already running" in capsys.readouterr().err


@pytest.mark.parametrize("port", ["-1", "70000", "http"])
def test_a_senseless_port_is_wrong_usage(port):
    assert main(["serve", "--port", port]) == 2


def test_the_invitation_suits_a_cp1252_console(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    with closing(AppContext(tmp_path, Site("192.168.1.23", 8642))) as app:
        printed = invitation.invitation(app).encode("cp1252")
    assert f"http://192.168.1.23:8642/?token={app.code.token}".encode() in printed


def test_a_second_start_opens_the_page_of_the_first(start, monkeypatch, capsys):
    first, opened = start(), []
    url = f"http://127.0.0.1:{first.port}/"
    monkeypatch.setattr(serve.webbrowser, "open", opened.append)
    assert main(["--host", "127.0.0.1"]) == 0
    assert main(["--host", "127.0.0.1", "--port", str(first.port), "--no-browser"]) == 0
    assert opened == [url]
    assert capsys.readouterr().out == f"Moutons is already running at {url}\n" * 2

    first.kill()  # which leaves its note behind
    assert start().ask("GET", "/page/pulse")[0] == 200


def test_it_says_where_the_data_really_is(tmp_path, monkeypatch, capsys):
    """A link stands in for the Store's redirection, which `realpath` follows likewise."""
    (tmp_path / "private").mkdir()
    (tmp_path / "data").symlink_to(tmp_path / "private")
    monkeypatch.setattr("moutons.web.app.serve", lambda *_: None)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    assert main(["--host", "127.0.0.1", "--port", "0", "--no-browser"]) == 0
    assert f"Your games are kept in {(tmp_path / 'private').resolve()}\n" in capsys.readouterr().out


def test_it_serves_with_nowhere_to_print(monkeypatch):
    served = []
    monkeypatch.setattr("moutons.web.app.serve", lambda app, *_: served.append(app))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "stdout", None)
    assert (main(["--host", "127.0.0.1", "--port", "0", "--no-browser"]), len(served)) == (0, 1)


def test_the_terminal_follows_the_network(tmp_path, monkeypatch, capsys):
    vpn, hotspot = Adapter("utun3", "10.8.0.2"), Adapter("wlan0", "172.20.10.2")
    networks = iter([[HOME, vpn], [vpn], [vpn], [hotspot]])

    def wait(_):
        plugged = next(networks, None)
        plug_in(monkeypatch, *plugged or [])
        return plugged is None

    plug_in(monkeypatch, HOME)
    with closing(AppContext(tmp_path, Site(EVERYWHERE, 8642))) as app:
        app.stopped = SimpleNamespace(wait=wait)
        invitation.follow_the_network(app)
    _, lost, found = capsys.readouterr().out.split("The network or the code has changed.")
    assert ("no network" in lost, "Personal Hotspot" in lost, vpn.ip in lost) == (True, True, False)
    assert app.pairing_url(hotspot.ip) in found
