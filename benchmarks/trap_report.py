"""Whether the scanner is ever sure and wrong on traps and troubles: at first sight, and once all is answered."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

from benchmarks import troubles
from benchmarks.fresh import Layout, Shot
from benchmarks.labels import PHOTOS, checker, label_of, owned
from benchmarks.players import play_through
from benchmarks.traps import HELD_OUT_FAMILY, KINDS, NEW_ARTWORK, TUNING_FAMILY, trap_table
from moutons.vision import PhotoError, scan_together

HELD_OUT, HELD_OUT_TROUBLES = 50_000, 95_000
_MAX_SCREENS = 6
_AT_FIRST = ("photos", "board exact", "certain and right", "silently wrong")
_ANSWERED = ("final and right", "final and wrong", "wrong winner decided", "decision withdrawn")

Photos = Iterable[tuple[Path, Layout | None]]  # each with its layout, if another photo can be taken of that


def report(folder: Path, seeds: range) -> None:
    _heading()
    for kind in KINDS:
        _row(f"traps/{kind}", _shared(f"traps/{kind}-*.jpg"))
    for kind in KINDS:
        for family in (TUNING_FAMILY, HELD_OUT_FAMILY) if kind in NEW_ARTWORK else (TUNING_FAMILY,):
            shots = ((f"{kind}-{family}-{seed}", trap_table(seed, kind, family)) for seed in seeds)
            _row(f"fresh {kind}" + (f", {family}" if kind in NEW_ARTWORK else ""), _saved(folder, shots))


def report_troubles(folder: Path, seeds: range, held_out: bool) -> None:
    _heading()
    for kind in [] if held_out else sorted({file.stem.split("-")[0] for file in (PHOTOS / "troubles").iterdir()}):
        _row(f"troubles/{kind}", _shared(f"troubles/{kind}-*.[jm]p[g4]"))
    for kind in troubles.HELD_OUT_KINDS if held_out else troubles.KINDS:
        _row(
            f"fresh {kind}", _saved(folder, ((f"{kind}-{seed}", troubles.troubled_table(seed, kind)) for seed in seeds))
        )


def _shared(pattern: str) -> Photos:
    return ((file, None) for file in sorted(PHOTOS.glob(pattern)))


def _saved(folder: Path, shots: Iterator[tuple[str, Shot]]) -> Photos:
    return ((shot.save(folder / f"{name}.jpg"), shot.layout) for name, shot in shots)


def _heading() -> None:
    print(f"| set | {' | '.join(_AT_FIRST)} | answered: {' | '.join(_ANSWERED)} | screens: median, most |")
    print("|---" * (len(_AT_FIRST) + len(_ANSWERED) + 2) + "|")


def _row(name: str, photos: Photos) -> None:
    """Screens are counted but for those that name a character."""
    counts, screens = Counter[str](), []
    for photo, layout in photos:
        counts["photos"] += 1
        try:
            found, steps = _played(photo, layout)
        except PhotoError:
            print(f"  ({photo.name} is refused)")
            continue
        counts.update({column: found[column] for column in (*_AT_FIRST[1:], *_ANSWERED)})
        screens.append(sum(step != "character" for step in steps))
        faults = [column for column in (_AT_FIRST[-1], *_ANSWERED[1:]) if found[column]]
        if faults or screens[-1] > _MAX_SCREENS or (steps and not found["final and right"]):
            print(f"  ({photo.name}: {', '.join(faults) or 'slow or provisional'}, after {' '.join(steps)})")
    figures = " | ".join(str(counts[column]) for column in (*_AT_FIRST, *_ANSWERED))
    print(f"| {name} | {figures} | {median(screens or [0]):g}, {max(screens, default=0)} |", flush=True)


def _played(photo: Path, layout: Layout | None) -> tuple[Counter[str], list[str]]:
    """How a photo counts, and the screens that it takes. A video is only judged at first sight."""
    label = label_of(photo)
    first = scan_together([photo], catalogue=owned(None, label))
    counts = Counter((checker().judge if "tiles" in label else checker().judge_together)(first.to_json(), label))
    if first.certain or photo.suffix != ".jpg":
        return counts + Counter(
            {"final and right": counts["certain and right"], "final and wrong": counts["silently wrong"]}
        ), []
    evening = play_through(photo, layout=layout)
    counts["final and right" if evening.right else "final and wrong"] = int(evening.certain)
    counts["wrong winner decided"], counts["decision withdrawn"] = int(evening.misdecided), int(evening.withdrawn)
    return counts, evening.steps
