"""The private Python environment, .venv."""

import os
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

from launcher.failures import InstallError, without_pip

PROJECT = Path(__file__).resolve().parents[1]
VENV = PROJECT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_LINK = '''"""Written by run.py: Moutons is the folder that holds this .venv, wherever that is now."""
import os, sys
__path__ = [os.path.dirname(os.path.abspath(sys.prefix))]
'''


def create() -> None:
    """Makes an empty .venv. It clears the old one, since pip trusts a package that was left half installed."""
    venv.EnvBuilder(clear=True, symlinks=os.name != "nt").create(VENV)
    if not _succeeds("-m", "ensurepip", "--default-pip") and not _succeeds(
        "-m", "pip", "--version", python=sys.executable
    ):
        raise InstallError(without_pip())


def pip() -> list[str]:
    """The command that runs pip on .venv: its own pip, else that of the Python that runs this."""
    if _succeeds("-m", "pip", "--version"):
        return [str(PYTHON), "-m", "pip"]
    return [sys.executable, "-m", "pip", "--python", str(PYTHON)]


def _succeeds(*arguments: str, python: str | Path = PYTHON) -> bool:
    with suppress(OSError):
        return subprocess.run([python, *arguments], stdin=subprocess.DEVNULL, capture_output=True).returncode == 0
    return False


def probe() -> str:
    """Imports Moutons in .venv, and gives the problem: none (""), "python", "unlinked", or a library's error."""
    try:
        command: list[str | Path] = [PYTHON, "-I", Path(__file__).with_name("probe.py")]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return "python"
    lines = done.stdout.decode(errors="replace").splitlines()
    if not lines:
        return "python"
    return lines[-1] if done.returncode else ""


def link_project() -> None:
    """Points .venv at this folder, offline. It uses no .pth file, which Python skips once iCloud hides it."""
    for packages in (*VENV.glob("lib/python*/site-packages"), *VENV.glob("Lib/site-packages")):
        (packages / "moutons").mkdir(exist_ok=True)
        (packages / "moutons" / "__init__.py").write_text(_LINK, encoding="utf-8")
