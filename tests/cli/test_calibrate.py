import json

import pytest

from moutons.calibration.taught_box import FILE_NAME, TaughtBox
from moutons.cli.main import main
from moutons.scorer import format_board, parse_face, score
from tests.tables import SAMPLES, sample_board

PHOTO, BOARD = str(SAMPLES / "ponds.jpg"), sample_board("ponds")


@pytest.fixture
def calibrate(tmp_path, capsys):
    def calibrate(board, photo=PHOTO):
        (tmp_path / "board.txt").write_text(board if isinstance(board, str) else format_board(board))
        status = main(["calibrate", photo, "--board", str(tmp_path / "board.txt"), "--data-dir", str(tmp_path / "box")])
        return status, *capsys.readouterr()

    return calibrate


def test_what_is_taught_is_used_by_the_next_scan(calibrate, tmp_path, capsys):
    status, printed, _ = calibrate(BOARD.turned(1))
    assert (status, printed.split(".")[0]) == (0, f"Learnt {len(BOARD)} tiles")
    main(["scan", "--json", PHOTO, "--data-dir", str(tmp_path / "box")])
    main(["scan", "--json", PHOTO])
    taught, untaught = map(json.loads, capsys.readouterr().out.splitlines())
    assert taught["points"] == score(BOARD).points != untaught["points"]


def test_the_same_photo_twice_is_learnt_once(calibrate, tmp_path):
    calibrate(BOARD)
    calibrate(BOARD.turned(2))
    assert len(TaughtBox(tmp_path / "box").lessons()) == len(BOARD)


@pytest.mark.parametrize(
    ("board", "photo", "words"),
    [
        (BOARD.with_tile((0, 0), parse_face("RKYR")), PHOTO, "at 0,0 the north side looks blue, not red"),
        (sample_board(), PHOTO, "does not fit"),
        ("RRBX", PHOTO, "line 1"),
        (BOARD, __file__, "not a photo"),
    ],
    ids=["a wrong side", "another game", "a faulty board", "no photo"],
)
def test_a_refusal_changes_nothing(calibrate, tmp_path, board, photo, words):
    status, printed, errors = calibrate(board, photo)
    assert (status, printed) == (1, "")
    assert words in errors
    assert not (tmp_path / "box").exists()


def test_a_damaged_box_stops_teaching_but_not_scanning(calibrate, tmp_path, capsys):
    (tmp_path / "box").mkdir()
    (tmp_path / "box" / FILE_NAME).write_text("somebody's only copy, and no database")
    status, _, errors = calibrate(BOARD)
    assert (status, "is damaged" in errors) == (1, True)
    assert main(["scan", PHOTO, "--data-dir", str(tmp_path / "box")]) == 0
    assert "Scanning without your taught tiles" in capsys.readouterr().err
