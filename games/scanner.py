"""Reads photos a few at a time, so that memory stays bounded and pages still answer."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import IO, TypeVar

from moutons.games.errors import GameError
from moutons.games.storage.rows import Rows
from moutons.scorer.words import gettext
from moutons.vision.errors import PhotoError
from moutons.vision.inference.layers import Layer
from moutons.vision.merging.frames import Progress
from moutons.vision.merging.parts import Part, View
from moutons.vision.photo.limits import release_freed_memory
from moutons.vision.photo.loading import load_photo
from moutons.vision.photo.pixels import Photo
from moutons.vision.photo.samples import is_sample
from moutons.vision.pipeline import observe, observe_rows
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.observation import Observation
from moutons.vision.together import Reader, is_video

READERS = 2
MAX_QUEUED = 16  # being read or waiting; each holds one of the server's threads
MAX_PHOTO_BYTES = 50 * 1024 * 1024

T = TypeVar("T")


@dataclass(frozen=True)
class Upload:
    """A file that has been read: the one view of a photo, or those of a video."""

    name: str
    sample: bool  # whether it is one of our own, however it was sent
    views: Sequence[View]


class Scanner:
    """The queue of the readers. Its methods wait their turn, unless the queue is full. They raise `PhotoError`."""

    def __init__(self, catalogue: Callable[[], Catalogue] = Catalogue) -> None:
        self._catalogue = catalogue
        # The allocator keeps memory for each thread that once used it, so the same few threads do all the reading.
        self._readers = ThreadPoolExecutor(READERS, "scan")
        self._previewer = ThreadPoolExecutor(1, "preview")  # its own, so that a webcam never waits for a video
        self._places = threading.Semaphore(MAX_QUEUED)

    def upload(self, file: IO[bytes], name: str, *, need_grid: bool = False, progress: Progress = bool) -> Upload:
        """Reads a photo or a video that is to be a table by itself."""

        def job() -> Upload:
            if is_video(file):
                return self._addition(file, name, None, progress)
            photo, sample = _load(file)
            try:
                observation = observe(photo, None, None if sample else self._catalogue())
            except PhotoError as error:
                if need_grid or error.cause != "no-grid":
                    raise
                observation = Observation(photo.size)
            return Upload(name, sample, [View(Layer(observation), {}, photo.jpeg)])

        return self.run(job)

    def addition(self, file: IO[bytes], name: str, table: Part, progress: Progress) -> Upload:
        """Reads a photo or a video that is to join a table."""
        return self.run(partial(self._addition, file, name, table, progress))

    def rows(self, file: IO[bytes]) -> Rows:
        """Reads a photo of tiles that are to be taught."""

        def job() -> Rows:
            photo, sample = _load(file)
            if sample:
                raise GameError("sample")
            return Rows(photo.fingerprint, photo.jpeg, observe_rows(photo, self._catalogue()))

        return self.run(job)

    def preview(self, file: IO[bytes], look: Callable[[Photo], T]) -> T:
        """Looks at one frame of a webcam."""
        return self.run(lambda: look(_load(file)[0]), self._previewer)

    def run(self, job: Callable[[], T], workers: ThreadPoolExecutor | None = None) -> T:
        if not self._places.acquire(blocking=False):
            raise GameError("busy")
        try:
            return (workers or self._readers).submit(job).result()
        finally:
            self._places.release()
            if not workers:
                release_freed_memory()

    def close(self) -> None:
        self._readers.shutdown()
        self._previewer.shutdown()

    def _addition(self, file: IO[bytes], name: str, table: Part | None, progress: Progress) -> Upload:
        source, sample = (file, False) if is_video(file) else _load(file)
        observer = partial(observe, catalogue=None if sample else self._catalogue())
        return Upload(name, sample, Reader(observer, True, progress).part_of(source, 0, table).views)


def photo_too_large() -> PhotoError:
    return PhotoError("too-large", "too-many-bytes", gettext("This photo is over 50 MB. Send a smaller copy."))


def _load(file: IO[bytes]) -> tuple[Photo, bool]:
    """The photo, and whether it is a sample."""
    data = file.read(MAX_PHOTO_BYTES + 1)  # only now: while it waits, an upload stays on the disk
    if len(data) > MAX_PHOTO_BYTES:
        raise photo_too_large()
    return load_photo(data), is_sample(data)
