"""Several photos and sweeps of one table: `python -m benchmarks.scanner --only several`.

`python -m benchmarks.several` measures only the small videos that an iPhone films from the page.
"""

from __future__ import annotations

import argparse
import json
import math
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import av
import cv2
import numpy as np

from benchmarks import fresh
from benchmarks.labels import PHOTOS, checker, owned
from moutons.scorer import Board, format_board, parse_face, score
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision import PhotoError
from moutons.vision.pipeline import observe, observe_grid
from moutons.vision.together import Reader, merge_files
from training import camera, surfaces
from training.brush import Array, Rng, any_angle, blended, pick, project, rgb, shift, zoom
from training.layouts import every_way_up, play
from training.table import Cardboard, Table

HELD_OUT = 70_000
KINDS = ("halves", "glare", "later", "hunter", "stranger")
_COLUMNS = ("sets", "board exact", "certain and right", "silently wrong", "change shown", "false change")
_SMALL, _RATE, _BITS = (480, 360), 30, 800_000  # an iPhone's video from a page: pixels, and frames and bits a second
# Tiles along the picture's long side, and lengths of that side that pass each second.
_SWEEPS = ((4, 0.4), (6, 0.4), (8, 0.4), (10, 0.4), (13, 0.4), (17, 0.4), (24, 0.4), (8, 1.2))


def shared_sets() -> dict[str, list[Path]]:
    """The labelled sets of several photos. Each is a folder, with its label beside it."""
    sets = defaultdict(list)
    for label in sorted((PHOTOS / "several").glob("*.json")):
        sets[label.stem.split("-")[0]].append(label.with_suffix(""))
    return sets


def tally_together(folders: Iterable[Path]) -> Counter[str]:
    counts = Counter[str]()
    for folder in folders:
        label = json.loads(folder.with_suffix(".json").read_text(encoding="utf-8"))
        reader = Reader(partial(observe, catalogue=owned(None, label)) if "points" in label else observe_grid)
        try:
            merged_files = merge_files(sorted(folder.iterdir()), reader)
        except PhotoError as error:
            counts.update(["sets", f"told {error.cause}"])
            continue
        result = (
            merged_files.scan(DEFAULT_SETUP).to_json() if "points" in label else {"tiles": merged_files.grid().values()}
        )
        judged = checker().judge_together(
            result | {"photos": [{"merged": each} for each in merged_files.merged]}, label
        )
        counts.update({f"told {warning['kind']}" for warning in result.get("warnings", ())})
        changed = any(view.layer.changed for view in merged_files.views)
        expected = folder.name.startswith(("later", "hunter")) or "more tiles" in label.get("notes", "")
        counts.update(judged + Counter({"change shown" if expected else "false change": int(changed)}))
        if not judged["board exact"] or judged["silently wrong"] or changed != expected:
            print(f"  ({folder.name}: {dict(judged)}, merged {merged_files.merged}, changed {changed})")
    return counts


def report(folder: Path, seeds: range) -> None:
    print(f"| set | {' | '.join(_COLUMNS)} |\n|{'---|' * (len(_COLUMNS) + 1)}")
    rows: dict[str, Iterable[Path]] = {f"several/{name}": sets for name, sets in shared_sets().items()}
    rows |= {f"fresh {kind}": [fresh_set(seed, kind, folder) for seed in seeds] for kind in KINDS}
    for name, sets in rows.items():
        counts = tally_together(sets)
        print(f"| {name} | {' | '.join(str(counts[column]) for column in _COLUMNS)} |", flush=True)


def fresh_set(seed: int, kind: str, folder: Path) -> Path:
    """Two photos from two chairs, each in its own light."""
    rng = np.random.default_rng([seed, KINDS.index(kind)])
    deck = fresh.real_tiles()
    games = (fresh.with_one_square(play(rng, every_way_up(deck), int(rng.integers(30, 75)))) for _ in range(99))
    layouts = [next(game for game in games if kind != "hunter" or ":wolf" in {t.marks for t in game.values()})] * 2
    if kind == "later":
        layouts[0] = dict(list(layouts[1].items())[:-3])
    elif kind == "hunter":
        wolf = next(cell for cell, tile in layouts[0].items() if tile.marks == ":wolf")
        layouts[1] = layouts[0] | {wolf: deck[-1]}
    elif kind == "stranger":
        layouts[1] = next(games)
    folder = folder / f"{kind}-{seed}"
    folder.mkdir(exist_ok=True)
    for number, (layout, framed) in enumerate(zip(layouts, _framings(rng, layouts, kind), strict=True)):
        cv2.imwrite(str(folder / f"{number}.jpg"), view_of(rng, layout, framed, glare=kind == "glare"))
    return _labelled(folder, layouts[kind != "stranger"], merges=kind != "stranger")


