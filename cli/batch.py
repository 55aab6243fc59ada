"""Runs `moutons scan` over its photos, and prints each result as it comes."""

import argparse
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import cv2

from moutons.calibration import BOX_FILE, DataFolderError, taught_catalogue
from moutons.cli.drawings import check_output, save_drawing
from moutons.cli.explain import explain, explained
from moutons.cli.options import UsageError, data_dir_from
from moutons.cli.output import echo, echo_json, localize, message_of, warn
from moutons.cli.report import format_score
from moutons.scorer import Setup, format_board
from moutons.scorer.board.board import Cell
from moutons.scorer.words import gettext, ngettext, printable
from moutons.vision.arrays import Picture
from moutons.vision.draw.debug import STEPS
from moutons.vision.draw.mosaic import Mosaic
from moutons.vision.draw.overlay import draw_grid, draw_overlay
from moutons.vision.errors import PhotoError
from moutons.vision.inference.scan import Scan
from moutons.vision.merging.parts import table_of
from moutons.vision.photo.loading import load_photo
from moutons.vision.photo.webcam import capture
from moutons.vision.pipeline import locate, observe, observe_grid, scan_photo
from moutons.vision.threads import run_in_parallel
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.together import Reader, is_video, merge_files


@dataclass
class ScanRun:
    """One run of `moutons scan`, with its exit status so far."""

    args: argparse.Namespace
    setup: Setup
    status: int = 0

    def run(self, names: Sequence[str]) -> int:
        tables = [names] if self.args.together else [[name] for name in names]
        folders = _debug_folders(self.args.debug, names) if self.args.debug else {}
        for number, files in enumerate(tables, start=1):
            name = files[0]
            if len(tables) > 1:
                warn(f"[{number}/{len(names)}] {printable(name)}")
                if not self.args.json:
                    echo("\n" * (number > 1) + f"== {printable(name)}")
            try:
                if self.args.together or (self.args.camera is None and is_video(name)):
                    self._scan_together(files)
                else:
                    self._scan(name, folders.get(number))
            except PhotoError as error:
                self.status = 1
                if self.args.json:
                    self._print(name, error.to_json(), "")
                else:
                    warn(error, about=name)
        return self.status

    @cached_property
    def _catalogue(self) -> Catalogue:
        folder = data_dir_from(self.args)
        try:
            # With no box, there is no need to load all that learns.
            return taught_catalogue(folder) if os.path.lexists(folder / BOX_FILE) else Catalogue()
        except DataFolderError as error:
            warn(gettext("{trouble} Scanning without your taught tiles.", trouble=message_of(error)))
            return Catalogue()

    def _scan(self, name: str, folder: Path | None) -> None:
        args = self.args
        read = partial(load_photo, name) if args.camera is None else partial(capture, args.camera)
        photo, _ = run_in_parallel(read, lambda: args.grid_only or self._catalogue)  # decoding leaves Python free
        watch = partial(self._save_steps, folder)
        if args.grid_only:
            grid = locate(photo, args.corners, watch)
            self._print(name, grid.to_json(), _describe_grid(grid.tiles))
            overlay = partial(draw_grid, photo, {cell: tile.corners for cell, tile in grid.tiles.items()})
        else:
            scan = scan_photo(photo, self.setup, args.corners, self._catalogue, watch)
            self._print_scan(name, scan, {})
            overlay = partial(draw_overlay, photo, scan)
        if args.overlay:
            self._save(args.overlay, overlay())

    def _scan_together(self, names: Sequence[str]) -> None:
        args = self.args
        for option in (option for option in ("corners", "debug") if getattr(args, option)):
            warn(
                gettext("{option} goes with a photo, and is ignored for a video", option=f"--{option}"), about=names[0]
            )
        observer = observe_grid if args.grid_only else partial(observe, catalogue=self._catalogue)
        merged_files = merge_files(
            _with_progress(names), Reader(observer, bool(args.overlay), _show_progress, args.layout and args.layout - 1)
        )
        self.status |= any(isinstance(why, PhotoError) for why in merged_files.left_out.values())
        files = {
            "photos": [{"photo": n, "merged": merged} for n, merged in zip(names, merged_files.merged, strict=True)]
        }
        mosaic = Mosaic(table_of(merged_files.views))
        if args.grid_only:
            tiles, warnings = merged_files.grid(), merged_files.warnings
            fields = {"tiles": list(tiles.values()), "warnings": [warning.to_json() for warning in warnings]}
            cells = [(tile["row"], tile["col"]) for tile in tiles.values()]
            self._print(
                names[0], files | fields, "\n".join([_describe_grid(cells), *(localize(w.text) for w in warnings)])
            )
            overlay = partial(draw_grid, quads=dict(zip(cells, map(mosaic.corners, tiles), strict=True)))
        else:
            scan = merged_files.scan(self.setup)
            self._print_scan(names[0], scan, files)
            overlay = partial(draw_overlay, scan=mosaic.showing(scan))
        if args.overlay:
            self._save(args.overlay, overlay(mosaic.draw(merged_files.photo_of)))

    def _print_scan(self, name: str, scan: Scan, files: Mapping[str, Any]) -> None:
        cell, parts = self.args.explain, [format_board(scan.board)]
        parts.append(format_score(scan.score, scan.questions, scan.warnings, scan.certain))
        if cell:
            parts.append("\n" + explain(scan.board, scan.score, cell))
        fields = {**files, **scan.to_json(), "setup": self.setup.to_json(), **explained(scan.score, cell)}
        self._print(name, fields, "\n".join(parts))

    def _print(self, name: str, fields: dict[str, Any], text: str) -> None:
        if self.args.json:
            echo_json({"photo": name, **fields})
        else:
            echo(text)

    def _save_steps(self, folder: Path | None, pictures: Iterable[tuple[str, Picture]]) -> None:
        if folder is not None:
            for step, picture in pictures:
                self._save(folder / f"{step}.png", picture)

    def _save(self, file: Path, picture: Picture) -> None:
        with suppress(OSError):  # the write then fails too, and says why
            file.parent.mkdir(parents=True, exist_ok=True)
        if not save_drawing(file, cv2.imencode(file.suffix, picture)[1].tobytes()):
            self.status = 1


