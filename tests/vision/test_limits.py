"""Pictures that would take too much memory are refused from their headers. benchmarks/memory.py measures the rest."""

import io
import random
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageFile

from moutons.vision import PhotoError
from moutons.vision.photo import decoders, limits, rasters
from moutons.vision.photo.loading import load_photo
from tests.vision.test_loading import TABLE, saved

SMALL = TABLE.resize((128, 96))
CLEAR = SMALL.copy()
CLEAR.putalpha(200)
ANIMATED = {"save_all": True, "append_images": [SMALL.rotate(180)]}


def heic(image, deep=False, **options):
    file, pixels = io.BytesIO(), np.asarray(image)
    data = (pixels.astype(np.uint16) * 257 if deep else pixels).tobytes()
    pillow_heif.encode(image.mode + ";16" * deep, image.size, data, file, **options)
    return file.getvalue()


KINDS = {
    "JPEG": lambda: saved(SMALL, "JPEG"),
    "JPEG_IN_PASSES": lambda: saved(SMALL, "JPEG", progressive=True),
    "JPEG_IN_PASSES_FULL_COLOUR": lambda: saved(SMALL, "JPEG", progressive=True, subsampling=0),
    "HEIC": lambda: heic(SMALL),
    "HEIC_DEEP_IN_TILES": lambda: heic(SMALL, deep=True, tile_size=64),
    "HEIC_DEEP": lambda: heic(SMALL, deep=True, chroma=422),
    "HEIC_OTHER": lambda: heic(CLEAR),
    "AVIF": lambda: saved(SMALL, "AVIF", speed=10),
    "AVIF_OTHER": lambda: saved(CLEAR, "AVIF", speed=10),
    "PNG": lambda: saved(CLEAR, "PNG"),
    "PNG_ANIMATED": lambda: saved(SMALL, "PNG", **ANIMATED),
    "WEBP": lambda: saved(CLEAR, "WEBP"),
    "WEBP_ANIMATED": lambda: saved(SMALL, "WEBP", **ANIMATED),
    "TIFF": lambda: saved(SMALL, "TIFF"),
    "TIFF_COMPRESSED": lambda: saved(SMALL, "TIFF", compression="tiff_lzw"),
    "BMP": lambda: saved(SMALL, "BMP"),
    "GIF": lambda: saved(SMALL, "GIF"),
}


@pytest.fixture
def _no_decoding(monkeypatch):
    def began(*_):
        pytest.fail("decoding began")

    for owner, name in ((ImageFile.ImageFile, "load"), (cv2, "imdecode"), (decoders, "_heic_photo")):
        monkeypatch.setattr(owner, name, began)
    monkeypatch.setattr(decoders, "photo_of", began)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_read_up_to_its_own_limit(kind, monkeypatch, request):
    if "TILES" in kind and not hasattr(pillow_heif.options, "GRID_TILE_SIZE"):
        pytest.skip("this pillow-heif cannot write tiles")
    file = KINDS[kind]()
    assert load_photo(file).size == SMALL.size
    monkeypatch.setattr(limits, kind, getattr(limits, kind)._replace(megapixels=0.01))
    request.getfixturevalue("_no_decoding")
    with pytest.raises(PhotoError, match=r"the most is 0\.01 megapixels") as raised:
        load_photo(file)
    assert (raised.value.code, raised.value.cause) == ("too-large", "too-many-pixels")


def test_the_manual_states_each_limit(samples):
    page = (samples.parent / "docs" / "photos.md").read_text(encoding="utf-8")
    for kind in KINDS:
        limit = getattr(limits, kind)
        assert any(
            limit.name in row and f"| {limit.megapixels} | {limit.megabytes} |" in row for row in page.split("\n")
        )


@pytest.mark.usefixtures("_no_decoding")
def test_a_38_byte_webp_that_declares_237_megapixels():
    stream = b"\x2f" + struct.pack("<I", 15399 | 15399 << 14) + b"\x07\x10\x11\x11\x88\x88\xfe\x07".ljust(13, b"\0")
    file = b"RIFF" + struct.pack("<I", 30) + b"WEBPVP8L" + struct.pack("<I", 18) + stream
    assert len(file) == 38
    with pytest.raises(PhotoError, match="the most is 80 megapixels for this kind of WebP"):
        load_photo(file)


def test_a_ribbon_of_few_pixels_is_refused():
    with pytest.raises(PhotoError, match="65535 pixels a side"):
        load_photo(saved(Image.new("1", (1, 70_000)), "PNG"))


def test_a_huge_file_is_not_read(tmp_path):
    with (tmp_path / "huge.webp").open("wb") as file:
        file.write(KINDS["WEBP"]())
        file.truncate(61 * 10**6)
    with pytest.raises(PhotoError, match="60 MB") as raised:
        load_photo(tmp_path / "huge.webp")
    assert raised.value.cause == "too-many-bytes"


@pytest.mark.parametrize(("megapixels", "together"), [(0.02, False), (1, True)])
def test_large_pictures_are_decoded_one_at_a_time(monkeypatch, megapixels, together):
    meeting, met, photo_of = threading.Barrier(2, timeout=5 if together else 0.3), [], decoders.photo_of

    def waiting(image):
        with suppress(threading.BrokenBarrierError):
            met.append(meeting.wait())
        return photo_of(image)

    monkeypatch.setattr(limits, "PNG", limits.PNG._replace(megapixels=megapixels))
    monkeypatch.setattr(decoders, "photo_of", waiting)
    with ThreadPoolExecutor(2) as pool:
        assert len(list(pool.map(load_photo, [KINDS["PNG"]()] * 2))) == 2
    assert bool(met) is together


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "I;16"])
def test_shrinking_in_bands_changes_no_pixel(mode, monkeypatch):
    image = TABLE.resize((4301, 211)).convert("L" if mode == "I;16" else mode).convert(mode)
    whole = load_photo(image)
    monkeypatch.setattr(rasters, "_BAND", 50_000)
    assert whole.pixels.shape == (71, 1434, 3)
    assert (load_photo(image).pixels == whole.pixels).all()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", KINDS)
def test_fuzzing_gives_a_photo_or_a_photo_error(kind, monkeypatch):
    for name in KINDS:  # or a spoilt size would make this slow
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(megapixels=1))
    rng, whole, refused = random.Random(0), KINDS[kind](), 0
    for _ in range(40):
        file = bytearray(whole[: rng.choice([len(whole), len(whole), rng.randrange(12, 400)])])
        for _ in range(rng.randint(1, 4)):
            file[rng.randrange(min(len(file), 400))] = rng.choice([0, 1, 255, rng.randrange(256)])
        try:
            assert load_photo(file).pixels.shape[2] == 3
        except PhotoError:
            refused += 1
    assert refused
