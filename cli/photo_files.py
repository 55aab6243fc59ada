"""The photos that the names on a command line stand for."""

import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from moutons.cli.output import warn
from moutons.scorer.words import ngettext, printable

_SUFFIXES = {
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".heic", ".heif", ".hif", ".avif"),
    *(".png", ".webp", ".tif", ".tiff", ".bmp", ".gif"),
}
_VIDEOS = {".mp4", ".m4v", ".mov", ".webm", ".mkv", ".3gp"}
_MAX_NAMED = 5


def expand(names: Sequence[str], videos: bool = False) -> Iterator[str]:
    """The files that these names stand for. A folder means its photos, as does a pattern, which Windows leaves to us.

    A name that stands for no photo is kept, so that it gets its error in its turn.
    """
    for name in names:
        if os.path.isdir(name):  # noqa: PTH112, for Path raises on a name that is too long
            pattern = str(Path(glob.escape(name)) / "*")
        else:
            pattern = glob.escape(name) if os.path.lexists(name) else name
        matches = sorted(glob.glob(pattern))  # noqa: PTH207, for Path.glob takes no absolute pattern
        wanted = (match for match in matches if _is_photo(match) or (videos and Path(match).suffix.lower() in _VIDEOS))
        photos = [name] if matches == [name] else list(wanted)
        _warn_of_skipped(name, [Path(match).name for match in sorted({*matches} - {*photos})])
        yield from photos or [name]


def _is_photo(name: str) -> bool:
    """Whether it is a photo: by its suffix, so that a damaged one gets its error, or with none by its content."""
    from moutons.vision.photo.file_kinds import looks_like_a_photo

    path = Path(name)
    return (path.suffix.lower() in _SUFFIXES and not path.is_dir()) if path.suffix else looks_like_a_photo(path)


def _warn_of_skipped(name: str, others: list[str]) -> None:
    if others:
        names, n = ", ".join(map(printable, others[:_MAX_NAMED])) + ", ..." * (len(others) > _MAX_NAMED), len(others)
        warn(ngettext("left out, as no photo: {names}", "left out, as no photos: {names}", n, names=names), about=name)
