"""What "Save as a test case" puts in its file, and what it keeps out."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from benchmarks import cases as benchmark
from moutons.calibration.cases.reading import read_case
from moutons.calibration.templates.examples import examples_in
from moutons.scorer import parse_board
from moutons.vision import scan
from tests.tables import sample_board, sides_of
from tests.web.seasons import RED_4_BLUE_2, play, rename
from tests.web.tables import FOREST, edit, form


def phone_photo(first_game, scale=1, part=(0, 1)):
    """With a location, a camera's name and a comment."""
    picture, exif, file = Image.open(io.BytesIO(first_game)), Image.Exif(), io.BytesIO()
    picture = picture.crop((part[0] * picture.width, 0, part[1] * picture.width, picture.height))
    exif[0x010F], exif[0x8825] = "SecretPhone", {1: "N", 2: (48.0, 51.0, 24.0)}
    picture.resize(np.multiply(picture.size, scale).tolist()).save(
        file, "JPEG", exif=exif, comment="Secret", quality=95
    )
    return file.getvalue()


def saved(client, game_id, path):
    version = client.get(f"/page/games/{game_id}/test-case").json["version"]
    answer = client.get(f"/page/games/{game_id}/test-case.zip?confirmed={version}")
    assert answer.status_code == 200, answer.json
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(answer.data)
    return path


def test_it_holds_the_photo_and_the_board_and_nothing_private(client, app, first_game, tmp_path):
    game = client.post("/api/games", data=form(phone_photo(first_game, 3), "Secret party.jpg")).json
    rename(app, game["id"], red="Secret Ann")
    file = saved(client, game["id"], tmp_path / "case.zip")
    assert not [
        word for word in (b"Secret", game["id"].encode(), game["created"][:10].encode()) if word in file.read_bytes()
    ]
    with zipfile.ZipFile(file) as archive:
        assert [(each.filename, each.date_time[0]) for each in archive.infolist()] == [
            ("table.json", 1980),
            ("table.jpg", 1980),
        ]
        label, jpeg = json.loads(archive.read("table.json")), archive.read("table.jpg")
    assert [name for name, _ in Image.open(io.BytesIO(jpeg)).applist] == ["APP0"]
    assert (label["format"], label["board"], label["points"]) == (1, game["board"], game["points"])
    # The stored photo is smaller than the one that was sent, and the corners are in its own pixels.
    found = [tile.corners for tile in scan(jpeg).tiles]
    assert np.allclose([tile["corners"] for tile in label["tiles"]], found, atol=6)


def test_a_board_that_nobody_confirmed_is_no_label(client, app, lay):
    certain = play(app, lay, RED_4_BLUE_2, {"red": None})
    doubtful, sample = play(app, lay, FOREST.format(who="?"), {"red": None}), lay(RED_4_BLUE_2)
    assert client.get(f"/page/games/{certain}/test-case.zip").status_code == 400
    assert client.get(f"/page/games/{certain}/test-case.zip?confirmed=0").status_code == 409
    for game_id in (doubtful, sample):
        assert client.get(f"/page/games/{game_id}/test-case").json["obstacle"]
        assert client.get(f"/page/games/{game_id}/test-case.zip?confirmed=1").status_code == 400


def test_a_face_that_was_agreed_on_is_not_what_lies_there(client, first_game, tmp_path, photos, capsys):
    game_id = client.post("/api/games", data=form(phone_photo(first_game))).json["id"]
    tile = client.get(f"/page/games/{game_id}").json["scan"]["tiles"][0]
    edit(client, game_id, "answer", 1, tiles=[{"id": tile["id"], "face": tile["face"]}], agreed=True)
    case = read_case(saved(client, game_id, tmp_path / "cases" / "case.zip"))
    label = case.label()
    assert ("points" in label, "face" in label["tiles"][0], label["board"].count("X")) == (False, False, 1)
    assert len(examples_in(case)[0]) == len(sample_board()) - 1
    assert benchmark.report(tmp_path / "cases", tmp_path)
    assert "| one photo, grid only | 1 | 1 |  |" in capsys.readouterr().out


def test_a_tile_that_is_out_of_sight_is_labelled_but_not_learnt(client, app, lay, tmp_path):
    case = read_case(saved(client, play(app, lay, RED_4_BLUE_2, {"red": None}), tmp_path / "case.zip"))
    assert (case.board, examples_in(case)) == (parse_board(RED_4_BLUE_2), [])


@pytest.mark.parametrize("agreed", [False, True])
def test_several_photos_are_read_together(client, first_game, tmp_path, photos, capsys, agreed):
    left, right = (form(phone_photo(first_game, part=part)) for part in ((0, 0.7), (0.3, 1)))
    game_id = client.post("/api/games", data=left).json["id"]
    assert client.post(f"/api/games/{game_id}/photos", data=right).status_code == 200
    case = read_case(file := saved(client, game_id, tmp_path / "cases" / "case.zip"))
    assert (sides_of(case.board), {tile.photo for tile in case.tiles.values()}) == (sides_of(sample_board()), {0, 1})
    if agreed:
        cell, tile = next(iter(case.tiles.items()))
        file.write_bytes(replace(case, tiles=case.tiles | {cell: replace(tile, face=None)}).zipped())
    assert benchmark.report(tmp_path / "cases", tmp_path)
    row = "| several photos, grid only | 1 | 1 |  |  |" if agreed else "| several photos | 1 | 1 | 1 | 0 |"
    assert row in capsys.readouterr().out
