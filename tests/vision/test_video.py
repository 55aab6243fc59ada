"""Sweeps, in what phones record."""

import io
import json
import subprocess
import sys
from contextlib import closing
from itertools import pairwise

import av
import cv2
import numpy as np
import pytest

from moutons.cli.main import main
from moutons.games.scanner import Scanner
from moutons.scorer import parse_board
from moutons.vision import PhotoError, scan_together
from moutons.vision.geometry import edge_lengths
from moutons.vision.inference.layers import Layer
from moutons.vision.inference.scan import infer
from moutons.vision.inference.table import Table
from moutons.vision.merging.aligning import MISFITS
from moutons.vision.photo import video
from moutons.vision.photo.file_kinds import reads_videos
from moutons.vision.photo.pixels import Photo
from moutons.vision.photo.video import open_video
from moutons.vision.pipeline import observe
from moutons.vision.tiles.flaws import Flaw, FlawKind
from moutons.vision.together import Reader
from tests.tables import PAIR, observation_of, sides_of, warnings_of
from tests.views import BOARD, COLS, PITCH, ROWS, filmed, halves, overhead, pan, part, small_sweep, sweep, sweep_frames

# What a library warns of today, its next release removes.
pytestmark = pytest.mark.filterwarnings("error:::moutons.vision.photo.video")
AV1 = {"codec": "libsvtav1", "colours": {"preset": "12", "b": "0"}}  # its encoder refuses the usual options
KINDS = {
    "H.264 in MP4": {},
    "HEVC in MOV, turned": {"container": "mov", "codec": "libx265", "rotation": -90},
    "10-bit HEVC, upside down": {"codec": "libx265", "pixels": "yuv420p10le", "rotation": 180},
    "VP8 in WebM": {"container": "webm", "codec": "libvpx"},
    "VP9 in WebM": {"container": "webm", "codec": "libvpx-vp9"},
    "AV1 in MP4": AV1,
    "AV1 in WebM": AV1 | {"container": "webm"},
    "MPEG-4 in MP4": {"codec": "mpeg4"},
    "Motion JPEG in MOV": {"container": "mov", "codec": "mjpeg", "pixels": "yuvj422p"},
}
GREY = np.full((64, 64, 3), 90, np.uint8)


def first_frame(data):
    with open_video(io.BytesIO(data), "matroska" if data[0] == 0x1A else "mov") as opened:
        return next(opened.frames).photo()


def refusal(data):
    with pytest.raises(PhotoError) as error:
        scan_together([data])
    return error.value.code, error.value.cause


def test_a_sweep_is_read_from_a_few_sharp_frames():
    result = scan_together([sweep()])
    frames = {tile.frame for tile in result.tiles}
    assert sides_of(result.board) == sides_of(BOARD)
    assert not {"cut-off", "blur", "changed"} & {warning.kind for warning in result.warnings}
    assert 2 <= len(frames) <= len(sweep_frames()) / 2
    assert [frame for frame in frames if frame % 2] == []


def test_a_small_video_from_close_by_is_read():
    corners = [(1, 1), (1, COLS - 2), (ROWS - 2, COLS - 2), (ROWS - 2, 1)]
    result = scan_together([small_sweep(8, np.vstack([np.linspace(*leg, 10) for leg in pairwise(corners)]))])
    assert sides_of(result.board) == sides_of(BOARD)
    assert [each.kind for each in result.warnings if each.values.get("serious")] == []


def test_a_smeared_frame_has_no_gaps_between_its_tiles():
    frame = cv2.blur(part(overhead(), (2, 8), (4.5, 6)), (11, 1))
    assert np.median([edge_lengths(quad).min() for quad in observe(Photo.of(frame)).quads.values()]) > 0.9 * PITCH


def test_a_small_video_from_afar_is_told_what_helps_a_video():
    result = scan_together([small_sweep(28, [(ROWS / 2, COLS / 2)] * 3)])
    assert not result.certain
    assert "Film from closer" in warnings_of(result)["too-small"].text


def test_a_video_that_misses_a_part_says_so():
    assert warnings_of(scan_together([filmed(sweep_frames()[:1])]))["cut-off"].text.startswith("The video does not")


