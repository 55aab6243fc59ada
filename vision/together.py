"""The recipe for several photos, or a sweep, of one table."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO, Any, cast

from numpy.typing import ArrayLike

from moutons.scorer import Setup
from moutons.scorer.board.board import Cell
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.scorer.words import gettext
from moutons.vision.errors import PhotoError
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.scan import Scan, infer, with_sources
from moutons.vision.inference.warnings import LeftOut
from moutons.vision.merging.aligning import MISFITS, Misfit
from moutons.vision.merging.frames import Progress, Still, stills_of
from moutons.vision.merging.parts import Part, View, grouped, table_of
from moutons.vision.merging.sweep import side_by_side, swept
from moutons.vision.photo.file_kinds import HEAD, container_of, unreadable
from moutons.vision.photo.loading import Source, load_photo
from moutons.vision.photo.pixels import Photo
from moutons.vision.pipeline import observe
from moutons.vision.settings import DEFAULTS, Settings
from moutons.vision.threads import limit_blas_threads
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.observation import Observation

Observer = Callable[[Photo, ArrayLike | None], Observation]  # given the corners of one tile, or not


def scan_together(
    photos: Iterable[Source],
    setup: Setup = DEFAULT_SETUP,
    *,
    catalogue: Catalogue | None = None,
    settings: Settings = DEFAULTS,
) -> Scan:
    """Read and score photos and short videos of one table, the oldest first. Raises `PhotoError` if none can be read.

    One that cannot be read, or has no place on the table, is left out with a warning.
    """
    if isinstance(photos, str | bytes | os.PathLike):
        photos = [photos]
    with limit_blas_threads():
        return merge_files(
            photos, Reader(partial(observe, catalogue=catalogue, settings=settings), settings=settings)
        ).scan(setup, settings)


@dataclass(frozen=True)
class Reader:
    """Reads a file into its part of a table."""

    observer: Observer
    keep: bool = False  # whether a photo's view keeps its JPEG, as a frame's does
    progress: Progress = bool  # of a video
    layout: int | None = None  # the one to read, from 0, of a video that shows several
    settings: Settings = DEFAULTS

    def part_of(self, source: Source | Photo, file: int, table: Part | None = None) -> Part:
        """Reads a file. Of several layouts in it, it takes the one that fits the `table`. Raises `PhotoError`."""
        with as_video(b"" if isinstance(source, Photo) else source) as video:
            if video:
                return self._sweep(*video, file, table)
        photo = source if isinstance(source, Photo) else load_photo(source)
        part = self._part(photo, self.observer(photo, None), file)
        layouts = part.views[0].layer.observation.layouts
        for layout in layouts[1:] if table and isinstance(table.place_of(part), Misfit) else ():
            with suppress(PhotoError):
                other = self._part(photo, self.observer(photo, layout.corners), file)
                if table and not isinstance(table.place_of(other), Misfit):
                    return other
        return part

    def _part(self, photo: Photo, observation: Observation, file: int) -> Part:
        return Part([View.of(photo, Layer(observation, file=file), photo.jpeg if self.keep else b"")], self.settings)

    def _sweep(self, source: IO[bytes], container: str, file: int, table: Part | None) -> Part:
        try:
            from moutons.vision.photo.video import open_video  # slow to load, and on a Mac it prints a warning
        except ImportError:  # PyAV is not built for older Macs
            raise unreadable("no-video") from None

        def read(still: Still) -> list[View]:
            photo, found = Photo.decoded(still.jpeg, still.size), []
            with suppress(PhotoError):
                found.append(self.observer(photo, None))
                found += [self.observer(photo, layout.corners) for layout in found[0].layouts[1:]]
            layers = (Layer(replace(each, layouts=()), file=file, frame=still.frame) for each in found)
            return [View.of(photo, layer, still.jpeg) for layer in layers]

        with open_video(source, container) as video:
            stills = stills_of(video, lambda share: self.progress(share / 2))
        layouts = swept(stills, read, lambda share: self.progress((1 + share) / 2), self.settings) if stills else []
        if not layouts:
            text = gettext("No tiles were found in this video. Carry the phone slowly over the table, looking down.")
            raise PhotoError("no-tiles", "empty-video", text)
        if table:
            return next((each for each in layouts if not isinstance(table.place_of(each), Misfit)), layouts[0])
        if self.layout is None:
            return side_by_side(layouts)
        if self.layout >= len(layouts):
            raise PhotoError("no-tiles", "no-layout", gettext("This video does not show so many layouts."))
        return layouts[self.layout]


@dataclass(frozen=True)
class MergedFiles:
    """Several files as one table, and why any was left out."""

    views: Sequence[View]  # as they were taken
    count: int  # of files
    left_out: dict[int, Misfit | PhotoError] = field(default_factory=dict)
    videos: Collection[int] = ()

    @property
    def merged(self) -> tuple[bool, ...]:
        return tuple(file not in self.left_out for file in range(self.count))

    @property
    def warnings(self) -> list[LeftOut]:
        return [
            LeftOut(file, why.cause, MISFITS[why] if isinstance(why, Misfit) else why.text, file in self.videos)
            for file, why in sorted(self.left_out.items())
        ]

    def photo_of(self, layer: Layer) -> Photo:
        """A layer's photo, if the reader kept it."""
        return Photo.decoded(next(view.jpeg for view in self.views if view.layer is layer), layer.observation.size)

    def grid(self) -> dict[Cell, dict[str, Any]]:
        """The JSON of each tile without its face, by its id."""
        table = table_of(self.views)
        tiles = {cell: (each, table.layer_at(cell)) for cell, each in table.cells.items() if each.holds_tile}
        top, left = (min(axis) for axis in zip(*tiles, strict=True))
        return {
            (row, col): {"row": row - top, "col": col - left, "confidence": round(each.presence, 3)}
            | {"corners": each.corners.round(1).tolist(), "photo": layer.file}
            | ({} if layer.frame is None else {"frame": layer.frame})
            for (row, col), (each, layer) in tiles.items()
        }

    def scan(self, setup: Setup, settings: Settings = DEFAULTS) -> Scan:
        table = table_of(self.views)
        scan = with_sources(infer(table, setup=setup, settings=settings), table, self.merged)
        warnings = (*self.warnings, *scan.warnings)
        return replace(scan, warnings=warnings, certain=False, decided=False) if self.left_out else scan


