"""Decides whether to trust the install, to update it, or to redo it from scratch."""

import hashlib
import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, NamedTuple

from launcher import environment
from launcher.environment import PROJECT, VENV
from launcher.failures import InstallError, cannot_write
from launcher.installing import install
from launcher.messages import gettext, warn

# Written last, so that an install that was cut short is done again.
_RECORD = VENV / "moutons-installed.json"


class InstallRecord(NamedTuple):
    """What the last complete install was made from."""

    pyproject_hash: str  # so that a change of requirements is installed
    folder: str
    extra: str
    problem: str  # one that a fresh install had too, so that another would not help


def prepare(extra: str) -> None:
    """Makes sure that .venv holds a current, working install with that extra. Raises `InstallError`."""
    try:
        with _install_lock():
            pyproject_hash = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes()).hexdigest()
            record = _valid_record()
            if extra and record and record.folder != str(PROJECT):
                record = None  # the tools' scripts name the old folder
            if record and record.pyproject_hash == pyproject_hash and extra in ("", record.extra):
                return
            _install(pyproject_hash, extra or (record.extra if record else ""), from_scratch=record is None)
    except OSError as error:
        raise InstallError(cannot_write(PROJECT, error)) from None


def _valid_record() -> InstallRecord | None:
    """The record, unless it is missing or the install has broken since."""
    try:
        record = InstallRecord(*json.loads(_RECORD.read_bytes()).values())
    except (OSError, ValueError, TypeError, AttributeError):
        return None
    problem = _relink_and_probe()
    return record if problem in ("", record.problem) else None


def _relink_and_probe() -> str:
    """The install's problem, if any, once it has been linked to this folder."""
    if (problem := environment.probe()) != "unlinked":
        return problem
    environment.link_project()
    return environment.probe()


def _install(pyproject_hash: str, extra: str, from_scratch: bool) -> None:
    warn(gettext("Setting up Moutons. This needs the internet once, and takes a minute or two."))
    _RECORD.unlink(missing_ok=True)
    warn(gettext("[1/3] Making a private Python environment in .venv"))
    if from_scratch:
        environment.create()
    install(extra)
    warn(gettext("[3/3] Checking that it starts"))
    problem = _relink_and_probe()
    if problem in ("python", "unlinked"):
        raise InstallError(
            gettext("Moutons was installed, but does not start. Move its folder to a local disk, and try again.")
        )
    _RECORD.write_text(
        json.dumps(InstallRecord(pyproject_hash, str(PROJECT), extra, problem)._asdict()), encoding="utf-8"
    )


@contextmanager
def _install_lock() -> Iterator[None]:
    """Holds a lock on run.py, so that a second double-click cannot clear the .venv that the first is filling."""
    with (PROJECT / "run.py").open("rb") as file:
        if not _try_lock(file):
            warn(gettext("Waiting for Moutons' other window to finish setting up."))
            while not _try_lock(file):
                time.sleep(0.3)
        yield


def _try_lock(file: BinaryIO) -> bool:
    """Locks the file until it is closed. False if another process holds it; true on a disk that has no locks."""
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