@pytest.mark.parametrize("kind", [FlawKind.BLUR, FlawKind.TOO_SMALL, FlawKind.UNFAMILIAR])
@pytest.mark.parametrize("frame", [None, 0])
def test_advice_is_for_the_file_that_the_flaw_is_in(kind, frame):
    flawed = Layer(observation_of(PAIR, flaws=[Flaw(kind, ((0, 1),))]), frame=frame)
    other = Layer(observation_of("BRBB", unseen=[(0, 1)]), file=1, frame=0 if frame is None else None)
    [warning] = infer(Table((flawed, other))).warnings
    assert (warning.kind, "video" in warning.text) == (kind.value, frame is not None)


def test_a_sweep_may_start_away_from_the_table_and_join_a_photo():
    away = [np.full_like(sweep_frames()[0], 70)] * 3
    result = scan_together([halves()[0], filmed(away + sweep_frames()[4:])])
    assert (result.merged, sides_of(result.board)) == ((True, True), sides_of(BOARD))


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_comes_out_upright_and_in_its_colours(kind):
    frame = sweep_frames()[0]
    photo = first_frame(filmed([frame] * 2, **KINDS[kind]))
    assert photo.size == frame.shape[1::-1]
    assert np.abs(photo.pixels - frame.astype(int)).mean() < 7


@pytest.mark.parametrize("container", ["mp4", "mov", "matroska"])
def test_a_title_in_latin_1_does_no_harm(container):
    frame, file = sweep_frames()[0], io.BytesIO()
    with av.open(file, "w", format=container) as output:
        stream = output.add_stream("mpeg4", rate=10, options={"b": "4M"})
        stream.codec_context.height, stream.codec_context.width = frame.shape[:2]
        output.metadata["title"] = stream.metadata["title"] = stream.metadata["handler_name"] = "Partie de No?l"
        output.mux(stream.encode(av.VideoFrame.from_ndarray(frame, format="bgr24")) + stream.encode())
    assert b"No?l" in file.getvalue()
    photo = first_frame(file.getvalue().replace(b"No?l", "Noël".encode("latin-1")))
    assert np.abs(photo.pixels - frame.astype(int)).mean() < 7


def test_high_dynamic_range_keeps_its_colours():
    frame = sweep_frames()[0]
    to_bt2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])
    light = 12 * 0.265 * (frame[..., ::-1] / 255) ** 2.2 @ to_bt2020.T
    signal = np.where(light < 1, np.sqrt(light) / 2, 0.178833 * np.log(np.maximum(light, 1) - 0.284669) + 0.559911)
    frames, kind = [(signal * 65535).astype(np.uint16)] * 2, {"codec": "libx265", "pixels": "yuv420p10le"}
    told, untold = (first_frame(filmed(frames, **kind, colours=tags)) for tags in ({"color_trc": "arib-std-b67"}, {}))
    errors = [np.abs(each.pixels * frame.mean() / each.pixels.mean() - frame).mean() for each in (told, untold)]
    assert errors[0] < 6 < errors[1]


def test_a_video_that_is_left_out_is_called_a_video(samples):
    other = samples / "wolf-and-hunter.jpg"
    files = [other, other, sweep(), filmed([GREY] * 3), halves()[0][:900]]
    texts = [str(warning.text) for warning in scan_together(files).warnings if warning.kind == "left-out"]
    assert texts[0].startswith("Video 3 was left out. This video shares too few tiles")
    assert texts[1].startswith("Video 4 was left out. No tiles were found in this video")
    assert texts[2].startswith("Photo 5 was left out. This photo is incomplete")


def test_a_table_refuses_a_video_as_a_video(samples):
    table, filmed_part = (Reader(observe).part_of(each, 0) for each in (samples / "wolf-and-hunter.jpg", sweep()))
    assert MISFITS[table.join([filmed_part])[filmed_part]].startswith("This video")


def test_a_motion_photo_stays_a_photo():
    assert {tile.frame for tile in scan_together([halves()[0] + sweep()]).tiles} == {None}


@pytest.mark.parametrize("container", ["mp4", "webm"])
def test_a_long_video_is_refused_before_a_frame_is_decoded(container, monkeypatch):
    monkeypatch.setattr(video, "Frame", None)
    assert refusal(filmed([GREY] * 123, container, "libvpx-vp9", rate=1)) == ("too-large", "too-long")


