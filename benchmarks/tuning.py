"""The evidence for the numbers in each stage's tuning.py: `python -m benchmarks.tuning fit`, or `ablate`."""

from __future__ import annotations

import argparse
import ast
import tempfile
from math import inf
from pathlib import Path

from benchmarks import ablation, memo, presence
from benchmarks.ablation import Ablation
from benchmarks.accuracy import shared_sets
from benchmarks.fresh import covered_table, fresh_table, real_photo_variants
from benchmarks.labels import REAL
from moutons.vision.grid import tuning as grid
from moutons.vision.inference import tuning as inference
from moutons.vision.tiles import tuning as tiles

TABLES = {"fresh": 60, "covered": 15}

STAGES = {"grid": grid, "tiles": tiles, "inference": inference}
# For each number that drives a mechanism, the value that switches it off.
OFF: dict[str, dict[str, object]] = {
    "grid": {
        "MAX_GAIN": 1,
        "SEARCH_SIZES": ((512, 256, 128, 64),),
        "MIN_CRISPNESS": 0,
        "CRISPNESS_POWER": 0,
        "MAX_MISSHAPE": inf,
        "PERSPECTIVE_RIDGE": 1e-9,
        "KEPT_WEIGHT": 0,
        "DOUBTFUL_ODDS": 0,
        "DRIFT_OFFSET": 0,
        "MIN_TWIST_PEAK": 1,
        "MAX_NETWORK_ODDS": inf,
        "COLOUR_ODDS": (0, 0),
        "COLOUR_LEAKS": (0, 0, 0),
        "HIDING_COVER": 1,
        "HIDING_COLOURS": 1,
        "MIN_CANDIDATE_ODDS": 0,
        "MAX_ASKEW": inf,
        "IN_LINE": inf,
        "SLIVER_AREA": 0,
        "APART_CRISPNESS": 0,
    },
    "tiles": {
        "DARK_TILE": 1e-9,
        "MIN_WHITE": 0,
        "MIN_CONTRAST": 1e-3,
        "MAX_SLID": 0,
        "BETTER_MISFIT": 1,
        "UNUSUAL_MISFIT": inf,
        "MAX_OUTLIER": 0,
        "ADAPTATION_ROUNDS": 0,
        "MIN_USUAL_MISFIT": 0,
        "MIN_SEAM_ODDS": -inf,
        "MIN_GLARED_ODDS": -inf,
        "HIDDEN_TILE": 0,
        "MAYBE_POND": 1,
        "UNPROVEN_DISTANCE": 1,
        "MIN_CLUSTER": 1,
        "CLASHES": inf,
    },
    "inference": {
        "MISPLACED": 0,
        "NOT_IN_BOX": 1,
        "MIRRORED": 0.03,
        "MAX_FACE_WEIGHT": inf,
        "NO_EXPANSION": 1,
        "PROPAGATION_ROUNDS": 0,
        "JOINED": 0,
        "FOLLOWER": inf,
        "MAX_COMBINED": 0,
    },
}


def tuning_sets(folder: Path) -> dict[str, list[Path]]:
    """The labelled photos, and tables that are rendered into the folder unless they are there already."""
    sets = shared_sets()
    sets["real"] = [REAL, *(sorted(folder.glob("real-*.jpg")) or real_photo_variants(folder))]
    return sets | {name: rendered(folder, name, count) for name, count in TABLES.items()}


def rendered(folder: Path, kind: str, count: int) -> list[Path]:
    """Render tables into the folder, unless they are there. Seeds start at 0, far below those that are held out."""
    table = covered_table if kind == "covered" else fresh_table
    files = [folder / f"{kind}-{seed}.jpg" for seed in range(count)]
    return [file if file.exists() else table(seed).save(file) for seed, file in enumerate(files)]


def ablations_of(text: str) -> list[Ablation]:
    """Parse an argument such as `grid`, `grid.MAX_ASKEW` or `grid.MAX_ASKEW=3`."""
    target, _, value = text.partition("=")
    stage, _, name = target.partition(".")
    values = {name: ast.literal_eval(value) if value else OFF[stage][name]} if name else OFF[stage]
    return [Ablation(STAGES[stage], name, value) for name, value in values.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("fit", "ablate"))
    parser.add_argument("numbers", nargs="*", help="such as grid, grid.MAX_ASKEW or grid.MAX_ASKEW=3; default: all")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep the tables and the network's outputs here")
    options = parser.parse_intermixed_args()
    if not REAL.exists():
        parser.error("the labelled photos are missing: set MOUTONS_PHOTOS to their folder")
    try:
        ablations = [each for text in options.numbers or STAGES for each in ablations_of(text)]
    except (KeyError, ValueError, SyntaxError) as error:
        parser.error(f"no such stage, number or value: {error}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.cache or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        memo.keep_network_outputs(folder)
        sets = tuning_sets(folder)
        if options.task == "fit":
            presence.report(sets["fresh"] + sets["covered"])
        else:
            ablation.report(ablations, sets)


if __name__ == "__main__":
    main()
