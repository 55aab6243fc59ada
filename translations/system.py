"""The language of the person at this computer. The installer reads this too, so it needs no library."""

import ctypes
import locale
import os
import re
import subprocess
import sys
from contextlib import suppress


def system_language() -> str:
    """The system's language in two letters, such as "fr"; or fewer, if the system does not say."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    named = next(filter(None, settings), "")
    if named.partition(".")[0] in ("C", "POSIX"):
        return "en"
    return (os.environ.get("LANGUAGE") or named or _of_the_desktop())[:2].lower()


def _of_the_desktop() -> str:
    """The language of the desktop's menus, which may not be that of its dates."""
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        with suppress(OSError, subprocess.SubprocessError):
            listed = subprocess.check_output(["defaults", "read", "-g", "AppleLanguages"], text=True, timeout=5)
            return "".join(re.findall("[a-z]{2}", listed)[:1])
    return ""
