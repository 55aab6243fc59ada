"""What answers teach, and what becomes of it."""

import io
from contextlib import closing

import pytest

from moutons.calibration import BOX_FILE
from moutons.calibration.errors import DataFolderError
from moutons.games.scanner import Scanner
from moutons.games.seating import Seating
from tests.games.commands import labels, observation_in, run_sql
from tests.web.folders import opened
from tests.web.tables import correct, edit, expansion_photo, form, number_of, rows_photo, true_face


@pytest.fixture(scope="module")
def ponds():
    with closing(Scanner()) as scanner:
        return scanner.upload(io.BytesIO(expansion_photo()), "ponds.jpg")


@pytest.fixture
def game(app, ponds):
    return app.editor.start(ponds, Seating()).id


@pytest.fixture
def shore(ponds):
    """The answer about one tile with fish."""
    row, col = next(
        cell for cell in observation_in(ponds).cells if str(true_face(observation_in(ponds), cell)) == "RRPR:fish=2"
    )
    return {"id": [row, col], "face": "RRPR:fish=2"}


def faces(game):
    return [tile["face"] for tile in game["scan"]["tiles"]]


def test_a_lesson_serves_the_next_game_until_it_is_undone(client, app, game, ponds, shore):
    sides = [
        {"id": [row, col], "side": side, "terrain": "pond"}
        for row, col in observation_in(ponds).cells
        for side, terrain in enumerate(getattr(true_face(observation_in(ponds), (row, col)), "sides", ""))
        if terrain == "P"
    ]
    edit(client, game, "terrains", 1, tiles=sides)
    assert edit(client, game, "marks", 2, tiles=[{"id": shore["id"], "fish": [2]}]).status_code == 200
    later = client.post("/page/games", data=form(expansion_photo(heading=0.15))).json
    assert {"RRPR:fish=2", "PKKK:fish=1"} <= set(faces(later))

    edit(client, game, "undo", 3)
    assert "RRPR:fish=?" in faces(edit(client, later["id"], "again", 1).json)
    edit(client, game, "undo", 4)
    assert labels(app) == []


def test_fish_confirm_no_side_and_a_correction_does(client, app, game, shore):
    edit(client, game, "answer", 1, tiles=[shore])
    assert labels(app) == ["RRPR:fish=2 RRPR"]
    edit(client, game, "undo", 2)
    wolf = next(tile for tile in client.get(f"/page/games/{game}").json["scan"]["tiles"] if tile["face"] == "FFFF:?")
    for version in (3, 4):  # the first of a pair is confirmed
        assert labels(app) == []
        edit(client, game, "marks", version, tiles=[{"id": wolf["id"], "character": "wolf"}])
    assert labels(app) == ["FFFF:wolf ...."]


@pytest.mark.parametrize("relabelled", ["the picture", "its answer"])
def test_a_correction_supersedes_an_earlier_relabelling_until_it_is_undone(client, app, game, relabelled):
    wolf = next(tile for tile in client.get(f"/page/games/{game}").json["scan"]["tiles"] if tile["face"] == "FFFF:?")

    def pictured():
        [taught] = app.box.lessons()
        return str(taught.lesson.face)

    def relabel(face):
        assert client.put(f"/page/box/lessons/{app.box.lessons()[0].id}", json={"face": face}).status_code == 200

    for version in (1, 2):
        edit(client, game, "marks", version, tiles=[{"id": wolf["id"], "character": "wolf"}])
    if relabelled == "the picture":
        relabel("FFFF:hunter")
    else:
        client.put(f"/page/box/lessons/{app.box.lessons()[0].id}/character", json={"value": "hunter"})
    story = [pictured()]
    correct(client, game, 3, wolf["id"], "FFFF:wolf")
    story.append(pictured())
    for version, way in enumerate(("undo", "redo"), 4):
        edit(client, game, way, version)
        story.append(pictured())
    assert story == ["FFFF:hunter", "FFFF:wolf"] * 2

    relabel("FFFR")  # the latest word again, whatever is undone
    for version, way in enumerate(("undo", "redo"), 6):
        edit(client, game, way, version)
        assert pictured() == "FFFR"


def test_lessons_outlive_a_retake_and_their_game(client, game, shore, bare_table):
    edit(client, game, "answer", 1, tiles=[shore])
    client.post(f"/page/games/{game}/photo", data=form(bare_table))
    client.delete(f"/page/games/{game}")
    assert len(client.get("/page/box").json["lessons"]) == 1


def test_a_sample_teaches_nothing_however_it_is_sent(client, app, first_game):
    game = client.post("/api/games", data=form(first_game)).json
    tile = game["tiles"][0]
    assert (
        edit(
            client, game["id"], "answer", 1, tiles=[{"id": [tile["row"], tile["col"]], "face": tile["face"]}]
        ).status_code
        == 200
    )
    assert client.post("/page/box/rows", data=form(first_game)).json["error"] == "sample"
    assert labels(app) == []


