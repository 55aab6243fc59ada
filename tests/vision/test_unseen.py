"""What is asked about places and sides that no photo shows, on made-up observations."""

import random
from dataclasses import replace

import pytest

from moutons.scorer import Board, Face, Setup, format_board, parse_board, score
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision.inference.log import Act, Entry
from moutons.vision.inference.scan import check_of, infer
from moutons.vision.inference.table import Table
from tests.scorer.boards import random_board
from tests.tables import asked, log_of, observation_of, table_of, true_answer

# Red's field is open only into 1,2. The others have closed fields, which one hidden tile cannot better.
OPEN_RED = """
VRVV VVRR .
VBVV RRYB .
.    YKVV VVPK
"""


def present(cells):
    return Entry(Act.PLACES, present=cells)


def test_a_cut_edge_is_a_question_that_says_what_it_could_change():
    [question] = (scan := infer(table_of(OPEN_RED, unseen=[(1, 2)]))).questions
    assert (question.kind, question.cells) == ("place", ((1, 2),))
    assert question.text == "Is there a tile here? A tile there could close the red field of 5 sheep."
    assert not scan.certain
    assert infer(table_of(OPEN_RED, unseen=[(1, 2)]), log_of(present({(1, 2): False}))).certain


def test_a_place_that_cannot_matter_is_not_spoken_of():
    scan = infer(table_of(OPEN_RED, unseen=[(2, 0)]))
    assert (scan.certain, scan.questions, scan.warnings) == (True, (), ())


def test_a_wide_unseen_stretch_could_hold_a_whole_field():
    beyond = [(row, col) for row in range(3, 5) for col in range(-1, 2)]
    assert asked(infer(table_of(OPEN_RED, unseen=beyond))) == [("place", (3, 1))]


def test_only_the_sides_that_matter_are_asked_about_with_yes_and_no():
    table, said = table_of(OPEN_RED, unseen=[(1, 2)]), [present({(1, 2): True})]
    [question] = infer(table, log_of(*said)).questions
    assert (question.kind, question.side, question.terrain) == ("side", (1, 2, Side.N), Terrain.RED)
    no = infer(table, log_of(*said, Entry(Act.TERRAINS, ruled_out={question.side: Terrain.RED})))
    yes = infer(table, log_of(*said, Entry(Act.TERRAINS, terrains={question.side: Terrain.RED})))
    assert (yes.certain, yes.score.points["red"]) == (True, 0)
    assert no.score.points["red"] == 6


@pytest.mark.parametrize("kind", ["cut-off", "glare", "photo", "place"])
def test_no_check_vouches_for_what_was_not_shown(kind):
    table = table_of(OPEN_RED, hidden={(1, 2): "NESW"})
    after = infer(table, log_of(check_of(infer(table), kind)))
    assert (after.certain, asked(after)) == (False, [("place", (1, 2))])


def test_a_close_photo_is_asked_for_once_when_questions_would_be_many():
    board = "RRRR RRRR RRRR\nRRRR RRRR RRRR\nRVVV RVVV RVVV"
    table = table_of(board, hidden={(row, col): "NESW" for row in (0, 1) for col in range(3)})
    first = infer(table)
    assert [question.kind for question in first.questions] == ["photo", "place"]
    assert [question.kind for question in infer(table, log_of(check_of(first, "photo"))).questions] == ["place"]


def test_players_who_do_without_a_photo_are_not_asked_for_another():
    table = table_of("RRRR RRRR RRRR\nRVVV RVVV RVVV", hidden={(0, col): "NESW" for col in range(3)})
    declined, given = (Entry(act, warning="photo", checked={(9, 9): ""}) for act in (Act.CHECK, Act.VIEW))
    assert [infer(table, log_of(entry)).questions[0].kind for entry in (declined, given)] == ["place", "photo"]


@pytest.mark.parametrize(("rows", "whole"), [(1, False), (2, True)])
def test_the_whole_photo_is_asked_for_when_most_tiles_are_hidden(rows, whole):
    hidden = {(row, col): "NESW" for row in range(rows) for col in range(3)}
    assert infer(table_of("RRRR RRRR RRRR\nRRRR RRRR RRRR\nRVVV RVVV RVVV", hidden=hidden)).questions[0].whole is whole


def test_a_side_that_is_not_what_it_seemed_is_unknown():
    """Its next best guess, red, would leave red's field open."""
    table = table_of("VRVV PVVR", {(0, 1, 0): {"P": 0.99, "R": 0.01}}, hidden={(0, 1): "W"})
    [question] = infer(table, log_of(Entry(Act.TERRAINS, ruled_out={(0, 1, Side.N): Terrain.POND}))).questions
    assert (question.side, question.terrain) == ((0, 1, Side.N), Terrain.RED)


def test_sides_that_look_alike_under_one_cover_need_not_be_one_terrain():
    """Red on both sides of the seam closes a field, and red on all three leaves it open."""
    observation = observation_of("VPVP VVVP")
    outliers = {(0, 0): (None, 0, None, 0), (0, 1): (None, None, None, 0)}
    cells = {cell: replace(each, outliers=outliers[cell]) for cell, each in observation.cells.items()}
    assert [each.kind for each in infer(Table.of(replace(observation, cells=cells))).questions] == ["terrain"]


def test_a_guess_goes_with_the_tile_that_it_hung_on():
    table = table_of("VRVV VRVR VRVR VVVR", hidden={(0, 2): "NESW", (0, 3): "NESW"})
    assert infer(table, log_of(present({(0, 2): False}))).board == parse_board("VRVV VRVR")


@pytest.mark.parametrize("seed", [*range(120), 252])
def test_true_answers_end_on_the_true_score_and_nothing_is_decided_wrongly(seed):
    rng = random.Random(seed)
    drawn = random_board(rng, size=4).turned(0)
    # Sides alone tell neither ponds' fish nor joined fields, and those have questions of their own.
    plain = {cell: Face(face.sides, face.character, came_first=face.came_first) for cell, face in drawn.items()}
    board = Board({cell: replace(plain[cell], fish=(1,) * len(face.division.ponds)) for cell, face in plain.items()})
    row, col = rng.choice(list(board))
    patch = [(row + down, col + right) for down in (0, 1) for right in (0, 1) if rng.random() < 0.6]
    hidden = {cell: rng.choice(["NESW", "NESW", "NE", "S"]) if cell in board else "NESW" for cell in patch}
    setup, said = Setup(left=("blue",)), []
    table, truth = table_of(format_board(board), hidden=hidden), score(board, setup)
    while (scan := infer(table, log_of(*said), setup)).questions:
        assert not scan.decided or scan.score.winners == truth.winners
        said.append(true_answer(scan, board))
        assert len(said) < 40
    assert (scan.score.totals, scan.score.winners) == (truth.totals, truth.winners)
