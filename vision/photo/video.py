"""Decodes what phones record. PyAV gets an open file and one named demuxer, so it can open no playlist or address."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import IO, Any

import av
import numpy as np

from moutons.scorer.words import gettext
from moutons.vision.arrays import Map
from moutons.vision.errors import PhotoError
from moutons.vision.photo.colours import HDR_TRANSFERS, from_h273
from moutons.vision.photo.file_kinds import unreadable
from moutons.vision.photo.limits import (
    MAX_VIDEO_MEGABYTES,
    MAX_VIDEO_MEGAPIXELS,
    MAX_VIDEO_SECONDS,
    large_picture_lock,
    too_long,
)
from moutons.vision.photo.pixels import WORKING_SIDE, Photo

_CODECS = "h264,hevc,vp8,vp9,av1,libdav1d,mpeg4,mjpeg"
_LARGE = 2.5e6  # pixels: beyond 1080p
_MAX_RATE = 250  # frames a second, as in slow motion
# Before 19, PyAV fails on a title that is not UTF-8 unless it is told not to. From 19 it has no such option.
_ANY_METADATA: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}


@dataclass(frozen=True)
class Frame:
    """One decoded frame of a video."""

    number: int  # from 0
    seconds: float
    _decoded: av.VideoFrame
    _primaries: int
    _transfer: int

    def glance(self, long_side: int) -> Map:
        """Gives the frame small and grey, and not turned upright."""
        width, height = self._size(max(self._decoded.width, self._decoded.height) / long_side)
        return self._decoded.to_ndarray(width=width, height=height, format="gray", interpolation="AREA")

    def photo(self) -> Photo:
        frame, deep = self._decoded, self._transfer in HDR_TRANSFERS
        width, height = self._size(max(max(frame.width, frame.height) // WORKING_SIDE, 1))
        pixels = frame.to_ndarray(
            width=width, height=height, format="rgb48le" if deep else "bgr24", interpolation="AREA"
        )
        pixels = pixels[..., ::-1] if deep else pixels
        turns = round(frame.rotation / 90) % 4
        pixels = np.rot90(from_h273(pixels, self._primaries, self._transfer), turns)
        return Photo(
            np.ascontiguousarray(pixels), (frame.height, frame.width) if turns % 2 else (frame.width, frame.height)
        )

    def _size(self, shrink: float) -> tuple[int, int]:
        return max(round(self._decoded.width / shrink), 16), max(round(self._decoded.height / shrink), 16)


@dataclass(frozen=True)
class Video:
    seconds: float
    frames: Iterator[Frame]


@contextmanager
def open_video(file: IO[bytes], container: str) -> Iterator[Video]:
    """Opens a video, or refuses one that is past a limit before it decodes anything. Raises `PhotoError`."""
    if file.seek(0, 2) > MAX_VIDEO_MEGABYTES * 10**6:
        raise too_long()
    try:
        seconds, count, pixels = _measured(file, container)
        if seconds > MAX_VIDEO_SECONDS or count > _MAX_RATE * MAX_VIDEO_SECONDS:
            raise too_long()
        with large_picture_lock if pixels > _LARGE else nullcontext(), _opened(file, container) as (source, stream):
            decoder = stream.codec_context
            decoder.options = {"max_pixels": str(MAX_VIDEO_MEGAPIXELS * 10**6)}
            decoder.thread_type, decoder.thread_count = "AUTO", 2  # each holds frames of its own
            frames = enumerate(source.decode(stream))
            yield Video(
                seconds,
                (Frame(n, seconds * n / count, f, decoder.color_primaries, decoder.color_trc) for n, f in frames),
            )
    except av.FFmpegError:
        raise unreadable("bad-video") from None


@contextmanager
def _opened(file: IO[bytes], container: str) -> Iterator[tuple[av.container.InputContainer, av.VideoStream]]:
    file.seek(0)
    # With no decoder allowed while it probes, a frame that is too large is never decoded.
    options = {"protocol_whitelist": "none", "codec_whitelist": "none"}
    options |= {"enable_drefs": "0"} if container == "mov" else {}
    with av.open(file, "r", format=container, container_options=options, **_ANY_METADATA) as source:
        stream = next(iter(source.streams.video), None)
        if stream is None or stream.codec_context is None or stream.codec_context.name not in _CODECS.split(","):
            raise unreadable("video" if stream else "bad-video")
        yield source, stream


def _measured(file: IO[bytes], container: str) -> tuple[float, int, int]:
    """Gives a video's seconds, frames and pixels. A browser's recording states no length, so packets are counted."""
    with _opened(file, container) as (source, stream):
        pixels = stream.codec_context.width * stream.codec_context.height
        if pixels > MAX_VIDEO_MEGAPIXELS * 10**6:
            text = gettext("This video is too large: the most is 4K. Record it at 1080p, or take a photo.")
            raise PhotoError("too-large", "too-many-pixels", text)
        if (source.duration or 0) > MAX_VIDEO_SECONDS * av.time_base:
            raise too_long()
        times = [packet.pts for packet in source.demux(stream) if packet.pts is not None]
        seconds = float((max(times, default=0) - min(times, default=0)) * (stream.time_base or 0))
        # By its length, since a clip that was trimmed on the phone still lists the frames that it no longer shows.
        if not times or seconds + 1 < 0.9 * float((stream.duration or 0) * (stream.time_base or 0)):
            raise unreadable("bad-video")
        return seconds, len(times), pixels
