"""Finding, proposing and learning fish, on drawn games of one box."""

from dataclasses import replace

import numpy as np
import pytest

from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.teaching.aligning import answers_from
from moutons.calibration.teaching.examples import Batch
from moutons.calibration.teaching.lessons import lessons_in
from moutons.games.storage.box import Box
from moutons.scorer import parse_face, score
from moutons.vision.inference.layers import Layer, Placement
from moutons.vision.inference.queries import with_queries
from moutons.vision.inference.scan import infer
from moutons.vision.inference.table import Table
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import observe, observe_again
from tests.ponds import OTHER_STOCK, STOCK, board_of, fish_in_photo, photographed, ringed, seen
from tests.tables import corrected, log_of, marked


class Game:
    """A game that is answered as the page would, with a box that holds the `lessons` of earlier ones."""

    def __init__(self, lessons=(), stock=STOCK, **options):
        self._photo, self._observation = seen(stock, **options)
        self._before, self._name, self.entries = list(lessons), f"{stock} {options}", []
        self._read()

    def say(self, entry):
        self.entries.append(with_queries(entry, self.scan.inquiry.reading))
        self._read()
        return self

    def _read(self):
        log = log_of(*self.entries)
        own = lessons_in(self._photo, Layer(self._observation), log).values()
        self.lessons = [*self._before, *((self._name, lesson) for lesson in own)]
        self.scan = infer(Table.of(observe_again(self._photo, self._observation, catalogue_of(self.lessons))), log)
        self.asked = [question.kind for question in self.scan.questions if question.kind != "character"]

    @property
    def counts(self):
        return {
            cell: sum(face.fish)
            for cell, face in self.scan.board.items()
            if "P" in face.letters and None not in face.fish
        }


def counts_in(stock):
    return {cell: sum(map(str.isupper, things)) for cell, things in stock.items()}


def typed_in(board, stock=STOCK, **options):
    """The lessons that `calibrate` takes from a board."""
    photo, observation = seen(stock, **options)
    return [
        (str(options), each)
        for each in lessons_in(photo, Layer(observation), answers_from(photo, observation, board)).values()
    ]


@pytest.fixture(scope="module")
def one_game():
    game = Game()
    return game.say(ringed(game.scan)).lessons


def test_fish_are_proposed_where_they_lie_and_not_taken_as_known():
    scan, true = Game().scan, fish_in_photo(STOCK, photographed()[1])
    tiles = {(tile["row"], tile["col"]): tile for tile in scan.to_json()["tiles"]}
    assert {cell for cell, tile in tiles.items() if "fish" in tile} == STOCK.keys()
    assert {cell: len(tiles[cell]["fish"]) for cell in STOCK} == counts_in(STOCK)
    for cell, places in true.items():
        assert np.linalg.norm(places[:, None] - tiles[cell]["fish"], axis=2).min(axis=1).max() < 8
    assert all(tiles[cell]["face"].endswith("fish=?") for cell in STOCK)
    assert (scan.certain, scan.score.points["red"]) == (False, 2)


def test_one_screen_settles_the_water_and_the_fish():
    game = Game()
    assert game.asked == ["fish"]
    game.say(ringed(game.scan))
    assert (game.asked, game.counts) == ([], counts_in(STOCK))
    assert game.scan.score.points["red"] == score(board_of()).points["red"] == 6


@pytest.mark.parametrize("teacher", ["a game", "calibrate"])
def test_after_one_lesson_faces_never_seen_are_counted_with_no_question(one_game, teacher):
    later = Game(one_game if teacher == "a game" else typed_in(board_of()), OTHER_STOCK, seed=2)
    assert (later.asked, later.counts) == ([], counts_in(OTHER_STOCK))


def test_fish_are_known_in_a_mirror(one_game):
    photo = load_photo(seen(OTHER_STOCK, seed=2)[0].pixels[:, ::-1])
    board = infer(Table.of(observe(photo, catalogue=catalogue_of(one_game)))).board
    assert {(row, 5 - col): sum(face.fish) for (row, col), face in board.items() if "P" in face.letters} == counts_in(
        OTHER_STOCK
    )


def test_a_look_that_is_only_elsewhere_on_the_table_is_learnt_too():
    game = Game(stock=STOCK | {(2, 3): "s", (1, 0): "C"})
    later = Game(game.say(ringed(game.scan)).lessons, stock := OTHER_STOCK | {(0, 1): "CCs"}, seed=1)
    assert (later.asked, later.counts[0, 1]) == ([], counts_in(stock)[0, 1])


@pytest.mark.parametrize("stranger", "Es")
@pytest.mark.parametrize(("cell", "asked"), [((1, 1), ["fish"]), ((2, 4), [])], ids=["matters", "in an open pond"])
def test_a_thing_that_matches_nothing_known_is_a_question_if_it_matters(one_game, stranger, cell, asked):
    later = Game(one_game, OTHER_STOCK | {cell: f"C{stranger}"}, seed=1)
    assert (later.asked, cell in later.counts) == (asked, False)


def test_water_under_glare_is_not_counted(one_game):
    later = Game(one_game, OTHER_STOCK, seed=1, glared=(0, 0))
    assert (0, 0) not in later.counts
    assert not later.scan.certain
    assert later.counts[1, 0] == 2


