"""A script that imports Moutons in .venv. If it fails, its last line says what is wrong with the install."""

import importlib
import sys
import traceback
from importlib.util import find_spec
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


def _is_unlinked() -> bool:
    """Whether `moutons` is missing, or is another folder's, as after a move or a copy."""
    try:
        spec = find_spec("moutons.scorer")
    except ImportError:
        return True
    return not (spec and spec.origin and Path(spec.origin).resolve().parents[1] == PROJECT)


def _is_library_error(error: Exception) -> bool:
    """Whether a library is to blame. No install would repair a mistake in Moutons' own code."""
    if isinstance(error, ImportError):
        return not (error.name or "").startswith("moutons")
    file = error.filename if isinstance(error, SyntaxError) else traceback.extract_tb(error.__traceback__)[-1].filename
    return isinstance(error, AttributeError) or Path(file or "").resolve().is_relative_to(Path(sys.prefix).resolve())


def _problem() -> str:
    if _is_unlinked():
        return "unlinked"
    print("a library crashed", flush=True)  # the last line, if one does
    try:
        for name in ("moutons.cli.main", "moutons.web.app"):
            importlib.import_module(name)
    except Exception as error:
        return ascii(error) if _is_library_error(error) else ""
    return ""


if __name__ == "__main__":
    print(problem := _problem())
    sys.exit(bool(problem))
