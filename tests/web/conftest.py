import io
from contextlib import closing
from dataclasses import replace

import flask
import msgspec
import pytest
from PIL import Image

from moutons.games.scanner import Scanner
from moutons.games.seating import Seating
from moutons.scorer import Setup, parse_board
from moutons.scorer.board import box
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision.geometry import around
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.tiles.observation import Cause, ObservedCell
from moutons.vision.tiles.templates import one_hot
from moutons.web.app import create_app
from moutons.web.context import AppContext
from moutons.web.net.addresses import Site
from moutons.web.routes.replying import REPLY_TYPES
from moutons.web.schemas.replies import Failure
from tests.games.commands import append, observation_in, seen_as, set_seating
from tests.tables import marked, named
from tests.web.tables import PLAIN


@pytest.fixture(autouse=True)
def _replies_have_their_declared_types():
    """The page's scripts are checked against the same types."""
    faults = []

    def check(app, response):
        request = flask.request
        if response.is_json and request.path.startswith("/page/"):
            try:
                declared = REPLY_TYPES[app.view_functions[request.endpoint]] if response.status_code < 300 else Failure
                msgspec.json.decode(response.data, type=declared)
            except (KeyError, msgspec.ValidationError) as error:
                faults.append(f"{request.method} {request.path}: {error!r}")

    with flask.request_finished.connected_to(check):
        yield
    assert faults == []


@pytest.fixture
def app(tmp_path):
    app = AppContext(tmp_path / "data", Site("127.0.0.1", 80))
    app.editor.reveals.seconds = 0
    yield app
    app.close()


@pytest.fixture
def client(app):
    return create_app(app).test_client()


@pytest.fixture(scope="session")
def first_game(samples):
    return (samples / "first-game.jpg").read_bytes()


@pytest.fixture(scope="session")
def bare_table():
    file = io.BytesIO()
    Image.new("RGB", (640, 480), (150, 110, 70)).save(file, "JPEG")
    return file.getvalue()


@pytest.fixture(scope="session")
def upload(first_game):
    with closing(Scanner()) as scanner:
        return scanner.upload(io.BytesIO(first_game), "first-game.jpg")


@pytest.fixture
def answered(app, upload):
    """A game that is no sample, with two answers about ponds, two naming a pair of wolves, and one counting fish."""
    game_id = app.editor.start(replace(upload, sample=False), Seating(confirmed=True, ordered=True)).id
    for entry in (
        named([(2, 2, Side.N), (2, 2, Side.E), (2, 3, Side.N), (3, 2, Side.S)], Terrain.POND),
        named([(2, 3, Side.S), (1, 2, Side.W)], Terrain.POND),
        marked({(1, 3): "FFFF:wolf", (3, 3): "FFFF:wolf"}),
        marked({(2, 2): "PPBB:fish=2", (3, 2): "BBPB"}),
    ):
        append(app, game_id, entry)
    return game_id


@pytest.fixture
def lay(app, upload):
    """Starts a game whose tiles are exactly these, so that a test does not depend on how a sample is read."""

    def lay(text, confirmed=True, flaws=(), recognised=(), ordered=True, unseen=()):
        board, seen = parse_board(text), observation_in(upload)
        # The photo shows other tiles, so these are not to be learnt from it.
        cells = {
            cell: ObservedCell(
                seen.corners(cell), 9, likelihoods=one_hot(face.sides), marked=face, hidden=Cause.COVERED
            )
            for cell, face in board.items()
        }
        bare = frozenset({far for tile in cells for cell in around(tile) for far in around(cell)} - {*cells, *unseen})
        laid = seen_as(
            upload,
            replace(
                seen,
                cells=cells,
                flaws=flaws,
                bare=bare,
                joins=(),
                extras=tuple(face.letters for face in board.values() if box.copies(face)),
                aside=seen.aside[:0],
            ),
        )
        entry = Entry(Act.PHOTO, {cell: face for cell, face in board.items() if cell not in recognised})
        seating = Seating(confirmed=confirmed, ordered=confirmed and ordered)
        # The entry that starts the game already holds the answers, so that there is nothing to undo.
        game = replace(app.editor.start(laid, seating), log=Log((entry,)), stored=None)
        app.repository.save(game, game.result)
        game_id = game.id
        app.evening.turn_all(game_id)
        return game_id

    return lay


@pytest.fixture
def played(app, lay):
    """Stores a finished game of these people."""

    def played(names, **setup):
        set_seating(app, game_id := lay(PLAIN), Seating(Setup(**setup), names, confirmed=True, ordered=True))
        return game_id

    return played
