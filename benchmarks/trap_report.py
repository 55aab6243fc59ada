"""Whether the scanner is ever sure and wrong on the traps: at first sight, and once every question is answered."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from benchmarks.labels import PHOTOS
from benchmarks.players import play_through
from benchmarks.tallies import tally
from benchmarks.traps import HELD_OUT_FAMILY, KINDS, NEW_ARTWORK, TUNING_FAMILY, trap_table
from moutons.vision import PhotoError

HELD_OUT = 50_000
_AT_FIRST = ("photos", "board exact", "certain and right", "silently wrong")
_ANSWERED = ("final and right", "final and wrong", "screens: median, most")


def report(folder: Path, seeds: range) -> None:
    print(f"| set | {' | '.join(_AT_FIRST)} | answered: {' | '.join(_ANSWERED)} |\n|{'---|' * 8}")
    for kind in KINDS:
        _row(f"traps/{kind}", sorted((PHOTOS / "traps").glob(f"{kind}-*.jpg")))
    for kind in KINDS:
        for family in (TUNING_FAMILY, HELD_OUT_FAMILY) if kind in NEW_ARTWORK else (TUNING_FAMILY,):
            files = (trap_table(seed, kind, family).save(folder / f"{kind}-{family}-{seed}.jpg") for seed in seeds)
            _row(f"fresh {kind}" + (f", {family}" if kind in NEW_ARTWORK else ""), list(files))


def answered(photos: Iterable[Path]) -> tuple[Counter[str], list[int]]:
    """How the games end, and the screens that each took."""
    endings, screens = Counter[str](), []
    for photo in photos:
        try:
            evening = play_through(photo)
        except PhotoError:
            print(f"  ({photo.name} is refused)")
            continue
        endings["provisional" if not evening.certain else "right" if evening.right else "wrong"] += 1
        screens.append(evening.screens)
        if evening.certain and not evening.right:
            print(f"  ({photo.name} ends final and wrong)")
    return endings, screens


def _row(name: str, photos: list[Path]) -> None:
    first, (endings, screens) = tally(photos), answered(photos)
    figures = [*(first.counts[column] for column in _AT_FIRST), endings["right"], endings["wrong"]]
    print(f"| {name} | {' | '.join(map(str, figures))} | {median(screens):g}, {max(screens)} |", flush=True)
    print(*(f"  ({each})\n" for each in first.faulty if "WRONG" in each), sep="", end="")
