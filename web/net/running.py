"""Lets a second start find the Moutons that is already running on its data folder."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock

_URL_FILE, _LOCK_FILE = "running.txt", "running.lock"


@contextmanager
def announced(data_dir: Path, url: str) -> Iterator[None]:
    """Writes the server's URL, if the disk allows, and holds a lock: the file outlives a kill, the lock does not."""
    with ExitStack() as held:
        with suppress(OSError):
            (data_dir / _URL_FILE).write_text(url, encoding="utf-8")
            held.enter_context(filelock.FileLock(data_dir / _LOCK_FILE, timeout=1, thread_local=False))
        yield


def running_at(data_dir: Path, timeout: float = 0) -> str | None:
    """The URL of the server that runs on this folder, if any. It waits `timeout` seconds for one that is starting."""
    deadline = time.monotonic() + timeout
    while not _is_held(data_dir / _LOCK_FILE):
        if time.monotonic() >= deadline:
            return None
        time.sleep(0.1)
    with suppress(OSError, ValueError):
        return (data_dir / _URL_FILE).read_text(encoding="utf-8")
    return None


def _is_held(lock: Path) -> bool:
    try:
        if lock.exists():
            with filelock.FileLock(lock, timeout=0):
                pass
    except OSError as error:
        return isinstance(error, filelock.Timeout)
    return False
