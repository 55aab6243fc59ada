"""Kills a server during each kind of change: `python -m benchmarks.kills [--kills N] [--seed N]`.

Each change says beforehand what the data folder will hold after it. Once the server is up again, the folder must hold
exactly that, or exactly what it held before if the change was never acknowledged. The status is 1 if it does not.
"""

import argparse
import io
import json
import random
import sqlite3
import sys
import tempfile
import threading
import time
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from http.client import HTTPException
from importlib.resources import files
from itertools import accumulate
from pathlib import Path
from typing import Any

import msgspec
from PIL import Image

from benchmarks.load import expect, serving

GAMES, BOX = "games.sqlite3", "box.sqlite3"
TURNS = ("upload", "correction", "teaching", "undo", "backup", "restore", "deletion", "return", "erasure")

# What is let through before a change that is killed. One of its own kind is among them, to time it.
BEFORE = {
    "undo": ["correction", "correction", "undo"],
    "restore": ["backup", "correction", "restore", "correction", "restore", "correction"],
    "deletion": ["deletion", "upload"],
    "return": ["deletion", "return", "deletion"],
    "erasure": ["deletion", "erasure", "upload", "deletion"],
}

Faces = tuple[str, ...]  # sorted


@dataclass(frozen=True)
class Holdings:
    games: tuple[tuple[Faces, ...], ...] = ()  # the corrections in force at each entry of each game
    lessons: tuple[Faces, ...] = ()  # what the box has from each game
    rows: Faces = ()  # and from the photo of rows
    deleted: tuple[int, ...] = ()  # the places of the games in the trash

    def revised(self, revisions: tuple[Faces, ...]) -> "Holdings":
        return replace(self, games=(*self.games[:-1], revisions), lessons=(*self.lessons[:-1], revisions[-1]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        outcomes = kill_often(Path(folder), args.kills, args.seed)
    for (kind, outcome), count in sorted(outcomes.items()):
        print(f"{kind:12} {outcome:28} {count:3}")
    print(f"{args.kills} kills: nothing acknowledged was lost, and nothing was half written")
    return 0


def kill_often(folder: Path, kills: int, seed: int) -> Counter[tuple[str, str]]:
    """Kills a server this often, and says how each kind of change fared. Exits at the first fault."""
    rng, photo = random.Random(seed), small_photo()
    outcomes: Counter[tuple[str, str]] = Counter()

    kind, allowed, states = "", {Holdings(): ""}, set[Holdings]()
    seconds: dict[str, float] = {}
    for number in range(kills + 1):
        restoring = (folder / "restoring").exists()
        held = None if restoring else holdings(folder)  # before a server could put anything else right
        with serving(folder) as (server, port):
            held = held or holdings(folder)
            check_backups(folder, states := states | {held})
            if held not in allowed:
                raise SystemExit(f"After kill {number} ({kind}), found {held}\nand not one of {list(allowed)}")
            if number:
                outcomes[kind, allowed[held]] += 1
                for game in expect(port, "GET", "/api/games?limit=1")["games"]:
                    expect(port, "GET", f"/api/games/{game['id']}")
            if number == kills:
                break
            kind = TURNS[number % len(TURNS)]
            # One change is let through first, to time the next, and so that each kill follows an acknowledgement.
            for step in ["upload", *BEFORE.get(kind, [kind])]:
                held, send = change(step, held, folder, port, rng, photo)
                states.add(held)
                start = time.perf_counter()
                send()
                seconds[step] = time.perf_counter() - start
            after, send = change(kind, held, folder, port, rng, photo)
            states.add(after)
            killer = threading.Timer(rng.uniform(0, 1.1) * seconds[kind], server.kill)
            killer.start()
            try:
                send()
                allowed = {after: "acknowledged, and stored"}
            except (OSError, HTTPException):
                allowed = {after: "cut short, stored whole", held: "cut short, not stored"}
            killer.join()
    return outcomes


def change(
    kind: str, held: Holdings, folder: Path, port: int, rng: random.Random, photo: bytes
) -> tuple[Holdings, Callable[[], object]]:
    """What the folder will hold after a change, and how to send it."""
    if kind in ("backup", "restore", "deletion", "return", "erasure"):
        return keeping(kind, held, folder, port)
    if kind == "teaching":
        rows = expect(port, "POST", "/page/box/rows", photo)
        faces = [{"id": tile["id"], "face": any_face(rng)} for tile in rows["tiles"]]
        after = replace(held, rows=tuple(sorted(tile["face"] for tile in faces)))
        return after, lambda: expect(port, "POST", f"/page/box/rows/{rows['id']}", {"tiles": faces})
    if kind != "upload":
        game, version = query(folder / GAMES, "SELECT id, table_version FROM games ORDER BY rowid")[-1]
        path, revisions = f"/page/games/{game}", held.games[-1]
        if kind == "undo" and revisions[1:]:
            return held.revised(revisions[:-1]), lambda: expect(port, "POST", f"{path}/undo", {"version": version})
        [(layer,)] = query(folder / GAMES, "SELECT layer FROM layers WHERE game = ? ORDER BY rowid LIMIT 1", game)
        observed = unpacked(layer)["observation"]["cells"]
        cells = [at for at, cell in observed.items() if not cell["hidden"] and cell["odds"] > 3]
        if free := cells[len(revisions) - 1 :]:
            (row, col), face = free[0], any_face(rng)
            body = {"version": version, "tiles": [{"id": [row, col], "face": face}]}
            after = held.revised((*revisions, tuple(sorted([*revisions[-1], face]))))
            return after, lambda: expect(port, "POST", f"{path}/answer", body)
    after = replace(held, games=(*held.games, ((),)), lessons=(*held.lessons, ()))
    return after, lambda: expect(port, "POST", "/api/games", photo)


def keeping(kind: str, held: Holdings, folder: Path, port: int) -> tuple[Holdings, Callable[[], object]]:
    """The same for backups, and for the trash, where the last game is the one that comes and goes."""
    if kind == "backup":
        return held, lambda: expect(port, "POST", "/page/backups")
    if kind == "restore":
        backup = max((folder / "backups").glob("backup-*.zip"), key=lambda path: path.stat().st_mtime)
        return holdings_of_backup(backup), lambda: expect(port, "POST", f"/page/backups/files/{backup.name}/restore")
    [(game,)], last = query(folder / GAMES, "SELECT id FROM games ORDER BY rowid DESC LIMIT 1"), len(held.games) - 1
    if kind == "deletion":
        return replace(held, deleted=(*held.deleted, last)), lambda: expect(port, "DELETE", f"/page/games/{game}")
    after = replace(held, deleted=held.deleted[:-1])
    if kind == "return":
        return after, lambda: expect(port, "POST", f"/page/games/{game}/restore")
    after = replace(after, games=held.games[:-1], lessons=held.lessons[:-1])
    return after, lambda: expect(port, "DELETE", f"/page/trash/games/{game}")


def check_backups(folder: Path, states: set[Holdings]) -> None:
    for backup in (folder / "backups").glob("*.zip"):
        with suppress(FileNotFoundError):  # a newer one has just taken its place
            if holdings_of_backup(backup) not in states:
                raise SystemExit(f"{backup.name} holds what the folder never did.")


def holdings_of_backup(backup: Path) -> Holdings:
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(backup) as archive:
        archive.extractall(folder)
        return holdings(Path(folder))


def holdings(folder: Path) -> Holdings:
    """What a folder holds, read from the files themselves by none of the server's code."""
    for name in (GAMES, BOX):
        if query(folder / name, "PRAGMA integrity_check") not in ([], [("ok",)]):
            raise SystemExit(f"{name} is damaged.")
    if query(folder / GAMES, "SELECT 1 FROM outbox"):
        raise SystemExit("A lesson was not stored along with its answer.")
    taught: dict[str, list[str]] = {}
    for source, events, jpeg in query(folder / BOX, "SELECT source, events, jpeg FROM examples"):
        Image.open(io.BytesIO(jpeg)).load()
        taught.setdefault(source, []).append(json.loads(events)[-1]["label"].split()[0])
    games, lessons = [], []
    with_photos = (
        "SELECT games.id, cursor, photos.id, jpeg FROM games LEFT JOIN photos ON game = games.id ORDER BY games.rowid"
    )
    for game, cursor, photo, jpeg in query(folder / GAMES, with_photos):
        Image.open(io.BytesIO(jpeg)).load()
        entries = query(folder / GAMES, "SELECT entry FROM steps WHERE game = ? ORDER BY number", game)[:cursor]
        said = [["".join(face["sides"]) for face in unpacked(entry)["faces"].values()] for (entry,) in entries]
        games.append(tuple(tuple(sorted(faces)) for faces in accumulate(said)))
        lessons.append(tuple(sorted(taught.pop(photo, []))))
    deleted = query(folder / GAMES, "SELECT id IN (SELECT game FROM deletions) FROM games ORDER BY rowid")
    rows = sorted(face for faces in taught.values() for face in faces)
    return Holdings(tuple(games), tuple(lessons), tuple(rows), tuple(n for n, (gone,) in enumerate(deleted) if gone))


def unpacked(data: bytes) -> Any:  # noqa: ANN401
    return msgspec.msgpack.decode(zlib.decompress(data))


def query(path: Path, statement: str, *values: str) -> list[Any]:
    if not path.exists() or not path.stat().st_size:
        return []
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement, values).fetchall()


def any_face(rng: random.Random) -> str:
    return "".join(rng.choices("RBYKV", k=4))


def small_photo() -> bytes:
    """A sample, changed so that it teaches as any photo does."""
    file = io.BytesIO()
    picture = Image.open(io.BytesIO(files("moutons.sample_images").joinpath("first-game.jpg").read_bytes()))
    picture.resize((800, 600)).save(file, "JPEG", quality=90)
    return file.getvalue()


if __name__ == "__main__":
    sys.exit(main())
