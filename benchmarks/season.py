"""How long the season takes to open: `python -m benchmarks.season`. It needs the labelled photos.

The status is 1 if any opening but the very first takes over half a second of the server's processor time.
"""

import argparse
import io
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from pathlib import Path
from random import Random
from statistics import median

import psutil

from benchmarks.accuracy import composed
from benchmarks.box_size import Times
from benchmarks.labels import REAL
from benchmarks.load import call, serving
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.inference.log import Act, Entry
from moutons.web.services.scanner import Scanner
from moutons.web.storage.database import Database
from moutons.web.storage.games import Seating
from moutons.web.storage.store import Store

MAX_SECONDS = 0.5
_PLAYERS, _GAMES_A_WEEK = 20, 5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="each takes 0.8 MB of disk (default: 1000)")
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    if not REAL.exists():
        parser.error("the labelled photos are missing: set MOUTONS_PHOTOS to their folder")
    times: Times = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        fill(folder := Path(scratch), args.games)
        with _timing(folder, times) as (port, timed):
            timed("never scored: the first sign of progress", lambda: call(port, "GET", "/page/season"))
            timed("never scored: the figures", lambda: _open(port))
        for number in range(args.repeats):
            _measure(folder, times, number)

    print(f"| opening, with {args.games} games | ms by the clock | of the processor |\n|---|---|---|")
    medians = {name: [median(each) for each in zip(*pairs, strict=True)] for name, pairs in times.items()}
    for name, (clock, processor) in medians.items():
        print(f"| {name} | {1000 * clock:.0f} | {1000 * processor:.0f} |")
    return int(any(used > MAX_SECONDS for name, (_, used) in medians.items() if not name.startswith("never")))


def _measure(folder: Path, times: Times, number: int) -> None:
    with _timing(folder, times) as (port, timed):
        timed("first after a restart", lambda: _open(port))
        timed("again", lambda: _open(port))
        call(port, "POST", "/api/games", composed("ordinary")[0].read_bytes())
        timed("after a new game", lambda: _open(port))
        timed("every game, for the CSV", lambda: call(port, "GET", "/page/season/games"))
    _rename(folder, f"Player {number}")
    with _timing(folder, times) as (port, timed):
        timed("after a renaming and a restart", lambda: _open(port))


@contextmanager
def _timing(folder: Path, times: Times) -> Iterator[tuple[int, Callable[[str, Callable[[], object]], None]]]:
    """A new server's port, and what times a use of it."""
    with serving(folder) as (server, port):
        call(port, "GET", "/page/pulse")
        process = psutil.Process(server.pid)

        def timed(name: str, act: Callable[[], object]) -> None:
            start, used = time.perf_counter(), sum(process.cpu_times()[:2])
            act()
            times[name].append((time.perf_counter() - start, sum(process.cpu_times()[:2]) - used))

        yield port, timed


def fill(folder: Path, count: int) -> None:
    """A club's weekly games, with their photos. As after a migration, none has an outcome yet."""
    with closing(Scanner()) as scanner:
        uploads = [scanner.upload(io.BytesIO(file.read_bytes()), file.name) for file in composed("ordinary")]
    rng, colours = Random(0), DEFAULT_SETUP.players
    with closing(Database(folder)) as database:
        store = Store(database)
        for number in range(count):
            names = {colour: f"Player {n}" for colour, n in zip(colours, rng.sample(range(_PLAYERS), 4), strict=True)}
            setup = replace(DEFAULT_SETUP, left=tuple(rng.sample(colours, 4)))
            game_id = store.add(
                rng.choice(uploads), Seating(setup, names, confirmed=True, ordered=True), Entry(Act.PHOTO)
            )
            created = datetime.now(timezone.utc) - timedelta(weeks=number // _GAMES_A_WEEK, minutes=number)
            database.run("UPDATE games SET created = ? WHERE id = ?", created.isoformat(timespec="seconds"), game_id)


def _rename(folder: Path, name: str) -> None:
    query = "UPDATE games SET seating = replace(seating, ?1, ?2), seating_version = seating_version + 1"
    with closing(Database(folder)) as database:
        database.run(query, f'"{name}"', f'"{name} again"')


def _open(port: int) -> None:
    """As the screen does, up to the record field's game."""
    while (season := call(port, "GET", "/page/season")[1])["waiting"]:
        pass
    call(port, "GET", f"/page/games/{season['record']['id']}")


if __name__ == "__main__":
    sys.exit(main())
