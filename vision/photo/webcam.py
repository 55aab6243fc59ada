"""Takes one good frame from a webcam."""

import sys
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import cv2

from moutons.scorer.words import gettext, template
from moutons.vision.arrays import Picture
from moutons.vision.errors import PhotoError
from moutons.vision.photo.pixels import Photo

_MORE_THAN_ANY = 10_000  # a driver answers with the nearest size that it has
_FULL_SIZE = [(cv2.CAP_PROP_FRAME_WIDTH, _MORE_THAN_ANY), (cv2.CAP_PROP_FRAME_HEIGHT, _MORE_THAN_ANY)]
_MJPG = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
_STEADY_FRAMES = 6
_STEADY = 0.02  # how far the brightness may still wander over those frames
_MAX_SETTLING = 90  # frames, or about three seconds
_CANDIDATES = 10
_DARK = 8

_LOGGING: Any = getattr(cv2.utils, "logging", cv2)  # it moved after OpenCV 4.10
_PERMISSIONS = {
    "darwin": gettext("allow your terminal in System Settings > Privacy & Security > Camera"),
    "win32": gettext("allow desktop apps in Settings > Privacy > Camera"),
}


def capture(camera: int | str) -> Photo:
    """The sharpest frame once the exposure has settled. `camera` is its number, or a video file."""
    level = _LOGGING.setLogLevel(0)  # silent: we say what is wrong ourselves
    device = _open(camera)
    try:
        if not device.isOpened():
            raise _unavailable(camera)
        # Most webcams reach their full size only in MJPG. DirectShow forgets the format when it is given a size.
        for name, value in _FULL_SIZE + _MJPG if sys.platform == "win32" else _MJPG + _FULL_SIZE:
            device.set(name, value)
        frames = _frames(device)
        _let_settle(frames)
        frame = max(islice(frames, _CANDIDATES), key=_sharpness, default=None)
    finally:
        device.release()
        _LOGGING.setLogLevel(level)
    if frame is None:
        text = template(
            "Camera {camera} stopped sending pictures. Check its cable, and close any other program that uses it."
        )
        raise PhotoError("unreadable", "camera-lost", gettext(text, camera=camera))
    if _brightness(frame) < _DARK:
        text = template("Camera {camera} sees only black. Open its shutter, add some light, or {permit}.")
        raise PhotoError("no-tiles", "camera-dark", gettext(text, camera=camera, permit=_permission()))
    return Photo.of(frame)


def _open(camera: int | str) -> cv2.VideoCapture:
    """Opens a camera. Windows' default back end can take many seconds, so DirectShow is tried first."""
    if sys.platform != "win32" or not isinstance(camera, int):
        return cv2.VideoCapture(camera)
    device = cv2.VideoCapture(camera, cv2.CAP_DSHOW)
    return device if device.isOpened() else cv2.VideoCapture(camera, cv2.CAP_MSMF)


def _frames(device: cv2.VideoCapture) -> Iterator[Picture]:
    while (result := device.read())[0]:
        yield result[1]


def _let_settle(frames: Iterator[Picture]) -> None:
    recent: deque[float] = deque(maxlen=_STEADY_FRAMES)
    for frame in islice(frames, _MAX_SETTLING):
        recent.append(_brightness(frame))
        if len(recent) == _STEADY_FRAMES and min(recent) >= max(_DARK, (1 - _STEADY) * max(recent)):
            return


def _brightness(frame: Picture) -> float:
    return float(frame[::8, ::8].mean())


def _sharpness(frame: Picture) -> float:
    # Blurred a little first, or the noisiest frame would win.
    grey = cv2.GaussianBlur(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    return float(cv2.norm(cv2.Laplacian(grey, cv2.CV_16S)))


def _permission() -> str:
    return _PERMISSIONS.get(sys.platform, gettext("add your account to the video group"))


def _unavailable(camera: int | str) -> PhotoError:
    if sys.platform == "linux" and not Path(f"/dev/video{camera}").exists():
        text = template("There is no camera {camera}. Plug one in, or try another number: the first is 0.")
    else:
        text = template(
            "Camera {camera} cannot be opened: it is missing, in use by another program, or not permitted. "
            "Try another number, or {permit}."
        )
    return PhotoError("unreadable", "no-camera", gettext(text, camera=camera, permit=_permission()))
