"""Games for a season: real ones, unlike the samples, with names and dates."""

from dataclasses import replace

from moutons.games.seating import Seating
from moutons.scorer import Setup
from tests.games.commands import set_seating

# The pond shows the expansion, so no face is foreign.
RED_4_BLUE_2 = "VRVV VRVR:joined=EW VVVR VBVV VVVB VVPV"
RED_2_BLUE_2 = "VRVV VVVR VBVV VVVB VVPV"
RED_2_BLUE_6 = "VRVV VVVR VBVV VBVB:joined=EW VBVB:joined=EW VVVB VVPV"


def play(app, lay, board, names, when="2026-03-07T20:00:00+00:00", confirmed=True, ordered=True, **setup):
    """`names` are by player. Unless it says otherwise, the last of them stops first, and gains 6."""
    game_id = lay(board)
    setup = Setup(tuple(names), **{"left": tuple(reversed(names)), **setup})
    seating = Seating(setup, {player.split("+")[0]: name for player, name in names.items() if name}, confirmed, ordered)
    app.database.write("UPDATE games SET created = ? WHERE id = ?", when, game_id)
    app.database.write("UPDATE steps SET sample = 0 WHERE game = ?", game_id)
    app.repository.forget_cached()
    set_seating(app, game_id, seating)
    return game_id


def rename(app, game_id, **names):
    game = app.editor.game(game_id)
    set_seating(app, game_id, replace(game.seating, names={**game.seating.names, **names}))