def _debug_folders(root: Path, names: Sequence[str]) -> dict[int, Path]:
    """Each photo's folder, by its number from 1. Raises `UsageError` if a picture there would destroy something."""
    folders = {n: root / f"{n}-{Path(name).stem}" if names[1:] else root for n, name in enumerate(names, start=1)}
    for folder in (root, *folders.values()):
        if os.path.isfile(folder):  # noqa: PTH113, for Path raises on a name that is too long
            raise UsageError(
                gettext("--debug takes a folder, but {file} is a file. Is a name missing after --debug?", file=folder)
            )
    photos = set(map(os.path.realpath, names))
    for file in (folder / f"{step}.png" for folder in folders.values() for step in STEPS):
        check_output("--debug", file)
        if os.path.realpath(file) in photos:
            raise UsageError(gettext("{option} would overwrite the photo: give it another name", option="--debug"))
    return folders


def _with_progress(names: Sequence[str]) -> Iterator[str]:
    for number, name in enumerate(names, start=1):
        if names[1:]:
            warn(f"[{number}/{len(names)}] {printable(name)}")
        yield name


def _show_progress(share: float) -> None:
    """Show a percentage on a terminal, where the next line covers it."""
    if sys.stderr and sys.stderr.isatty():
        print(f"{share:4.0%}" if share < 1 else " " * 4, end="\r", file=sys.stderr, flush=True)


def _describe_grid(tiles: Collection[Cell]) -> str:
    rows, cols = (range(max(axis) + 1) for axis in zip(*tiles, strict=True))
    lines = [" ".join("#" if (row, col) in tiles else "." for col in cols) for row in rows]
    return "\n".join([*lines, "", localize(ngettext("{n} tile", "{n} tiles", len(tiles)))])
