"""Reads what a request brings. Anything amiss raises `ApiError`."""

import re
from collections.abc import Sequence
from typing import IO, TypeVar

import cv2
import msgspec
import numpy as np
from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from moutons.games.evening import NAMELESS
from moutons.games.storage.screens import Screen
from moutons.vision.arrays import Quad
from moutons.vision.errors import bad_corners
from moutons.web.errors import ApiError, max_request_bytes, too_many_bytes

_MAX_JSON_BYTES = 64 * 1024
_MAX_NAME_LENGTH = 255  # of a file, as on any disk
_SMALLEST_TILE = 100  # square pixels

T = TypeVar("T")


def this_screen() -> Screen:
    """The browser that is asking, which the page names in a cookie."""
    found = re.fullmatch(r"(big|small)-([0-9-]{8,48})", request.cookies.get("moutons-screen", ""))
    return Screen(found[2], found[1] == "big") if found else NAMELESS


def uploaded_file() -> tuple[IO[bytes], str]:
    """The form's photo or video, and its name."""
    request.max_content_length = max_request_bytes(request.path)
    try:
        file = request.files.get("photo")
    except RequestEntityTooLarge:
        raise too_many_bytes(request.path) from None
    finally:
        re.purge()  # Werkzeug compiles two patterns for each form's own boundary, and `re` would keep hundreds
    if file is None:
        raise ApiError("no-photo", "the field is missing, the form was cut short, or the file's name is not in UTF-8")
    return file.stream, (file.filename or "")[:_MAX_NAME_LENGTH]


def body(kind: type[T]) -> T:
    """The request's JSON, as one of `schemas.requests`."""
    request.max_content_length = _MAX_JSON_BYTES
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except RequestEntityTooLarge:
        raise ApiError("too-large") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ApiError("bad-request", str(error)) from None


def corners_from(numbers: Sequence[object], size: tuple[int, int]) -> Quad:
    """The four corners of a tile that lies in the photo, or near it."""
    try:
        corners = np.array(numbers, float).reshape(4, 2)
    except ValueError:
        raise ApiError("bad-request", "expected four corners") from None
    near = (abs(corners) < 3 * max(size)).all()
    hull = cv2.convexHull(corners.astype(np.float32)) if near else None
    if hull is None or len(hull) < 4 or cv2.contourArea(hull) < _SMALLEST_TILE:
        raise bad_corners(size)
    return corners
