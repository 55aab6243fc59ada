"""Reads photos a few at a time, so that memory stays bounded and pages still answer."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import IO, TypeVar

from moutons.vision.errors import PhotoError
from moutons.vision.merging.parts import Part
from moutons.vision.photo.loading import load_photo
from moutons.vision.photo.pixels import Photo
from moutons.vision.photo.samples import is_sample
from moutons.vision.pipeline import observe, observe_rows
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.observation import Observation
from moutons.vision.together import Reader, is_video
from moutons.web.refusals import MAX_UPLOAD_BYTES, RefusalError, too_many_bytes
from moutons.web.storage.games import Upload
from moutons.web.storage.rows import Rows

AT_ONCE = 2
MAX_IN_HAND = 16  # being read or waiting; each holds one of the server's threads

T = TypeVar("T")
Report = Callable[[float], None]  # how much of a video has been read


def _unheard(_: float) -> None:
    pass


class Scanner:
    """Each method waits for its turn. They raise `PhotoError`, or `RefusalError` at once if the queue is full."""

    def __init__(self, catalogue: Callable[[], Catalogue] = Catalogue) -> None:
        self._catalogue = catalogue
        # The allocator keeps memory for each thread that once used it, so the same few threads do all the reading.
        self._readers = ThreadPoolExecutor(AT_ONCE, "scan")
        self._counting = threading.Lock()
        self._in_hand = 0

    def upload(self, file: IO[bytes], name: str, *, need_grid: bool = False, report: Report = _unheard) -> Upload:
        def job() -> Upload:
            if is_video(file):
                return self._view(file, name, None, report)[0]
            photo, sample = _load(file)
            try:
                observation = observe(photo, None, None if sample else self._catalogue())
            except PhotoError as error:
                if need_grid or error.cause != "no-grid":
                    raise
                observation = Observation(photo.size)
            return Upload(name, sample, photo.jpeg, observation)

        return self.in_turn(job)

    def view(self, file: IO[bytes], name: str, table: Part, report: Report) -> tuple[Upload, Part]:
        """A photo or a video that is to join a table."""
        return self.in_turn(lambda: self._view(file, name, table, report))

    def _view(self, file: IO[bytes], name: str, table: Part | None, report: Report) -> tuple[Upload, Part]:
        source, sample = (file, False) if is_video(file) else _load(file)
        observer = partial(observe, catalogue=None if sample else self._catalogue())
        part = Reader(observer, True, report).part_of(source, 0, table)
        views = [(view.layer, view.jpeg) for view in part.views]
        return Upload(name, sample, views[0][1], views[0][0].observation, views), part

    def rows(self, file: IO[bytes]) -> Rows:
        def job() -> Rows:
            photo, sample = _load(file)
            if sample:
                raise RefusalError("sample")
            return Rows(photo.fingerprint, photo.jpeg, observe_rows(photo, self._catalogue()))

        return self.in_turn(job)

    def close(self) -> None:
        self._readers.shutdown()

    def in_turn(self, job: Callable[[], T]) -> T:
        with self._counting:
            if self._in_hand >= MAX_IN_HAND:
                raise RefusalError("busy")
            self._in_hand += 1
        try:
            return self._readers.submit(job).result()
        finally:
            with self._counting:
                self._in_hand -= 1


def _load(file: IO[bytes]) -> tuple[Photo, bool]:
    """The photo, and whether it is one of our samples, however it was sent."""
    data = file.read(MAX_UPLOAD_BYTES + 1)  # only now: while it waits, an upload stays on the disk
    if len(data) > MAX_UPLOAD_BYTES:
        raise too_many_bytes()
    return load_photo(data), is_sample(data)
