"""The scanner's accuracy, speed and memory: `python -m benchmarks.scanner`. It needs the labelled photos."""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import accuracy, cases, fish, several, speed, teaching, trap_report
from benchmarks.labels import require_photos
from moutons.vision.threads import limit_blas_threads

PARTS = (
    "accuracy",
    "speed",
    "teaching",
    "one-game",
    "fish",
    "traps",
    "troubles",
    "new-troubles",
    "several",
    "left-out",
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="default: accuracy and speed")
    parser.add_argument(
        "--tables",
        type=int,
        default=200,
        help="how many fresh tables; a fifth for each trap, and a tenth for each trouble",
    )
    parser.add_argument("--seed", type=int, help="the first one's; tune below 1000 (default: seeds that are held out)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the photos that are made, to look at")
    parser.add_argument("--cases", type=Path, metavar="DIR", help="read these test cases, and only what --only adds")
    options = parser.parse_args()
    require_photos(parser)

    def seeds(held_out: int) -> range:
        first = held_out if options.seed is None else options.seed
        return range(first, first + options.tables)

    with tempfile.TemporaryDirectory() as scratch, limit_blas_threads():
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        troubled = seeds(trap_report.HELD_OUT_TROUBLES)[: max(1, options.tables // 10)]
        reports = {
            "accuracy": lambda: accuracy.report(folder, seeds(accuracy.HELD_OUT)),
            "speed": lambda: speed.report(folder),
            "teaching": lambda: teaching.report(folder, seeds(teaching.HELD_OUT)),
            "one-game": lambda: teaching.report_one_game(folder, seeds(teaching.HELD_OUT)),
            "fish": lambda: fish.report(folder, seeds(fish.HELD_OUT)),
            "traps": lambda: trap_report.report(folder, seeds(trap_report.HELD_OUT)[: max(1, options.tables // 5)]),
            "troubles": lambda: trap_report.report_troubles(folder, troubled, held_out=False),
            "new-troubles": lambda: trap_report.report_troubles(folder, troubled, held_out=True),
            "several": lambda: several.report(folder, seeds(several.HELD_OUT)[: max(1, options.tables // 10)]),
            "left-out": accuracy.report_left_out,
        }
        for part in options.only or ([] if options.cases else PARTS[:2]):
            print(f"\n## {part}\n")
            reports[part]()
        if options.cases:
            print("\n## test cases\n")
            return int(not cases.report(options.cases, folder))
    return 0


if __name__ == "__main__":
    sys.exit(main())
