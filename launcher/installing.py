"""Runs pip, with one line of progress. All that it prints is kept in a log."""

import os
import re
from subprocess import DEVNULL, PIPE, STDOUT, Popen

from launcher import environment
from launcher.environment import PROJECT, VENV
from launcher.failures import InstallError, NoVideoError, diagnose, lacks_video
from launcher.messages import gettext, is_terminal, warn

LOG = VENV / "install.log"
# An older wheel is better than the newest source, and no family's laptop can compile these.
_WHEELS = ["--prefer-binary", "--only-binary", "numpy,opencv-python-headless,pillow,pillow-heif,av,psutil,msgspec"]
_QUIET = ["--disable-pip-version-check", "--no-input", "--progress-bar", "off"]
_LAST_LINES = 6
_WIDTH = 70


def install(extra: str) -> None:
    """Installs the project into .venv, with that extra unless it is empty. Raises `InstallError`."""
    try:
        _pip_install("--editable", f".[{extra}]" if extra else ".")
    except NoVideoError:
        if extra:
            raise
        warn(gettext("This system has no library for videos. Moutons will read photos alone."))
        _pip_install(*(each for each in _dependencies() if not re.match(r"av\b", each)))
        _pip_install("--no-deps", "--editable", ".")


def _dependencies() -> list[str]:
    """Those of pyproject.toml, which Python 3.10 cannot parse."""
    listed = (PROJECT / "pyproject.toml").read_text(encoding="utf-8").partition("\ndependencies = [")[2]
    return re.findall(r'^ +"(.+?)",', listed.partition("\n]")[0], re.MULTILINE)


def _pip_install(*arguments: str) -> None:
    step, lines = gettext("[2/3] Installing the libraries"), []
    warn(step, end="" if is_terminal() else "\n")
    command = [*environment.pip(), "install", *_QUIET, *_WHEELS, *arguments]
    variables = {**os.environ, "PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"}
    with (
        LOG.open("wb") as log,
        Popen(command, cwd=PROJECT, env=variables, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT) as pip,
    ):
        for line in pip.stdout or ():
            log.write(line)
            lines.append(line.decode(errors="replace").rstrip())
            if is_terminal() and (progress := _progress_in(lines[-1])):
                warn("\r" + f"{step} ({progress})".ljust(_WIDTH), end="")
    if is_terminal():
        warn("\r" + step.ljust(_WIDTH))
    if pip.returncode:
        last = [f"  | {line[:200]}" for line in lines if line][-_LAST_LINES:]
        whole = gettext("All that pip printed is in {file}", file=LOG)
        printed = "\n".join(lines)
        kind = NoVideoError if lacks_video(printed) else InstallError
        raise kind("\n".join([*last, whole, "", diagnose(printed)]))


def _progress_in(line: str) -> str | None:
    """The step that a line of pip's output begins, if any."""
    if line.startswith("Installing collected"):
        return gettext("unpacking")
    found = re.match(r"Collecting ([\w.-]+)", line)
    return found[1] if found else None
