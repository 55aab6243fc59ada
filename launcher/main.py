"""Makes sure of the install, then hands over to it."""

import os
import signal
import subprocess

from launcher import speech
from launcher.environment import PROJECT, PYTHON
from launcher.failures import SetUpError
from launcher.preparing import prepare
from launcher.speech import gettext, warn


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    speech.choose(arguments)
    try:
        prepare("test" if testing else "")
    except SetUpError as error:
        warn(str(error))
        return 1
    except KeyboardInterrupt:
        warn("\n" + gettext("The install was stopped. Start Moutons again to finish it."))
        return 130
    if testing:
        os.chdir(PROJECT)
        return hand_over(["-m", "pytest", *arguments[1:]])
    return hand_over(["-m", "moutons.cli.main", *arguments])


def hand_over(arguments: list[str]) -> int:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches both, and is the child's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)
