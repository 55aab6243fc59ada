"""How long a scan takes, stage by stage, against `cv2.imread` on the same file; and how much memory it needs."""

from __future__ import annotations

import compileall
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import TypeVar

import cv2
import numpy as np

from benchmarks.boxes import deck_of, game_of
from benchmarks.fresh import photograph, real_tiles
from benchmarks.labels import PHOTOS, label_of
from benchmarks.players import play_through
from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.teaching.examples import Batch
from moutons.games.storage.box import Box
from moutons.vision import scan, scan_together
from moutons.vision.grid.detection import find_grid
from moutons.vision.grid.following import track
from moutons.vision.inference.scan import infer
from moutons.vision.inference.table import Table
from moutons.vision.photo.loading import load_photo
from moutons.vision.photo.pixels import encode
from moutons.vision.pipeline import observe
from moutons.vision.tiles.catalogue import Catalogue
from training.layouts import every_way_up, play

T = TypeVar("T")
STAGES = ("imread", "scan", "load", "grid", "observe", "infer")
_REPEATS = 5
_MEASURE = """
import sys
from moutons.vision import scan, scan_together
(scan_together if sys.argv[1].endswith(".mp4") else scan)(sys.argv[1])
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def twelve_megapixels() -> list[Path]:
    return [file for file in sorted((PHOTOS / "composed").glob("[oh]*.jpg")) if max(label_of(file)["size"]) == 4032]


def full_games(folder: Path) -> list[Path]:
    """Games of one box with the expansion, of 80 to 105 tiles."""
    deck = deck_of(0, None)
    return [game_of(deck, (0, n), n, 4032).save(folder / f"full-{n}.jpg") for n in (80, 85, 90, 95, 100, 105)]


def report(folder: Path) -> None:
    print(f"| photo | {' | '.join(STAGES)} | scan / imread | peak memory |\n|{'---|' * (len(STAGES) + 3)}")
    first, *full = full_games(folder)
    lessons = play_through(first).lessons
    report_row("12 MP, full games, box taught by one game", full, catalogue_of(lessons))
    report_row("12 MP, full games, nothing taught", [first, *full])
    report_row("12 MP, composed", twelve_megapixels())
    for count in (15, 30, 60, 120):
        rng = np.random.default_rng(count)
        shot = photograph(rng, play(rng, every_way_up(real_tiles()), count), long_side=4032)
        report_row(f"12 MP, {len(shot.tiles)} tiles", [shot.save(folder / "speed.jpg")])
    picture = np.asarray(cv2.imread(str(twelve_megapixels()[0])))
    for megapixels, scale in ((48, 2.0), (200, 4.05)):
        cv2.imwrite(
            str(folder / "large.jpg"), cv2.resize(picture, None, fx=scale, fy=scale), [cv2.IMWRITE_JPEG_QUALITY, 88]
        )
        report_row(f"{megapixels} MP", [folder / "large.jpg"])
    Box(folder / "taught").teach(Batch("first", "first", [lesson for _, lesson in lessons]))
    composed, empty, taught = twelve_megapixels(), folder / "empty", folder / "taught"
    report_command(
        {"composed": (composed, empty), "composed, taught": (composed, taught), "full games, taught": (full, taught)}
    )
    report_several()


def report_command(sets: dict[str, tuple[list[Path], Path]]) -> None:
    """Times the whole command, in turn with a Python process that only reads the picture."""
    compileall.compile_dir(Path(__file__).parents[1], quiet=1, rx=re.compile(r"[/\\](\.|build)"))  # as a first run does
    reading = [sys.executable, "-c", "import cv2, sys; cv2.imread(sys.argv[1])"]
    print("\n| 12 MP | Python and imread | moutons scan | ratio |\n|---|---|---|---|")
    for name, (photos, data) in sets.items():
        scanning = [sys.executable, "-m", "moutons.cli.main", "scan", "--json", "--data-dir", str(data)]
        runs = [
            [
                _seconds(partial(subprocess.run, [*command, photo], capture_output=True, check=True))
                for command in (reading, scanning)
            ]
            for photo in photos * 2
        ]
        theirs, ours = np.median(runs, axis=0)
        print(
            f"| {name} | {1000 * theirs:.0f} | {1000 * ours:.0f} | {median(b / a for a, b in runs):.1f} |", flush=True
        )


def report_several() -> None:
    """Times sweeps and sets of photos, each against a 12 MP scan that is timed in turn with it."""
    photos = twelve_megapixels()
    pair = sorted((PHOTOS / "several" / "glare-01").iterdir())
    frames = [encode(load_photo(each).resized(960)) for each in sorted((PHOTOS / "composed").glob("webcam-*.jpg"))]
    trails = [track(load_photo(frame), None).lattice for frame in frames]
    jobs: dict[str, tuple[Callable[[], object], int, Path | None]] = {
        f"{count} photos together": (partial(scan_together, pair * (count // 2)), 1, None) for count in (2, 6, 12)
    }
    for video in sorted((PHOTOS / "several").glob("sweep-*/*")):
        jobs[video.parent.name] = partial(scan_together, [video]), 1, video
    following = lambda: [track(load_photo(f), t) for f, t in zip(frames, trails, strict=True)]  # noqa: E731
    jobs["following a webcam, for each frame"] = following, len(frames), None
    print("\n| | ms | 12 MP scans | peak memory |\n|---|---|---|---|")
    for name, (job, count, file) in jobs.items():
        ours, scans = zip(
            *((_seconds(job) / count, median(_seconds(partial(scan, p)) for p in photos)) for _ in range(3)),
            strict=True,
        )
        memory = _peak_memory(file) if file else ""
        print(f"| {name} | {1000 * median(ours):.0f} | {median(ours) / median(scans):.2f} | {memory} |", flush=True)


def _seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def report_row(name: str, photos: list[Path], catalogue: Catalogue | None = None) -> None:
    """Milliseconds by the clock: the median of each photo's repeats, and then of the photos."""
    times = [_times(photo, catalogue or Catalogue()) for photo in photos]
    ratios = [each["scan"] / each["imread"] for each in times]
    figures = [f"{1000 * median(each[stage] for each in times):.0f}" for stage in STAGES]
    ratio = f"{median(ratios):.1f}" + (f" (at worst {max(ratios):.1f})" if len(ratios) > 1 else "")
    print(
        f"| {name} | {' | '.join(figures)} | {ratio} | {_peak_memory(photos[-1]) if catalogue is None else ''} |",
        flush=True,
    )


def _times(file: Path, catalogue: Catalogue) -> dict[str, float]:
    times = defaultdict(list)

    def timed(stage: str, step: Callable[..., T], *arguments: object) -> T:
        start = time.perf_counter()
        result = step(*arguments)
        times[stage].append(time.perf_counter() - start)
        return result

    for _ in range(_REPEATS):
        timed("imread", cv2.imread, str(file))
        timed("scan", lambda: scan(file, catalogue=catalogue).to_json())
        photo = timed("load", load_photo, file)
        timed("grid", find_grid, photo)
        timed("infer", infer, Table.of(timed("observe", observe, load_photo(file), None, catalogue)))
    return {stage: median(seconds) for stage, seconds in times.items()}


def _peak_memory(photo: Path) -> str:
    """The peak memory of a process that does nothing but this scan. Only Linux tells."""
    if sys.platform != "linux":
        return ""
    kilobytes = subprocess.run([sys.executable, "-c", _MEASURE, photo], capture_output=True, check=True).stdout
    return f"{int(kilobytes) / 1024:.0f} MB"
