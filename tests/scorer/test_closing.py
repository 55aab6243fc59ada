"""Whether a field can still be closed, against a solver that tries every tile in every way."""

import random
from collections import Counter
from itertools import permutations

import pytest

from moutons.scorer import Board, parse_face, score
from moutons.scorer.board import box
from moutons.scorer.board.board import beyond
from moutons.scorer.board.box import TILES
from moutons.scorer.board.terrain import SIDES
from moutons.scorer.explaining.closing import Chance, closing
from moutons.scorer.explaining.supply import supply_of
from moutons.scorer.scoring.regions import find_regions
from tests.scorer.boards import laid, scored


def tiles_of(text):
    return [tuple(map(parse_face, tile.split("/"))) for tile in text.split()]


def closing_of(rows, tiles=TILES, **settings):
    """For the first red field."""
    result = scored(rows, **settings)
    return closing(laid(rows), result.enclosures[0], result.enclosures, tiles)


def turns(tile):
    return {face.turned(n) for face in tile for n in range(4)}


def naively_closes(board, side, tiles):
    gaps = find_regions(board).region_at[side[:2]][side[2]].gaps
    if not gaps:
        return True
    hole = beyond(gaps[0][:2], gaps[0][2])
    return hole not in board and any(
        naively_closes(board.with_tile(hole, face), side, tiles[:n] + tiles[n + 1 :])
        for n, tile in enumerate(tiles)
        for face in turns(tile)
        if box.fits(face, board.around(hole))
    )


def naive_chance(board, side, tiles):
    shown = [turns(tile) for tile in tiles]
    orders = permutations(range(len(tiles)), len(board))
    used = {
        frozenset(order) for order in orders if all(f in shown[n] for f, n in zip(board.values(), order, strict=True))
    }
    answers = {naively_closes(board, side, [t for n, t in enumerate(tiles) if n not in each]) for each in used}
    return Chance.BACKS if len(answers) > 1 else Chance.YES if True in answers else Chance.NO


def played(rng, tiles, count):
    """A legal layout of up to `count` of the tiles, with few bare sides."""
    board = Board({(0, 0): rng.choice(tiles[0])})
    for tile in tiles[1:count]:
        cells = sorted({beyond(cell, side) for cell in board for side in SIDES} - board.keys())
        moves = [(c, f) for c in cells for f in sorted(turns(tile), key=str) if box.fits(f, board.around(c))]
        if moves:
            board = board.with_tile(*min(moves, key=lambda move: board.around(move[0]).count(None) + 2 * rng.random()))
    return board


def test_it_agrees_with_trying_everything():
    seen = Counter()
    for seed in range(200):
        rng = random.Random(seed)
        faces = [parse_face("".join(rng.choices("RBVVVF", k=4))) for _ in range(6)]  # so few that tiles share them
        tiles = [(rng.choice(faces), rng.choice(faces)) for _ in range(rng.randint(4, 6))]
        board = played(rng, tiles, rng.randint(2, 3))
        for verdict in score(board).enclosures:
            if verdict.gaps:
                chance = closing(board, verdict, tiles=tiles).chance
                assert chance is naive_chance(board, verdict.sides[0], tiles), (seed, verdict.sides)
                seen[chance] += 1
    assert min(seen[each] for each in (Chance.YES, Chance.NO, Chance.BACKS)) >= 10


@pytest.mark.parametrize("count", [15, 45, 66])
def test_a_plan_from_the_real_box_is_legal_and_closes_the_field(count):
    rng = random.Random(count)
    board = played(rng, rng.sample(box.BAG, len(box.BAG)), count)
    found = {verdict: closing(board, verdict) for verdict in score(board).enclosures if verdict.gaps}
    assert {each.chance for each in found.values()} <= {Chance.YES, Chance.NO, Chance.BACKS}
    plans = {verdict.sides[0]: board.with_tiles(each.plan) for verdict, each in found.items() if each.plan}
    assert plans
    for (row, col, side), then in plans.items():
        assert (then.clashes(), find_regions(then).region_at[row, col][side].gaps) == ([], [])
        assert supply_of(then.values()).strangers == 0


@pytest.mark.parametrize(
    ("rows", "tiles", "chance"),
    [
        ("RVVV", "RVVV/BBBB RVVV/KKKK", Chance.YES),
        ("RVVV", "RVVV/RBBB", Chance.NO),  # the face that would do is on its own back
        ("RRVV", "RRVV/BBBB RVVV/RBBB", Chance.NO),  # one tile, two holes
        ("RRVV", "RRVV/BBBB RVVV/RBBB KKKK/RKKK", Chance.YES),
        ("RVVV | VVVV", "RVVV/BBBB VVVV/RBBB VVVV/KKKK", Chance.BACKS),
        ("RVVV | VVVV", "RVVV/BBBB VVVV/RBBB VVVV/RKKK", Chance.YES),  # either will do
        ("RVFV | FFFF:hunter", "RVFV FFFF:hunter FFFF:wolf/RVVV", Chance.BACKS),  # he may lie on the wolf
        ("RVFV | FFFF:wolf", "RVFV FFFF:hunter/RVVV FFFF:wolf", Chance.YES),
        ("RVPV", "RVVV", Chance.YES),
        ("RVPV", "BVVV", Chance.EXPANSION),
        ("VRVV BBBB", "VRVV BBBB RVVV", Chance.BLOCKED),
    ],
)
def test_what_is_left_decides(rows, tiles, chance):
    assert closing_of(rows, tiles_of(tiles)).chance is chance


def test_a_hole_beside_a_pond_is_left_to_the_expansion():
    found = closing_of("VRVV . VVVP | VVVV VVVV VVVV")
    assert (found.chance, found.dead_ends) == (Chance.EXPANSION, ((0, 1),))


def test_waterproof_wool_needs_every_part_closed():
    rows, tiles = "RPVV RVVP", tiles_of("RVVV")
    assert closing_of(rows, tiles).chance is Chance.YES
    assert closing_of(rows, tiles, waterproof=True).chance is Chance.EXPANSION


def test_a_search_that_is_cut_short_claims_nothing():
    board = laid("RRRR")
    assert closing(board, score(board).enclosures[0], max_steps=2).chance is Chance.UNTOLD
