"""Rebuilds the built-in side templates: `python -m moutons.calibration.rebuild PHOTO...`."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from moutons import vision
from moutons.calibration.examples import labelled_examples
from moutons.calibration.fitting import ROUNDS, fit_templates, imagined_sides
from moutons.vision.errors import PhotoError
from moutons.vision.tiles.templates import BUILT_IN


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Rebuild the built-in side templates from labelled photos.")
    parser.add_argument("photos", nargs="+", type=Path, help="each with a JSON label of the same name beside it")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="how many other photos to imagine of each")
    parser.add_argument("--output", type=Path, default=Path(vision.__file__).parent / "data" / BUILT_IN)
    options = parser.parse_args(argv)
    try:
        photos = [labelled_examples(file) for file in options.photos]
    except (PhotoError, OSError, KeyError, ValueError) as error:
        parser.error(f"each photo needs a label whose tiles have row, col, face and corners ({error})")
    if missing := set("RBYKVF") - {side for examples in photos for example in examples for side in example.sides}:
        parser.error(f"the photos must show every terrain but the pond: {', '.join(sorted(missing))} is missing")
    templates = fit_templates(*imagined_sides(photos, options.rounds))
    templates.save(options.output)
    print(f"Wrote {len(templates.terrains)} templates from {sum(map(len, photos))} tiles to {options.output}")


if __name__ == "__main__":
    main()
