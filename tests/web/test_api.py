import io
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from PIL import ExifTags, Image

from moutons.games import scanner as scans
from moutons.games.scanner import MAX_PHOTO_BYTES
from moutons.scorer import parse_board, score
from moutons.web.app import create_app
from tests.games.commands import game_ids, observation_in
from tests.web.tables import form


def test_an_upload_is_scored_and_can_be_fetched_again(client, first_game, samples):
    response = client.post("/api/games", data=form(first_game, "été.jpg"))
    game = response.json
    assert response.status_code == 201
    assert game["points"] == score(parse_board((samples / "first-game.txt").read_text())).points
    assert game["photo"] == "été.jpg"
    assert game.keys() >= {"id", "tiles", "board", "totals", "winners", "certain", "questions", "warnings"}
    assert client.get(f"/api/games/{game['id']}").json == client.get(response.location).json == game


def test_the_real_photo(client, photos):
    game = client.post("/api/games", data=form((photos / "real" / "game-48.jpg").read_bytes())).json
    assert game["points"] == {"red": 2, "blue": 2, "yellow": 2, "black": 40}
    assert not game["certain"]


@pytest.mark.parametrize("data", [b"", b"not a photo", b"%PDF-1.7"])
def test_a_file_that_is_no_photo(client, app, data):
    response = client.post("/api/games", data=form(data))
    assert (response.status_code, response.json["error"]) == (422, "unreadable")
    assert response.json["text"]
    assert game_ids(app) == []


def test_a_photo_with_no_tiles_is_refused_to_programs_but_kept_for_the_page(client, app, bare_table):
    response = client.post("/api/games", data=form(bare_table))
    assert (response.status_code, response.json["error"], game_ids(app)) == (422, "no-tiles", [])
    game = client.post("/page/games", data=form(bare_table)).json
    assert game["scan"] is None
    assert client.get(f"/api/games/{game['id']}").json["error"] == "no-tiles"


@pytest.mark.parametrize(
    ("method", "path", "status", "error"),
    [
        ("POST", "/api/games", 400, "no-photo"),
        ("GET", "/api/games/unknown", 404, "not-found"),
        ("PUT", "/api/games", 405, "method-not-allowed"),
    ],
)
def test_every_failure_has_an_error_and_a_text(client, method, path, status, error):
    response = client.open(path, method=method)
    assert (response.status_code, response.json["error"]) == (status, error)
    assert response.json["text"]


@pytest.mark.parametrize("excess", [1, 100_000])
def test_an_upload_over_the_limit_is_never_decoded(client, monkeypatch, excess):
    monkeypatch.setattr(scans, "load_photo", None)
    response = client.post("/api/games", data=form(bytes(MAX_PHOTO_BYTES + excess)))
    assert (response.status_code, response.json["error"]) == (413, "too-large")


def test_no_location_is_stored_or_served(client, first_game, tmp_path):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (48, 51, 24), ExifTags.GPS.GPSMapDatum: "our-own-house"}
    Image.open(io.BytesIO(first_game)).save(file, "JPEG", exif=exif, quality=95)
    assert b"our-own-house" in file.getvalue()
    photo = client.post("/page/games", data=form(file.getvalue())).json["photo"]["id"]
    for path in ("", "/thumbnail", "/close-up?corners=0,0,90,0,90,90,0,90"):
        assert not Image.open(io.BytesIO(client.get(f"/page/photos/{photo}{path}").data)).getexif()
    assert b"our-own-house" not in (tmp_path / "data" / "games.sqlite3").read_bytes()


def test_scans_run_a_few_at_a_time_and_a_full_queue_refuses_at_once(app, upload, bare_table, monkeypatch):
    gate, started = threading.Event(), []

    def held_read(*_):
        started.append(None)
        gate.wait(30)
        return observation_in(upload)

    monkeypatch.setattr(scans, "observe", held_read)
    server = create_app(app)
    with ThreadPoolExecutor(scans.MAX_QUEUED + 1) as pool:
        uploads = [
            pool.submit(server.test_client().post, "/api/games", data=form(bare_table))
            for _ in range(scans.MAX_QUEUED + 1)
        ]
        refused = next(as_completed(uploads)).result()
        reading, at_once = server.test_client().get("/page/pulse").json["reading"], len(started)
        gate.set()
    assert (refused.status_code, refused.json["error"]) == (429, "busy")
    assert reading
    assert at_once <= 2
    assert len(game_ids(app)) == scans.MAX_QUEUED
