"""Runs pip, with one line of progress. All that it prints is kept in a log."""

import os
import re
from subprocess import DEVNULL, PIPE, STDOUT, Popen

from launcher import environment
from launcher.environment import PROJECT, VENV
from launcher.failures import SetUpError, cause_in
from launcher.speech import gettext, is_terminal, warn

LOG = VENV / "install.log"
# An older version that is ready-made is better than the newest, and no family's laptop can build these at all.
_WHEELS = ["--prefer-binary", "--only-binary", "numpy,opencv-python-headless,pillow,pillow-heif,av,psutil,msgspec"]
_QUIET = ["--disable-pip-version-check", "--no-input", "--progress-bar", "off"]
_LAST_LINES = 6
_WIDTH = 70


def install(extra: str) -> None:
    step, lines = gettext("[2/3] Installing the libraries"), []
    warn(step, end="" if is_terminal() else "\n")
    command = [*environment.pip(), "install", *_QUIET, *_WHEELS, "--editable", f".[{extra}]" if extra else "."]
    settings = {**os.environ, "PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"}
    with (
        LOG.open("wb") as log,
        Popen(command, cwd=PROJECT, env=settings, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT) as pip,
    ):
        for line in pip.stdout or ():
            log.write(line)
            lines.append(line.decode(errors="replace").rstrip())
            if is_terminal() and (news := _news_in(lines[-1])):
                warn("\r" + f"{step} ({news})".ljust(_WIDTH), end="")
    if is_terminal():
        warn("\r" + step.ljust(_WIDTH))
    if pip.returncode:
        last = [f"  | {line[:200]}" for line in lines if line][-_LAST_LINES:]
        whole = gettext("All that pip printed is in {file}", file=LOG)
        raise SetUpError("\n".join([*last, whole, "", cause_in("\n".join(lines))]))


def _news_in(line: str) -> str | None:
    if line.startswith("Installing collected"):
        return gettext("unpacking")
    found = re.match(r"Collecting ([\w.-]+)", line)
    return found[1] if found else None