def test_a_typed_number_that_contradicts_the_rings_is_queried_and_teaches_no_count():
    game = Game()
    game.say(ringed(game.scan, typed=9))
    assert (game.scan.questions[0].kind, game.scan.score.points["red"]) == ("fish", 2)
    game.say(ringed(game.scan, typed=9))
    assert (game.asked, game.scan.score.points["red"]) == ([], 11)
    later = Game(game.lessons, seed=1)
    assert later.counts.items() <= counts_in(STOCK).items()


def test_a_queried_number_can_be_taken_back():
    game = Game()
    game.say(ringed(game.scan, typed=9)).say(ringed(game.scan))
    assert (game.asked, game.scan.score.points["red"]) == ([], 6)


def test_a_correction_that_contradicts_what_is_seen_is_queried(one_game):
    game = Game(one_game, seed=1).say(corrected({(0, 1): "BYPP:fish=9"}))
    assert (game.scan.questions[0].kind, str(game.scan.board[0, 1])) == ("fish", "BYPP:fish=?")
    assert (game.say(ringed(game.scan, typed=12)).counts[0, 1], game.asked) == (9, [])


def test_one_wrong_count_of_nine_is_never_trusted_alone():
    wrong = board_of().with_tile((0, 1), parse_face("BYPP:fish=9"))
    lessons, others = typed_in(wrong), typed_in(board_of(OTHER_STOCK), OTHER_STOCK, seed=1)
    assert (Game(lessons).asked, (0, 1) in Game(lessons).counts) == (["fish"], False)
    # Among enough right ones, it casts doubt on its own tile alone.
    assert Game(lessons + others).counts == {cell: n for cell, n in counts_in(STOCK).items() if cell != (0, 1)}
    # A tile with a shoal on it is no mistake, and two photos that say so prove it.
    assert Game([*lessons, *(("another photo", lesson) for _, lesson in lessons)]).counts[0, 1] == 9


@pytest.mark.parametrize("stock", [STOCK, OTHER_STOCK], ids=["the same tiles", "others"])
@pytest.mark.parametrize("everything", [True, False], ids=["rings on lilies", "no ring on a fish"])
def test_wrong_rings_spoil_no_later_game(everything, stock):
    game = Game()
    while game.asked:
        game.say(ringed(game.scan, lambda _: everything))
    later = Game(game.lessons, stock, seed=int(stock != STOCK))
    assert later.asked == ["fish"]
    assert later.counts.items() <= counts_in(stock).items()


def test_rings_are_queried_if_none_is_left_or_they_go_against_what_is_known(one_game):
    first = Game()
    assert first.say(ringed(first.scan, lambda _: False)).asked == ["fish"]
    assert first.say(ringed(first.scan)).scan.score.points["red"] == 6
    later = Game(one_game, OTHER_STOCK | {(1, 1): "Cs"}, seed=1)
    assert later.say(ringed(later.scan, lambda _: True)).asked == ["fish"]
    assert later.say(ringed(later.scan, lambda _: True)).scan.score.points["red"] == 10


def test_a_correction_is_proposed_next_time_and_a_second_one_proves_it():
    first = Game()
    second = Game(first.say(ringed(first.scan, lambda _: True)).lessons, OTHER_STOCK, seed=1)
    third = Game(second.say(ringed(second.scan)).lessons, seed=2)
    assert (third.asked, third.counts) == ([], {cell: len(things) for cell, things in STOCK.items()})


def test_fish_turn_with_their_photo(one_game):
    layer = Layer(observe_again(*seen(OTHER_STOCK, seed=1), catalogue_of(one_game)))
    plain, turned = (infer(Table((replace(layer, placement=Placement(turns)),))) for turns in (0, 1))
    assert turned.board == plain.board.turned(1)
    assert sorted(fish for tile in turned.tiles for fish in tile.fish or ()) == sorted(
        fish for tile in plain.tiles for fish in tile.fish or ()
    )


def name(game, who):
    return game.say(marked({(0, 5): f"FFFF:{who}"}))


def test_the_first_of_a_pair_is_confirmed_and_then_never_asked_about():
    game = name(Game(who="wolf"), "wolf")
    assert (game.scan.questions[0].text, game.lessons) == ("Sure that this is the wolf?", [])
    lessons = name(game, "wolf").lessons
    assert str(Game(lessons, who="wolf", seed=2).scan.board[0, 5]) == "FFFF:wolf"
    # A new look is still asked about, and once is enough for it.
    assert str((other := Game(lessons, seed=2)).scan.board[0, 5]) == "FFFF:?"
    assert str(name(other, "hunter").scan.board[0, 5]) == "FFFF:hunter"


def test_one_wrong_name_is_never_taught():
    for names in (["hunter", "wolf", "wolf"], ["wolf", "hunter", "wolf", "wolf"]):
        game = Game(who="wolf")
        for who in names:
            assert (str(game.scan.board[0, 5]), game.lessons) == ("FFFF:?", [])
            name(game, who)
        assert [str(lesson.face) for _, lesson in game.lessons] == ["FFFF:wolf"]


def test_a_box_in_use_proves_what_a_new_start_would_when_only_the_witnesses_change(one_game, tmp_path):
    box, proven = Box(tmp_path), []
    for answers in ("", "- - - - - 0"):  # each tile by itself, and then all in one answer
        box.teach(Batch("game", "photo", [replace(each, answers=answers, borne_out=False) for _, each in one_game]))
        proven.append(box.catalogue().fish.proven.tolist())
        assert proven[-1] == Box(tmp_path).catalogue().fish.proven.tolist()
    assert proven[0] != proven[1]
