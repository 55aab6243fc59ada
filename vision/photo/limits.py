"""How large each kind of picture may be: what 1 GB can decode.

The bytes that each takes a pixel were measured. `python -m benchmarks.memory` reads each kind at its limit.
"""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

from moutons.scorer.words import gettext, template
from moutons.vision.errors import PhotoError

MAX_MEGAPIXELS = 250
LONGEST_SIDE = 65_535  # as in a JPEG; decoders keep whole rows, and a pointer to each
MAX_VIDEO_SECONDS, MAX_VIDEO_MEGABYTES, MAX_VIDEO_MEGAPIXELS = 120, 500, 10
_LARGE = 0.25  # of its limit: a picture past this waits for the last such one
_decoding_a_large_one = threading.Lock()


def one_large_one(large: bool) -> AbstractContextManager[object]:
    return _decoding_a_large_one if large else nullcontext()


def too_long() -> PhotoError:
    text = gettext(
        "This video is too long or too large: the most is {seconds} seconds and {n} MB. Ten seconds are enough.",
        seconds=MAX_VIDEO_SECONDS,
        n=MAX_VIDEO_MEGABYTES,
    )
    return PhotoError("too-large", "too-long", text)


class Limit(NamedTuple):
    name: str
    megapixels: int
    megabytes: int  # of the file, which some decoders hold whole

    def check_file(self, length: int) -> None:
        if length > self.megabytes * 10**6:
            text = template("This file is too large: the most for this kind is {n} MB. Send a smaller copy.")
            raise PhotoError("too-large", "too-many-bytes", gettext(text, n=self.megabytes))

    def check_picture(self, size: tuple[int, int], coded: int = 0) -> None:
        """`coded` are the pixels that its decoder will hold, where those may be more than it declares."""
        if max(size[0] * size[1], coded) > self.megapixels * 10**6:
            raise self.refusal()
        if max(size) > LONGEST_SIDE:
            text = gettext(
                "This picture is too long: the most is {n} pixels a side. Send a smaller copy.", n=LONGEST_SIDE
            )
            raise PhotoError("too-large", "too-many-pixels", text)

    def refusal(self) -> PhotoError:
        if self.megapixels == MAX_MEGAPIXELS:
            text = template("This picture is too large: the most is {n} megapixels. Send a smaller copy.")
        else:
            text = template(
                "This picture is too large: the most is {n} megapixels for this kind of {name}, "
                "and {most} megapixels for an ordinary JPEG. Send a smaller copy."
            )
        values = {"n": self.megapixels, "name": self.name, "most": MAX_MEGAPIXELS}
        return PhotoError("too-large", "too-many-pixels", gettext(text, **values))

    @contextmanager
    def decoding(self, size: tuple[int, int], length: int = 0, coded: int = 0) -> Iterator[None]:
        """Refuses a picture that is too large, and lets in one large one at a time."""
        self.check_file(length)
        self.check_picture(size, coded)
        share = max(max(size[0] * size[1], coded) / self.megapixels, length / self.megabytes) / 10**6
        with one_large_one(share > _LARGE):
            yield


JPEG = Limit("JPEG", MAX_MEGAPIXELS, 250)  # it is decoded at an eighth of its size
JPEG_IN_PASSES = Limit("JPEG", 202, 100)  # 4:2:0: 3 bytes a pixel
JPEG_IN_PASSES_FULL_COLOUR = Limit("JPEG", 90, 100)  # up to 8
HEIC_IN_TILES = Limit("HEIC", MAX_MEGAPIXELS, 100)  # as phones and cameras make it; each tile has a limit below
HEIC = Limit("HEIC", 110, 100)  # in one piece, 8 bits and 4:2:0: 4.5
HEIC_DEEP = Limit("HEIC", 51, 60)  # 10 bits or 4:2:2: 13
HEIC_OTHER = Limit("HEIC", 32, 60)  # alpha, or 4:4:4: up to 21
AVIF = Limit("AVIF", 65, 100)  # 8 bits and 4:2:0: 10
AVIF_OTHER = Limit("AVIF", 36, 100)  # up to 18
PNG = Limit("PNG", 202, 250)  # 4
PNG_ANIMATED = Limit("PNG", 25, 250)  # up to 12
WEBP = Limit("WebP", 80, 60)  # up to 9
WEBP_ANIMATED = Limit("WebP", 36, 60)  # up to 20
TIFF = Limit("TIFF", 103, 700)  # 4, and as much again to turn it
TIFF_COMPRESSED = Limit("TIFF", 51, 200)  # up to 12, when it is one strip
BMP = Limit("BMP", 202, 850)  # 4
GIF = Limit("GIF", 80, 100)  # up to 4; past 89 MP, Pillow would warn
IN_MEMORY = Limit("", MAX_MEGAPIXELS, 0)  # an array or an image, which has no file