def _labelled(folder: Path, truth: fresh.Layout, merges: bool = True) -> Path:
    board = Board({cell: parse_face(tile.sides + tile.marks) for cell, tile in truth.items()})
    label = {"board": format_board(board), "points": score(board).points, "merges": merges}
    label["extras"] = fresh.extras_of(board)
    folder.with_suffix(".json").write_text(json.dumps(label), encoding="utf-8")
    return folder


def view_of(rng: Rng, layout: fresh.Layout, framed: Array, glare: bool = False) -> Array:
    table = fresh.set_table(rng, layout, framed, 2048)
    table.lay(layout)
    picture = fresh.under_lamp(rng, table.picture)
    if glare:
        spot = project(np.linalg.inv(table.view), np.dstack(np.meshgrid(*map(np.arange, table.size))))
        distances = np.linalg.norm(spot - pick(rng, list(layout))[::-1], axis=2) / rng.uniform(0.7, 1.5)
        picture = blended(picture, np.full_like(picture, 255), (1.5 * 0.5 ** (distances**3)).clip(0, 1))
    return fresh.through_lens(rng, picture)


def _framings(rng: Rng, layouts: Sequence[fresh.Layout], kind: str) -> Iterator[Array]:
    """The points that each photo must show."""
    outlines = list(map(fresh.outline_of, layouts))
    along = outlines[0] @ np.array([np.cos(angle := any_angle(rng)), np.sin(angle)])
    for outline, sign in zip(outlines, (1, -1), strict=True):
        yield outline[sign * (along - np.median(along)) < 0.3] if kind == "halves" else outline


def report_small_videos(folder: Path, seeds: range) -> None:
    columns = ("sets", "board exact", "certain and right", "silently wrong", "questions")
    print(f"| video | {' | '.join(columns)} | told |\n|{'---|' * (len(columns) + 2)}")
    rows: dict[str, Iterable[Path]] = {"several/sweep": (_reduced(each, folder) for each in shared_sets()["sweep"])}
    for across, speed in _SWEEPS:
        rows[f"{across} tiles across, speed {speed}"] = map(partial(fresh_sweep, folder, across, speed), seeds)
    for name, sets in rows.items():
        counts = tally_together(sets)
        told = ", ".join(f"{kind[5:]} {n}" for kind, n in counts.most_common() if kind.startswith("told "))
        print(f"| {name} | {' | '.join(str(counts[column]) for column in columns)} | {told} |", flush=True)


