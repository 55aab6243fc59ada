"""Colours as files state them: by a profile of any name, or by number."""

import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms

from moutons.scorer import score
from moutons.vision import scan
from moutons.vision.photo import limits
from moutons.vision.photo.decoders import lock_for
from moutons.vision.photo.loading import load_photo
from tests.tables import sample_board
from tests.views import filmed
from tests.vision.test_limits import heic
from tests.vision.test_loading import TABLE, saved
from tests.vision.test_video import first_frame

SMALL = TABLE.resize((320, 240))
SRGB, P3, BT2020 = 1, 12, 9
PRIMARIES = {
    SRGB: [(0.64, 0.33), (0.3, 0.6), (0.15, 0.06)],
    P3: [(0.68, 0.32), (0.265, 0.69), (0.15, 0.06)],
    BT2020: [(0.708, 0.292), (0.17, 0.797), (0.131, 0.046)],
}
ORDINARY, PQ, HLG = 13, 16, 18


def to_xyz(primaries):
    columns = np.array([(x, y, 1 - x - y) for x, y in PRIMARIES[primaries]]).T
    return columns * np.linalg.solve(columns, np.array([0.3127, 0.329, 0.3583]) / 0.329)


def encoded(image, primaries, transfer=ORDINARY):
    """The same colours in other numbers, from 0 to 1."""
    signal = np.asarray(image) / 255
    light = np.where(signal < 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
    light = (light @ np.linalg.solve(to_xyz(primaries), to_xyz(SRGB)).T).clip(0, 1)
    if transfer == PQ:
        power = (light * 0.0203) ** 0.1593018
        return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375
    if transfer == HLG:
        light *= 12 * 0.265
        return np.where(light < 1, np.sqrt(light) / 2, 0.178833 * np.log(np.maximum(light, 1) - 0.284669) + 0.559911)
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def image_in(primaries, transfer=ORDINARY, image=SMALL):
    return Image.fromarray((encoded(image, primaries, transfer) * 255).round().astype(np.uint8))


def error(photo, expected=SMALL):
    return np.abs(photo.pixels[..., ::-1] - np.asarray(expected, float)).mean()


def profile(name, primaries):
    """The library's sRGB profile, with another name and other primaries."""
    own = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
    data = bytearray(own.tobytes())
    columns = np.array([getattr(own.profile, f"{each}_colorant")[0] for each in ("red", "green", "blue")]).T
    columns = columns @ np.linalg.solve(to_xyz(SRGB), to_xyz(primaries))
    for tag, column in zip((b"rXYZ", b"gXYZ", b"bXYZ"), columns.T, strict=True):
        (start,) = struct.unpack_from(">I", data, data.index(tag) + 4)
        struct.pack_into(">3i", data, start + 8, *(round(value * 65536) for value in column))
    text = name.encode("utf-16-be")
    description = b"mluc" + struct.pack(">4xII4sII", 1, 12, b"enUS", len(text), 28) + text
    struct.pack_into(">II", data, data.index(b"desc") + 4, len(data), len(description))
    data += description
    struct.pack_into(">I", data, 0, len(data))
    assert ImageCms.getProfileDescription(io.BytesIO(data)).strip() == name
    return bytes(data)


@pytest.mark.parametrize("name", ["sRGB EOTF with DCI-P3 Color Gamut", "sRGB IEC61966-2.1", "Display P3"])
def test_a_profile_is_judged_by_its_colours_and_not_by_its_name(name):
    assert error(load_photo(image_in(P3))) > 3
    assert error(load_photo(saved(image_in(P3), "PNG", icc_profile=profile(name, P3)))) < 0.5
    assert error(load_photo(saved(SMALL, "PNG", icc_profile=profile(name, SRGB)))) == 0


@pytest.mark.parametrize(("name", "applied"), [("1.jpg", False), ("3.jpg", True)])
def test_copies_of_srgb_are_treated_as_they_were_since_lessons_name_photos_by_their_pixels(name, applied, photos):
    own = Image.open(photos / "several" / "real-02" / name).info["icc_profile"]
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8))
    assert (error(load_photo(saved(noise, "PNG", icc_profile=own)), noise) > 0) == applied


@pytest.mark.parametrize("tile_size", [0, 128])
@pytest.mark.parametrize("primaries", PRIMARIES)
def test_a_heic_is_converted_by_its_nclx(primaries, tile_size):
    options = {"color_primaries": primaries, "transfer_characteristics": ORDINARY, "tile_size": tile_size}
    assert error(load_photo(heic(image_in(primaries), quality=-1, chroma=444, **options))) < 1.5


@pytest.mark.parametrize("primaries", [P3, BT2020])
def test_so_is_an_avif(primaries):
    file = saved(image_in(primaries), "AVIF", quality=100, subsampling="4:4:4", speed=10)
    assert error(load_photo(file.replace(b"nclx\0\1", b"nclx\0" + bytes([primaries])))) < 1.5 < error(load_photo(file))


def test_and_a_video():
    frames = [(encoded(SMALL, P3) * 65535).astype(np.uint16)] * 2
    told, untold = (filmed(frames, pixels="yuv444p", colours=tags) for tags in ({"color_primaries": "smpte432"}, {}))
    assert error(first_frame(told)) < 3 < error(first_frame(untold))


@pytest.mark.parametrize("transfer", [PQ, HLG])
def test_a_cameras_heic_of_high_dynamic_range_is_toned_down(transfer):
    options = {"color_primaries": BT2020, "transfer_characteristics": transfer, "matrix_coefficients": 9}
    file = heic(image_in(BT2020, transfer, TABLE), True, chroma=422, enc_params={"preset": "ultrafast"}, **options)
    pixels, expected = load_photo(file).pixels[..., ::-1], np.asarray(TABLE, float)
    assert np.abs(pixels * expected.mean() / pixels.mean() - expected).mean() < 6
    assert scan(file).score.points == score(sample_board()).points


def cropped(image, size, **options):
    """A HEIC that asks for its middle. The crop takes the place of a quarter turn, which only the whole picture has."""
    exif = Image.Exif()
    exif[0x0112] = 6
    file = bytearray(heic(image, exif=exif.tobytes(), icc_profile=bytes(27), **options))
    # The two boxes keep their order and their length together, so no offset changes.
    crop = struct.pack(">I4s8I", 40, b"clap", size[0], 1, size[1], 1, 0, 1, 0, 1)
    for kind, box in ((b"irot", crop), (b"colrprof", struct.pack(">I4s", 8, b"free"))):
        start = file.index(kind) - 4
        file[start : start + int.from_bytes(file[start : start + 4], "big")] = box
    return bytes(file)


@pytest.mark.parametrize("tile_size", [0, 128])
def test_a_heic_is_cropped_as_it_asks_however_large(tile_size, monkeypatch):
    monkeypatch.setattr(limits, "_SMALL", 0)
    photo = load_photo(cropped(SMALL, (280, 200), tile_size=tile_size, quality=-1, chroma=444))
    assert photo.size == (280, 200)
    assert error(photo, SMALL.crop((20, 20, 300, 220))) < 1.5


def test_what_a_heic_crops_away_still_counts_as_memory(monkeypatch):
    monkeypatch.setattr(limits, "_SMALL", 200_000)
    image = Image.open(io.BytesIO(cropped(SMALL, (16, 16), tile_size=64)))
    assert (image.size, lock_for(image)) == ((16, 16), limits.large_picture_lock)
