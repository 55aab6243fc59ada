"""`games`, `backup` and `restore`, and scoring again what `scan` or the page has written."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from moutons.cli.main import main
from moutons.web.app import create_app
from moutons.web.context import AppContext
from moutons.web.net.addresses import Site

OLD = Path(__file__).parents[1] / "web" / "format-2-season"


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


@pytest.fixture
def served(tmp_path):
    with closing(AppContext(shutil.copytree(OLD, tmp_path / "data"), Site("127.0.0.1", 80))) as app:
        yield create_app(app).test_client()


def test_an_older_folder_is_listed_and_left_as_it_is(run, tmp_path):
    folder, expected = shutil.copytree(OLD, tmp_path / "old"), json.loads((OLD / "results.json").read_text())
    games = [json.loads(line) for line in run("games", "--json", "--data-dir", folder).splitlines()]
    assert {game["id"]: game["final"] for game in games} == {key: game["final"] for key, game in expected.items()}
    assert [line.split()[0] for line in run("games", "--data-dir", folder).splitlines()] == [
        each["id"] for each in games
    ]
    assert (folder / "games.sqlite3").read_bytes() == (OLD / "games.sqlite3").read_bytes()
    assert "No games" in run("games", "--data-dir", tmp_path / "absent")
    assert not (tmp_path / "absent").exists()


def test_a_served_folder_is_backed_up_and_restored_elsewhere_but_never_over_data_unasked(run, served, tmp_path):
    file, other = tmp_path / "season.zip", ["--data-dir", tmp_path / "other"]
    run("backup", file)
    assert "Moutons is running" in run("restore", file, "--replace", status=1)
    run("restore", file, *other)
    assert run("games", "--json", *other) == run("games", "--json")
    assert "--replace" in run("restore", file, *other, status=1)
    assert "is kept in" in run("restore", file, "--replace", *other)
    assert "no backup" in run("restore", __file__, "--replace", *other, status=1)
    assert "Cannot use" in run("restore", tmp_path / "absent.zip", *other, status=1)
    assert "holds no games" in run("backup", file, "--data-dir", tmp_path / "absent", status=1)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("export", ["/page/games/{}/board.txt", "/api/games/{}"])
def test_an_export_is_scored_as_the_page_did(run, served, tmp_path, samples, export, language):
    game = served.post("/api/games", data={"photo": (samples / "first-game.jpg").open("rb")}).json["id"]

    def scored(*options):
        (tmp_path / "game").write_bytes(served.get(export.format(game), headers={"Accept-Language": language}).data)
        return run("score", tmp_path / "game", *options)

    assert scored().startswith("This score is provisional")
    assert not json.loads(scored("--json"))["certain"]
    penalty = {"player": "yellow", "points": -9, "reason": "# setup: --players red"}
    body = {"left": ["blue"], "adjustments": [penalty], "note": "setup: blue left first\n--players blue"}
    final = served.patch(f"/api/games/{game}", json=body).json
    assert (json.loads(scored("--json"))["totals"], json.loads(scored("--json"))["certain"]) == (final["totals"], True)
    assert "yellow -9 # setup" in scored()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_json_of_scans_is_scored_with_their_options_and_doubts(run, tmp_path, samples, capsys, encoding):
    main(["scan", str(samples / "first-game.jpg"), str(samples / "ponds.jpg"), "--json", "--left", "blue"])
    scans = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    (tmp_path / "scans.json").write_text("\n".join(json.dumps(each, indent=1) for each in scans), encoding)
    scores = [json.loads(line) for line in run("score", tmp_path / "scans.json", "--json").splitlines()]
    assert [(each["totals"], each["certain"]) for each in scores] == [
        (each["totals"], each["certain"]) for each in scans
    ]


@pytest.mark.parametrize(
    "text",
    ['{"photo": "a.jpg", "error": "no-tiles"}', '{"board": 3, "certain": true}', "{", "# adjustment: red 3\nVVVV"],
)
def test_what_holds_no_board_or_no_sign_is_refused(run, tmp_path, text):
    (tmp_path / "game").write_text(text)
    assert json.loads(run("score", tmp_path / "game", "--json", status=1))["error"] == "bad-board"


def test_a_scan_explains_a_tile_and_gives_its_doubt_before_its_winner(run, samples):
    text = run("scan", samples / "ponds.jpg", "--explain", "2,2")
    assert text.index("provisional") < text.index(" win") < text.index("The tile at 2,2")