def merge_files(sources: Iterable[Source], reader: Reader) -> MergedFiles:
    """Merges files into the table that most of them show, or else the first. Raises `PhotoError` if none is read."""
    table: Part | None = None
    waiting: dict[Part, Misfit] = {}
    errors: dict[int, PhotoError] = {}
    videos, file = set(), -1
    for file, source in enumerate(sources):
        if is_video(source):
            videos.add(file)
        try:
            part = reader.part_of(source, file, table)
        except PhotoError as error:
            errors[file] = error
        else:
            table, waiting = (table, table.join([part, *waiting])) if table else (part, {})
    if table is None:
        raise errors.get(0) or PhotoError("unreadable", "no-file", gettext("Give at least one photo."))
    groups = [table, *grouped(sorted(waiting, key=lambda part: min(_files(part))))]
    table = max(groups, key=lambda group: len(_files(group)))
    if table is not groups[0]:
        waiting = dict.fromkeys(groups, Misfit.STRANGER)
    misfits = {
        file: why.said_of(file in videos) for part, why in waiting.items() for file in _files(part) - _files(table)
    }
    return MergedFiles(table.in_order(), file + 1, {**errors, **misfits}, videos)


def _files(part: Part) -> set[int]:
    return {view.layer.file for view in part.views}


def is_video(source: Source) -> bool:
    with as_video(source) as video:
        return video is not None


@contextmanager
def as_video(source: Source) -> Iterator[tuple[IO[bytes], str] | None]:
    """Opens a video, and names its container. What cannot be opened is left to fail as a photo."""
    with ExitStack() as files:
        found = None
        with suppress(OSError, ValueError, TypeError):
            if isinstance(source, bytes | bytearray | memoryview):
                source = io.BytesIO(source)
            elif isinstance(source, str | os.PathLike) and Path(source).is_file():
                source = files.enter_context(Path(source).open("rb"))
            if getattr(source, "seekable", bool)():
                file = cast(IO[bytes], source)
                start, container = file.tell(), container_of(file.read(HEAD))
                file.seek(start)
                found = (file, container) if container else None
        yield found
