"""Why an install failed, and what to do about it on this system."""

import errno
import platform
import re
import struct
import sys
from pathlib import Path

from launcher.messages import gettext

_DOWNLOADS = "https://www.python.org/downloads/"
_RECOMMENDED_PYTHON = "3.13"  # the version that the files to double-click try first
_OFFLINE = (
    r"NewConnectionError|NameResolutionError|ConnectTimeout|ReadTimeout|ProxyError|ProtocolError|IncompleteRead"
    r"|Connection (broken|reset|aborted|refused)|incomplete-download|HTTP error 5|too many 5\d\d"
)
_NO_WHEEL = (
    r"(?:No matching distribution found for|Failed building wheel for|Failed to build '?|no matching distributions"
    r" available for your environment:)\s*(\w[\w.-]*)"
)


class InstallError(Exception):
    """A failed install. Its message says what to do."""


class NoVideoError(InstallError):
    """This system has no PyAV, which only videos need."""


def _missing_in(log: str) -> str | None:
    """The library that pip could not get, if any."""
    missing = re.search(_NO_WHEEL, log)
    return missing[1] if missing else None


def lacks_video(log: str) -> bool:
    """Whether pip reached its index, and found there no PyAV for this system."""
    return _missing_in(log) == "av" and diagnose(log) == _no_wheel("av")


def diagnose(log: str) -> str:
    """The advice that fits pip's log. Fatal causes come first: a connection that failed may have worked on a retry."""
    if re.search(r"Errno 28|Errno 122|WinError 112|No space left", log):
        return _disk_full()
    if re.search(r"Long Path|WinError 206|File name too long", log):
        return gettext("This folder's path is too long. Move the folder nearer to the top of the disk, and try again.")
    if re.search(r"OSError.*(Errno 13|Errno 30|WinError (5|32)\b)", log):
        return gettext(
            "A file could not be written. Close any other Moutons, or move its folder to your own, and try again."
        )
    missing = _missing_in(log)
    reached = re.search(r"from versions: \d|Failed building|Failed to build (?!.*file:)", log)
    if not reached and re.search(r"CERTIFICATE_VERIFY_FAILED|SSLError", log):
        return gettext(
            "The download is not trusted. Check the computer's date, and try another network, with no proxy."
        )
    if not reached and (re.search(_OFFLINE, log) or missing == "setuptools"):
        return gettext("The libraries could not be downloaded. Check the internet connection, and try again.")
    if missing and missing not in ("moutons", "file"):
        return _no_wheel(missing)
    if re.search(r"metadata-generation-failed|Microsoft Visual C\+\+", log) and (
        fetched := re.findall(r"Collecting ([\w.-]+)", log)
    ):
        return _no_wheel(fetched[-1])
    return gettext(
        "The install failed, for the reason above. Try again; if it fails again, ask for help with that file."
    )


def without_pip() -> str:
    """The advice for a Python that has no pip."""
    if sys.platform == "linux":
        return gettext("This Python comes without pip. Install it; on Debian or Ubuntu: sudo apt install python3-venv")
    return gettext(
        "This Python comes without pip. Install Python again from {url}, with its default options.", url=_DOWNLOADS
    )


def cannot_write(folder: Path, error: OSError) -> str:
    """The advice for a folder that cannot be written to."""
    if error.errno == errno.ENOSPC:
        return _disk_full()
    return gettext(
        "Cannot write in {folder} ({reason}). Close any other Moutons, or copy this folder to one of your own.",
        folder=folder,
        reason=error.strerror,
    )


def _disk_full() -> str:
    return gettext("The disk is full. Free 500 MB, and try again.")


def _no_wheel(library: str) -> str:
    system = f"{platform.system().replace('Darwin', 'macOS')} {platform.machine()}"
    return gettext(
        "There is no ready-made {library} for Python {version}, {bits} bits, on {system}. "
        "Install Python {better}, 64 bits, from {url} and try again. If that is the one you have, "
        "this system is too old or too rare: use another computer.",
        library=library,
        version=platform.python_version(),
        bits=8 * struct.calcsize("P"),
        system=system,
        better=_RECOMMENDED_PYTHON,
        url=_DOWNLOADS,
    )
