"""Rebuilds the built-in side templates: `python -m moutons.calibration.rebuild PHOTO_OR_FOLDER...`."""

from __future__ import annotations

import argparse
import io
import sys
import zipfile
from collections.abc import Sequence
from pathlib import Path

import cv2

from moutons import vision
from moutons.calibration.cases.reading import cases_in
from moutons.calibration.templates.examples import examples_in, labelled_examples
from moutons.calibration.templates.fitting import ROUNDS, augmented_sides, fit_templates
from moutons.vision.errors import PhotoError
from moutons.vision.tiles.templates import BUILT_IN, TERRAINS

# Test cases share this many augmented tiles, or a folder of hundreds would take days and all the memory.
_MAX_AUGMENTED, _MIN_ROUNDS = 100_000, 4


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command. The status is 1 if a test case was left out."""
    parser = argparse.ArgumentParser(description="Rebuild the built-in side templates from labelled photos.")
    text = "a photo with a JSON label of the same name beside it, a test case, or a folder of test cases"
    parser.add_argument("photos", nargs="+", type=Path, help=text)
    text = f"how many augmented copies to make of each photo (default: {ROUNDS}, or fewer with many test cases)"
    parser.add_argument("--rounds", type=int, help=text)
    parser.add_argument("--output", type=Path, default=Path(vision.__file__).parent / "data" / BUILT_IN)
    options = parser.parse_args(argv)
    output = options.output if options.output.suffix == ".npz" else Path(f"{options.output}.npz")  # as NumPy names it
    if output.exists() and not _holds_templates(output):
        parser.error(f"{output} is not a file of templates, and is left as it is")
    if not output.parent.is_dir():
        parser.error(f"there is no folder {output.parent}")
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    folders = [path for path in options.photos if path.is_dir() or path.suffix.lower() == ".zip"]
    try:
        photos = [labelled_examples(file) for file in options.photos if file not in folders]
    except (PhotoError, OSError, KeyError, TypeError, ValueError, cv2.error) as error:
        parser.error(f"each photo needs a label whose tiles have row, col, face and corners ({error})")
    complaints: list[str] = []
    photos += [each for path in folders for _, case in cases_in(path, complaints.append) for each in examples_in(case)]
    for complaint in complaints:
        print(f"Left out: {complaint}", file=sys.stderr)
    if missing := set("RBYKVF") - {side for examples in photos for example in examples for side in example.sides}:
        parser.error(f"the photos must show every terrain but the pond: {', '.join(sorted(missing))} is missing")
    tiles = sum(map(len, photos))
    rounds = min(ROUNDS, max(_MIN_ROUNDS, _MAX_AUGMENTED // tiles)) if folders else ROUNDS
    found, terrains = augmented_sides([each for each in photos if each], options.rounds or rounds)
    if len(set(terrains.flat)) < len(TERRAINS):
        parser.error("so few augmented copies do not show every terrain: give more --rounds")
    templates = fit_templates(found, terrains)
    templates.save(output)
    print(f"Wrote {len(templates.terrains)} templates from {tiles} tiles to {output}")
    return int(bool(complaints))


def _holds_templates(file: Path) -> bool:
    return zipfile.is_zipfile(file) and "whitening.npy" in zipfile.ZipFile(io.BytesIO(file.read_bytes())).namelist()


if __name__ == "__main__":
    sys.exit(main())
