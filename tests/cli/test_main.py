"""What all the commands share: the version, broken streams and broken libraries."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from moutons.cli.main import main
from tests.tables import SAMPLES

BOARD = SAMPLES / "first-game.txt"
posix = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a shell, and a device that is always full")


def in_a_shell(line):
    command = ["sh", "-c", f'"$0" -m moutons.cli.main {line}', sys.executable, BOARD]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_version(capsys):
    project = (SAMPLES.parent / "pyproject.toml").read_text()
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == "moutons {}\n".format(re.search(r'^version = "(.*)"', project, re.M)[1])


@posix
@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('score "$1" > /dev/full', "Cannot print the result (No space left"),
        ('score "$1" --json >&-', "Cannot print the result"),
        ("--help > /dev/full", "Cannot print the result"),
        ("score - <&-", "-: cannot read this file"),
        ("score - 0> /dev/null", "-: cannot read this file"),
    ],
)
def test_a_full_or_closed_stream_gets_one_line(line, advice):
    done = in_a_shell(line)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith(advice)


@posix
@pytest.mark.parametrize("errors", ["2> /dev/full", "2>&-"])
def test_the_work_goes_on_without_standard_error(errors):
    done = in_a_shell(f'score absent.txt "$1" {errors}')
    assert (done.returncode, "Yellow wins" in done.stdout, "cannot read" in done.stdout) == (1, True, False)
    assert in_a_shell(f"score {errors}").returncode == 2


def test_a_reader_that_has_left_is_no_news():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "moutons.cli.main", "score", BOARD]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_french_in_a_windows_pipe(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    main(["score", "羊", "--players", "vert", "--lang", "fr"])
    main(["score", "羊", "--lang", "fr"])
    printed = sys.stderr.buffer.getvalue().decode("cp1252")
    assert "n\u2019est pas une couleur" in printed
    assert "\\u7f8a" in printed


@pytest.mark.parametrize(
    ("command", "platform", "failure", "advice"),
    [
        ("scan a.jpg", "win32", "DLL load failed while importing cv2: module not found", "Media Feature Pack"),
        ("serve --host 127.0.0.1 --port 0", "linux", "libGL.so.1: cannot open", "opencv-python-headless"),
        ("scan a.jpg", "linux", "numpy.core.multiarray failed to import", "delete the .venv"),
    ],
)
def test_a_failed_import_of_opencv_gets_advice(tmp_path, command, platform, failure, advice):
    (tmp_path / "cv2.py").write_text(f"import sys; sys.platform = {platform!r}; raise ImportError({failure!r})")
    words = [sys.executable, "-m", "moutons.cli.main", *command.split()]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert failure in done.stderr
    assert advice in done.stderr


ODD = "a\x1b[2J\x9b\x07\r\n!\u202e\udcff"
ESCAPED = r"a\x1b[2J\x9b\x07\r\n!\u202e\udcff"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file system that takes any name")
@pytest.mark.parametrize(
    "words",
    [
        ["score", f"{ODD}.txt", f"absent {ODD}"],
        ["score", f"{ODD}.txt", "--svg", f"{ODD}.txt"],
        ["score", f"{ODD}.txt", "--svg", f"{ODD}/absent.svg"],
        ["score", "-", f"--{ODD}"],
        ["score", "-", "--explain", ODD],
        ["scan", "."],
        ["scan", f"{ODD}.jpg", f"{ODD}.txt"],
        ["scan", "--together", f"{ODD}.jpg", f"{ODD}.txt"],
        ["scan", "absent.jpg", "--debug", f"{ODD}.txt"],
        ["calibrate", f"{ODD}.jpg", "--board", f"{ODD}.txt"],
        ["calibrate", "a.jpg", "--board", f"absent {ODD}"],
        ["serve", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data-dir", f"{ODD}.txt"],
    ],
)
def test_a_name_is_printed_without_its_control_characters(capsys, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    Path(f"{ODD}.txt").write_text("BRBB BBBR")
    Path(f"{ODD}.jpg").write_text("no photo")
    assert main(words) in (1, 2)
    printed = "".join(capsys.readouterr())
    assert printed.replace("\n", "").isprintable()
    assert ESCAPED in printed
    assert "\n!" not in printed


@pytest.mark.parametrize("text", ["BBBB B\x1b[2J", "BBBB BBBB:\x1b[2J", "# setup: --left \x1b[2J\nBBBB"])
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_files_control_characters_are_not_printed(capsys, tmp_path, text, options):
    (tmp_path / "board.txt").write_text(text)
    assert main(["score", str(tmp_path / "board.txt"), *options]) == 1
    assert "".join(capsys.readouterr()).rstrip("\n").isprintable()


@pytest.mark.parametrize("words", [["score", "{}"], ["scan", "{}", "{}"], ["scan", "--{}"], ["scan", "--left={}"]])
def test_a_long_name_is_cut_in_the_middle(capsys, words):
    main([word.format("x" * 50_000 + "end.jpg") for word in words])
    printed = "".join(capsys.readouterr())
    assert "x...x" in printed
    assert "end.jpg" in printed
    assert max(map(len, printed.splitlines())) < 1000
