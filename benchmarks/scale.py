"""Whether cost follows the work: `python -m benchmarks.scale`. It needs the labelled photos.

Each thing is measured at its usual size and at ten times that. The status is 1 if any then costs 15 times as much.
"""

import argparse
import io
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import cv2
import numpy as np
from flask.testing import FlaskClient

from benchmarks.accuracy import composed
from benchmarks.labels import require_photos
from moutons.games.seating import Seating
from moutons.games.storage.schema import FILE_NAME
from moutons.games.storage.screens import Screen
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.threads import limit_blas_threads
from moutons.web.app import create_app
from moutons.web.context import AppContext
from moutons.web.net.addresses import Site

TIMES, MAX_RATIO = 10, 15
PHOTOS, LISTED, GAMES = 6, 12, 100  # the usual sizes
_PLAYERS, _PHONES = 20, 6

Figures = dict[str, float]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.parse_args()
    require_photos(parser)
    with limit_blas_threads():
        usual, large = ({**one_table(PHOTOS * n), **one_evening(GAMES * n, LISTED * n)} for n in (1, TIMES))
    print("| ms of the processor, or MB | usual | ten times |\n|---|---|---|")
    for name in usual:
        print(f"| {name} | {usual[name]:.1f} | {large[name]:.1f} |")
    return int(any(large[name] > MAX_RATIO * usual[name] for name in usual))


def one_table(count: int) -> Figures:
    """A game of this many photos of one table, each framed and lit a little otherwise."""
    rng, picture = np.random.default_rng(0), cv2.imread(str(composed("ordinary")[0]))
    assert picture is not None
    height, width = picture.shape[:2]

    def photo() -> dict[str, Any]:
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-4, 4), rng.uniform(0.85, 1))
        moved = cv2.warpAffine(picture, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
        jpeg = cv2.imencode(".jpg", cv2.convertScaleAbs(moved, alpha=rng.uniform(0.9, 1.05)))[1].tobytes()
        return {"photo": (io.BytesIO(jpeg), "table.jpg")}

    with _serving() as (folder, _, client):
        path = f"/page/games/{_json(client.post('/page/games', data=photo()))['id']}"
        adding = [_ms(partial(client.post, f"{path}/photos", data=photo())) for _ in range(count - 1)]
        before, corrections = (folder / FILE_NAME).stat().st_size, []
        for number in range(5):
            game = _json(client.get(path))
            tile = game["scan"]["tiles"][3 * number]
            body = {"version": game["versions"]["table"], "tiles": [{"id": tile["id"], "face": tile["face"]}]}
            corrections.append(_ms(partial(client.post, f"{path}/answer", json=body)))
        game = _json(client.get(path))
        again = _ms(partial(client.post, f"{path}/again", json={"version": game["versions"]["table"]}))
        return {
            f"A table of {PHOTOS} photos: MB": before / 1e6,
            "MB more for six changes": ((folder / FILE_NAME).stat().st_size - before) / 1e6,
            "Adding its last photo": adding[-1],
            "A correction": median(corrections),
            "Reading every photo again": again,
        }


def one_evening(count: int, listed: int) -> Figures:
    """This many games in one evening, which a few phones have started in turn."""
    rng, colours = Random(0), DEFAULT_SETUP.players
    with _serving() as (_, app, client):
        uploads = [app.scanner.upload(io.BytesIO(file.read_bytes()), file.name) for file in composed("ordinary")[:8]]
        for number in range(count):
            names = {colour: f"Player {n}" for colour, n in zip(colours, rng.sample(range(_PLAYERS), 4), strict=True)}
            seating = Seating(replace(DEFAULT_SETUP, left=tuple(rng.sample(colours, 4))), names, True, True)
            game = app.editor.start(rng.choice(uploads), seating)
            app.evening.begin(Screen(f"{number % _PHONES:08}", big=False), game.id)
        client.set_cookie("moutons-screen", "big-12345678")

        def opening(path: str, changed: bool = False) -> float:
            def once() -> float:
                if changed:
                    app.tables.open(Screen("00000000", big=False), game.id)
                return _ms(lambda: client.get(f"/page/{path}"))

            return median(once() for _ in range(9))

        return {
            f"Past games, {LISTED} listed, the first time": _ms(lambda: client.get(f"/page/games?count={listed}")),
            "Past games again": opening(f"games?count={listed}"),
            f"The season of {GAMES} games": opening("season"),
            f"A poll, with {GAMES} games in the evening": opening("pulse"),
            "The first poll after a change": opening("pulse", changed=True),
        }


@contextmanager
def _serving() -> Iterator[tuple[Path, AppContext, FlaskClient]]:
    with tempfile.TemporaryDirectory() as folder, closing(AppContext(Path(folder), Site("127.0.0.1", 80))) as app:
        yield Path(folder), app, create_app(app).test_client()


def _ms(request: Callable[[], Any]) -> float:
    start = time.process_time()
    response = request()
    used = time.process_time() - start
    _json(response)
    return 1000 * used


def _json(response: Any) -> Any:  # noqa: ANN401
    if response.status_code >= 300:
        raise SystemExit(f"A request was refused: {response.text}")
    return response.json


if __name__ == "__main__":
    sys.exit(main())
