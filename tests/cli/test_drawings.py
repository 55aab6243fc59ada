"""No command writes over a file that is not one of its own drawings."""

import errno
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from moutons.cli import score
from moutons.cli.main import main
from moutons.vision import scan
from tests.tables import SAMPLES, sample_picture

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and devices")


@pytest.fixture(autouse=True)
def _two_photos_and_two_boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.jpg", "b.jpg", "a.txt", "b.txt"):
        shutil.copy(SAMPLES / f"first-game{name[1:]}", name)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def refusal(capsys):
    """Runs a command that must do nothing, and gives its message."""

    def refusal(line):
        capsys.readouterr()
        before, status = files(), main(line.split())
        out, err = capsys.readouterr()
        assert (status, out, files()) == (2, "", before)
        return err

    return refusal


@pytest.mark.parametrize(
    "line",
    [
        "scan --overlay a.jpg b.jpg",
        "scan --overlay a.jpg b.jpg b.jpg",
        "scan --overlay a.jpg",
        "scan --together --overlay a.jpg b.jpg",
        "scan --grid-only --json --overlay a.jpg b.jpg",
        "scan --camera 0 --overlay a.jpg",
        "scan --debug a.jpg b.jpg",
        "score --svg a.txt b.txt",
        "score --svg a.txt b.txt b.txt",
    ],
)
def test_what_a_star_expands_to_destroys_nothing(refusal, line):
    message = refusal(line)
    assert "Is a name missing after --" in message
    assert " a.jpg" in message or " a.txt" in message


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_is_judged_by_what_it_leads_to(refusal, link):
    link("a.jpg", "out.jpg")
    link("a.txt", "out.svg")
    assert "would overwrite out.jpg" in refusal("scan b.jpg --overlay out.jpg")
    assert "would overwrite out.svg" in refusal("score b.txt --svg out.svg")


@pytest.mark.parametrize(
    ("photos", "kept"),
    [("a.jpg", "steps/7-overlay.png"), ("a.jpg b.jpg", "steps/2-b/1-photo.png"), ("a.jpg b.jpg", "steps/2-b")],
)
def test_the_numbered_pictures_spare_a_file_of_their_name(refusal, photos, kept):
    Path(kept).parent.mkdir(parents=True)
    shutil.copy("a.jpg", kept)
    assert str(Path(kept)) in refusal(f"scan {photos} --debug steps")


@pytest.mark.parametrize(
    "line",
    [
        "scan a.jpg --overlay out.jpg --debug steps",
        "scan a.jpg b.jpg --grid-only --debug steps",
        "scan --together --grid-only . --overlay out.png",
        "score a.txt --svg out.svg",
    ],
)
def test_the_same_command_works_twice(line):
    assert main(line.split()) == 0
    first = files()
    assert (main(line.split()), files()) == (0, first)
    assert len(first) > 4


@pytest.mark.parametrize("name", ["out.jpg", "out.png", "out.webp"])
def test_a_signed_picture_still_opens(name):
    assert main(["scan", "a.jpg", "--grid-only", "--overlay", name]) == 0
    with Image.open(name) as image:
        assert image.convert("RGB").size == sample_picture().shape[1::-1]
    assert scan(name).tiles


def test_a_drawing_that_is_scanned_is_not_drawn_over(refusal):
    assert main(["scan", "a.jpg", "--grid-only", "--debug", "."]) == 0
    assert "would overwrite the photo" in refusal("scan 1-photo.png --debug .")
    assert "would overwrite the photo" in refusal("scan 1-photo.png --overlay 1-photo.png")


def test_a_drawing_that_was_edited_is_no_longer_ours(refusal):
    assert main(["score", "a.txt", "--svg", "out.svg"]) == 0
    Path("out.svg").write_bytes(Path("out.svg").read_bytes().replace(b"Yellow", b"Grandma"))
    assert "would overwrite out.svg" in refusal("score a.txt --svg out.svg")


def test_a_file_that_comes_during_the_work_is_spared(monkeypatch, capsys):
    monkeypatch.setattr(score, "caption", lambda _: [shutil.copy("a.txt", "out.svg")])
    assert main(["score", "b.txt", "--svg", "out.svg"]) == 1
    assert Path("out.svg").read_bytes() == Path("a.txt").read_bytes()
    assert "another file has that name" in capsys.readouterr().err


def test_a_full_disk_does_not_bar_the_next_try(monkeypatch):
    def write_half(path, _):
        path.write_text("<svg")
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_half)
        assert main(["score", "a.txt", "--svg", "out.svg"]) == 1
    assert main(["score", "a.txt", "--svg", "out.svg"]) == 0


@posix
def test_an_empty_file_or_a_device_may_be_written():
    Path("empty").touch()
    assert main(["score", "a.txt", "--svg", "empty"]) == main(["score", "a.txt", "--svg", os.devnull]) == 0
    assert Path("empty").read_bytes().startswith(b"<svg")
