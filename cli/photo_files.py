"""The photos that the names on a command line stand for."""

import glob
from collections.abc import Iterator, Sequence
from pathlib import Path

_SUFFIXES = {".jpg", ".jpeg", ".jfif", ".mpo", ".heic", ".heif", ".avif", ".png", ".webp", ".tif", ".tiff", ".bmp"}


def expand(names: Sequence[str]) -> Iterator[str]:
    """A folder means its photos, and so does a pattern, which the Windows shell leaves to us.

    A name that stands for no photo is kept, so that it gets its error in its turn.
    """
    for name in names:
        if Path(name).is_dir():
            pattern = str(Path(glob.escape(name)) / "*")
        else:
            pattern = glob.escape(name) if Path(name).exists() else name
        matches = glob.glob(pattern)  # noqa: PTH207, for Path.glob takes no absolute pattern
        yield from sorted(match for match in matches if Path(match).suffix.lower() in _SUFFIXES) or [name]
