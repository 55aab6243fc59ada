"""Tiles that were seen and may not be part of the game, and when the winner is decided."""

from dataclasses import replace

from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.teaching.lessons import lessons_in
from moutons.scorer import Setup, parse_board, score
from moutons.scorer.board import box
from moutons.vision.grid.joining import Way
from moutons.vision.inference.belonging import strays
from moutons.vision.inference.log import Act, Entry
from moutons.vision.inference.reservations import about_verdict
from moutons.vision.inference.scan import check_of, infer
from moutons.vision.inference.table import Table
from moutons.vision.photo.loading import load_photo
from tests.tables import PAIR, asked, corrected, log_of, observation_of, sample_picture, table_of

# Black has closed 4 sheep. Red's 2 border a forest with somebody in it.
BLACK_LEADS = "FFFF FRVF VKVR VVKK\n. . . KVPV"


def test_a_loose_tile_is_asked_about_only_if_it_matters():
    table = table_of(PAIR, joins=[(Way(((0, 1),), 0, 0.3),)])
    scan = infer(table)
    assert (asked(scan), scan.score.points["red"], len(scan.aside)) == ([("join", (0, 1))], 0, 1)
    for present, points in ((True, 2), (False, 0)):
        answered = infer(table, log_of(Entry(Act.PLACES, present={(0, 1): present})))
        assert (answered.certain, answered.score.points["red"]) == (True, points)
    assert infer(table_of(f"{PAIR} BBBB", joins=[(Way(((0, 2),), 0, 0.3),)])).certain


def test_another_place_for_a_loose_tile_is_a_doubt_too():
    """Where it most likely lay it changes nothing. Turned, it would close red's field."""
    ways = Way(((1, 0),), 0, 0.8), Way(((0, 1),), 2, 0.2)
    assert infer(table_of("BRBB\nBRBB", joins=[ways[:1]])).certain
    assert asked(infer(table_of("BRBB\nBRBB", joins=[ways]))) == [("join", (1, 0))]


def test_a_loose_tile_that_may_be_misread_is_asked_about():
    """As it was read, it would leave red's field open."""
    join = (Way(((0, 1),), 0, 0.3),)
    assert infer(table_of("BRBB BBRR", joins=[join])).certain
    assert asked(infer(table_of("BRBB BBRR", {(0, 1, 2): {"R": 0.8, "B": 0.2}}, joins=[join]))) == [("join", (0, 1))]


def test_spares_that_touch_the_layout_take_one_question():
    table = table_of("YKKK BRBB BBBR YYYK\n. BBBB BBBB")
    assert asked(infer(table)) == [("spare", (0, 0), (0, 3))]
    after = infer(table, log_of(Entry(Act.PLACES, present={(0, 0): False, (0, 3): False})))
    assert (after.certain, after.warnings, len(after.board)) == (True, (), 4)
    played = infer(table, log_of(Entry(Act.PLACES, present={(0, 0): True, (0, 3): True})))
    assert (played.certain, played.questions, {each.kind for each in played.warnings}) == (False, (), {"misplaced"})


def test_the_box_holds_each_of_its_tiles_once_by_either_face():
    for back in (0, -1):
        assert box.crowds([tile[back].letters for tile in box.TILES]) == []
    [(crowd, excess)] = box.crowds(["BRBB", "VVVV", "VVVV", "VVVV"])
    assert (sorted(crowd), excess) == ([1, 2, 3], 2)
    assert box.crowds(["VVVV", "VVVV"], extras=["VVVV"]) == []


def test_more_tiles_than_the_box_holds_are_a_doubt_until_they_join_it():
    text = "BRBB " + "RRRR " * 9 + "BBKR"
    scan = infer(table := Table.of(replace(observation_of(text), extras=())))
    [question] = scan.questions
    assert (question.kind, len(question.cells), scan.certain, scan.decided) == ("box", 9, False, False)
    log = log_of(corrected({cell: scan.board[cell] for cell in question.cells}))
    assert infer(table, log).certain

    lessons = lessons_in(load_photo(sample_picture()), table.layers[0], log)
    extras = catalogue_of([("photo", lesson) for lesson in lessons.values()]).extras
    assert extras == ("RRRR",) * question.values["excess"]
    assert infer(Table.of(replace(observation_of(text), extras=extras))).certain


def test_a_face_that_the_list_lacks_joins_the_box_once_it_is_checked():
    scan = infer(table := table_of("BRBB BYBR"))
    assert ([each.kind for each in scan.warnings], scan.certain) == (["not-in-box"], False)
    lessons = lessons_in(load_photo(sample_picture()), table.layers[0], log_of(check_of(scan, "not-in-box")))
    extras = catalogue_of([("photo", lesson) for lesson in lessons.values()]).extras
    later = infer(Table.of(replace(observation_of("BBRB\nRBYB"), extras=extras)))
    assert (extras, later.warnings, later.certain) == (("BYBR",), (), True)


def test_the_winner_is_decided_while_points_may_still_move():
    scan = infer(table_of(BLACK_LEADS))
    assert (scan.certain, scan.decided, scan.score.winners) == (False, True, ("black",))
    assert not infer(table_of(BLACK_LEADS), setup=Setup(left=("red",), box="red")).decided


def test_two_doubts_may_together_take_the_lead_that_neither_can():
    """Red has two closed fields of 2, and needs only one of them."""
    text, setup = "VRVV VVVR VRVV VBPR", Setup(players=("red", "black"))
    first, second = {(0, 0, 0): {"V": 0.7, "R": 0.3}}, {(0, 2, 0): {"V": 0.7, "R": 0.3}}
    assert infer(table_of(text, first), setup=setup).decided
    assert not infer(table_of(text, first | second), setup=setup).decided


def test_a_typed_board_is_decided_too():
    board = parse_board(BLACK_LEADS.replace("FFFF", "FFFF:?"))
    assert (score(board).certain, score(board).decided) == (False, True)
    assert not score(parse_board("FFFF:? FRVF VBVR VVPB")).decided


def test_a_verdict_keeps_a_doubt_that_cannot_change_the_result():
    """Red's field by the forest is not its best, so the game does not ask who stands there."""
    scan = infer(table_of("FFFF FRVF VVVR VRVV VVRR\n. . . . RVPV"))
    beside_forest, best = (scan.score.enclosures_at(cell)[0] for cell in [(0, 1), (0, 4)])
    assert (scan.certain, about_verdict(scan, best).sure) == (True, True)
    assert [question.kind for question in about_verdict(scan, beside_forest).questions] == ["character"]


def test_a_tile_that_clashes_may_have_been_knocked_a_whole_cell():
    """No turn of 1,2 in its place changes a point. One cell to the north, it would close red's field."""
    scan = infer(table_of("VVVP VRVV\nVVVK VVVV YYRY"))
    assert (scan.score.certain, scan.certain, asked(scan)) == (True, False, [("spare", (1, 2))])


def test_a_knocked_tile_may_fit_one_neighbour_by_chance():
    board = parse_board("VRVV . VVVR\nVKVV VRVR VVVR")
    assert {(1, 1): None, (0, 1): board[1, 1]} in list(strays(board))
