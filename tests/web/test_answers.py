"""My box lists lessons by the answer that taught them, and mends an answer at once."""

import cv2
import numpy as np
import pytest

from moutons.calibration.teaching.examples import Batch
from moutons.calibration.teaching.lessons import Lesson
from moutons.scorer import parse_face
from moutons.scorer.board.terrain import Side, Terrain
from tests.games.commands import append
from tests.tables import marked, named
from tests.web.tables import edit

TAUGHT = {"PPBB:fish=2 PP..", "- P.P.", "BBPB ..P.", "- ...P", "FFFF:wolf ...."}


def labels(app):
    return {taught.lesson.label for taught in app.box.lessons()}


def entries(client):
    return {f"{each['label']}, {each.get('extent')}": each for each in client.get("/page/box").json["lessons"]}


def url(client, name):
    return f"/page/box/lessons/{entries(client)[name]['id']}"


def step(client, app, game_id, *routes):
    for route in routes:
        assert edit(client, game_id, route, app.editor.game(game_id).table_version).status_code == 200


def test_each_answer_is_one_entry_that_opens_with_what_it_taught(client, app, answered):
    assert labels(app) == TAUGHT
    assert entries(client).keys() == {"pond, 3 tiles", "pond, 2 tiles", "wolf, 2 tiles", "fish counted, 2 tiles"}
    answer = client.get(url(client, "pond, 2 tiles")).json
    assert answer["value"] == "P"
    assert sorted(member["told"].index("pond") for member in answer["members"]) == [2, 3]


@pytest.mark.parametrize(
    ("name", "value", "gone", "new"),
    [
        ("pond, 2 tiles", "F", {"- P.P.", "- ...P"}, {"- P.F.", "- ...F"}),
        ("pond, 2 tiles", None, {"- P.P.", "- ...P"}, {"- P..."}),
        (
            "pond, 3 tiles",
            None,
            {"PPBB:fish=2 PP..", "- P.P.", "BBPB ..P."},
            {"PPBB:fish=2 ....", "- ..P.", "BBPB ...."},
        ),
        ("pond, 3 tiles", "F", {"PPBB:fish=2 PP..", "- P.P.", "BBPB ..P."}, {"- FF..", "- F.P.", "- ..F."}),
        ("wolf, 2 tiles", "hunter", {"FFFF:wolf ...."}, {"FFFF:hunter ...."}),
        ("wolf, 2 tiles", None, {"FFFF:wolf ...."}, set()),
        ("fish counted, 2 tiles", None, {"PPBB:fish=2 PP..", "BBPB ..P."}, {"- PP..", "- ..P."}),
    ],
)
def test_mending_one_leaves_the_others_and_outlasts_undo(client, app, answered, name, value, gone, new):
    client.open(url(client, name), method="PUT" if value else "DELETE", json={"value": value})
    assert labels(app) == TAUGHT - gone | new
    step(client, app, answered, *["undo"] * 5)
    assert labels(app) == set()
    step(client, app, answered, *["redo"] * 5)
    assert labels(app) == TAUGHT - gone | new


def test_a_later_answer_teaches_its_own_part_and_overrules_no_amendment(client, app, answered):
    client.delete(url(client, "pond, 2 tiles"))
    later = named([(1, 2, Side.W), (1, 2, Side.N)], Terrain.RED)
    append(app, answered, later)
    assert "- R..." in labels(app)


def test_one_picture_of_an_answer_is_mended_alone(client, app, answered):
    wolf, _ = client.get(url(client, "wolf, 2 tiles")).json["members"]
    client.put(f"/page/box/lessons/{wolf['id']}", json={"face": "FFFF:hunter"})
    assert labels(app) == TAUGHT | {"FFFF:hunter FFFF"}
    assert {"forest, wolf, None", "forest, hunter, None"} <= entries(client).keys()


def test_reading_again_corrects_the_game_but_for_what_was_answered_since(client, app, answered):
    client.put(url(client, "pond, 2 tiles"), json={"value": "F"})
    client.put(url(client, "wolf, 2 tiles"), json={"value": "hunter"})
    append(app, answered, named([(1, 2, Side.W)], Terrain.RED))
    step(client, app, answered, "again")
    answers = app.editor.game(answered).log.answers
    assert (answers[2, 3].terrains, answers[1, 2].terrains[3]) == (("P", None, "F", None), "R")
    assert str(answers[1, 3].marks) == "FFFF:hunter"


def test_a_character_and_the_fish_around_him_are_two_answers(client, app, answered):
    for face in ("PPPP:warden:fish=?", "PPPP:warden:fish=1"):
        append(app, answered, marked({(2, 1): face}))
    client.put(url(client, "warden, 1 tile"), json={"value": "nobody"})
    assert labels(app) == TAUGHT | {"PPPP:fish=1 ...."}


def test_nonsense_and_what_has_gone_are_refused(client, answered):
    wolves = url(client, "wolf, 2 tiles")
    assert [client.put(wolves, json={"value": value}).status_code for value in ("warden", "P", "", 3)] == [400] * 4
    client.delete(wolves)
    assert client.get(wolves).json["error"] == client.delete(wolves).json["error"] == "lesson-gone"


def test_a_large_box_is_listed_by_pages_without_opening_a_picture(client, app, monkeypatch):
    field = parse_face("RRBK")
    jpeg = cv2.imencode(".jpg", np.zeros((8, 8, 3), np.uint8))[1].tobytes()
    whole = [Lesson(f"{n},0", field, field.sides, jpeg) for n in range(30)]
    app.box.teach(Batch("rows", "rows", whole))
    app.box.teach(Batch("game", "game", [Lesson(f"{n},0", None, (Terrain.POND,) * 4, jpeg) for n in range(30)]))
    monkeypatch.setattr(cv2, "imdecode", None)
    first, both = (client.get(f"/page/box?count={count}").json for count in (24, 48))
    assert [(len(box["lessons"]), box["more"], box["pictures"]) for box in (first, both)] == [
        (24, True, 60),
        (31, False, 60),
    ]
