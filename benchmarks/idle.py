"""What a server costs when it is left running: `python -m benchmarks.idle [--games 500]`.

It plays games as a phone does, in ten stages, and rests with no screen open before, after the second and at the end.
The status is 1 if a rest takes 1% of a core, or if the later stages add over 2% to the memory, in play or at rest.
A rest must last over a minute for the server to give back what it has freed.

In an empty network namespace (`unshare --map-root-user --net`), it makes up a network, so that the server also
announces its name.
"""

import argparse
import io
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import psutil
from PIL import Image

from benchmarks.load import call, serving
from moutons.scorer import Board, parse_board

SAMPLES = sorted((Path(__file__).parents[1] / "sample_images").glob("*.jpg"))
MAX_SHARE, MAX_GROWTH = 0.01, 0.02
_NAMES = {"red": "One", "blue": "Two", "yellow": "Three", "black": "Four"}
_NETWORK = ("link set lo up", "link add home type bridge", "addr add 192.168.77.2/24 dev home", "link set home up")
_STAGES = 10


class Memory(NamedTuple):
    """In bytes."""

    resident: float
    own: float  # without the libraries' files, which Linux may page out, and so hide a leak

    def __str__(self) -> str:
        return f"{self.resident / 1e6:.1f} MB, {self.own / 1e6:.1f} of them its own"

    def growth_to(self, later: "Memory") -> float:
        return (later.own - self.own) / self.resident


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=120, help="of each rest (default: 120)")
    args = parser.parse_args()
    if alone := [name for _, name in socket.if_nameindex()] == ["lo"]:
        for words in _NETWORK:
            subprocess.run(["ip", *words.split()], check=True)

    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), "0.0.0.0" if alone else "127.0.0.1") as served:
        process, port = psutil.Process(served[0].pid), served[1]
        rests = [rest(process, args.seconds)]
        print("name announced:", (Path(folder) / "name.txt").exists())
        games, stages = enumerate(cycle(SAMPLES)), []
        for stage in range(1, _STAGES + 1):
            sizes = []
            for number, sample in islice(games, args.games // _STAGES):
                play(port, sample, number)
                sizes.append(memory_of(process))
            stages.append(Memory(*map(statistics.median, zip(*sizes, strict=True))))
            print(f"up to game {stage * (args.games // _STAGES)}: median {stages[-1]}", flush=True)
            if stage in (2, _STAGES):  # the first stage fills the caches
                rests.append(rest(process, args.seconds))
    shares, held = zip(*rests, strict=True)
    in_play, at_rest = stages[1].growth_to(stages[-1]), held[1].growth_to(held[2])
    print(f"growth from the second stage to the last: {in_play:+.1%} in play, {at_rest:+.1%} at rest")
    return int(max(shares) >= MAX_SHARE or max(in_play, at_rest) > MAX_GROWTH)


def memory_of(process: psutil.Process) -> Memory:
    info = process.memory_info()
    return Memory(info.rss, info.rss - getattr(info, "shared", 0))


def rest(process: psutil.Process, seconds: int) -> tuple[float, Memory]:
    """The share of one core that it uses while nothing calls it, and what it then holds."""
    time.sleep(5)  # for the chores of its start, or of the last game
    share, held = process.cpu_percent(seconds) / 100, memory_of(process)
    print(f"at rest: {held}, {share:.2%} of a core", flush=True)
    return share, held


def play(port: int, sample: Path, number: int) -> None:
    """Sends a sample as a photo that was never seen, answers truly, and loads what a screen would."""
    photo, file = Image.open(sample), io.BytesIO()
    photo.crop((number % 23, number // 23, *photo.size)).save(file, "JPEG", quality=92)
    board: Board = parse_board(sample.with_suffix(".txt").read_text(encoding="utf-8"))
    path = f"games/{call(port, 'POST', '/api/games', file.getvalue())[1]['id']}"
    game = call(port, "PATCH", f"/api/{path}", {"left": ["blue"], "names": _NAMES})[1]
    for _ in board:
        if not game["questions"]:
            break
        row, col = (game["questions"][0][axis] for axis in ("row", "col"))
        tile = {"row": row, "col": col, "face": str(board[row, col]) if (row, col) in board else None}
        game = call(port, "POST", f"/api/{path}/tiles", {"tiles": [tile]})[1]
    picture = f"photos/{call(port, 'GET', f'/page/{path}')[1]['photo']['id']}"
    corners = ",".join(str(round(value)) for point in game["tiles"][0]["corners"] for value in point)
    with closing(HTTPConnection("127.0.0.1", port)) as screen:
        for each in (
            "pulse",
            "games",
            "season",
            picture,
            f"{picture}/close-up?corners={corners}",
            f"{path}/thumbnails/0",
        ):
            screen.request("GET", f"/page/{each}", headers={"Cookie": f"moutons-screen=small-{number // 4:08}"})
            response = screen.getresponse()
            if response.read() and response.status != 200:
                raise SystemExit(f"{each} answered {response.status}")


if __name__ == "__main__":
    sys.exit(main())
