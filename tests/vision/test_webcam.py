import cv2
import numpy as np
import pytest

from moutons.scorer import Setup
from moutons.vision import PhotoError
from moutons.vision.photo.webcam import capture
from moutons.vision.pipeline import scan_photo
from tests.tables import sample_board, sample_picture, sides_of

SHARP = cv2.resize(sample_picture(), (1024, 768), interpolation=cv2.INTER_AREA)
SOFT = cv2.GaussianBlur(SHARP, (0, 0), 4)


def video(folder, frames):
    path = str(folder / "webcam.avi")
    writer = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), 30, (1024, 768))
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def test_the_sharpest_frame_after_the_exposure_has_settled(tmp_path):
    # The sharpest of all are the over-exposed ones at the start.
    settling = [0 * SHARP] * 8 + [cv2.convertScaleAbs(SHARP, alpha=gain) for gain in np.linspace(1.8, 1.1, 12)]
    photo = capture(video(tmp_path, [*settling, *[SOFT] * 10, SHARP, *[SOFT] * 10]))
    assert np.abs(photo.pixels - SHARP.astype(float)).mean() < 6 < np.abs(photo.pixels - SOFT.astype(float)).mean()
    assert sides_of(scan_photo(photo, Setup(), None, None).board) == sides_of(sample_board())


def test_it_asks_for_the_highest_resolution(tmp_path, monkeypatch):
    asked, real = {}, cv2.VideoCapture

    class Spy:
        def __init__(self, source):
            self.device = real(source)

        def set(self, name, value):
            asked[name] = value

        def __getattr__(self, name):
            return getattr(self.device, name)

    monkeypatch.setattr(cv2, "VideoCapture", Spy)
    capture(video(tmp_path, [SHARP] * 9))
    assert min(asked[cv2.CAP_PROP_FRAME_WIDTH], asked[cv2.CAP_PROP_FRAME_HEIGHT]) > 4096


@pytest.mark.parametrize(
    ("frames", "cause", "advice"),
    [([SHARP] * 3, "camera-lost", "Check its cable"), ([0 * SHARP] * 95, "camera-dark", "Open its shutter")],
    ids=["unplugged", "covered"],
)
def test_a_camera_that_fails_says_what_to_do(tmp_path, frames, cause, advice):
    with pytest.raises(PhotoError, match=advice) as raised:
        capture(video(tmp_path, frames))
    assert raised.value.cause == cause


@pytest.mark.parametrize(("platform", "advice"), [("linux", "There is no camera"), ("darwin", "Privacy & Security")])
def test_no_camera_or_no_permission(platform, advice, monkeypatch, capfd):
    monkeypatch.setattr("sys.platform", platform)
    with pytest.raises(PhotoError, match=advice):
        capture(57)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("direct_show_has_it", [True, False])
def test_windows_tries_its_quick_back_end_first(tmp_path, monkeypatch, direct_show_has_it):
    asked, real, file = [], cv2.VideoCapture, video(tmp_path, [SHARP] * 9)

    def opened(*arguments):
        asked.append(arguments)
        return real(file) if direct_show_has_it or len(asked) > 1 else real()

    monkeypatch.setattr(cv2, "VideoCapture", opened)
    monkeypatch.setattr("sys.platform", "win32")
    assert capture(1).size == (1024, 768)
    assert asked == [(1, cv2.CAP_DSHOW), (1, cv2.CAP_MSMF)][: 1 if direct_show_has_it else 2]