def test_a_lesson_that_could_not_be_written_is_taught_at_the_next_start(
    client, app, game, shore, tmp_path, monkeypatch
):
    def full(*_, **__):
        raise DataFolderError("disk-full", "")

    monkeypatch.setattr(app.box, "store", full)
    assert "RRPR:fish=2" in faces(edit(client, game, "answer", 1, tiles=[shore]).json)
    assert client.get("/page/box").json["trouble"]["error"] == "disk-full"
    assert labels(app) == []
    app.close()
    with opened(tmp_path / "data") as restarted:
        assert labels(restarted) == ["RRPR:fish=2 RRPR"]
        assert restarted.database.read("SELECT * FROM outbox") == []


@pytest.mark.parametrize("error", ["box-damaged", "box-newer"])
def test_a_box_that_cannot_be_used_stops_no_game_and_is_left_as_it_is(client, game, shore, tmp_path, bare_table, error):
    path = tmp_path / "data" / BOX_FILE
    if error == "box-damaged":
        path.write_bytes(b"a shopping list, not a database" * 9)
    else:
        run_sql(path, "PRAGMA user_version = 4")
    before = path.read_bytes()
    assert client.post("/page/games", data=form(bare_table)).status_code == 201
    assert client.get("/page/pulse").json["box_trouble"]
    assert "RRPR:fish=2" in faces(edit(client, game, "answer", 1, tiles=[shore]).json)
    assert client.get("/page/box").json["trouble"]["error"] == error
    assert client.delete("/page/box/lessons").json["error"] == error
    assert path.read_bytes() == before

    path.unlink()
    box = client.get("/page/box").json
    assert (box["trouble"], len(box["lessons"])) == (None, 1)


def test_only_the_confirmed_tiles_of_rows_teach(client, app):
    rows = client.post("/page/box/rows", data=form(rows_photo())).json
    assert labels(app) == []
    wolf, pond = (
        {**rows["tiles"][number_of(face, rows["tiles"])], "face": face} for face in ("FFFF:wolf", "BBPP:fish=2")
    )

    def teach(*tiles):
        return client.post(f"/page/box/rows/{rows['id']}", json={"tiles": tiles})

    assert teach(pond, {**wolf, "face": "FFFF:?"}).json["error"] == "incomplete"
    assert teach({**wolf, "id": [99, 0]}).status_code == 400
    assert labels(app) == []
    for _ in range(2):  # a photo that is taught twice counts once
        box = teach(wolf, pond).json
    assert labels(app) == ["FFFF:wolf FFFF", "BBPP:fish=2 BBPP"]
    assert [each["label"] for each in box["progress"] if each["picture"]] == ["wolf", "water", "fish"]


def test_a_tile_that_was_left_out_stays_so_when_its_photo_comes_again(client):
    def sent():
        rows = client.post("/page/box/rows", data=form(rows_photo())).json
        return f"/page/box/rows/{rows['id']}", [rows["tiles"][number_of(f, rows["tiles"])] for f in ("RRBK", "KKKB")]

    path, (kept, left_out) = sent()
    assert left_out["status"] == "ready"
    client.put(path, json={"tiles": [{"id": left_out["id"], "face": None}]})
    assert client.post(path, json={"tiles": [kept]}).status_code == 200
    assert [tile["status"] for tile in sent()[1]] == ["ready", "dropped"]


def test_rows_that_are_missing_get_advice(client, bare_table):
    assert "Lay them flat" in client.post("/page/box/rows", data=form(bare_table)).json["text"]
    assert client.post("/page/box/rows/old", json={"tiles": []}).json["error"] == "rows-gone"


def test_a_forgotten_picture_stays_forgotten_as_its_game_goes_on(client, app, game, shore):
    edit(client, game, "terrains", 1, tiles=[{**shore, "side": 2, "terrain": "pond"}])
    [answer] = client.get("/page/box").json["lessons"]
    [lesson] = client.get(f"/page/box/lessons/{answer['id']}").json["members"]
    assert (lesson["sides"], lesson["draft"]) == ([None, None, "pond", None], "RRPR:fish=?")
    assert client.get(f"/page/box/pictures/{lesson['picture']}").mimetype == "image/jpeg"
    client.delete(f"/page/box/lessons/{lesson['id']}")
    assert edit(client, game, "again", 2).status_code == 200
    assert labels(app) == []
    assert client.put(f"/page/box/lessons/{lesson['id']}", json={"face": "RRRR"}).json["error"] == "lesson-gone"
    assert client.get(f"/page/box/pictures/{lesson['picture']}").status_code == 404
