"""Run by .venv's Python. If it fails, its last line says what is wrong with the install."""

import importlib
import sys
import traceback
from importlib.util import find_spec
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


def _is_astray() -> bool:
    """A copy of the folder would otherwise run the original's code."""
    try:
        spec = find_spec("moutons.scorer")
    except ImportError:
        return True
    return not (spec and spec.origin and Path(spec.origin).resolve().parents[1] == PROJECT)


def _blames_a_library(error: Exception) -> bool:
    """No install would mend a mistake in Moutons' own code."""
    if isinstance(error, ImportError):
        return not (error.name or "").startswith("moutons")
    file = error.filename if isinstance(error, SyntaxError) else traceback.extract_tb(error.__traceback__)[-1].filename
    return isinstance(error, AttributeError) or Path(file or "").resolve().is_relative_to(Path(sys.prefix).resolve())


def _fault() -> str:
    if _is_astray():
        return "astray"
    print("a library crashed", flush=True)  # the last line, if one does
    try:
        for name in ("moutons.cli.main", "moutons.web.app"):
            importlib.import_module(name)
    except Exception as error:
        return ascii(error) if _blames_a_library(error) else ""
    return ""


if __name__ == "__main__":
    print(fault := _fault())
    sys.exit(bool(fault))
