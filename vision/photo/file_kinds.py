"""Names the files that people bring in place of a photo, by their first bytes."""

import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from PIL import Image

from moutons.scorer.words import gettext
from moutons.vision.errors import PhotoError

HEAD = 64  # bytes are enough to tell

_TEXTS = {
    "empty": gettext("This file is empty. Send the photo again."),
    "truncated": gettext("This photo is incomplete or damaged. Send it again, and let the transfer finish."),
    "video": gettext("This is a video. Take a still photo of the table."),
    "bad-video": gettext("This video is incomplete or damaged. Send it again, or take a photo."),
    "no-video": gettext("This computer cannot read videos. Take photos of the table instead."),
    "pdf": gettext("This is a PDF. Send the photo itself, as a JPEG, HEIC or PNG."),
    "raw": gettext("This is a camera's raw file. Export it as a JPEG, or take the photo with RAW turned off."),
    "not-a-picture": gettext("This file is not a photo. Send a JPEG, HEIC, AVIF, PNG, WebP, TIFF or BMP."),
}
_SIGNATURES = {
    "empty": rb"\Z",
    "pdf": rb"%PDF",
    "raw": rb"II\*\0....CR|IIR[OS]|MMOR|IIU\0|FUJIFILMCCD|FOVb|....ftypcrx ",
    "truncated": rb"\xff\xd8|\x89PNG|GIF8|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(hei|hev|mif|msf|avi[fs])",
    "video": rb"....(ftyp|moov|mdat|wide)|RIFF....AVI |\x1a\x45\xdf\xa3|\0\0\x01[\xba\xb3]|\x30\x26\xb2\x75",
}
_CONTAINERS = {"mov": rb"....(ftyp|moov|mdat|wide)", "matroska": rb"\x1a\x45\xdf\xa3"}
_MAKE, _SUB_PICTURES, _DNG_VERSION = 271, 330, 50706


def unreadable(cause: str) -> PhotoError:
    return PhotoError("unreadable", cause, _TEXTS[cause])


def reads_videos() -> bool:
    """Whether PyAV is installed. It does not load it."""
    return find_spec("av") is not None


def cause_of(head: bytes) -> str:
    """Why a file that starts like this could not be opened."""
    return next(
        (cause for cause, signature in _SIGNATURES.items() if re.match(signature, head, re.DOTALL)), "not-a-picture"
    )


def container_of(head: bytes) -> str | None:
    """The demuxer for a video that phones record. A motion photo starts as a photo, and stays one."""
    found = (name for name, signature in _CONTAINERS.items() if re.match(signature, head, re.DOTALL))
    return next(found, None) if cause_of(head) == "video" else None


def looks_like_a_photo(path: Path) -> bool:
    """Whether a file starts as a photo does. A TIFF does not count, since most raw files are TIFFs."""
    with suppress(OSError):
        if path.is_file():  # a pipe would wait for its writer
            with path.open("rb") as file:
                head = file.read(HEAD)
            return cause_of(head) == "truncated" and not head.startswith((b"II", b"MM"))
    return False


def is_raw(image: Image.Image, head: bytes) -> bool:
    """Whether a TIFF is a camera's raw file, which would open as its tiny preview."""
    tags = image.getexif()
    return cause_of(head) == "raw" or _DNG_VERSION in tags or (_SUB_PICTURES in tags and _MAKE in tags)
