"""Moves one tuning number at a time, and tells which results change on the sets that may be tuned on."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

from benchmarks import memo
from benchmarks.labels import Json, checker, label_of
from moutons.scorer import score
from moutons.scorer.scoring.outcomes import outcome, points_range
from moutons.vision import PhotoError, scan
from moutons.vision.grid.cells import measure_cells
from moutons.vision.grid.colours import tile_colours, unlike_the_table
from moutons.vision.grid.detection import find_grid
from moutons.vision.grid.lattice import find_lattices
from moutons.vision.grid.search import best_view, detect_tiles
from moutons.vision.inference.posterior import _box_prior
from moutons.vision.photo.loading import load_photo
from moutons.vision.tiles.correlation import figure_scores
from moutons.vision.tiles.crops import cut_crops
from moutons.vision.tiles.refinement import best_crops
from moutons.vision.tiles.side_matching import match_sides

COUNTED = ("grid exact", "board exact", "certain and right", "silently wrong", "questions")
_GRID_STEPS = (detect_tiles, find_lattices, best_view, tile_colours, unlike_the_table, measure_cells)
_LATER_STEPS = (find_grid, cut_crops, best_crops, match_sides, figure_scores, score, outcome, points_range)


@dataclass(frozen=True)
class Ablation:
    tuning: ModuleType
    name: str
    value: object

    def __str__(self) -> str:
        return f"{self.tuning.__name__.split('.')[-2]}.{self.name} = {self.value}"


def report(ablations: Sequence[Ablation], sets: Mapping[str, Sequence[Path]]) -> None:
    changes: dict[Ablation, dict[str, Counter[str]]] = {each: defaultdict(Counter) for each in ablations}
    for name, ablation, change in _changes(ablations, sets):
        changes[ablation][name].update(change)
    print("| with | photos that change | by set |\n|---|---|---|")
    for ablation, by_set in changes.items():
        parts = [
            f"{name} ({', '.join(f'{counts[key]:+} {key}' for key in COUNTED if counts[key]) or 'same counts'})"
            for name, counts in by_set.items()
        ]
        print(f"| {ablation} | {sum(counts['photos'] for counts in by_set.values())} | {'; '.join(parts)} |")


def _changes(
    ablations: Sequence[Ablation], sets: Mapping[str, Sequence[Path]]
) -> Iterator[tuple[str, Ablation, dict[str, int]]]:
    memo.watch({ablation.tuning for ablation in ablations})
    memo.Memo(_box_prior)
    steps = [memo.Memo(step) for step in (load_photo, *_GRID_STEPS, *_LATER_STEPS, _result)]
    for name, files in sets.items():
        for file in files:
            shown, counts = _result(file)
            for ablation in ablations:
                with patch.object(ablation.tuning, ablation.name, ablation.value):
                    now_shown, now = _result(file)
                if (now_shown, now) != (shown, counts):
                    yield name, ablation, {"photos": 1} | {key: now[key] - counts[key] for key in COUNTED}
            for step in steps:
                step.results.clear()


def _result(file: Path) -> tuple[object, dict[str, int]]:
    """What the players would be shown, and how it counts against the label. Another game counts by its grid."""
    label = label_of(file)
    result = _json(file, grid_only=False)
    remarks = sorted(remark["kind"] for remark in result.get("questions", []) + result.get("warnings", []))
    ours = "points" in label
    counts = checker().judge(result if ours else _json(file, grid_only=True), label)
    shown = (result.get("board"), remarks) if ours else "unfamiliar" in remarks or "error" in result
    return (shown, result.get("certain", False)), {key: counts[key] for key in COUNTED}


def _json(file: Path, grid_only: bool) -> Json:
    try:
        return (find_grid(load_photo(file)) if grid_only else scan(file)).to_json()
    except PhotoError as error:
        return dict(error.to_json())
