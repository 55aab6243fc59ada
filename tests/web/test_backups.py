"""Backing up, restoring, the trash, and starting with a damaged file."""

import io
import os
import random
import shutil
import sqlite3
import time
import zipfile
import zlib
from collections import namedtuple
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from moutons.calibration.errors import DataFolderError
from moutons.games.errors import BackupError
from moutons.games.storage.backups import archive, kept, restoring
from moutons.games.storage.backups.archive import back_up
from moutons.games.storage.schema import FILE_NAME
from moutons.web.app import create_app
from moutons.web.context import AppContext
from tests.games.commands import game_ids
from tests.web.folders import copy_of
from tests.web.seasons import RED_2_BLUE_6, RED_4_BLUE_2, play
from tests.web.tables import form, rows_photo

DAY = 86400
Usage = namedtuple("Usage", "total free")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def games(app, lay):
    return [play(app, lay, board, {"red": "One", "blue": "Secret"}) for board in (RED_4_BLUE_2, RED_2_BLUE_6) * 2]


@pytest.fixture
def restart(app, folder):
    opened = [app]

    def restart(between=list):
        opened[-1].close()
        between()
        opened.append(AppContext(folder, app.site))
        return opened[-1], create_app(opened[-1]).test_client()

    yield restart
    opened[-1].close()


def everything(client):
    listed = client.get("/api/games").json["games"]
    return [client.get(f"/api/games/{each['id']}").json for each in listed], client.get("/page/box").json["lessons"]


def send(client, data):
    return client.post("/page/backups/restore", data={"backup": (io.BytesIO(data), "backup.zip")})


def download(client):
    with client.get(f"/page/backups/files/{client.post('/page/backups').json['name']}") as reply:
        return reply.data


def rezipped(data, **members):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, members.get(name.partition(".")[0], bytes)(old.read(name)))
    return file.getvalue()


def test_a_restore_brings_all_back_and_keeps_what_it_replaces(client, games, answered):
    before, backup = everything(client), download(client)
    client.patch(f"/api/games/{games[0]}", json={"left": ["red"]})
    client.delete(f"/page/games/{games[1]}")
    client.delete("/page/box/lessons")
    after = everything(client)
    assert (send(client, backup).json, everything(client)) == ({"games": 5}, before)
    [replaced] = [each["name"] for each in client.get("/page/backups").json["copies"] if each["kind"] == "replaced"]
    client.post(f"/page/backups/files/{replaced}/restore")
    assert everything(client) == after != before


def test_a_backup_is_listed_with_as_many_games_as_it_restores(client, games):
    client.delete(f"/page/games/{games[1]}")
    backup = download(client)
    assert [each["games"] for each in client.get("/page/backups").json["copies"]] == [3]
    assert send(client, backup).json == {"games": 3}


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"", "no backup"),
        (lambda data: data[:-200], "no backup"),
        (lambda data: data[:90_000] + b"x" * 50 + data[90_050:], "no backup"),
        (lambda data: rezipped(data, games=lambda file: file[:8192].ljust(len(file), b"\0")), "no backup"),
        (lambda data: rezipped(data, backup=lambda _: b"[]"), "no backup"),
        (lambda data: rezipped(data, backup=lambda _: b'{"format": 2}'), "newer"),
        (lambda data: rezipped(data, games=lambda file: file[:63] + b"\4" + file[64:]), "newer"),
    ],
)
def test_a_bad_backup_changes_nothing(client, games, folder, spoil, words):
    backup, before = download(client), everything(client)
    files = sorted(folder.rglob("*"))
    assert words in send(client, spoil(backup)).json["text"]
    assert (everything(client), sorted(folder.rglob("*"))) == (before, files)


def test_a_backup_of_an_older_format_is_restored(client, tmp_path):
    back_up(copy_of("format-2", tmp_path), tmp_path / "old.zip")
    assert send(client, (tmp_path / "old.zip").read_bytes()).json["games"] == len(everything(client)[0]) > 0


def test_a_leftover_journal_does_not_spoil_a_restore(client, games, folder, tmp_path, restart):
    before = everything(client)
    back_up(folder, tmp_path / "backup.zip")

    def crash_and_restore():
        with closing(sqlite3.connect(folder / FILE_NAME)) as db:
            db.executescript("PRAGMA cache_size = 1; DELETE FROM steps; BEGIN; DELETE FROM photos")
            shutil.copytree(folder, tmp_path / "crashed")
        shutil.copytree(tmp_path / "crashed", folder, dirs_exist_ok=True)
        assert (folder / f"{FILE_NAME}-journal").stat().st_size
        restoring.restore(folder, tmp_path / "backup.zip", replacing=True)

    assert everything(restart(crash_and_restore)[1]) == before


