"""The scanner's accuracy on the test cases that players saved: `python -m benchmarks.scanner --cases DIR`."""

from __future__ import annotations

import json
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.accuracy import Row, print_table
from benchmarks.several import tally_together
from benchmarks.tallies import tally
from moutons.calibration.cases.case import UNLABELLED, Case
from moutons.calibration.cases.reading import cases_in

_COLUMNS = ("sets", "board exact", "certain and right", "silently wrong")
_KINDS = ("", ", grid only")


def report(folder: Path, scratch: Path) -> bool:
    """Scans test cases, and says whether all could be read. Of one that lacks a face, only the grid is judged."""
    scratch, complaints = Path(tempfile.mkdtemp(prefix="cases-", dir=scratch)), list[str]()
    sets: dict[tuple[bool, str], list[Path]] = defaultdict(list)
    for number, (file, case) in enumerate(cases_in(folder, complaints.append)):
        # Each has a folder of its own, and no dot: a label is named as its photo is, up to the last dot.
        place = scratch / str(number) / file.resolve().stem.replace(".", "-")
        sets[len(case.photos) > 1, _KINDS[case.board is None]].append(_unpacked(case, place))
    for complaint in complaints:
        print(f"Left out: {complaint}", file=sys.stderr)

    if single := {kind: sets[False, kind] for kind in _KINDS if sets[False, kind]}:
        print_table(Row(f"one photo{kind}", tally(photos)) for kind, photos in single.items())
    if several := {kind: tally_together(sets[True, kind]) for kind in _KINDS if sets[True, kind]}:
        print(f"\n| set | {' | '.join(_COLUMNS)} |\n|{'---|' * (len(_COLUMNS) + 1)}")
        for kind, counts in several.items():
            figures = ["" if kind and n > 1 else str(counts[column]) for n, column in enumerate(_COLUMNS)]
            print(f"| several photos{kind} | {' | '.join(figures)} |")
    return not complaints


def _unpacked(case: Case, folder: Path) -> Path:
    """Unpacks a case as the labelled photos lie. Gives its one photo, or its folder of several."""
    folder.parent.mkdir()
    label = case.label()
    if case.board is None:
        label["board"] = re.sub(r"[^\s.]\S*", UNLABELLED, label["board"])
    folder.with_suffix(".json").write_text(json.dumps(label), encoding="utf-8")
    if len(case.photos) == 1:
        folder.with_suffix(".jpg").write_bytes(case.photos[0])
        return folder.with_suffix(".jpg")
    folder.mkdir()
    for number, jpeg in enumerate(case.photos):
        (folder / f"{number:02}.jpg").write_bytes(jpeg)
    return folder
