import json
import os
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from moutons.cli.main import main
from moutons.scorer import parse_board, score
from moutons.vision.photo import webcam
from tests.tables import SAMPLES, sample_board, sample_picture, sides_of

PHOTO = str(SAMPLES / "first-game.jpg")


def scanned(capsys, *arguments):
    status = main(["scan", "--json", *map(str, arguments)])
    printed = capsys.readouterr()
    return status, [json.loads(line) for line in printed.out.splitlines()], printed.err


def test_the_json_of_a_scan(capsys):
    status, [result], errors = scanned(capsys, PHOTO, "--players", "red,jaune", "--left", "red", "--box", "yellow")
    points = score(sample_board()).points
    assert (status, errors, result["photo"], result["points"]) == (0, "", PHOTO, points)
    assert result["totals"] == {"red": points["red"] + 6, "yellow": points["yellow"] - 2}
    assert (result["winners"], result["certain"], result["questions"], result["warnings"]) == (["red"], True, [], [])
    assert {(tile["row"], tile["col"]): tile["face"] for tile in result["tiles"]} == sides_of(sample_board())
    assert sides_of(parse_board(result["board"])) == sides_of(sample_board())
    assert all(0.5 < tile["confidence"] <= 1 and np.shape(tile["corners"]) == (4, 2) for tile in result["tiles"])


def test_the_readable_report(capsys):
    assert main(["scan", PHOTO]) == 0
    printed = capsys.readouterr().out
    assert "VVVV" in printed
    assert "Yellow wins with 10 points." in printed


def test_grid_only_finds_the_same_tiles_and_names_none(capsys):
    _, [grid], _ = scanned(capsys, PHOTO, "--grid-only")
    _, [whole], _ = scanned(capsys, PHOTO)
    assert set(grid) == {"photo", "tiles"}
    assert [tile["corners"] for tile in grid["tiles"]] == [tile["corners"] for tile in whole["tiles"]]
    assert not any("face" in tile for tile in grid["tiles"])


def test_a_batch_goes_on_past_bad_files_and_shows_its_progress(capsys, tmp_path):
    (tmp_path / "notes.jpg").write_text("red won")
    cv2.imwrite(str(tmp_path / "bare.png"), np.full((600, 800, 3), (40, 90, 160), np.uint8))
    status, results, errors = scanned(capsys, tmp_path / "notes.jpg", tmp_path / "bare.png", "absent.jpg", PHOTO)
    assert status == 1
    assert [result.get("error") for result in results] == ["unreadable", "no-tiles", "unreadable", None]
    assert all(result["text"] for result in results[:3])
    assert "[4/4]" in errors


@pytest.mark.parametrize("name", ["", "*.JPG", "t?ble*"])
def test_a_folder_or_a_pattern_means_its_photos(capsys, tmp_path, name):
    folder = tmp_path / "été 2026"
    folder.mkdir()
    for file in ("table 2.JPG", "table 1.JPG", "table.txt", ".hidden.JPG"):
        shutil.copy(PHOTO, folder / file)
    status, results, _ = scanned(capsys, "--grid-only", folder / name)
    assert (status, [result["photo"] for result in results]) == (0, [str(folder / f"table {n}.JPG") for n in (1, 2)])


def test_the_overlay_and_the_numbered_pictures(capsys, tmp_path):
    assert scanned(capsys, PHOTO, "--overlay", tmp_path / "é.png", "--debug", tmp_path / "steps")[0] == 0
    overlay = cv2.imdecode(np.fromfile(tmp_path / "é.png", np.uint8), cv2.IMREAD_COLOR)
    assert 0.02 < np.mean(cv2.absdiff(overlay, sample_picture()) > 30) < 0.3
    assert [file.name[0] for file in sorted((tmp_path / "steps").iterdir())] == list("1234567")


def test_an_overlay_that_cannot_be_written_keeps_the_result(capsys, tmp_path):
    (tmp_path / "file").touch()
    status, [result], errors = scanned(capsys, PHOTO, "--overlay", tmp_path / "file" / "overlay.png")
    assert (status, result["winners"]) == (1, ["yellow"])
    assert "cannot write" in errors


def test_corners_on_the_command_line(capsys):
    _, [found], _ = scanned(capsys, PHOTO)
    corners = ",".join(str(round(value)) for value in np.ravel(found["tiles"][5]["corners"]))
    assert scanned(capsys, PHOTO, "--corners", corners)[1][0]["board"] == found["board"]


def test_the_camera(capsys, tmp_path, monkeypatch):
    writer = cv2.VideoWriter(str(tmp_path / "camera.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 30, (1600, 1200))
    for _ in range(9):
        writer.write(sample_picture())
    writer.release()
    assert scanned(capsys, "--camera", 57)[1][0]["error"] == "unreadable"
    real = cv2.VideoCapture
    monkeypatch.setattr(webcam.cv2, "VideoCapture", lambda number: real(str(tmp_path / "camera.avi")))
    status, [result], _ = scanned(capsys, "--camera", 0)
    assert (status, result["photo"], result["winners"]) == (0, "camera 0", ["yellow"])


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        [PHOTO, "--camera", "0"],
        ["--camera", "-1"],
        [PHOTO, PHOTO, "--overlay", "overlay.png"],
        [PHOTO, "--overlay", "overlay.txt"],
        [PHOTO, "--overlay", PHOTO],
        [PHOTO, "--corners", "1,2,3"],
        [PHOTO, "--left", "red,red"],
    ],
)
def test_wrong_usage(capsys, arguments):
    status, results, errors = scanned(capsys, *arguments)
    assert (status, results) == (2, [])
    assert "error:" in errors


def test_a_cp1252_console(tmp_path):
    command = [sys.executable, "-m", "moutons.cli.main", "scan", PHOTO, "羊.jpg"]
    done = subprocess.run(command, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False)
    assert b"Yellow wins" in done.stdout


def test_ctrl_c_stops_cleanly(capsys, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("moutons.vision.pipeline.find_grid", interrupted)
    assert scanned(capsys, PHOTO) == (130, [], "\nStopped.\n")


def test_nothing_in_a_folder_is_skipped_without_a_word(capsys, tmp_path):
    Image.open(PHOTO).save(tmp_path / "a.gif")
    shutil.copy(PHOTO, tmp_path / "b")
    (tmp_path / "c.txt").write_text("red won")
    (tmp_path / "d.jpg").mkdir()
    status, results, errors = scanned(capsys, "--grid-only", tmp_path)
    assert (status, [result["photo"] for result in results]) == (0, [str(tmp_path / "a.gif"), str(tmp_path / "b")])
    assert "left out, as no photos: c.txt, d.jpg" in errors


def test_a_name_that_no_file_can_have(capsys):
    status, [result], _ = scanned(capsys, "x" * 5000)
    assert (status, result["cause"]) == (1, "no-file")
