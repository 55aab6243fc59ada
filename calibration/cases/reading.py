"""Reads test cases. They come from strangers, so nothing in one is trusted, and no name in it is ever written to."""

from __future__ import annotations

import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import msgspec
import numpy as np

from moutons.calibration.cases.case import FORMAT, KIND, LABEL, Case, Label, LabelledTile, TileEntry, photo_names
from moutons.scorer import parse_face
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import FaceError
from moutons.scorer.notation.text import EMPTY
from moutons.vision.errors import PhotoError
from moutons.vision.geometry import areas, inside
from moutons.vision.photo.loading import load_photo
from moutons.vision.photo.pixels import fingerprint_of

_MAX_LABEL_BYTES, _MAX_PHOTO_BYTES = 10**6, 200 * 10**6  # unpacked; the second for all the photos together
_MAX_MEMBERS, _MAX_NAME = 1000, 500
_SMALLEST_TILE = 25  # square pixels
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError)

Folder = Path | zipfile.Path


class CaseError(Exception):
    """A file that is no sound test case. Its message says why."""


def cases_in(folder: Path, complain: Callable[[str], object]) -> Iterator[tuple[Path, Case]]:
    """Gives a folder's test cases one at a time, by name. Each file that is left out gets a complaint."""
    seen: dict[tuple[str, ...], Path] = {}
    try:
        files = [folder] if (folder / LABEL).exists() or folder.is_file() else sorted(folder.iterdir())
    except OSError as error:
        complain(f"{folder}: cannot be read ({error.strerror})")
        return
    files = [file for file in files if file is folder or not _is_system_file(file.name)]
    if not files:
        complain(f"{folder}: holds no test case")
    for file in files:
        try:
            case = read_case(file)
        except CaseError as error:
            complain(f"{file}: {error}")
            continue
        if (first := seen.setdefault(tuple(map(fingerprint_of, case.photos)), file)) == file:
            yield file, case
        else:
            complain(f"{file}: has the same photos as {first.name}: keep one of the two")


def read_case(file: Path) -> Case:
    """Reads a test case, also one that was unpacked, or then packed again with its folder. Raises `CaseError`."""
    try:
        with ExitStack() as opened:
            if file.is_dir():
                return _case_in(file)
            stream = opened.enter_context(file.open("rb"))
            if stream.read(2) != b"PK":
                raise CaseError('is not a test case: expected the ZIP file that "Save as a test case" gives')
            top = _top_folder(opened.enter_context(zipfile.ZipFile(stream)))
            inner = [each for each in top.iterdir() if not _is_system_file(each.name)]
            return _case_in(inner[0] if len(inner) == 1 and inner[0].is_dir() else top)
    except OSError as error:
        raise CaseError(f"cannot be read ({error.strerror or error})") from None
    except _ZIP_ERRORS as error:
        raise CaseError(f"is damaged or cut short: ask for it again ({error})") from None


def _top_folder(archive: zipfile.ZipFile) -> zipfile.Path:
    """Gives an archive as a folder, unless it could fill the memory: bzip2 and LZMA unpack with no bound."""
    members = archive.infolist()
    if len(members) > _MAX_MEMBERS or any(len(member.filename) > _MAX_NAME for member in members):
        raise CaseError(
            f"is not a test case: it holds over {_MAX_MEMBERS} files, or a name of over {_MAX_NAME} letters"
        )
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise CaseError("is packed by an unusual method: unpack it, and give its folder")
    return zipfile.Path(archive)


def _is_system_file(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_FILES


def _case_in(folder: Folder) -> Case:
    if not (folder / LABEL).is_file():
        raise CaseError(f"is not a test case: it holds no {LABEL}")
    label = _label_from(*_read(folder, [LABEL], _MAX_LABEL_BYTES, f"a {LABEL}"))
    photos = tuple(_read(folder, photo_names(label.photos), _MAX_PHOTO_BYTES, "photos"))
    sizes = [_size_of(jpeg, name) for jpeg, name in zip(photos, photo_names(len(photos)), strict=True)]
    case = Case(photos, dict(_tile_from(tile, number, sizes) for number, tile in enumerate(label.tiles, start=1)))
    if len(case.tiles) < len(label.tiles):
        raise CaseError(f"has two tiles in one cell in {LABEL}")
    if any(min(axis) for axis in zip(*case.tiles, strict=True)):
        raise CaseError(f"has rows or columns that do not count from 0 in {LABEL}")
    if differing := _words(label.board).items() ^ _words(case.label()["board"]).items():
        (row, col), _ = min(differing)
        raise CaseError(f'has a "board" and "tiles" that disagree at {row},{col} in {LABEL}: correct both')
    return case


def _read(folder: Folder, names: list[str], max_bytes: int, what: str) -> Iterator[bytes]:
    """Gives these files, which may hold `max_bytes` between them."""
    left = max_bytes
    for name in names:
        if not (folder / name).is_file():
            raise CaseError(f"lacks {name}")
        with (folder / name).open("rb") as file:
            data = file.read(left + 1)
        if (left := left - len(data)) < 0:
            raise CaseError(f"has {what} of over {max_bytes // 10**6} MB")
        yield data


def _label_from(data: bytes) -> Label:
    try:
        fields = json.loads(data)  # which, unlike msgspec, takes the byte order marks and UTF-16 of Windows' editors
    except (ValueError, RecursionError) as error:
        raise CaseError(f"has a {LABEL} that is not JSON ({error})") from None
    if not isinstance(fields, dict) or fields.get("kind") != KIND:
        raise CaseError(f'is not a test case: its {LABEL} lacks "kind": "{KIND}"')
    if isinstance(found := fields.get("format"), int) and found > FORMAT:
        raise CaseError(f"was saved by a newer Moutons (format {found}): update Moutons")
    try:
        return msgspec.convert(fields, Label, strict=False)  # 1.0 and "1" are 1
    except msgspec.ValidationError as error:
        raise CaseError(f"has a bad {LABEL}: {error}") from None


def _size_of(jpeg: bytes, name: str) -> tuple[int, int]:
    try:
        return load_photo(jpeg).size
    except PhotoError as error:
        raise CaseError(f"has a {name} that cannot be read. {error.text}") from None


def _tile_from(tile: TileEntry, number: int, sizes: list[tuple[int, int]]) -> tuple[Cell, LabelledTile]:
    fault, quad = f"has a bad tile, number {number} in {LABEL}: expected", np.array(tile.corners)
    if tile.photo >= len(sizes):
        raise CaseError(f"{fault} a photo below {len(sizes)}")
    near = (abs(quad) < 100 * max(sizes[tile.photo])).all() if tile.clipped else inside(quad, sizes[tile.photo]).all()
    if not near or areas(quad) < _SMALLEST_TILE:
        raise CaseError(f"{fault} four corners, clockwise, that lie in its photo")
    try:
        face = None if tile.face is msgspec.UNSET else parse_face(tile.face)
    except FaceError as error:
        raise CaseError(f"{fault} {error.expected}") from None
    return (tile.row, tile.col), LabelledTile(face, tile.photo, tile.corners, tile.clipped, tile.hidden)


def _words(board: str) -> dict[Cell, str]:
    rows = enumerate(line.split() for line in board.lower().splitlines())
    return {(row, col): word for row, words in rows for col, word in enumerate(words) if word != EMPTY}
