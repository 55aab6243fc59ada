"""The entry point: installs if need be, then runs a command or the tests in .venv."""

import os
import signal
import subprocess

from launcher import messages
from launcher.environment import PROJECT, PYTHON
from launcher.failures import InstallError
from launcher.messages import gettext, warn
from launcher.preparing import prepare


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    messages.choose_language(arguments)
    try:
        prepare("test" if testing else "")
    except InstallError as error:
        warn(str(error))
        return 1
    except KeyboardInterrupt:
        warn("\n" + gettext("The install was stopped. Start Moutons again to finish it."))
        return 130
    if testing:
        os.chdir(PROJECT)
        return _run_in_venv(["-m", "pytest", *arguments[1:]])
    return _run_in_venv(["-m", "moutons.cli.main", *arguments])


def _run_in_venv(arguments: list[str]) -> int:
    """Replaces this process by .venv's Python, or on Windows waits for it."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl-C reaches both processes, and the child handles it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)