def test_a_restore_that_is_cut_short_between_its_files_is_finished(client, answered, restart, monkeypatch):
    before, backup, replace = everything(client), download(client), Path.replace
    client.delete(f"/page/games/{answered}")
    client.delete("/page/box/lessons")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", lambda path, to: 1 / 0 if path.name == "box.sqlite3" else replace(path, to))
        assert send(client, backup).status_code == 500
    assert everything(restart()[1]) == before


def test_a_backup_writes_over_nothing_but_a_backup(games, folder, tmp_path):
    for _ in range(2):
        assert len(back_up(folder, tmp_path / "season.zip").games) == 4
    for target in (folder / FILE_NAME, tmp_path, tmp_path / "absent" / "season.zip"):
        with pytest.raises(BackupError):
            back_up(folder, target)


def test_a_backup_is_of_one_moment_however_busy_the_server(app, games, folder, tmp_path, monkeypatch):
    copy_file, deleted = archive._copy_file, []

    def interrupted(*given):
        copy_file(*given)
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(folder / FILE_NAME, timeout=0)) as db, db:
            db.execute("DELETE FROM games WHERE id = ?", (games[len(deleted)],))
            db.commit()
            deleted.append(games[len(deleted)])

    monkeypatch.setattr(archive, "_copy_file", interrupted)
    assert set(back_up(folder, tmp_path / "season.zip").games) == set(game_ids(app)) == set(games[2:])


def test_backups_make_themselves_and_stay_few_and_small(app, games, folder, monkeypatch):
    def age(days):
        for path in (each.path for each in kept.copies_in(folder)):
            os.utime(path, (path.stat().st_mtime - days * DAY,) * 2)

    app.backups.tend(quiet=300)
    assert kept.copies_in(folder) == []
    for days in (0, 0, *[1] * 7):
        age(days)
        app.backups.tend(quiet=0)
    copies = kept.copies_in(folder)
    assert len(copies) == kept.MAX_BACKUPS
    monkeypatch.setattr(shutil, "disk_usage", lambda _: Usage(2.5 * copies[0].size / kept.MAX_SHARE, 10**9))
    age(1)
    app.backups.tend(quiet=0)
    assert len(kept.copies_in(folder)) == 2


