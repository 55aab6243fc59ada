"""The commands in French."""

import json
import re
import sys

import pytest

from moutons.cli.main import main
from moutons.translations import system
from tests.tables import SAMPLES

PHOTO, BOARD = str(SAMPLES / "first-game.jpg"), str(SAMPLES / "first-game.txt")
ENGLISH = re.compile(r"\b(the|is|and|of|with|not|cannot|usage|error|expected|red|yellow|sheep|wins)\b(?![-=,])", re.I)


@pytest.fixture
def french_computer(monkeypatch):
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)


def test_the_table(capsys, tmp_path):
    (tmp_path / "plateau.txt").write_text("BRBB BBPR:fish=1 BRRB BBBR\n. PBBB:fish=2 RBBB")
    options = ["--players", "rose,jaune", "--left", "jaune", "--lang", "fr", "--svg", str(tmp_path / "plateau.svg")]
    assert main(["score", str(tmp_path / "plateau.txt"), *options]) == 0
    assert capsys.readouterr().out.replace("\u00a0", " ").splitlines()[:9] == [
        "joueur  moutons  poissons  retrait  boîte à bêêê  total",
        "jaune         0         .       +6             .      6",
        "rouge         2        +3        .             .      5",
        "",
        "Jaune gagne avec 6 points.",
        "",
        "Enclos",
        "  rouge   2 moutons et 3 poissons en 0,0 est",
        "  jaune   aucun n\u2019est fermé et à l\u2019abri",
    ]
    assert "Jaune gagne" in (tmp_path / "plateau.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "status"),
    [
        *(([command, "--help"], 0) for command in ("serve", "scan", "score", "calibrate")),
        (["--help"], 0),
        (["scan", PHOTO, "absent.jpg", BOARD], 1),
        (["scan", PHOTO, "--grid-only"], 0),
        (["scan", str(SAMPLES / "ponds.jpg"), "--players", "red,blue+black"], 0),
        (["scan"], 2),
        (["scan", PHOTO, "--corners", "1"], 2),
        (["scan", "--camera", "x"], 2),
        (["score"], 2),
        (["scan", str(SAMPLES / "ponds.jpg"), "--players", "red+blue,yellow"], 0),
        *((["score", str(SAMPLES / "wolf-and-hunter.txt"), "--explain", cell], 0) for cell in ("0,3", "2,2", "9,9")),
        (["score", BOARD, "--nonsense"], 2),
        (["score", BOARD, "--players"], 2),
        (["score", BOARD, "--players", "red", "--box", "yellow"], 2),
        (["score", PHOTO, "absent.txt", __file__], 1),
        (["calibrate", PHOTO, "--board", BOARD], 0),
        (["calibrate", PHOTO, "--board", str(SAMPLES / "ponds.txt")], 1),
        (["serve", "--host", "127.0.0.1", "--port", "0", "--data-dir", BOARD], 1),
    ],
)
def test_no_english_is_left(capsys, words, status):
    assert main([*words, "--lang", "fr"]) == status
    printed = "".join(capsys.readouterr())
    assert printed
    assert not ENGLISH.findall(re.sub(r"--[a-z-]+|\S*[/\\]\S*|'[^']*'", "", printed)), printed


@pytest.mark.usefixtures("french_computer")
@pytest.mark.parametrize(
    ("terminals", "options", "result", "error"),
    [
        (("stdout", "stderr"), [], "Jaune gagne", "introuvable"),
        (("stderr",), [], "Yellow wins", "introuvable"),
        ((), [], "Yellow wins", "No such file"),
        (("stdout", "stderr"), ["--lang", "en"], "Yellow wins", "No such file"),
        ((), ["--lang=fr"], "Jaune gagne", "introuvable"),
    ],
)
def test_a_terminal_gets_the_systems_language_and_a_pipe_english(
    capsys, monkeypatch, terminals, options, result, error
):
    for name in terminals:
        monkeypatch.setattr(getattr(sys, name), "isatty", lambda: True)
    main(["score", BOARD, "absent.txt", *options])
    printed = capsys.readouterr()
    assert result in printed.out
    assert error in printed.err


@pytest.mark.parametrize(
    "words", [["score", str(SAMPLES / "ponds.txt"), PHOTO], ["scan", str(SAMPLES / "ponds.jpg"), BOARD]]
)
def test_json_is_always_english(capsys, words):
    def printed(*options):
        main([*words, "--json", *options])
        return list(map(json.loads, capsys.readouterr().out.splitlines()))

    assert printed("--lang", "fr") == printed()


def test_an_unknown_language_is_wrong_usage():
    assert main(["score", BOARD, "--lang", "de"]) == main(["score", BOARD, "--lang"]) == 2


@pytest.mark.parametrize(
    ("settings", "language"),
    [
        ({"LANG": "fr_BE.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:en"}, "fr"),
        ({"LC_ALL": "C", "LANGUAGE": "fr"}, "en"),
        ({}, "fr"),
    ],
)
def test_the_systems_language(monkeypatch, settings, language):
    """On a Mac whose menus are in French."""
    monkeypatch.setattr(system.os, "environ", settings)
    monkeypatch.setattr(system.sys, "platform", "darwin")
    monkeypatch.setattr(system.subprocess, "check_output", lambda *_, **__: '(\n    "fr-FR",\n    "en-GB"\n)\n')
    assert system.system_language() == language
