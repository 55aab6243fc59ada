"""Pictures that would take too much memory are refused from their headers. benchmarks/memory.py measures the rest."""

import io
import random
import re
import struct
import weakref
from concurrent.futures import ThreadPoolExecutor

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
    "JPEG, progressive CMYK": lambda: saved(SMALL.convert("CMYK"), "JPEG", progressive=True),
    "HEIC": lambda: heic(SMALL),
    "HEIC, in tiles": lambda: heic(SMALL, deep=True, tile_size=64),
    "HEIC, 4:2:2": lambda: heic(SMALL, deep=True, chroma=422),
    "HEIC, with alpha": lambda: heic(CLEAR),
    "AVIF": lambda: saved(CLEAR, "AVIF", speed=10),
    "AVIF, animated": lambda: saved(SMALL, "AVIF", speed=10, **ANIMATED),
    "PNG": lambda: saved(CLEAR, "PNG"),
    "PNG, animated": lambda: saved(SMALL, "PNG", **ANIMATED),
    "WEBP": lambda: saved(CLEAR, "WEBP"),
    "WEBP, animated": lambda: saved(SMALL, "WEBP", **ANIMATED),
    "TIFF": lambda: saved(SMALL, "TIFF"),
    "TIFF, compressed": lambda: saved(SMALL, "TIFF", compression="tiff_lzw"),
    "BMP": lambda: saved(SMALL, "BMP"),
    "GIF": lambda: saved(SMALL, "GIF"),
}


@pytest.fixture
def _no_decoding(monkeypatch):
    for owner, name in ((ImageFile.ImageFile, "load"), (decoders, "_decoded"), (pillow_heif.HeifImage, "load")):
        monkeypatch.setattr(owner, name, lambda *_: pytest.fail("decoding began"))


@pytest.mark.parametrize("limit", ["size", "memory"])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_read_and_past_either_limit_is_refused_undecoded(kind, limit, monkeypatch, request):
    file = KINDS[kind]()
    assert load_photo(file).size == SMALL.size
    if limit == "size":
        monkeypatch.setattr(limits, "MAX_MEGAPIXELS", 0.01)
    else:
        monkeypatch.setattr(limits, "MAX_MEMORY", 2 * len(file) + 1000)
    request.getfixturevalue("_no_decoding")
    with pytest.raises(PhotoError, match="0.01 megapixels" if limit == "size" else kind.split(",")[0]) as raised:
        load_photo(file)
    assert (raised.value.code, raised.value.cause) == ("too-large", "too-many-pixels")


@pytest.mark.parametrize(
    ("kind", "size", "megabytes"),
    [
        ("JPEG", (16320, 12240), 100),
        ("HEIC", (16320, 12240), 100),
        ("HEIC, in tiles", (16320, 12240), 100),
        ("HEIC, 4:2:2", (11656, 8742), 100),
        ("TIFF", (11656, 8742), 612),
        ("AVIF", (9248, 6936), 50),
        ("WEBP", (9248, 6936), 50),
    ],
)
def test_the_largest_that_phones_and_cameras_make_is_let_in_alone(kind, size, megabytes):
    image = Image.open(io.BytesIO(KINDS[kind]()))
    image._size = size
    assert decoders.lock_for(image, megabytes * 10**6) is limits.large_picture_lock


def test_the_manual_states_the_limits(samples):
    page = " ".join((samples.parent / "docs" / "photos.md").read_text(encoding="utf-8").split())
    assert f"{limits.MAX_MEGAPIXELS} megapixels" in page
    assert f"{limits.MAX_SIDE:,} pixels" in page


@pytest.mark.usefixtures("_no_decoding")
def test_a_38_byte_webp_that_declares_237_megapixels():
    stream = b"\x2f" + struct.pack("<I", 15399 | 15399 << 14) + b"\x07\x10\x11\x11\x88\x88\xfe\x07".ljust(13, b"\0")
    file = b"RIFF" + struct.pack("<I", 30) + b"WEBPVP8L" + struct.pack("<I", 18) + stream
    assert len(file) == 38
    with pytest.raises(PhotoError, match=r"the most is 102 megapixels for this kind of WEBP"):
        load_photo(file)


def test_a_heic_whose_header_understates_its_size_is_refused():
    file = re.sub(rb"(?<=ispe\0{4}).{8}", lambda _: struct.pack(">II", 64, 64), heic(TABLE), flags=re.DOTALL)
    with pytest.raises(PhotoError, match="damaged"):
        load_photo(file)


def test_a_png_that_is_too_large_is_not_even_opened(monkeypatch):
    file = KINDS["PNG, animated"]()
    monkeypatch.setattr(limits, "MAX_MEGAPIXELS", 0.01)
    monkeypatch.setattr(decoders.PngImageFile, "_open", lambda _: pytest.fail("it was opened"))
    with pytest.raises(PhotoError, match="megapixels"):
        load_photo(file)


def test_a_ribbon_of_few_pixels_is_refused():
    with pytest.raises(PhotoError, match="65535 pixels a side"):
        load_photo(saved(Image.new("1", (1, 70_000)), "PNG"))


@pytest.mark.usefixtures("_no_decoding")
def test_a_huge_file_is_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMORY", 10 * 10**6)
    (tmp_path / "huge.webp").write_bytes(KINDS["WEBP"]() + bytes(5 * 10**6))
    with pytest.raises(PhotoError, match="5 MB") as raised:
        load_photo(tmp_path / "huge.webp")
    assert raised.value.cause == "too-many-bytes"


@pytest.mark.parametrize("source", [bytes, lambda file: Image.open(io.BytesIO(file))], ids=["file", "image"])
def test_a_large_picture_is_decoded_under_the_one_lock_and_a_small_one_never_waits_for_it(source, monkeypatch):
    held, load = [], ImageFile.ImageFile.load
    small, large = (saved(image, "PNG") for image in (SMALL, SMALL.resize((512, 384))))
    monkeypatch.setattr(limits, "_SMALL", 500_000)
    with ThreadPoolExecutor(1) as pool, limits.large_picture_lock:
        assert pool.submit(load_photo, source(small)).result(timeout=60).size == SMALL.size
    monkeypatch.setattr(
        ImageFile.ImageFile, "load", lambda it: held.append(limits.large_picture_lock.locked()) or load(it)
    )
    assert load_photo(source(large)).size == (512, 384)
    assert set(held) == {True}
    assert not limits.large_picture_lock.locked()


def test_an_error_that_is_kept_holds_no_pixels(monkeypatch):
    images, decoded = [], decoders._decoded
    monkeypatch.setattr(
        decoders, "_decoded", lambda image, file: images.append(weakref.ref(image)) or decoded(image, file)
    )
    with pytest.raises(PhotoError) as raised:
        load_photo(KINDS["PNG"]()[:5000])
    assert (raised.value.cause, [image() for image in images]) == ("truncated", [None])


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
    monkeypatch.setattr(limits, "MAX_MEGAPIXELS", 1)  # or a spoilt size would make this slow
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
