"""Loading the libraries, and what to do about one that will not load."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from moutons.scorer.words import gettext, joined, template

_ON_WINDOWS = template(
    "On an N edition of Windows, add the Media Feature Pack in Settings > Optional features, then restart. "
    "On any other, install Microsoft's Visual C++ Redistributable."
)


@contextmanager
def long_import() -> Iterator[None]:
    """Keep the garbage collector from going over and over what is being imported, all of which stays."""
    modules = len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > modules:
            gc.freeze()
        gc.enable()


def advice_for(error: ImportError) -> str:
    """The error's reason, and how to repair the install."""
    reason = next(filter(None, reversed(str(error).splitlines())), "")
    lines = [gettext("A library that Moutons needs cannot be loaded: {reason}", reason=reason)]
    if "DLL load failed" in str(error) and sys.platform == "win32":
        lines.append(gettext(_ON_WINDOWS))
    elif "libGL" in str(error) or "libgthread" in str(error):
        lines.append(
            gettext("This OpenCV needs a desktop. Uninstall opencv-python, and install opencv-python-headless.")
        )
    lines.append(gettext("To install afresh, delete the .venv folder in Moutons' folder, and start Moutons again."))
    return joined("\n", lines)
