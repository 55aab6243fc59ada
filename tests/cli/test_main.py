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


def test_french_on_an_old_console(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), "cp850"))
    main(["score", "羊", "--players", "vert", "--lang", "fr"])
    main(["score", "羊", "--lang", "fr"])
    printed = sys.stderr.buffer.getvalue().decode("cp850")
    assert "n'est pas une couleur" in printed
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
