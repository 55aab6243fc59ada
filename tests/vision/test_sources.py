"""What the library's users hand to `scan`, and what it leaves as it was."""

import io
import os
import subprocess
import sys
import threading

import cv2
import numpy as np
import pytest
from PIL import Image, ImageFile

from moutons.vision import PhotoError, scan
from moutons.vision.photo.loading import load_photo
from tests.tables import SAMPLES, sample_board, sides_of

PATH = SAMPLES / "first-game.jpg"
BGR = cv2.imread(str(PATH))


def just_written():
    file = io.BytesIO()
    file.write(PATH.read_bytes())
    return file


def piped():
    reading, writing = os.pipe()

    def feed():
        with os.fdopen(writing, "wb") as file:
            file.write(PATH.read_bytes())

    threading.Thread(target=feed).start()
    return os.fdopen(reading, "rb")


SOURCES = {
    "array": lambda: BGR,
    "array with alpha": lambda: cv2.cvtColor(BGR, cv2.COLOR_BGR2BGRA),
    "array of 16 bits": lambda: BGR.astype(np.uint16) * 257,
    "array that is a view": lambda: np.asarray(Image.open(PATH))[..., ::-1],
    "image": lambda: Image.open(PATH),
    "image with alpha": lambda: Image.open(PATH).convert("RGBA"),
    "bytearray": lambda: bytearray(PATH.read_bytes()),
    "file that was just written": just_written,
    "pipe": piped,
}


@pytest.mark.parametrize("kind", SOURCES)
def test_every_source_gives_the_same_pixels(kind):
    photo, expected = load_photo(SOURCES[kind]()), load_photo(PATH)
    assert photo.size == expected.size
    assert np.abs(photo.pixels - expected.pixels.astype(float)).mean() < 1


def test_scan_takes_them_and_leaves_them_as_they_were():
    array = cv2.resize(BGR, None, fx=2, fy=2)
    before, file = array.copy(), io.BytesIO()
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(array[..., ::-1]).transpose(Image.Transpose.ROTATE_90).save(file, "JPEG", exif=exif)
    image = Image.open(io.BytesIO(file.getvalue()))
    for source in (array, image, file):
        assert sides_of(scan(source).board) == sides_of(sample_board())
    assert (array == before).all()
    assert (image.size, image.getexif()[0x0112], file.closed) == ((2400, 3200), 6, False)


def test_an_array_in_rgb_is_never_scored_with_certainty():
    assert not scan(BGR[..., ::-1]).certain


def closed_image():
    with Image.open(PATH) as image:
        return image


def closed_file():
    with PATH.open("rb") as file:
        return file


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (lambda: cv2.imread("absent.jpg"), "not NoneType"),
        (lambda: BGR / 255, "uint8 or uint16, not .* in float64"),
        (lambda: BGR.transpose(2, 0, 1), "rows, columns and BGR"),
        (lambda: BGR[:0], "rows, columns and BGR"),
        (lambda: np.frombuffer(PATH.read_bytes(), np.uint8), "rows, columns and BGR"),
        (lambda: np.broadcast_to(np.uint8(9), (16_000, 16_000, 3)), "250 megapixels"),
        (lambda: BGR[..., 1], "colour"),
        (lambda: io.StringIO("table.jpg"), "binary mode"),
        (lambda: Image.new("RGB", (0, 0)), "empty"),
        (lambda: Image.open(io.BytesIO(PATH.read_bytes()[:9000])), "incomplete"),
        (closed_image, "closed"),
        (closed_file, "closed file"),
        (lambda: "a\0b.jpg", "Check its name"),
    ],
)
def test_what_is_no_photo_is_named(source, advice):
    with pytest.raises(PhotoError, match=advice):
        scan(source())


def test_a_cut_jpeg_is_refused_though_the_host_tells_pillow_to_load_such(monkeypatch):
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    with pytest.raises(PhotoError, match="incomplete"):
        load_photo(PATH.read_bytes()[:100_000])


def test_pillows_settings_are_left_alone():
    program = """
import io, sys, warnings
import numpy, pillow_heif
from PIL import Image, ImageFile
Image.init()
Image.MAX_IMAGE_PIXELS = 500_000

def settings():
    modules = (Image, ImageFile, pillow_heif.options)
    named = [(name, repr(value)) for module in modules for name, value in vars(module).items() if name.isupper()]
    return named, [each for each in warnings.filters if "PIL" in repr(each)]

before, heic = settings(), io.BytesIO()
pillow_heif.encode("RGB", (64, 64), bytes(64 * 64 * 3), heic)
import moutons.calibration, moutons.cli.main, moutons.vision, moutons.web.app
from moutons.vision.photo.loading import load_photo
assert moutons.vision.scan(sys.argv[1]).certain
assert load_photo(heic).size == (64, 64)
assert settings() == before
"""
    done = subprocess.run([sys.executable, "-c", program, PATH], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
