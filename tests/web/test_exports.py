"""What the podium explains, and what a game is exported as."""

import json

import pytest

from moutons.cli.main import main
from moutons.games.seating import Seating
from moutons.scorer import Rulings, Setup
from tests.games.commands import set_seating

FISH_OR_SHEEP = "BRBB BBPR:fish=1 BRRB BBBR\n. PBBB:fish=2 RBBB"


@pytest.mark.parametrize(
    "setup",
    [
        Setup(("red", "blue"), left=("blue", "red"), box="blue"),
        Setup(("red+yellow", "blue+black"), left=("blue",), waterproof=True, rulings=Rulings(best_by_sheep=True)),
    ],
)
def test_the_notation_gives_the_same_result_by_command(client, lay, app, setup, tmp_path, capsys):
    game_id = lay(FISH_OR_SHEEP)
    set_seating(app, game_id, Seating(setup, confirmed=True, ordered=True))
    (tmp_path / "game.txt").write_bytes(client.get(f"/page/games/{game_id}/board.txt").data)
    assert main(["score", "--json", str(tmp_path / "game.txt")]) == 0
    ours, theirs = json.loads(capsys.readouterr().out), client.get(f"/api/games/{game_id}").json
    assert (ours["totals"], ours["winners"]) == (theirs["totals"], theirs["winners"])
    assert "Provisional" not in (tmp_path / "game.txt").read_text()


def test_a_provisional_board_says_so(client, lay):
    assert client.get(f"/page/games/{lay(FISH_OR_SHEEP, confirmed=False)}/board.txt").text.startswith("# Provisional")


@pytest.mark.parametrize(
    ("board", "regrets"),
    [
        ("VRVV VRVR VVVR", []),
        ("VRVV VVVR VRRV", []),
        ("VRVV VRRR VVVR", ["5 sheep, but open"]),
        ("VRVV FFFR FFFF:wolf", ["2 sheep, but the wolf gets in"]),
    ],
)
def test_only_a_largest_field_that_is_worth_nothing_is_explained(client, lay, board, regrets):
    places = client.get(f"/page/games/{lay(board)}").json["result"]["places"]
    assert [each["text"] for place in places for each in place["regrets"]] == regrets
