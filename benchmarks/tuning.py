"""The evidence for the scanner's settings: `python -m benchmarks.tuning fit`, or `ablate NAME=VALUE`."""

from __future__ import annotations

import argparse
import ast
import tempfile
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks import covers, presence
from benchmarks.accuracy import shared_sets
from benchmarks.fresh import covered_table, fresh_table, real_photo_variants
from benchmarks.labels import REAL, Json, checker, label_of, owned, require_photos
from benchmarks.troubles import troubled_table
from moutons.vision import PhotoError, scan
from moutons.vision.grid.detection import find_grid
from moutons.vision.photo.loading import load_photo
from moutons.vision.settings import DEFAULTS, Settings

TABLES = {"fresh": 120, "covered": 15}
_EACH_COVER = 20
COUNTED = ("grid exact", "board exact", "certain and right", "silently wrong", "questions")


def tuning_sets(folder: Path) -> dict[str, list[Path]]:
    """The labelled photos, and tables that are rendered into the folder unless they are there already."""
    sets = shared_sets()
    sets["real"] = [REAL, *(sorted(folder.glob("real-*.jpg")) or real_photo_variants(folder))]
    return sets | {name: rendered(folder, name, count) for name, count in TABLES.items()}


def rendered(folder: Path, kind: str, count: int) -> list[Path]:
    """Render tables into the folder, unless they are there. Seeds start at 0, far below those that are held out."""
    table = {"covered": covered_table, "fresh": fresh_table}.get(kind, partial(troubled_table, kind=kind))
    files = [folder / f"{kind}-{seed}.jpg" for seed in range(count)]
    return [file if file.exists() else table(seed).save(file) for seed, file in enumerate(files)]


def settings_of(text: str) -> Settings:
    """Parse an argument such as `reach=2`."""
    name, _, value = text.partition("=")
    return replace(DEFAULTS, **{name: ast.literal_eval(value)})


def ablate(variants: Mapping[str, Settings], sets: Mapping[str, Sequence[Path]]) -> None:
    """Print what each of the other settings changes, set by set."""
    changes = {text: defaultdict[str, Counter[str]](Counter) for text in variants}
    for name, files in sets.items():
        for file in files:
            before = _judged(file, DEFAULTS)
            for text, settings in variants.items():
                changes[text][name].update(_judged(file, settings))
                changes[text][name].subtract(before)
    print("| with | changes |\n|---|---|")
    for text, by_set in changes.items():
        parts = (f"{name} {counts[key]:+} {key}" for name, counts in by_set.items() for key in COUNTED if counts[key])
        print(f"| {text} | {'; '.join(parts) or 'none'} |")


def _judged(file: Path, settings: Settings) -> Counter[str]:
    """How a photo counts against its label. Another game counts by its grid."""
    label = label_of(file)
    try:
        if "points" in label:
            result: Json = scan(file, catalogue=owned(None, label), settings=settings).to_json()
        else:
            result = find_grid(load_photo(file), settings=settings).to_json()
    except PhotoError as error:
        result = dict(error.to_json())
    return Counter(checker().judge(result, label))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=("fit", "ablate"))
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE", help="each is tried alone")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep the rendered tables here")
    options = parser.parse_intermixed_args()
    require_photos(parser)
    try:
        variants = {text: settings_of(text) for text in options.settings}
    except (TypeError, ValueError, SyntaxError) as error:
        parser.error(f"no such setting or value: {error}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.cache or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        sets = tuning_sets(folder)
        if options.task == "fit":
            presence.report(sets["fresh"] + sets["covered"])
            covered = (file for kind in covers.KINDS for file in rendered(folder, kind, _EACH_COVER))
            covers.report(covered, sets["fresh"])
        else:
            ablate(variants, sets)


if __name__ == "__main__":
    main()
