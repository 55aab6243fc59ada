"""Test cases as strangers send them, and their two uses."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from benchmarks import cases as benchmark
from moutons.calibration.cases import reading
from moutons.calibration.cases.reading import CaseError, cases_in, read_case
from moutons.calibration.rebuild import main
from moutons.calibration.templates import fitting
from moutons.scorer import parse_board

# Saved from a rendered table. Every later version must read it: never make it anew.
RELEASED = Path(__file__).parent / "case-format-1.zip"
BOARD = parse_board("VRRV FRRR\nRBBV RYYB\nBYKK YYYY")


def members():
    with zipfile.ZipFile(RELEASED) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def relabelled(path, tile=(), **changes):
    label = json.loads(members()["table.json"])
    label["tiles"][0].update(tile)
    return packed(path, members() | {"table.json": json.dumps(label | changes)})


@pytest.fixture
def mixed(tmp_path):
    """One good case among files that are not."""
    (folder := tmp_path / "cases").mkdir()
    (folder / "a cut.zip").write_bytes(RELEASED.read_bytes()[:3000])
    relabelled(folder / "b newer.zip", format=2)
    shutil.copy(RELEASED, folder / "c.v2 good.zip")
    shutil.copy(RELEASED, folder / "d again.zip")
    (folder / "notes.txt").write_text("Hello")
    (folder / ".DS_Store").write_text("")
    return folder


def test_format_1_is_read_however_it_was_passed_on(tmp_path):
    case = read_case(RELEASED)
    assert case.board == BOARD
    shutil.unpack_archive(RELEASED, tmp_path / "unpacked")
    again = {f"case/{name}": data for name, data in members().items()} | {"__MACOSX/case/._table.json": b"\0"}
    assert read_case(tmp_path / "unpacked") == read_case(packed(tmp_path / "again.zip", again)) == case


def test_format_1_is_written_as_it_was_released():
    with zipfile.ZipFile(io.BytesIO(read_case(RELEASED).zipped())) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == members()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_label_that_notepad_saved_is_the_same(encoding, tmp_path):
    label = members()["table.json"].decode().replace("\n", "\r\n").encode(encoding)
    assert read_case(packed(tmp_path / "case.zip", members() | {"table.json": label})) == read_case(RELEASED)


def test_numbers_may_have_a_point_or_quotes(tmp_path):
    assert read_case(relabelled(tmp_path / "case.zip", {"row": "0", "col": 0.0}, format=1.0)) == read_case(RELEASED)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"format": 2, "tiles": None}, "newer Moutons"),
        ({"kind": "other"}, "not a test case"),
        ({"tiles": []}, r"length >= 1 - at `\$.tiles`"),
        ({"photos": 2}, "lacks table/00.jpg"),
        ({"photos": 10**9}, r"<= 100 - at `\$.photos`"),
        ({"tile": {"face": "VRVQ"}}, "number 1 .* four sides"),
        ({"tile": {"face": "VBBV"}}, "disagree"),
        ({"tile": {"col": 1}}, "two tiles in one cell"),
        ({"tile": {"row": 10**9}}, r"<= 199 - at .*tiles\[0\].row"),
        ({"tile": {"photo": 1}}, "a photo below 1"),
        ({"tile": {"hidden": "no"}}, r"`bool`, got `str` - at .*tiles\[0\].hidden"),
        ({"tile": {"corners": [[0, 0], [1]]}}, r"length .* at .*tiles\[0\].corners"),
        ({"tile": {"corners": [[float("nan"), 0]] * 4}}, r"`float` .* at .*tiles\[0\].corners"),
        ({"tile": {"corners": [[0, 0], [5000, 0], [5000, 5000], [0, 5000]]}}, "four corners"),
    ],
)
def test_a_bad_label_is_refused(tmp_path, changes, complaint):
    with pytest.raises(CaseError, match=complaint):
        read_case(relabelled(tmp_path / "case.zip", **changes))


@pytest.mark.parametrize(
    ("name", "data", "complaint"),
    [("table.json", b"{", "not JSON"), ("table.json", b" " * 2 * 10**6, "over 1 MB"), ("table.jpg", b"%PDF", "PDF")],
    ids=["cut", "huge", "no photo"],
)
def test_a_bad_member_is_refused(tmp_path, name, data, complaint):
    with pytest.raises(CaseError, match=complaint):
        read_case(packed(tmp_path / "case.zip", members() | {name: data}))


def test_the_photos_have_one_limit_between_them_before_any_is_decoded(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "_MAX_PHOTO_BYTES", 2 * 10**6)
    monkeypatch.setattr(reading, "load_photo", None)
    label = json.loads(members()["table.json"]) | {"photos": 3}
    photos = {f"table/0{number}.jpg": members()["table.jpg"].ljust(900_000, b"\0") for number in range(3)}
    with pytest.raises(CaseError, match="photos of over 2 MB"):
        read_case(packed(tmp_path / "case.zip", photos | {"table.json": json.dumps(label)}))


@pytest.mark.parametrize(
    ("more", "method", "complaint"),
    [
        ({}, zipfile.ZIP_BZIP2, "unpack it"),
        ({"a/" * 300: b""}, zipfile.ZIP_STORED, "500 letters"),
        ({str(number): b"" for number in range(1000)}, zipfile.ZIP_STORED, "1000 files"),
    ],
)
def test_an_archive_that_could_fill_the_memory_is_refused(tmp_path, more, method, complaint):
    with pytest.raises(CaseError, match=complaint):
        read_case(packed(tmp_path / "case.zip", members() | more, method))


def test_no_changed_byte_crashes_or_changes_the_board(tmp_path):
    data = RELEASED.read_bytes()
    for place in [*range(60), *range(60, len(data), 997), *range(len(data) - 140, len(data))]:
        (tmp_path / "case.zip").write_bytes(data[:place] + bytes([data[place] ^ 0xAD]) + data[place + 1 :])
        assert all(case.board == BOARD for _, case in cases_in(tmp_path / "case.zip", bool))


def test_the_rebuild_names_each_bad_file_and_uses_the_rest(mixed, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(fitting, "_SHARPENINGS", 1)
    assert main([str(mixed), "--rounds", "60", "--output", str(tmp_path / "templates")]) == 1
    out, err = capsys.readouterr()
    assert f"from {len(BOARD)} tiles to {tmp_path / 'templates.npz'}" in out
    for line, words in zip(err.splitlines(), ("cut short", "newer", "same photos", "not a test case"), strict=True):
        assert words in line


def test_so_does_the_benchmark(mixed, tmp_path, capsys, photos):
    assert not benchmark.report(mixed, tmp_path)
    out, err = capsys.readouterr()
    assert ("| one photo | 1 | 1 | 1 | 1 |" in out, len(err.splitlines())) == (True, 4)
