"""What must hold on any legal board, tried on seeded random ones."""

import json
import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from moutons.scorer import Board, Setup, format_board, parse_board, parse_face, score
from moutons.scorer.board.face import Character
from moutons.scorer.board.terrain import COLOURS, SIDES, Terrain
from moutons.scorer.scoring.outcomes import outcome, points_range
from tests.scorer.boards import random_games
from tests.scorer.naive import NaiveScorer, facing, next_to


@pytest.fixture(scope="module")
def games():
    return [(board, setup, score(board, setup)) for board, setup in random_games(300, unknowns=2)]


def essence(result):
    """All of a score that does not depend on where the tiles lie."""
    enclosures = Counter(
        (
            (each.colour, each.sheep, each.fish, each.points, len(each.gaps), len(each.parts)),
            tuple(len(threat.path) for threat in each.threats),
            tuple(sorted(pond.status for pond in each.ponds)),
        )
        for each in result.enclosures
    )
    questions = Counter(question.kind for question in result.questions)
    return result.points, result.sums, result.winners, result.ranges, result.other_readings, questions, enclosures


def mirrored(face):
    """East and west change places."""
    flip = dict(zip(SIDES, (SIDES[0], SIDES[3], SIDES[2], SIDES[1]), strict=True))
    order = [min(flip[side] for side in pond.sides) for pond in face.division.ponds]
    return replace(
        face,
        sides=tuple(face.sides[flip[side]] for side in SIDES),
        ponds=tuple(tuple(flip[side] for side in pond) for pond in face.ponds),
        fish=face.fish if order == sorted(order) else face.fish[::-1],
    )


def test_the_random_boards_are_legal_and_reach_every_verdict(games):
    verdicts = [verdict for *_, result in games for verdict in result.enclosures]
    assert not any(board.clashes() or len(board.groups()) > 1 for board, *_ in games)
    assert {verdict.status for verdict in verdicts} == {"best", "beaten", "cancelled", "open"}
    assert {pond.status for verdict in verdicts for pond in verdict.ponds} == {"counts", "guarded", "open", "fisherman"}
    assert {forest.status for verdict in verdicts for forest in verdict.forests} == {"quiet", "guarded", "wolf"}
    assert any(len(verdict.joined_by) > 1 for verdict in verdicts)
    assert len({reading.ruling for *_, result in games for reading in result.other_readings}) == 6


def test_a_naive_scorer_agrees(games):
    for board, setup, result in games:
        ours, theirs = result.to_json(), NaiveScorer(format_board(board), setup).result()
        ours["enclosures"] = {
            (
                *(each[key] for key in ("colour", "sheep", "fish", "cancelled")),
                *(frozenset(map(tuple, each[key])) for key in ("sides", "gaps")),
            )
            for each in ours["enclosures"]
        }
        assert {key: ours[key] for key in theirs} == theirs, (format_board(board), setup)


@pytest.mark.parametrize(
    "move",
    [
        pytest.param(lambda board: board.turned(1), id="a quarter turn"),
        pytest.param(lambda board: board.turned(2), id="a half turn"),
        pytest.param(lambda board: Board({(r, -c): mirrored(face) for (r, c), face in board.items()}), id="a mirror"),
        pytest.param(lambda board: Board({(r - 7, c + 31): face for (r, c), face in board.items()}), id="a shift"),
    ],
)
def test_moving_the_board_changes_nothing(games, move):
    for board, setup, result in games:
        moved = score(move(board), setup)
        assert essence(moved) == essence(result), (format_board(board), setup)


def test_swapping_colours_swaps_points(games):
    rng = random.Random(0)
    for board, setup, result in games:
        swap = dict(zip(COLOURS, rng.sample(COLOURS, 4), strict=True))
        faces = {cell: replace(face, sides=tuple(swap.get(t, t) for t in face.sides)) for cell, face in board.items()}
        assert score(Board(faces), setup).points == {swap[colour].noun: result.points[colour.noun] for colour in swap}


def test_writing_and_reading_lose_nothing(games):
    for board, setup, result in games:
        assert parse_board(format_board(board)) == board
        assert Setup.from_json(json.loads(json.dumps(setup.to_json()))) == setup
        assert json.loads(json.dumps(result.to_json())) == result.to_json()


def test_a_hunter_laid_on_a_wolf_never_lowers_a_score(games):
    gains = 0
    for board, setup, _ in games:
        defaults = Setup(waterproof=setup.waterproof)
        before = outcome(board, defaults).points
        for cell in (cell for cell, face in board.items() if face.character is Character.WOLF):
            after = outcome(board.with_tile(cell, parse_face("FFFF:hunter")), defaults).points
            assert all(new >= old for new, old in zip(after, before, strict=True)), format_board(board)
            gains += after != before
    assert gains > 20


def test_the_quick_forms_agree_with_the_score(games):
    for board, setup, result in games:
        names = [colour.noun for colour in setup.colours]
        assert outcome(board, setup) == (tuple(result.points[name] for name in names), result.winners)
        assert points_range(board, setup) == {name: result.ranges[name] for name in names}


def test_other_readings_are_those_that_differ(games):
    for board, setup, result in games[:100]:
        differing = {}
        for ruling in vars(setup.rulings):
            other = score(board, replace(setup, rulings=setup.rulings.flipped(ruling)))
            if (other.totals, other.winners) != (result.totals, result.winners):
                differing[ruling] = (other.totals, other.winners)
        assert {each.ruling: (each.totals, each.winners) for each in result.other_readings} == differing


def test_each_wolf_walks_through_forest_from_his_tile_to_the_fence(games):
    walks = [
        (board, each, threat) for board, _, result in games for each in result.enclosures for threat in each.threats
    ]
    assert max(len(threat.path) for *_, threat in walks) > 4
    for board, verdict, threat in walks:
        assert board[threat.path[0]].character is Character.WOLF
        assert threat.field_side in verdict.sides
        assert threat.field_side[:2] == threat.forest_side[:2] == threat.path[-1]
        assert next_to(*((*side[:2], side[2].name) for side in (threat.field_side, threat.forest_side)))
        for here, there in pairwise(threat.path):
            (side,) = (side for side in SIDES if facing((*here, side.name))[:2] == there)
            assert board[here].sides[side] is Terrain.FOREST
