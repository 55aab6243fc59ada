"""Whether a box slows down as it learns: `python -m benchmarks.box_size`. It needs the labelled photos.

The status is 1 if the scan command, the server's start or an answer takes over 1.5 times the processor time that it
takes with an empty box.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median

import cv2
import numpy as np
import psutil

from benchmarks.accuracy import composed
from benchmarks.editions import PONDS, with_ponds
from benchmarks.fresh import real_tiles
from benchmarks.labels import REAL, label_of, require_photos
from benchmarks.load import expect, serving
from moutons.calibration.teaching.examples import Batch
from moutons.calibration.teaching.lessons import Lesson
from moutons.calibration.templates.examples import MARGIN
from moutons.games.storage.box import Box
from moutons.scorer import parse_face
from moutons.vision.photo.loading import load_photo
from moutons.vision.tiles.crops import cut_crops, cut_out
from training.brush import Array, Rng

MAX_RATIO = 1.5
JUDGED = ("scan command", "server's start", "an answer")
_EACH, _SIZE = 10, 128  # lessons of one game; pixels of one

Times = dict[str, list[tuple[float, float]]]  # seconds by the clock and of the processor


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=2000, help="how many are taught (default: 2000)")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    require_photos(parser)
    empty: Times = defaultdict(list)
    full: Times = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        taught = Path(scratch, "taught")
        fill(taught, args.pictures)
        with _timed(full["first scan, which derives"]):
            _scan(taught)
        for number in range(args.repeats):  # in turn, so that a busy machine slows both alike
            _measure(Path(scratch, f"empty-{number}"), empty)
            _measure(shutil.copytree(taught, Path(scratch, f"full-{number}")), full)

    print(f"| ms by the clock / of the processor | empty box | {args.pictures} pictures | ratio |\n|---|---|---|---|")
    ratios = {}
    for name, times in full.items():
        ours, base = ([median(each) for each in zip(*own, strict=True)] for own in (times, empty[name] or times))
        ratios[name] = np.divide(ours, base)
        before = "{:.0f} / {:.0f}".format(*np.multiply(base, 1000)) if empty[name] else ""
        ratio = "{:.2f} / {:.2f}".format(*ratios[name]) if name in JUDGED else ""
        print(f"| {name} | {before} | {1000 * ours[0]:.0f} / {1000 * ours[1]:.0f} | {ratio} |")
    return int(any(ratios[name][1] > MAX_RATIO for name in JUDGED))


def fill(folder: Path, count: int) -> None:
    """Teaches a box games in two editions, and with ponds. One in three teaches single sides, the others faces."""
    rng, box = np.random.default_rng(0), Box(folder)
    sets = [_tiles_of(file) for file in composed("ordinary") + composed("hard") + composed("reprint")]
    flooded = with_ponds(PONDS["turquoise"])(rng, real_tiles())[-22:]
    sets += 6 * [[(each.sides + each.marks, _with_margin(each.picture)) for each in flooded]]
    for game, start in enumerate(range(0, count, _EACH)):
        tiles, lessons = sets[game % len(sets)], []
        for number in rng.permutation(len(tiles))[: min(_EACH, count - start)]:
            face = parse_face(tiles[number][0])
            lesson = Lesson(f"{100 * number},0", face, face.sides, _photographed(rng, tiles[number][1]))
            lessons.append(lesson if game % 3 else replace(lesson, face=None, sides=(face.sides[0], None, None, None)))
        box.teach(Batch(f"game {game}", f"photo {game}", lessons))


def _tiles_of(file: Path) -> list[tuple[str, Array]]:
    photo, tiles = load_photo(file), label_of(file)["tiles"]
    quads = {(tile["row"], tile["col"]): np.array(tile["corners"]) for tile in tiles}
    return [
        (tile["face"], light.undo(cut_out(photo, quad, _SIZE, MARGIN)))
        for tile, quad, light in zip(tiles, quads.values(), cut_crops(photo, quads).lights, strict=True)
    ]


def _with_margin(picture: Array) -> Array:
    margin = round(len(picture) * MARGIN)
    wide = cv2.copyMakeBorder(picture, margin, margin, margin, margin, cv2.BORDER_REFLECT)
    return cv2.resize(wide, (_SIZE, _SIZE), interpolation=cv2.INTER_AREA)


def _photographed(rng: Rng, picture: Array) -> bytes:
    """A JPEG of a tile, moved and tinted so that no two are alike."""
    moved = np.roll(picture, rng.integers(-2, 3, 2), axis=(0, 1)) * rng.normal(1, 0.04, 3)
    noisy = (moved + rng.normal(0, 2, picture.shape)).clip(0, 255).astype(np.uint8)
    return cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes()


def _scan(folder: Path) -> None:
    command = [sys.executable, "-m", "moutons.cli.main", "scan", str(REAL), "--data-dir", str(folder)]
    subprocess.run(command, check=True, capture_output=True)


def _measure(folder: Path, times: Times) -> None:
    with _timed(times["scan command"]):
        _scan(folder)
    start = time.perf_counter()
    with serving(folder) as (server, port):
        expect(port, "GET", "/page/pulse")
        process = psutil.Process(server.pid)
        times["server's start"].append((time.perf_counter() - start, _used(process)))
        with _timed(times["My box"], process):
            expect(port, "GET", "/page/box")
        game = f"/page/games/{expect(port, 'POST', '/api/games', REAL.read_bytes())['id']}"
        for number in range(0, 40, 5):
            shown = expect(port, "GET", game)
            tile = shown["scan"]["tiles"][number]
            answer = {"version": shown["versions"]["table"], "tiles": [{"id": tile["id"], "face": tile["face"]}]}
            with _timed(times["an answer"], process):
                expect(port, "POST", f"{game}/answer", answer)


@contextmanager
def _timed(times: list[tuple[float, float]], process: psutil.Process | None = None) -> Iterator[None]:
    """Times a block. The processor time is the process's, or else that of the commands which end meanwhile."""
    start, used = time.perf_counter(), _used(process)
    yield
    times.append((time.perf_counter() - start, _used(process) - used))


def _used(process: psutil.Process | None) -> float:
    if process:
        return float(sum(sum(each.cpu_times()[:2]) for each in [process, *process.children()]))
    return float(sum(psutil.Process().cpu_times()[2:4]))


if __name__ == "__main__":
    sys.exit(main())
