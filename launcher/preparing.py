"""Decides whether to trust the install, to mend it, or to make it afresh."""

import hashlib
import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, NamedTuple

from launcher import environment
from launcher.environment import PROJECT, VENV
from launcher.failures import SetUpError, cannot_write
from launcher.installing import install
from launcher.speech import gettext, warn

# Written last, so that an install that was cut short is done again.
RECEIPT = VENV / "moutons-installed.json"


class Receipt(NamedTuple):
    edition: str  # of pyproject.toml
    folder: str
    extra: str
    fault: str  # what was wrong even when it was fresh, and so is the computer's doing


def prepare(extra: str) -> None:
    """Raises `SetUpError`."""
    try:
        with _alone():
            edition = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes()).hexdigest()
            receipt = _sound_receipt()
            if extra and receipt and receipt.folder != str(PROJECT):
                receipt = None  # the tools' scripts name the old folder
            if receipt and receipt.edition == edition and extra in ("", receipt.extra):
                return
            _set_up(edition, extra or (receipt.extra if receipt else ""), afresh=receipt is None)
    except OSError as error:
        raise SetUpError(cannot_write(PROJECT, error)) from None


def _sound_receipt() -> Receipt | None:
    try:
        receipt = Receipt(**json.loads(RECEIPT.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    fault = _fault_once_bridged()
    return receipt if fault in ("", receipt.fault) else None


def _fault_once_bridged() -> str:
    if (fault := environment.fault()) != "astray":
        return fault
    environment.bridge()
    return environment.fault()


def _set_up(edition: str, extra: str, afresh: bool) -> None:
    warn(gettext("Setting up Moutons. This needs the internet once, and takes a minute or two."))
    RECEIPT.unlink(missing_ok=True)
    warn(gettext("[1/3] Making a private Python environment in .venv"))
    if afresh:
        environment.make()
    install(extra)
    warn(gettext("[3/3] Checking that it starts"))
    fault = _fault_once_bridged()
    if fault in ("python", "astray"):
        raise SetUpError(
            gettext("Moutons was installed, but does not start. Move its folder to a local disk, and try again.")
        )
    RECEIPT.write_text(json.dumps(Receipt(edition, str(PROJECT), extra, fault)._asdict()), encoding="utf-8")


@contextmanager
def _alone() -> Iterator[None]:
    """A second double-click must not clear the .venv that the first is filling."""
    with (PROJECT / "run.py").open("rb") as file:
        if not _locked(file):
            warn(gettext("Waiting for Moutons' other window to finish setting up."))
            while not _locked(file):
                time.sleep(0.3)
        yield


def _locked(file: BinaryIO) -> bool:
    """The lock ends with the process. A disk that has no locks is used without one."""
    with suppress(OSError):
        try:
            if sys.platform == "win32":
                import msvcrt

                file.seek(2**20)  # past the end, or nobody could read the file
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return False
    return True