def fresh_sweep(folder: Path, across: int, speed: float, seed: int) -> Path:
    """A small video of a game, filmed by hand in strips that overlap by half. A seed is one game at every height."""
    rng, folder = np.random.default_rng(seed), folder / f"sweep-{across}-{speed * 10:.0f}-{seed}"
    if folder.with_suffix(".json").exists():
        return folder
    layout = fresh.with_one_square(play(rng, every_way_up(fresh.real_tiles()[:-2]), int(rng.integers(30, 75))))
    size, pitch, outline = _SMALL[:: pick(rng, [1, -1])], max(_SMALL) / across, fresh.outline_of(layout)
    low, high = outline.min(axis=0) - 1, outline.max(axis=0) + 1
    surface = pick(rng, [surfaces.wood, surfaces.cloth, surfaces.gingham, surfaces.oilcloth])(rng, 1024)
    # Drawn finer than it is filmed, and as far out as the camera sees.
    view, extent = zoom(1.5 * pitch) @ shift(*across / 2 - low), 1.5 * pitch * (high - low + across)
    table = Table(
        rng, (int(extent[0]), int(extent[1])), view, surface, Cardboard(0.015, 0.01, rgb(30, 30, 30), 0.2, 0.01, 0)
    )
    tilt, heading = math.radians(rng.uniform(0, 25)), rng.normal(0, 0.1)
    table.lay(layout)
    picture = cv2.GaussianBlur(fresh.under_lamp(rng, table.picture), (0, 0), 0.9)
    path = _strips(low, high, np.array(size) / pitch, speed * across / _RATE)

    def frames() -> Iterator[Array]:
        for number, (place, step) in enumerate(zip(path, np.gradient(path, axis=0), strict=True)):
            sway = 0.03 * np.sin(number / _RATE * np.array([2.1, 3.3]))
            lens = shift(size[0] / 2, size[1] / 2) @ zoom(pitch)
            # The shutter is open for half of each frame, as it is indoors.
            times = np.linspace(-0.25, 0.25, 2 + int(np.linalg.norm(step) * pitch / 2))
            views = (camera.viewpoint(tilt + sway[0], across, heading + sway[1], about=place + t * step) for t in times)
            total = np.zeros((*size[::-1], 3), np.float32)
            for each in views:
                total += cv2.warpPerspective(
                    picture, lens @ each @ np.linalg.inv(view), size, borderMode=cv2.BORDER_REPLICATE
                )
            yield cv2.add(
                total / len(times),
                3 * rng.standard_normal(size[::-1], np.float32)[..., None].repeat(3, 2),
                dtype=cv2.CV_8U,
            )

    _film(folder, frames(), size, _RATE)
    return _labelled(folder, layout)


def _strips(low: Array, high: Array, seen: Array, step: float) -> Array:
    """Where the camera looks in each frame, to and fro, to show all from `low` to `high`. It sees `seen` tiles."""
    reach = np.maximum(high - low - seen, 0.5) / 2
    count = 1 + math.ceil((high - low - seen)[1].clip(0) / (seen[1] / 2))
    ends = [
        (side * (-1) ** n * reach[0], y) for n, y in enumerate(np.linspace(-1, 1, count) * reach[1]) for side in (-1, 1)
    ]
    along = np.append(0, np.linalg.norm(np.diff(ends, axis=0), axis=1).cumsum())
    travelled = np.linspace(0, along[-1], max(2 * _RATE, round(along[-1] / step)))
    return np.asarray(
        (low + high) / 2 + np.column_stack([np.interp(travelled, along, axis) for axis in np.transpose(ends)])
    )


def _reduced(sweep: Path, folder: Path) -> Path:
    """A labelled sweep, as wide as a small video. It keeps its shape, so that no tile is cut off."""
    with av.open(next(sweep.iterdir())) as video:
        stream = video.streams.video[0]
        size = _SMALL[0], _SMALL[0] * stream.height // stream.width
        frames = (
            cv2.resize(each.to_ndarray(format="bgr24"), size, interpolation=cv2.INTER_AREA)
            for each in video.decode(stream)
        )
        _film(folder / sweep.name, frames, size, round(stream.average_rate or _RATE))
    shutil.copyfile(sweep.with_suffix(".json"), (folder / sweep.name).with_suffix(".json"))
    return folder / sweep.name


def _film(folder: Path, frames: Iterable[Array], size: tuple[int, ...], rate: int) -> None:
    """Writes H.264, with as many bits for each frame as the phone gives."""
    folder.mkdir(exist_ok=True)
    options = {
        "b": str(_BITS * rate // _RATE),
        "preset": "veryfast",
        "profile": "baseline",
        "g": str(rate),
        "threads": "1",
    }
    with av.open(folder / "1.mov", "w") as video:
        stream = video.add_stream("h264", rate=rate, options=options)
        stream.width, stream.height = size
        for frame in frames:
            video.mux(stream.encode(av.VideoFrame.from_ndarray(frame, format="bgr24")))
        video.mux(stream.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description="Sweeps at the size that an iPhone films from the page.")
    parser.add_argument("--tables", type=int, default=10, help="how many games, each filmed from every height")
    parser.add_argument("--seed", type=int, default=HELD_OUT, help="the first one's; tune below 1000")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the videos, and use those that are there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (folder := options.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        report_small_videos(folder, range(options.seed, options.seed + options.tables))


if __name__ == "__main__":
    main()
