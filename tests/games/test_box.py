from dataclasses import replace

import cv2
import numpy as np
import pytest

from moutons.calibration import BOX_FILE, DataFolderError
from moutons.calibration.teaching.examples import Batch, changes_for
from moutons.calibration.teaching.lessons import Lesson
from moutons.games.amendments import Amendments
from moutons.games.errors import GameError
from moutons.games.storage.box import Box
from moutons.games.storage.schema import games_in_memory
from moutons.games.teacher import Teacher
from moutons.scorer import parse_face
from tests.games.commands import run_sql

JPEG = cv2.imencode(".jpg", np.random.default_rng(0).integers(0, 255, (128, 128, 3), np.uint8))[1].tobytes()
WOLF = Lesson("10,10", parse_face("FFFF:wolf"), (None,) * 4, JPEG)
FIELD = Lesson("90,10", parse_face("RRBK"), parse_face("RRBK").sides, JPEG)


@pytest.fixture
def box(tmp_path):
    box = Box(tmp_path)
    box.teach(Batch("game", "game", [WOLF, FIELD]))
    return box


def amend(box):
    return Amendments(box, Teacher(games_in_memory(), box))


def lessons(box):
    return [replace(taught.lesson, jpeg=box.jpeg(taught.id)) for taught in box.lessons()]


def test_reading_an_untaught_box_makes_no_file(tmp_path):
    assert Box(tmp_path / "data").catalogue().pictures == ()
    assert list(tmp_path.iterdir()) == []


def test_lessons_are_there_for_another_program(box, tmp_path):
    assert lessons(Box(tmp_path)) == [WOLF, FIELD]
    assert len(box.catalogue().pictures) == 2
    Box(tmp_path).teach(Batch("another", "another", [replace(WOLF, face=parse_face("FFFF:hunter"))]))
    assert len(box.catalogue().pictures) == 3


def test_a_changed_or_undone_answer_takes_its_lesson_back(box):
    hunter = replace(WOLF, face=parse_face("FFFF:hunter"))
    box.teach(Batch("another", "another", [WOLF]))
    box.teach(Batch("game", "game", [hunter, FIELD]))
    assert lessons(box) == [FIELD, WOLF, hunter]
    box.teach(Batch("game", "game", []))
    assert lessons(box) == [WOLF]


def test_what_was_relabelled_or_forgotten_stays_so(box):
    wolf, field = box.lessons()
    amend(box).relabel(wolf.id, parse_face("FFFF:hunter"))
    amend(box).forget(field.id)
    with pytest.raises(GameError, match="lesson-gone"):
        amend(box).relabel(field.id, parse_face("RRRR"))
    box.teach(Batch("game", "game", [WOLF, FIELD]))
    assert [lesson.label for lesson in lessons(box)] == ["FFFF:hunter FFFF"]
    box.teach(Batch("game", "game", [WOLF, FIELD], afresh=True))
    assert lessons(box) == [WOLF, FIELD]


def test_an_amendment_outlasts_every_change_to_its_answer(box):
    wolf, field = box.lessons()
    amend(box).relabel(wolf.id, parse_face("FFFF:hunter"))
    amend(box).forget(field.id)
    moved = [replace(WOLF, subject="13,8", sides=WOLF.face.sides, width=80), replace(FIELD, face=None)]
    for course in ([], [WOLF, FIELD], moved):
        box.teach(Batch("game", "game", course))
        assert [lesson.label for lesson in lessons(box)] == ["FFFF:hunter FFFF"] * bool(course)


def test_one_file_taught_twice_is_listed_and_forgotten_once(box):
    box.teach(Batch("the same file", "game", [WOLF]))
    assert lessons(box) == [WOLF, FIELD]
    amend(box).forget(box.lessons()[0].id)
    assert lessons(box) == [FIELD]


def test_a_pending_course_is_not_stored(box):
    assert [
        each.face for each in box.catalogue(list(changes_for(box.examples(), Batch("game", "game", [FIELD])))).pictures
    ] == [FIELD.face]
    assert lessons(box) == [WOLF, FIELD]


def test_forgetting_all_leaves_no_picture_on_the_disk(box, tmp_path):
    assert JPEG[700:740] in (tmp_path / BOX_FILE).read_bytes()
    amend(box).forget()
    assert lessons(box) == []
    assert JPEG[700:740] not in (tmp_path / BOX_FILE).read_bytes()


def test_a_write_that_fails_halfway_changes_nothing(box):
    with pytest.raises(DataFolderError):
        box.teach(
            Batch("game", "game", [replace(FIELD, subject="1,1"), replace(FIELD, subject="2,2", jpeg=["no", "bytes"])])
        )
    assert lessons(box) == [WOLF, FIELD]


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda path: path.write_bytes(b"not a database, but somebody's only copy"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 4"), "newer"),
    ],
)
def test_a_damaged_or_newer_box_is_never_overwritten(box, tmp_path, spoil, fault):
    spoil(tmp_path / BOX_FILE)
    before = (tmp_path / BOX_FILE).read_bytes()
    for action in (box.catalogue, amend(box).forget, lambda: box.teach(Batch("game", "game", [WOLF]))):
        with pytest.raises(DataFolderError, match="--data-dir") as raised:
            action()
        assert raised.value.fault == fault
    assert (tmp_path / BOX_FILE).read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        *(f"events = replace(events, 'FFFF:wolf ....', '{label}')" for label in ("nonsense", "XXXX ....", "- RR")),
        *("events = '['", """events = '[{"type": "restored"}]'""", "jpeg = x'00'", "jpeg = x''"),
    ],
)
def test_a_damaged_lesson_is_reported(box, tmp_path, change):
    run_sql(tmp_path / BOX_FILE, f"UPDATE examples SET {change}")
    with pytest.raises(DataFolderError, match="damaged"):
        box.catalogue()
