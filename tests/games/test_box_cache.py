"""A large box: what is derived from it is kept, can be thrown away, and follows the lessons."""

import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from moutons.calibration import DataFolderError, tuning
from moutons.calibration.learning import cache
from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.teaching.examples import Batch, changes_for
from moutons.calibration.teaching.lessons import Lesson
from moutons.games.storage import box as box_module
from moutons.games.storage.box import Box
from moutons.games.storage.box_cache import FOLDER_NAME
from moutons.scorer import parse_face
from tests.games.commands import run_sql
from tests.games.test_box import amend

FACES = ["FFFF:wolf", "FFFF:hunter", "PPRR:fish=1", "RRBK"]


def lesson(seed, text):
    """Its picture is like no other."""
    blots = np.random.default_rng(seed).integers(0, 255, (12, 12, 3), np.uint8)
    face = parse_face(text)
    return Lesson(f"{100 * seed},0", face, face.sides, cv2.imencode(".jpg", cv2.resize(blots, (128, 128)))[1].tobytes())


BATCHES = [Batch(f"game {n}", f"photo {n}", [lesson(2 * n + m, FACES[(n + m) % 4]) for m in (0, 1)]) for n in range(6)]


@pytest.fixture
def box(tmp_path):
    box = Box(tmp_path)
    for batch in BATCHES:
        box.teach(batch)
    box.catalogue()
    return box


@pytest.fixture
def fetched(monkeypatch):
    """The subjects of the lessons whose pictures are read from here on."""
    subjects, fetch = set(), box_module._fetch
    monkeypatch.setattr(box_module, "_fetch", lambda *given: subjects.add(given[-1].lesson.subject) or fetch(*given))
    return subjects


def contents(catalogue):
    pictures = [(each.face, each.picture.tobytes()) for each in catalogue.pictures]
    return pictures, catalogue.sides.signatures.tobytes(), catalogue.sides.seen.tolist()


def from_scratch(box):
    lessons = [(each.photo, replace(each.lesson, jpeg=box.jpeg(each.id))) for each in box.lessons()]
    return contents(catalogue_of(lessons))


def test_the_next_start_reads_no_picture(box, tmp_path, fetched):
    assert contents(Box(tmp_path).catalogue()) == from_scratch(box)
    assert fetched == set()


def test_an_answer_reads_its_own_picture_and_is_learnt_as_it_will_be_stored(box, fetched):
    batch = Batch("new", "new", [lesson(99, "YYYY")])
    pending = contents(box.catalogue(list(changes_for(box.examples(), batch))))
    box.teach(batch)
    assert pending == contents(box.catalogue()) == from_scratch(box)
    assert "9900,0" in fetched
    assert len(fetched) <= 2


@pytest.mark.parametrize(
    "change", [lambda box, number: box.forget(number), lambda box, number: box.relabel(number, parse_face("KKKK"))]
)
def test_what_is_derived_follows_an_amendment(box, tmp_path, change):
    before = contents(box.catalogue())
    change(amend(Box(tmp_path)), box.lessons()[0].id)
    assert before != contents(box.catalogue()) == contents(Box(tmp_path).catalogue()) == from_scratch(box)


@pytest.mark.parametrize("damaged", [False, True])
def test_a_forgotten_picture_is_left_in_no_file(box, tmp_path, damaged):
    def is_on_disk():
        stored = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
        return any(row.tobytes() in stored for row in BATCHES[0].lessons[0].crop)

    assert is_on_disk()
    if damaged:
        run_sql(tmp_path / box_module.BOX_FILE, "UPDATE examples SET jpeg = x'00' WHERE id = 5")
    amend(box).forget(box.lessons()[0].id)
    assert not is_on_disk()


def test_other_code_or_templates_derive_it_again(box, tmp_path, fetched, monkeypatch):
    monkeypatch.setattr(cache, "_version", lambda: b"another")
    Box(tmp_path).catalogue()
    assert len(fetched) == len(box.lessons())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b"no database"),
        lambda file: file.write_bytes(file.read_bytes()[:20000]),
        lambda file: run_sql(file, "UPDATE Cache SET value = zeroblob(length(value))"),
    ],
)
def test_the_derived_file_can_be_lost_or_damaged(box, tmp_path, spoil, fetched):
    spoil(tmp_path / FOLDER_NAME / "cache.db")
    assert contents(Box(tmp_path).catalogue()) == from_scratch(box)
    fetched.clear()
    Box(tmp_path).catalogue()
    assert fetched == set()


def test_a_box_is_read_where_nothing_can_be_written(box, tmp_path):
    (tmp_path / "other" / FOLDER_NAME / "cache.db").mkdir(parents=True)  # even root cannot write to that
    shutil.copy(tmp_path / box_module.BOX_FILE, tmp_path / "other")
    assert contents(Box(tmp_path / "other").catalogue()) == from_scratch(box)


def test_damage_is_noticed_after_the_box_was_found_sound(box, tmp_path):
    file = tmp_path / box_module.BOX_FILE
    file.write_bytes(file.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(DataFolderError, match="damaged"):
        box.teach(BATCHES[0])


def test_all_pictures_are_listed_and_only_different_ones_are_matched(tmp_path):
    box, rare, common = Box(tmp_path), lesson(0, "FFFF:wolf"), lesson(1, "FFFF:wolf")
    slip = replace(common, face=parse_face("FFFF:hunter"))
    for number, each in enumerate([rare, slip, *[common] * 20, *(lesson(seed, "RRBK") for seed in range(10))]):
        box.teach(Batch(str(number), str(number), [each]))
    pictures = box.catalogue().pictures
    assert len(box.lessons()) == 32
    assert [each.picture.tobytes() for each in pictures[:3]] == [each.crop.tobytes() for each in (rare, slip, common)]
    assert len(pictures) == 3 + tuning.MAX_PLAIN
