import io
from dataclasses import replace

import pytest
from PIL import Image

from moutons.scorer import parse_board
from moutons.web.app import create_app
from moutons.web.net.addresses import Site
from moutons.web.services.room import Room
from moutons.web.services.scanner import Scanner
from moutons.web.storage.games import Seating


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path / "data", Site("127.0.0.1", 80))
    yield room
    room.close()


@pytest.fixture
def client(room):
    return create_app(room).test_client()


@pytest.fixture(scope="session")
def first_game(samples):
    return (samples / "first-game.jpg").read_bytes()


@pytest.fixture(scope="session")
def bare_table():
    file = io.BytesIO()
    Image.new("RGB", (640, 480), (150, 110, 70)).save(file, "JPEG")
    return file.getvalue()


@pytest.fixture(scope="session")
def shot(first_game):
    scanner = Scanner()
    yield scanner.shoot(io.BytesIO(first_game), "first-game.jpg")
    scanner.close()


@pytest.fixture
def lay(room, shot):
    """Starts a game whose tiles are exactly these, so that a test does not depend on how a sample is read."""

    def lay(text, confirmed=True, warnings=()):
        reading = shot.reading.answered({**dict.fromkeys(shot.reading.places), **parse_board(text)})
        # The photo shows other tiles, so these are not to be learnt from it.
        places = {cell: replace(place, in_sight=False) for cell, place in reading.places.items()}
        laid = replace(shot, reading=replace(reading, places=places, warnings=warnings))
        game_id = room.store.add(laid, Seating(confirmed=confirmed))
        room.show(game_id)
        return game_id

    return lay
