"""What the page is told of a result, and when its reveal plays."""

import io

import pytest
from PIL import Image

from moutons.games.seating import Seating
from moutons.scorer import Setup
from tests.games.commands import set_seating
from tests.web.seasons import RED_2_BLUE_6, RED_4_BLUE_2, play
from tests.web.tables import FOREST, POND, correct, edit, seen

NAMES = {"red": "One", "blue": "Two"}


def listed(client):
    game = client.get("/page/games").json["games"][0]
    return game["headline"], game["totals"]


@pytest.mark.parametrize(("board", "ordered"), [(FOREST.format(who="?"), True), (POND.format(fish=3), False)])
def test_no_leader_is_named_while_the_winner_can_change(client, lay, board, ordered):
    result = seen(client, lay(board, ordered=ordered))["result"]
    assert (result["decided"], result["headline"]) == (False, None)
    assert listed(client) == ("Being scored", None)


def test_a_winner_is_named_though_other_points_are_in_doubt(client, lay):
    result = seen(client, lay("FFFF:? FRVF VKVR VVKK\n. . . KVPV"))["result"]
    assert (result["decided"], result["final"], result["headline"]) == (True, False, "Black wins!")
    assert listed(client)[0] == "Black wins!"


@pytest.mark.parametrize(
    ("board", "stake"),
    [(FOREST.format(who="?"), "2 sheep at stake"), (POND.format(fish="?"), "Fish at stake")],
)
def test_a_question_says_what_is_at_stake(client, lay, board, stake):
    assert seen(client, lay(board))["scan"]["questions"][0]["stake"] == {"colours": ["red"], "text": stake}


def test_the_reveal_begins_with_the_change_that_decides_and_can_be_skipped(app, client, lay):
    game_id = lay(FOREST.format(who="?"))
    app.editor.reveals.seconds = 600
    assert seen(client, game_id)["reveal"] is None
    reveal = correct(client, game_id, 1, (0, 0), "FFFF:wolf").json["reveal"]
    assert correct(client, game_id, 2, (0, 3), "VPPB:fish=1").json["reveal"]["id"] == reveal["id"]
    client.delete(f"/page/games/{game_id}/reveal")
    assert (client.get("/page/pulse").json["skipped"], seen(client, game_id)["reveal"]) == (reveal["id"], None)
    assert edit(client, game_id, "undo", 3).json["reveal"] is None


def test_a_best_field_yet_has_an_earlier_one_to_beat(app, client, lay):
    boards = (RED_4_BLUE_2, RED_2_BLUE_6, RED_2_BLUE_6)
    games = [play(app, lay, board, NAMES, f"2026-03-0{day}T20:00:00+00:00") for day, board in enumerate(boards, 1)]
    records = [[each["record"] for each in seen(client, game)["result"]["places"] if each["record"]] for game in games]
    assert records == [[], ["Best field yet for Two!"], []]


def test_a_tie_break_gives_its_numbers_and_its_fields(client, lay):
    tie = seen(client, lay("VRVV VBVR VRVB VVVR VVPV"))["result"]["tie_break"]
    points = {player: [each and each["points"] for each in own] for player, own in tie["fields"].items()}
    assert (points, tie["broken"]) == ({"red": [2, 2], "blue": [2, None]}, True)
    assert len({tuple(each["opens"]) for each in tie["fields"]["red"]}) == 2


@pytest.mark.parametrize(("left", "winners"), [(("red",), []), ((), ["One and Two"])])
def test_another_reading_is_mentioned_only_if_the_winner_would_change(app, client, lay, left, winners):
    game_id = lay("FFFF:hunter:later " + FOREST.format(who="wolf").strip())
    set_seating(app, game_id, Seating(Setup(left=left), NAMES, confirmed=True, ordered=True))
    game = seen(client, game_id)
    assert "guards_protect" in game["scan"]["disputed"]
    assert [text.partition("would then go to ")[2][:-1] for text in game["result"]["rulings"]] == winners


def test_a_beaten_field_is_headed_by_its_own_worth(client, lay):
    fields = seen(client, lay("VRVV VVRR\nVVVV RVVV\nVRVV VVPR"))["scan"]["enclosures"]
    assert [field["scores"] for field in fields] == ["4 points", "2 points, but beaten"]


def test_two_ponds_with_equal_fish_are_told_apart(client, lay):
    [field] = seen(client, lay(". VVPV\nVRPV:fish=2 PVVR:fish=2\nPVVV"))["scan"]["enclosures"]
    notes = [note for note in field["notes"] if "2 fish" in note]
    assert len(set(notes)) == 2, notes


def test_a_thumbnail_is_cropped_to_the_layout(client, lay):
    lay("VRVV VRVR VRVR VRVR VVVR")
    picture = Image.open(io.BytesIO(client.get(client.get("/page/games").json["games"][0]["thumbnail"]).data))
    assert picture.width > 2 * picture.height
