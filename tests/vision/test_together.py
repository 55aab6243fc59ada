"""Several photos of one drawn table."""

import json

import pytest

from benchmarks.several import shared_sets, tally_together
from moutons.cli.main import main
from moutons.scorer import Board, parse_face
from moutons.vision import PhotoError, scan, scan_together
from moutons.vision.inference.layers import Placement
from tests.tables import SAMPLES, jpeg_of, laid, sample_board, sides_of, warnings_of
from tests.views import BOARD, COLS, columns, glared, halves, overhead, whole

RIM = [cell for cell in BOARD if BOARD.around(cell).count(None) >= 2][:3]


def test_two_halves_make_the_table_and_end_the_warning():
    assert all("cut-off" in warnings_of(scan(half)) for half in halves())
    result = scan_together(halves())
    assert sides_of(result.board) == sides_of(BOARD)
    assert (result.merged, {"cut-off", "changed"} & warnings_of(result).keys()) == ((True, True), set())
    assert {(tile.photo, tile.frame) for tile in result.tiles} == {(0, None), (1, None)}


@pytest.mark.parametrize("sliver", [0.08, 0.15, 0.3, 0.45])
def test_a_sliver_of_the_next_tiles_is_a_cut(sliver):
    assert "cut-off" in warnings_of(scan(columns(overhead(), -1, COLS // 2 + sliver - 0.3)))
    assert "cut-off" not in warnings_of(scan(columns(overhead(), -1, COLS - 1 + sliver - 0.15)))


def test_north_is_that_of_the_first_photo():
    assert sides_of(scan_together(halves()[::-1]).board) == sides_of(BOARD.turned(-1))


def test_an_edge_that_no_photo_shows_stays_cut_off():
    result = scan_together([columns(overhead(), -1, 3), columns(overhead(), 1, COLS - 3)])
    assert {col for _, col in warnings_of(result)["cut-off"].cells} == {COLS - 2}


def test_a_part_is_merged_once_a_later_photo_joins_it():
    west, east, middle = (columns(overhead(), *span) for span in ((-1, 2), (COLS - 3, COLS), (0, COLS - 1)))
    assert scan_together([west, east]).merged == (True, False)
    result = scan_together([west, east, middle])
    assert (result.merged, sides_of(result.board)) == ((True,) * 3, sides_of(BOARD))


@pytest.mark.parametrize("order", [1, -1], ids=["glare first", "glare last"])
def test_a_tile_is_read_from_the_photo_that_saw_it(order):
    result = scan_together([whole(glared(overhead(), RIM[0])), whole(overhead(), 0.2)][::order])
    assert sides_of(result.board) == sides_of(BOARD)
    assert not {"glare", "changed"} & warnings_of(result).keys()


def test_a_photo_that_agrees_adds_no_confidence():
    once, twice = scan(whole(overhead())), scan_together([whole(overhead())] * 2)
    assert [tile.confidence for tile in twice.tiles] == [tile.confidence for tile in once.tiles]


def test_new_tiles_count_and_are_shown():
    result = scan_together([whole(overhead(without=RIM)), whole(overhead(), 0.2)])
    assert sides_of(result.board) == sides_of(BOARD)
    assert "3 new tiles" in warnings_of(result)["changed"].text
    assert set(warnings_of(result)["changed"].cells) == set(RIM)


def test_a_tile_that_is_gone_no_longer_counts():
    result = scan_together([whole(overhead()), whole(overhead(without=RIM[2:]), 0.2)])
    assert sides_of(result.board) == sides_of(BOARD.without(RIM[2]))
    assert "1 tile removed" in warnings_of(result)["changed"].text


@pytest.mark.parametrize(("old", "face"), [("FFFF:wolf", "FFFF:hunter"), ("BBKK", "YKRB")])
def test_the_newer_of_two_tiles_wins(old, face):
    cell = RIM[0]
    later = jpeg_of(overhead(instead={cell: parse_face(face)}) // 2 + 60, blur=1.3)
    result = scan_together([jpeg_of(overhead(instead={cell: parse_face(old)})), later])
    assert warnings_of(result)["changed"].cells == (cell,)
    assert [(tile.face.letters, tile.photo) for tile in result.tiles if (tile.row, tile.col) == cell] == [(face[:4], 1)]


def test_another_table_is_left_out_and_nothing_is_certain():
    result = scan_together([SAMPLES / "first-game.jpg", b"%PDF", whole(overhead())])
    assert (result.merged, result.certain) == ((True, False, False), False)
    assert sides_of(result.board) == sides_of(sample_board())
    assert [(each.values["photo"], each.values["cause"]) for each in result.warnings] == [(1, "pdf"), (2, "stranger")]


def test_the_table_is_the_one_that_most_files_show():
    result = scan_together([SAMPLES / "first-game.jpg", *halves()])
    assert (result.merged, sides_of(result.board)) == ((False, True, True), sides_of(BOARD))


def test_a_photo_that_fits_in_two_places_is_left_out():
    def field(rows, cols):
        board = Board({(row, col): parse_face("RRRR") for row in range(rows) for col in range(cols)})
        return laid(board, copies=True, tilt=0, heading=0)[0].picture

    result = scan_together([jpeg_of(field(3, 8)), jpeg_of(field(3, 8)[:, 450:950])])
    assert (result.merged, result.warnings[0].values["cause"]) == ((True, False), "ambiguous")


def test_nothing_readable_is_an_error():
    with pytest.raises(PhotoError, match="PDF"):
        scan_together([b"%PDF", b""])
    with pytest.raises(PhotoError, match="at least one"):
        scan_together([])


@pytest.mark.parametrize("turns", range(4))
def test_placements_compose(turns):
    one, other = Placement(turns, 2, -5), Placement(3, -1, 4)
    assert one.then(other).of((3, 7)) == other.of(one.of((3, 7)))
    assert one.then(one.undone()) == Placement()


@pytest.mark.parametrize("grid_only", [[], ["--grid-only"]])
def test_the_command_gives_one_object(grid_only, tmp_path, capsys):
    names = [str(tmp_path / name) for name in ("a.jpg", "b.jpg", "missing.jpg")]
    for name, data in zip(names, halves(), strict=False):
        (tmp_path / name).write_bytes(data)
    status = main(["scan", "--together", "--json", *names, *grid_only, "--overlay", str(tmp_path / "whole.png")])
    result = json.loads(capsys.readouterr().out)
    assert (status, result["photo"], (tmp_path / "whole.png").exists()) == (1, names[0], True)
    assert result["photos"] == [{"photo": name, "merged": name != names[2]} for name in names]
    assert {(tile["row"], tile["col"]) for tile in result["tiles"]} == BOARD.keys()
    assert all(("face" in tile) != bool(grid_only) and tile["photo"] in (0, 1) for tile in result["tiles"])
    assert [warning["kind"] for warning in result["warnings"]][:1] == ["left-out"]


@pytest.mark.usefixtures("photos")
def test_the_labelled_sets():
    tallies = {name: tally_together(sets) for name, sets in shared_sets().items()}
    assert (tallies["real"]["board exact"], tallies.pop("sweep")["board exact"]) == (4, 2)
    assert sum(each["board exact"] for each in tallies.values()) >= 19
    assert sum(each["silently wrong"] for each in tallies.values()) == 0
