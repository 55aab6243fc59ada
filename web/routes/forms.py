"""Reads what a request brings. Anything amiss raises `RefusalError`."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

import cv2
import numpy as np
from flask import request
from werkzeug.datastructures import FileStorage

from moutons.scorer import Face, parse_face
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import FaceError
from moutons.scorer.board.terrain import Side
from moutons.vision.arrays import Quad
from moutons.vision.errors import bad_corners
from moutons.web.refusals import RefusalError, max_request_bytes
from moutons.web.services.evening import NAMELESS
from moutons.web.services.room import room
from moutons.web.storage.games import Upload
from moutons.web.storage.screens import Screen

_MAX_JSON_BYTES = 64 * 1024
_DEEPEST = 10
_TOO_DEEP = f"expected JSON that is at most {_DEEPEST} deep"
_NUMBERS = ("id", "side", "pond", "more", "fencing", "fish", "corners")  # to Python, true is the number 1
_SMALLEST_TILE = 100  # square pixels

T = TypeVar("T")


def this_screen() -> Screen:
    """The page names its browser in a cookie."""
    found = re.fullmatch(r"(big|small)-([0-9-]{8,48})", request.cookies.get("moutons-screen", ""))
    return Screen(found[2], found[1] == "big") if found else NAMELESS


def uploaded_file() -> FileStorage:
    request.max_content_length = max_request_bytes(request.path)
    file = request.files.get("photo")
    if file is None:
        raise RefusalError("no-photo")
    return file


def uploaded_photo(purpose: str, need_grid: bool = False) -> Upload:
    """The form's photo, once it has been read. `purpose` is as in `Readings.of`."""
    file = uploaded_file()
    with room().readings.of(this_screen(), purpose) as report:
        return room().scanner.upload(file.stream, file.filename or "", need_grid=need_grid, report=report)


def field(name: str, kind: type[T]) -> T:
    """One member of the request's JSON object."""
    value = _member(name)
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise RefusalError("bad-request", f'expected "{name}", of type {kind.__name__}')
    return value


def has_field(name: str) -> bool:
    return _member(name) is not None


def _member(name: str) -> object:
    request.max_content_length = _MAX_JSON_BYTES
    try:
        body = request.get_json(silent=True)
    except RecursionError:
        raise RefusalError("bad-request", _TOO_DEEP) from None
    value = body.get(name) if isinstance(body, dict) else None
    _check(value, name, _DEEPEST)
    return value


def _check(value: object, name: str, depth: int) -> None:
    """Refuses what JSON allows, but SQLite cannot hold or Python would take for something else."""
    match value:
        case dict() | list() if not depth:
            raise RefusalError("bad-request", _TOO_DEEP)
        case dict():
            for key, each in value.items():
                _check(key, "", depth)
                _check(each, key, depth - 1)
        case list():
            for each in value:
                _check(each, name, depth - 1)
        case bool() if name in _NUMBERS:
            raise RefusalError("bad-request", f'expected a number in "{name}", not true or false')
        case int() | float() if not abs(value) < 2**53:
            raise RefusalError("bad-request", "expected a number below 2 to the 53rd")
        case str() if re.search("[\ud800-\udfff]", value):
            raise RefusalError("bad-request", "expected whole characters, not half a surrogate pair")


def face_from(text: str) -> Face:
    try:
        return parse_face(text)
    except FaceError as error:
        raise RefusalError("bad-request", str(error)) from None


def named_cells() -> Iterator[tuple[Cell, dict[str, Any]]]:
    """The `id` of each of the request's `tiles`, and what is said of it."""
    for tile in field("tiles", list) or [None]:
        match tile:
            case {"id": [int(row), int(col)]}:
                yield (row, col), tile
            case _:
                raise RefusalError("bad-request", "expected tiles, each with its id")


def named_side() -> tuple[Cell, Side]:
    """The request's `id` of a cell, and the letter of one of its sides."""
    match field("id", list), field("side", str):
        case [int(row), int(col)], "N" | "E" | "S" | "W" as letter:
            return (row, col), Side[letter]
    raise RefusalError("bad-request", "expected a cell's id, and one of N, E, S and W")


def face_in(said: dict[str, Any]) -> Face | None:
    """None is no tile."""
    return None if said.get("face", "") is None else face_from(str(said.get("face")))


def corners_from(numbers: list[Any], size: tuple[int, int]) -> Quad:
    """The four corners of a tile that lies in the photo, or near it."""
    try:
        corners = np.array(numbers, float).reshape(4, 2)
    except (ValueError, TypeError, OverflowError):
        raise RefusalError("bad-request", "expected four corners") from None
    near = (abs(corners) < 3 * max(size)).all()
    hull = cv2.convexHull(corners.astype(np.float32)) if near else None
    if hull is None or len(hull) < 4 or cv2.contourArea(hull) < _SMALLEST_TILE:
        raise bad_corners(size)
    return corners