def test_one_damaged_page_loses_at_most_its_own_games_and_a_backup_fills_the_holes(client, games, folder, restart):
    before = everything(client)
    client.post("/page/backups")
    path, rng, found = folder / FILE_NAME, random.Random(0), 0
    sound = path.read_bytes()
    for page in [*range(0, 34, 3), *rng.sample(range(34, len(sound) // 4096), 3)]:
        damaged = sound[: 4096 * page] + rng.randbytes(4096) + sound[4096 * (page + 1) :]
        app, client = restart(lambda damaged=damaged: path.write_bytes(damaged))
        if (offer := client.get("/page/backups").json)["incident"]:
            found += 1
            assert kept.copies_in(folder, "damaged")[0].path.read_bytes() == damaged
            assert page < 34 or len(game_ids(app)) == 4
            client.post(f"/page/backups/files/{offer['last_good']['name']}/fill")
            assert sorted(everything(client)[0], key=str) == sorted(before[0], key=str), page
            assert all(client.get(f"/page/games/{game}/history").json["events"] for game in games), page
            assert not client.get("/page/pulse").json["incident"]
    assert found > 10


@pytest.mark.parametrize(
    ("spoil", "words", "listed"),
    [
        (lambda path: path.write_bytes(b""), "empty or missing", 0),
        (lambda path: path.unlink(), "empty or missing", 0),
        (lambda path: path.write_bytes(b"a shopping list, not a database" * 9), "0 games were saved", 0),
        (lambda path: path.write_bytes(path.read_bytes()[:-40_000]), "0 games were saved whole", 4),
    ],
)
def test_a_start_says_what_happened_until_that_is_seen(
    client, games, folder, restart, bare_table, spoil, words, listed
):
    client.post("/page/backups")
    restart(lambda: spoil(folder / FILE_NAME))
    app, client = restart()
    offer, newer = client.get("/page/backups").json, client.post("/page/games", data=form(bare_table)).json["id"]
    assert (words in offer["incident"], len(game_ids(app)) - 1) == (True, listed)
    client.post("/page/backups")
    assert client.get("/page/backups").json["last_good"] == offer["last_good"]
    assert client.post(f"/page/backups/files/{offer['last_good']['name']}/fill").json == {"games": 4}
    assert set(game_ids(app)) == {newer, *games}


def test_a_folder_that_has_lost_its_games_writes_over_no_backup_of_them(app, client, games, folder, tmp_path, restart):
    client.post("/page/players/renamings", json={"name": "One", "to": "Uno", "merging": False})
    client.post("/page/backups")
    back_up(folder, nightly := tmp_path / "nightly.zip")
    before = nightly.read_bytes()

    def empty_it():
        (folder / FILE_NAME).write_bytes(b"")
        with pytest.raises(DataFolderError, match="damaged"):
            back_up(folder, nightly)

    app, client = restart(empty_it)
    client.delete("/page/backups/incident")
    with pytest.raises(BackupError, match="this folder lacks"):
        back_up(folder, nightly)
    client.post("/page/backups")
    assert nightly.read_bytes() == before
    assert app.backups.fill(app.backups.last_good().path.name) == 4
    client.delete(f"/page/players/renamings/{client.get('/page/trash').json['renamings'][0]['id']}")
    assert app.players.games()["One"] == 4


def test_a_deletion_and_a_merger_are_undone_after_a_restart_for_thirty_days(
    app, client, lay, games, restart, monkeypatch
):
    play(app, lay, RED_4_BLUE_2, {"red": "Oen"})
    before = everything(client)
    client.post("/page/players/renamings", json={"name": "Oen", "to": "One", "merging": True})
    client.delete(f"/page/games/{games[0]}")
    app, client = restart()
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 29 * DAY)
    app.deletions.expire()
    client.post(f"/page/games/{games[0]}/restore")
    client.delete(f"/page/players/renamings/{client.get('/page/trash').json['renamings'][0]['id']}")
    assert everything(client) == before

    client.post("/page/players/renamings", json={"name": "Oen", "to": "", "merging": False})
    client.delete(f"/page/games/{games[0]}")
    monkeypatch.setattr(time, "time", lambda: now + 31 * DAY)
    app.deletions.expire()
    assert client.get("/page/trash").json == {"games": [], "renamings": []}


def test_deleting_for_good_leaves_nothing_in_the_file_and_counts_the_backups(app, client, games, folder):
    def replies():
        return b"".join(zlib.decompress(reply) for (reply,) in app.database.read("SELECT reply FROM receipts") if reply)

    client.patch(f"/api/games/{games[0]}", json={"note": "A private note"}, headers={"Idempotency-Key": "one"})
    client.post(
        f"/page/games/{games[1]}/date", json={"played": "2026-01-01T00:00:00Z"}, headers={"Idempotency-Key": "two"}
    )
    client.post("/page/backups")
    size = (folder / FILE_NAME).stat().st_size
    assert b"Secret" in replies()
    client.delete(f"/page/games/{games[0]}")
    renaming = client.post("/page/players/renamings", json={"name": "Secret", "to": "", "merging": False}).json[
        "renaming"
    ]
    assert client.delete(f"/page/trash/games/{games[1]}").json["error"] == "gone-for-good"
    for path in (f"games/{games[0]}", f"renamings/{renaming}"):
        assert client.delete(f"/page/trash/{path}").json == {"copies": 1}
    left = (folder / FILE_NAME).read_bytes() + replies()
    assert (b"Secret" in left, b"private note" in left, len(left) < 0.85 * size) == (False, False, True)


def test_a_cancelled_photo_of_rows_and_an_old_migrations_copy_go(app, client, folder):
    client.delete(f"/page/box/rows/{client.post('/page/box/rows', data=form(rows_photo())).json['id']}")
    assert app.database.read("SELECT 1 FROM rows") == []
    for name, days in (("games", 31), ("box", 29)):
        (path := folder / f"{name}.format-2.sqlite3").touch()
        os.utime(path, (time.time() - days * DAY,) * 2)
    app.backups.tend(quiet=0)
    assert [each.path.name for each in kept.copies_in(folder)] == ["box.format-2.sqlite3"]


def test_on_a_full_disk_games_open_export_and_delete(app, client, games, folder, monkeypatch):
    app.reserve.fill()
    transaction = app.database.transaction

    @contextmanager
    def on_a_full_disk(quiet=False):
        if (folder / "reserve").exists():
            raise sqlite3.OperationalError("database or disk is full")
        with transaction(quiet) as db:
            yield db

    monkeypatch.setattr(app.database, "transaction", on_a_full_disk)
    game = f"/page/games/{games[0]}"
    assert client.patch(f"/api/games/{games[0]}", json={"box": "red"}).json["error"] == "disk-full"
    assert client.put("/page/shown", json={"game": games[0]}).json["game"] == games[0]
    replies = [client.get(game), client.get(f"{game}/board.txt"), client.delete(game)]
    replies.append(client.delete(f"/page/trash/games/{games[0]}"))
    assert ([each.status_code for each in replies], len(game_ids(app))) == ([200] * 4, 3)
    assert (folder / "reserve").stat().st_size > 10**6
