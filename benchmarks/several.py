"""Several photos and sweeps of one table: `python -m benchmarks.scanner --only several`."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks import fresh
from benchmarks.labels import PHOTOS, checker, owned
from moutons.scorer import Board, format_board, parse_face, score
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision import PhotoError
from moutons.vision.pipeline import observe, observe_grid
from moutons.vision.together import Reader, merge_files
from training.brush import Array, Rng, any_angle, blended, pick, project
from training.layouts import every_way_up, play

HELD_OUT = 70_000
KINDS = ("halves", "glare", "later", "hunter", "stranger")
_COLUMNS = ("sets", "board exact", "certain and right", "silently wrong", "change shown", "false change")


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
        except PhotoError:
            counts["sets"] += 1
            continue
        result = (
            merged_files.scan(DEFAULT_SETUP).to_json() if "points" in label else {"tiles": merged_files.grid().values()}
        )
        judged = checker().judge_together(
            result | {"photos": [{"merged": each} for each in merged_files.merged]}, label
        )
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
    truth = layouts[kind != "stranger"]
    board = Board({cell: parse_face(tile.sides + tile.marks) for cell, tile in truth.items()})
    label = {"board": format_board(board), "points": score(board).points, "merges": kind != "stranger"}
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
