"""Times the scorer: `python -m benchmarks.scoring`. The exit status is 1 if a target is missed.

Each figure is the mean, over several batches of seeded boards, of the least process CPU time in repeated runs.
"""

import random
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from statistics import mean

from moutons.scorer import Board, Face, Setup, format_board, parse_board, parse_face, score
from moutons.scorer.board import box
from moutons.scorer.board.board import Cell, beyond
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import SIDES, Terrain
from moutons.scorer.scoring.outcomes import outcome, points_range

BATCHES = 5
RUNS = 9
USUAL, SMALL, LARGE = 75, 120, 1200  # tiles
MAX_MILLISECONDS = 10  # for a small board
MAX_GROWTH = 12  # from a small board to a large one


def pond_twin(face: Face, rng: random.Random) -> Face:
    """The face with its forest flooded. It stands in for the expansion's faces, which are not known."""
    letters = face.letters.replace("F", "P")
    if letters == "PPPP":
        return parse_face(f"PPPP:{rng.choice(['fisherman', 'warden'])}")
    twin = parse_face(letters)
    return replace(twin, fish=tuple(rng.randint(0, 3) for _ in twin.division.ponds))


def played_board(tiles: int, rng: random.Random) -> Board:
    """A legal layout, grown from the village square. Like players, it prefers cells with many neighbours."""
    base = [face for tile in box.BAG for face in tile]
    faces = base + [pond_twin(face, rng) for face in base if Terrain.FOREST in face.sides]
    turned = [face.turned(turns) for face in faces for turns in range(4)]
    fitting = cache(lambda around: [face for face in turned if box.fits(face, around)])
    laid: dict[Cell, Face] = {(0, 0): box.VILLAGE_SQUARE}
    free = [beyond((0, 0), side) for side in SIDES]  # a cell is listed once for each of its neighbours
    while len(laid) < tiles:
        cell = free.pop(rng.randrange(len(free)))
        if cell in laid:
            continue
        neighbours = [beyond(cell, side) for side in SIDES]
        around = Board({near: laid[near] for near in neighbours if near in laid}).around(cell)
        if choices := fitting(around):
            laid[cell] = rng.choice(choices)
            free += neighbours
    return parse_board(format_board(Board(laid)))  # as `moutons score` would get it


def with_all_unknown(board: Board) -> Board:
    def hidden(face: Face) -> Face:
        character = face.character and Character.UNKNOWN
        return replace(face, character=character, fish=(None,) * len(face.division.ponds))

    return Board({cell: hidden(face) for cell, face in board.items()})


def batches(tiles: int) -> list[list[Board]]:
    """Seeded boards, in batches that hold as many tiles as one large board, so that all timings last alike."""
    rng = random.Random(tiles)
    return [[played_board(tiles, rng) for _ in range(LARGE // tiles)] for _ in range(BATCHES)]


def milliseconds(job: Callable[[Board], object], *sizes: list[list[Board]]) -> list[float]:
    """The time for one board of each size. The sizes take turns, so that all suffer the same load."""

    def once(batch: list[Board]) -> float:
        start = time.process_time()
        for board in batch:
            job(board)
        return 1000 * (time.process_time() - start) / len(batch)

    least = []
    for rivals in zip(*sizes, strict=True):
        runs = [[once(batch) for batch in rivals] for _ in range(RUNS)]
        least.append([min(times) for times in zip(*runs, strict=True)])
    return [mean(times) for times in zip(*least, strict=True)]


def main() -> int:
    known = {tiles: batches(tiles) for tiles in (USUAL, SMALL, LARGE)}
    unknown = {tiles: [list(map(with_all_unknown, batch)) for batch in known[tiles]] for tiles in known}
    met = True
    print(f"{'':36}{SMALL:>5} tiles{LARGE:>7} tiles  growth")
    for name, boards, setup in [
        ("score, with verdicts", known, Setup()),
        ("  every character and pond unknown", unknown, Setup()),
        ("  the same, with waterproof wool", unknown, Setup(waterproof=True)),
    ]:
        small, large = milliseconds(partial(score, setup=setup), boards[SMALL], boards[LARGE])
        print(f"{name:36}{small:8.2f} ms{large:10.1f} ms{large / small:7.1f}x")
        met = met and small < MAX_MILLISECONDS and large <= MAX_GROWTH * small
    print(f"\noutcome, {USUAL} tiles: {milliseconds(outcome, known[USUAL])[0]:.2f} ms")
    print(f"points_range, {USUAL} tiles, all unknown: {milliseconds(points_range, unknown[USUAL])[0]:.2f} ms")
    print(f"\nTargets (under {MAX_MILLISECONDS} ms, growth at most {MAX_GROWTH}x): {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
