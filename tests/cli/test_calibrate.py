import json
import shutil

import pytest

from moutons.calibration import BOX_FILE
from moutons.cli.main import main
from moutons.games.storage.box import Box
from moutons.scorer import format_board, parse_face, score
from tests.ponds import board_of, photographed
from tests.tables import SAMPLES, jpeg_of, laid, sample_board

BOARD = sample_board("ponds")


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    path = tmp_path_factory.mktemp("calibrate") / "table.jpg"
    path.write_bytes(jpeg_of(laid(BOARD, fill=0.85)[0].picture))
    return str(path)


@pytest.fixture
def calibrate(photo, tmp_path, capsys):
    def calibrate(board, photo=photo):
        (tmp_path / "board.txt").write_text(board if isinstance(board, str) else format_board(board))
        status = main(["calibrate", photo, "--board", str(tmp_path / "board.txt"), "--data-dir", str(tmp_path / "box")])
        return status, *capsys.readouterr()

    return calibrate


def test_what_is_taught_is_used_by_the_next_scan(calibrate, photo, tmp_path, capsys):
    status, printed, _ = calibrate(BOARD.turned(1))
    assert (status, printed.split(".")[0]) == (0, f"Learnt {len(BOARD)} tiles")
    main(["scan", "--json", photo, "--data-dir", str(tmp_path / "box")])
    main(["scan", "--json", photo])
    taught, untaught = map(json.loads, capsys.readouterr().out.splitlines())
    assert taught["points"] == score(BOARD).points != untaught["points"]


def test_the_same_photo_twice_is_learnt_once(calibrate, tmp_path):
    calibrate(BOARD)
    calibrate(BOARD.turned(2))
    assert len(Box(tmp_path / "box").lessons()) == len(BOARD)


@pytest.mark.parametrize(
    ("board", "file", "words"),
    [
        (BOARD.with_tile((0, 0), parse_face("RKYR")), None, "at 0,0 the north side looks blue, not red"),
        (sample_board(), None, "does not fit"),
        ("RRBX", None, "line 1"),
        (BOARD, __file__, "not a photo"),
    ],
    ids=["a wrong side", "another game", "a faulty board", "no photo"],
)
def test_a_refusal_changes_nothing(calibrate, tmp_path, board, photo, file, words):
    status, printed, errors = calibrate(board, file or photo)
    assert (status, printed) == (1, "")
    assert words in errors
    assert not (tmp_path / "box").exists()


def test_a_damaged_box_stops_teaching_but_not_scanning(calibrate, photo, tmp_path, capsys):
    (tmp_path / "box").mkdir()
    (tmp_path / "box" / BOX_FILE).write_text("somebody's only copy, and no database")
    status, _, errors = calibrate(BOARD)
    assert (status, "is damaged" in errors) == (1, True)
    assert main(["scan", photo, "--data-dir", str(tmp_path / "box")]) == 0
    assert "Scanning without your taught tiles" in capsys.readouterr().err


def test_a_sample_teaches_nothing_under_any_name(calibrate, tmp_path):
    status, printed, _ = calibrate(BOARD, str(shutil.copy(SAMPLES / "ponds.jpg", tmp_path / "ours.jpg")))
    assert (status, "own samples, so nothing was learnt" in printed) == (0, True)
    assert not (tmp_path / "box").exists()


def test_a_count_that_contradicts_the_photo_is_named_with_what_the_box_knows(calibrate, tmp_path):
    (tmp_path / "ponds.jpg").write_bytes(photographed()[0])
    wrong = board_of().with_tile((0, 1), parse_face("BYPP:fish=9"))
    status, printed, warned = calibrate(wrong, str(tmp_path / "ponds.jpg"))
    assert (status, warned) == (
        0,
        "At 0,1 the board has 9 fish, and the photo shows 1. That count is not trusted alone.\n",
    )
    assert printed.splitlines()[1:] == ["Known: hunter, water and fish.", "Still to meet: wolf, fisherman and warden."]
