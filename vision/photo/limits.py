"""The limits on a picture's size and on the memory that decoding takes, and the locks that keep the process in them."""

import ctypes
import sys
import threading
from contextlib import AbstractContextManager

from moutons.scorer.words import gettext, template
from moutons.vision.errors import PhotoError

MAX_MEGAPIXELS = 250
MAX_SIDE = 65_535  # as in a JPEG; decoders keep whole rows, and a pointer to each
MAX_MEMORY = 1850 * 10**6  # bytes for one picture; the rest of 2.5 GB is for a busy server and its small pictures
MAX_VIDEO_SECONDS, MAX_VIDEO_MEGABYTES, MAX_VIDEO_MEGAPIXELS = 120, 500, 10
_SMALL = 110 * 10**6  # bytes: an ordinary photo of 12 MP takes less
_FILE_COPIES = 2  # some decoders hold the whole file, and a copy
_STREAMED = ("TIFF", "BMP")  # these do not, and their files are the largest
_M_ARENA_MAX = -8  # from malloc.h

large_picture_lock = threading.Lock()
_small_picture_slots = threading.Semaphore(2)


def reserve(file_bytes: int, pixels: int = 0, bytes_a_pixel: float = 0, kind: str = "") -> AbstractContextManager[bool]:
    """Gives the lock to hold while a picture is decoded. Raises `PhotoError` if it would take too much memory."""
    check_file(file_bytes)
    held = file_bytes * (1 if kind in _STREAMED else _FILE_COPIES)
    memory = held + pixels * bytes_a_pixel
    if memory > MAX_MEMORY:
        raise too_many_pixels(kind, (MAX_MEMORY - held) / bytes_a_pixel)
    return large_picture_lock if memory > _SMALL else _small_picture_slots


def release_freed_memory() -> None:
    """Gives freed memory back to the system. glibc keeps it by thread, so a server would hold a picture in each."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def limit_arenas() -> None:
    """Has the threads share glibc's main heap, the only one that it trims whole. The others creep up in a server."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_ARENA_MAX, 1)


def check_file(file_bytes: int) -> None:
    if _FILE_COPIES * file_bytes > MAX_MEMORY:
        text = template("This file is too large: the most for this kind is {n} MB. Send a smaller copy.")
        raise PhotoError("too-large", "too-many-bytes", gettext(text, n=MAX_MEMORY // _FILE_COPIES // 10**6))


def check_size(size: tuple[int, int]) -> None:
    if size[0] * size[1] > MAX_MEGAPIXELS * 10**6:
        text = template("This picture is too large: the most is {n} megapixels. Send a smaller copy.")
        raise PhotoError("too-large", "too-many-pixels", gettext(text, n=MAX_MEGAPIXELS))
    if max(size) > MAX_SIDE:
        text = template("This picture is too long: the most is {n} pixels a side. Send a smaller copy.")
        raise PhotoError("too-large", "too-many-pixels", gettext(text, n=MAX_SIDE))


def too_many_pixels(kind: str, max_pixels: float) -> PhotoError:
    text = template(
        "This picture is too large: the most is {n} megapixels for this kind of {name}, "
        "and {most} megapixels for an ordinary JPEG. Send a smaller copy."
    )
    values = {"n": min(int(max_pixels / 10**6), MAX_MEGAPIXELS), "name": kind, "most": MAX_MEGAPIXELS}
    return PhotoError("too-large", "too-many-pixels", gettext(text, **values))


def too_long() -> PhotoError:
    text = gettext(
        "This video is too long or too large: the most is {seconds} seconds and {n} MB. Ten seconds are enough.",
        seconds=MAX_VIDEO_SECONDS,
        n=MAX_VIDEO_MEGABYTES,
    )
    return PhotoError("too-large", "too-long", text)
