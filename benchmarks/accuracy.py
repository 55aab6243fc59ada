"""How often the scanner is right, and how often it knows when it is not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.fresh import covered_table, cut_table, fresh_table, real_photo_variants
from benchmarks.labels import PHOTOS, REAL, label_of
from benchmarks.tallies import CONFIDENCE_BANDS, Tally, tally
from moutons.calibration.templates.examples import labelled_examples
from moutons.calibration.templates.fitting import augmented_sides, fit_templates
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import observe, observe_again
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.templates import TERRAINS

# The scanner was tuned on seeds below 1000. Keep it so.
HELD_OUT = 10_000
COLUMNS = ("photos", "grid exact", "board exact", "points right", "certain and right", "silently wrong")


@dataclass(frozen=True)
class Row:
    name: str
    tally: Tally


def composed(kind: str) -> list[Path]:
    return sorted((PHOTOS / "composed").glob(f"{kind}-*.jpg"))


def other_games() -> list[Path]:
    return sorted((PHOTOS / "other-games").glob("*.jpg"))


def shared_sets() -> dict[str, list[Path]]:
    """The labelled stills, but for the real photo."""
    sets: dict[str, list[Path]] = {}
    for folder in ("composed", "traps"):
        for file in sorted((PHOTOS / folder).glob("*.jpg")):
            sets.setdefault(f"{folder}/{file.stem.split('-')[0]}", []).append(file)
    return sets | {"other-games": other_games(), "plain-tiles": sorted((PHOTOS / "plain-tiles").glob("*.jpg"))}


def fresh_tables(folder: Path, seeds: range) -> Iterator[Path]:
    return (fresh_table(seed).save(folder / f"fresh-{seed}.jpg") for seed in seeds)


def rows(folder: Path, seeds: range) -> Iterator[Row]:
    for name, photos in shared_sets().items():
        ours = "points" in label_of(photos[0])
        yield Row(name if ours else f"{name}, grid only", tally(photos, grid_only=not ours))
    yield Row("real photo", tally([REAL]))
    yield Row("real photo, varied", tally(real_photo_variants(folder)))
    yield Row("fresh tables", tally(fresh_tables(folder, seeds)))


def print_table(some: Iterable[Row]) -> list[Row]:
    """Print each row as it comes, and then the photos that were not exact."""
    print(f"| set | {' | '.join(COLUMNS)} | questions a photo |\n|{'---|' * (len(COLUMNS) + 2)}")
    done = []
    for row in some:
        counts = row.tally.counts
        scored = "points right" in counts
        figures = [str(counts[column]) if scored or n < 2 else "" for n, column in enumerate(COLUMNS)]
        questions = f"{counts['questions but characters'] / counts['photos']:.2f}" if scored else ""
        print(f"| {row.name} | {' | '.join(figures)} | {questions} |", flush=True)
        done.append(row)
    for row in done:
        if row.tally.faulty:
            print(f"Not exact in {row.name}: {', '.join(row.tally.faulty)}")
    return done


def report(folder: Path, seeds: range) -> None:
    done = print_table(rows(folder, seeds))
    errors = [error for row in done for error in row.tally.corner_errors]
    print(
        "\nCorners are off by {:.1%} of a tile at the median, {:.1%} at the 99th centile.".format(
            *np.quantile(errors, [0.5, 0.99])
        )
    )
    _report_confidence([pair for row in done for pair in row.tally.confidences])
    others = tally(other_games()).counts
    print(f"\nOf {others['photos']} photos of other games, scanned as ours, {others['certain']} are certain,", end=" ")
    print(f"and {others['warned unfamiliar']} are said not to look like it.")
    hidden = tally(covered_table(seed).save(folder / "covered.jpg") for seed in seeds[:30]).counts
    print(f"Of {hidden['photos']} tables under a hand or an object, {hidden['warned covered']} are warned of,", end=" ")
    print(f"and {hidden['silently wrong']} are silently wrong.")
    cut = tally(cut_table(seed).save(folder / "cut.jpg") for seed in seeds[:60]).counts
    print(f"Of {cut['photos']} tables cut off just past a seam, {cut['warned cut-off']} are warned of,", end=" ")
    print(f"and {cut['silently wrong']} are silently wrong.")


def _report_confidence(tiles: list[tuple[float, bool]]) -> None:
    confidences, right = np.array(tiles).T
    bands = np.digitize(confidences, CONFIDENCE_BANDS) - 1
    print("\n| confidence from | tiles | right |\n|---|---|---|")
    for band in np.unique(bands):
        print(f"| {CONFIDENCE_BANDS[band]} | {np.sum(bands == band)} | {right[bands == band].mean():.2%} |")


def report_left_out() -> None:
    """Leave-one-out: read each tile of the real photo with templates that were fitted without it."""
    examples, photo = labelled_examples(REAL), load_photo(REAL)
    found, terrains = augmented_sides([examples])
    observation = observe(photo)
    whole = [number for number, tile in enumerate(label_of(REAL)["tiles"]) if not tile["clipped"]]
    alone = 0
    for number in whole:
        others, example = np.arange(len(examples)) != number, examples[number]
        catalogue = Catalogue(fit_templates(found[:, others], terrains[:, others]))
        likelihoods = observe_again(photo, observation, catalogue).cells[example.cell].likelihoods
        alone += sum(
            TERRAINS[best] == side for best, side in zip(likelihoods.argmax(axis=1), example.sides, strict=True)
        )
    print(f"Each whole tile of the real photo left out of its templates: {alone} of {4 * len(whole)} sides right.")