def test_a_video_beyond_4k_is_refused():
    assert refusal(filmed([np.zeros((2880, 5120, 3), np.uint8)])) == ("too-large", "too-many-pixels")


def test_a_video_that_is_cut_short_or_shows_no_tiles_says_so():
    assert refusal(sweep()[: len(sweep()) // 2]) == ("unreadable", "bad-video")
    assert refusal(filmed([GREY] * 3)) == ("no-tiles", "empty-video")


@pytest.mark.parametrize("opening", [b"", b"\0\0\0\x10ftypmp42\0\0\0\0", b"\x1a\x45\xdf\xa3"])
@pytest.mark.parametrize("playlist", ["ffconcat version 1.0\nfile '{}'\n", "#EXTM3U\n#EXTINF:2,\n{}\n#EXT-X-ENDLIST\n"])
def test_a_playlist_is_never_followed(opening, playlist, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sweep.mp4").write_bytes(sweep())
    (tmp_path / "list.mp4").write_bytes(opening + playlist.format("sweep.mp4").encode())
    assert refusal(tmp_path / "list.mp4")[0] == "unreadable"


def test_only_reading_a_video_loads_pyav(samples):
    program = """
import importlib, pkgutil, sys
for name in ("calibration", "cli", "games", "scorer", "vision", "web"):
    for module in pkgutil.walk_packages(importlib.import_module(f"moutons.{name}").__path__, f"moutons.{name}."):
        if not module.name.endswith(("photo.video", "__main__")):
            importlib.import_module(module.name)
from moutons.vision import scan_together
from moutons.vision.photo.file_kinds import reads_videos
assert scan_together(sys.argv[1]).certain and reads_videos() and "av" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", program, samples / "first-game.jpg"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_without_pyav_a_video_is_refused_and_photos_are_asked_for(samples, tmp_path, monkeypatch, capsys):
    (file := tmp_path / "table.mov").write_bytes(filmed([GREY]))
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, video.__name__)
    assert not reads_videos()
    for options in ([], ["--together"]):
        assert main(["scan", "--json", *options, str(file)]) == 1
        said = json.loads(capsys.readouterr().out)
        assert (said["error"], said["cause"]) == ("unreadable", "no-video")
    with closing(Scanner()) as scanner, pytest.raises(PhotoError, match=r"cannot read videos\. Take photos"):
        scanner.upload(io.BytesIO(file.read_bytes()), file.name)
    assert scan_together([samples / "first-game.jpg", file]).warnings[0].values["cause"] == "no-video"


def test_the_command_tells_a_video_by_its_content(tmp_path, capsys):
    (tmp_path / "table.jpg").write_bytes(sweep())
    assert main(["scan", "--json", str(tmp_path / "table.jpg")]) == 0
    assert all(tile["photo"] == 0 and "frame" in tile for tile in json.loads(capsys.readouterr().out)["tiles"])


def test_the_command_says_which_options_a_video_ignores(tmp_path, capsys):
    (file := tmp_path / "table.mp4").write_bytes(sweep())
    assert main(["scan", str(file), "--debug", str(tmp_path / "steps"), "--corners", "0,0,60,0,60,60,0,60"]) == 0
    said = capsys.readouterr().err
    assert all(f"{option} goes with a photo, and is ignored for a video" in said for option in ("--corners", "--debug"))


def test_a_video_over_two_games_offers_both(tmp_path, capsys):
    data, other = pan()
    result = scan_together([data])
    assert (result.warnings[0].kind, result.certain, result.decided) == ("layouts", False, False)
    assert "--layout=2" in result.warnings[0].text
    (tmp_path / "pan.mp4").write_bytes(data)
    for number, board in enumerate((BOARD, other), start=1):
        assert main(["scan", str(tmp_path / "pan.mp4"), f"--layout={number}", "--json"]) == 0
        found = json.loads(capsys.readouterr().out)
        assert sides_of(parse_board(found["board"])) == sides_of(board)
        assert "layouts" not in [warning["kind"] for warning in found["warnings"]]
    assert main(["scan", str(tmp_path / "pan.mp4"), "--layout=3", "--json"]) == 1
