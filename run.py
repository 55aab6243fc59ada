#!/usr/bin/env python3
"""Starts Moutons, installing it first if need be. It needs only Python.

    python3 run.py [--host H] [--port N] [--no-browser] [--data-dir DIR]
    python3 run.py test [PYTEST OPTIONS]

Any other `moutons` command works too, such as `python3 run.py scan table.jpg`.
"""

# Old Pythons must get as far as the message that they are too old, so this file keeps to old syntax.
from __future__ import annotations

import contextlib
import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 10)
PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Written last, so that an install that was cut short is simply done again.
RECEIPT = VENV / "moutons-installed.txt"


class SetUpError(Exception):
    pass


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        prepare("test" if testing else "")
    except SetUpError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nThe install was stopped. Run the same command again to finish it.", file=sys.stderr)
        return 130
    if testing:
        os.chdir(PROJECT)
        return hand_over(["-m", "pytest", *arguments[1:]])
    return hand_over(["-m", "moutons.cli.main", *arguments])


def prepare(extra: str) -> None:
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpError("Moutons needs Python {}.{} or newer: get it from python.org.".format(*OLDEST_PYTHON))
    # The install points at this folder, so it is out of date once the folder has moved.
    edition = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes() + os.fsencode(PROJECT)).hexdigest()
    receipt = RECEIPT.read_text().split() if RECEIPT.exists() and works("-c", "") else []
    if edition in receipt and (not extra or extra in receipt):
        return
    try:
        RECEIPT.unlink(missing_ok=True)
        if edition not in receipt:
            make_environment()
        install(extra)
        RECEIPT.write_text(f"{edition} {extra}\n")
    except OSError as error:
        raise SetUpError(
            f"Cannot write in {PROJECT} ({error.strerror}). Free some space, or copy it elsewhere."
        ) from None


def make_environment() -> None:
    """From scratch, since pip trusts a package that was left half installed."""
    print("Setting up Moutons. This needs the internet once, and takes a minute or two.", file=sys.stderr)
    print("[1/2] Making a private Python environment in .venv", file=sys.stderr)
    venv.EnvBuilder(clear=True, symlinks=os.name != "nt").create(VENV)
    if not works("-m", "ensurepip", "--default-pip") and not has_outer_pip():
        raise SetUpError("This Python comes without pip. On Debian or Ubuntu: sudo apt install python3-venv")


def install(extra: str) -> None:
    print("[2/2] Installing the libraries", file=sys.stderr)
    own_pip = works("-m", "pip", "--version")
    pip = [str(PYTHON), "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    # Prebuilt packages first: an older Mac has no compiler, and no build of the newest OpenCV.
    options = ["--disable-pip-version-check", "--prefer-binary", "--editable", f".[{extra}]" if extra else "."]
    # Its progress goes to standard error, since standard output may be a command's JSON.
    if subprocess.call([*pip, "install", *options], cwd=PROJECT, stdout=sys.stderr):
        raise SetUpError("The install failed: see above. Check the connection and the disk, then run this again.")


def has_outer_pip() -> bool:
    return subprocess.run([sys.executable, "-m", "pip", "--version"], capture_output=True).returncode == 0


def works(*arguments: str) -> bool:
    with contextlib.suppress(OSError):
        return subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0
    return False


def hand_over(arguments: list[str]) -> int:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches both, and is the child's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
