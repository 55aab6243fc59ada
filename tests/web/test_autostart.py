"""Starting with the computer, in a home folder of the test's own. tests/wine.sh tries Windows."""

import json
import os
import plistlib
import subprocess
import sys

import pytest

from moutons.web import autostart
from moutons.web.app import Server
from moutons.web.autostart import Autostart

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it would write to the registry")

ODD = """Jeux d'été "100%" $HOME `a` \\ b"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home" / ".config"))
    return tmp_path / "home"


@pytest.fixture(params=["_DesktopEntry", "_LaunchAgent"])
def system(request, monkeypatch):
    monkeypatch.setattr(autostart, "_Entry", getattr(autostart, request.param))


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(autostart, "_Entry", autostart._LaunchAgent)


def entries(home):
    return [file for file in home.rglob("*") if file.is_file()]


def command_on_a_mac(home):
    [agent] = home.glob("Library/LaunchAgents/*.plist")
    return plistlib.loads(agent.read_bytes())["ProgramArguments"]


def test_it_is_off_until_chosen_and_undoes_cleanly(system, home, client, app, tmp_path):
    before = set((tmp_path / "data").iterdir())
    app.autostart.follow_a_move()
    assert (client.get("/page/computer").json["autostart"], entries(home)) == (False, [])
    for method, on in (("PUT", True), ("PUT", True), ("DELETE", False), ("DELETE", False)):
        assert client.open("/page/computer/autostart", method=method).json["autostart"] is on
        assert len(entries(home)) == on
    assert set((tmp_path / "data").iterdir()) == before


def test_a_home_that_cannot_be_written_to_is_explained(system, home, client):
    home.touch()
    assert client.put("/page/computer/autostart").json["error"] == "autostart"
    assert client.get("/page/computer").json["autostart"] is False


def test_a_server_for_this_computer_alone_starts_as_that(mac, home, tmp_path):
    server = Server(tmp_path, "127.0.0.1", range(1))
    server.context.autostart.switch(True)
    server.context.stopped.set()
    server.run()
    options = ["--data-dir", str(tmp_path), "--host", "127.0.0.1", "--port", str(server.context.site.port)]
    assert command_on_a_mac(home) == [sys.executable, "-m", "moutons.cli.main", "--no-browser", *options]


def test_it_follows_a_moved_folder_and_keeps_its_options(mac, home, tmp_path, monkeypatch):
    Autostart(tmp_path, ["--host", "127.0.0.1"]).switch(True)
    _, *arguments = command_on_a_mac(home)
    monkeypatch.setattr(sys, "executable", "/moved/.venv/bin/python")
    (copy := tmp_path / "copy").mkdir()
    (copy / "autostart.json").write_bytes((tmp_path / "autostart.json").read_bytes())
    Autostart(copy).follow_a_move()
    assert command_on_a_mac(home)[0] != sys.executable
    Autostart(tmp_path).follow_a_move()
    assert command_on_a_mac(home) == [sys.executable, *arguments]


def test_an_entry_that_the_desktop_has_turned_off_stays_off(home, tmp_path, monkeypatch):
    monkeypatch.setattr(autostart, "_Entry", autostart._DesktopEntry)
    Autostart(tmp_path).switch(True)
    [entry] = entries(home)
    entry.write_text(entry.read_text() + "X-GNOME-Autostart-enabled=false\n")
    monkeypatch.setattr(sys, "executable", "/moved/.venv/bin/python")
    Autostart(tmp_path).follow_a_move()
    assert not Autostart(tmp_path).is_on()


@pytest.mark.skipif(sys.platform != "linux", reason="it is Linux's entry")
def test_a_desktop_runs_the_command_whatever_its_folder_is_called(home, tmp_path, monkeypatch, program):
    (folder := tmp_path / ODD).mkdir()
    (python := folder / "python").write_text(
        f"#!{sys.executable}\nimport json, os, sys; print(json.dumps([os.getcwd(), *sys.argv[1:]]))"
    )
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    Autostart(folder).switch(True)
    printed = subprocess.check_output([program("gio"), "launch", *entries(home)], timeout=60)
    assert json.loads(printed) == ["/", "-m", "moutons.cli.main", "--no-browser", "--data-dir", str(folder)]
