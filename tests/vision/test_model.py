"""Observations, the table that they make, and the log of what the players said."""

from dataclasses import replace

import numpy as np
import pytest

from moutons.games.storage.packing import pack, unpack
from moutons.scorer import parse_board
from moutons.scorer.board.terrain import Side, Terrain
from moutons.vision.grid.joining import Way
from moutons.vision.inference.layers import Layer, Placement
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.scan import check_of, infer
from moutons.vision.inference.table import Table
from moutons.vision.tiles.flaws import Flaw, FlawKind
from moutons.vision.tiles.observation import Cause, Observation
from tests.tables import PAIR, corrected, log_of, marked, named, observation_of, table_of


def kinds(scan):
    return [warning.kind for warning in scan.warnings]


def hidden(observation, cell):
    return replace(
        observation, cells={**observation.cells, cell: replace(observation.cells[cell], hidden=Cause.COVERED)}
    )


def test_only_a_serious_flaw_spoils_certainty_and_it_can_be_checked():
    assert infer(table_of(PAIR, flaws=[Flaw(FlawKind.GLARE, ((0, 0),), serious=False)])).certain
    tiny = table_of(PAIR, flaws=[Flaw(FlawKind.TOO_SMALL, ((0, 0),))])
    assert not infer(tiny).certain
    assert infer(tiny, log_of(check_of(infer(tiny), "too-small"))).certain


@pytest.mark.parametrize(("cell", "face"), [((0, 1), "BBBK"), ((0, 0), "BKBB"), ((0, 2), "BBBV")])
def test_a_check_covers_only_the_cells_and_faces_that_were_shown(cell, face):
    table = table_of("BRBB BBBY")
    log = log_of(check_of(infer(table), "misplaced"))
    assert kinds(infer(table, log)) == []
    assert "misplaced" in kinds(infer(table, log.plus(corrected({cell: face}))))


def test_a_check_of_the_whole_photo_outlasts_a_correction_but_not_another_observation():
    table, other = (table_of(board, flaws=[Flaw(FlawKind.UNFAMILIAR)]) for board in (PAIR, "BRBB YBBR"))
    log = log_of(check_of(infer(table), "unfamiliar"))
    assert kinds(infer(table, log.plus(corrected({(0, 1): "YBBR"})))) == []
    assert kinds(infer(other, log)) == ["unfamiliar"]


def test_cells_keep_their_ids_while_rows_and_columns_start_at_0():
    table = table_of("BBBR", flaws=[Flaw(FlawKind.GLARE, ((0, 0),), serious=False)])
    log = log_of(corrected({(0, -1): "BRBB"}))
    scan = infer(table, log)
    assert (scan.board, scan.origin.of((0, 1))) == (parse_board(PAIR), (0, 0))
    assert scan.tiles[0].corners[0] == (-150, -50)
    assert (scan.warnings[0].col, scan.warnings[0].values["cells"]) == (1, [[0, 1]])
    assert infer(table, log.plus(corrected({(0, 0): "YBBR"}))).board == parse_board("BRBB YBBR")


def test_undo_and_redo_move_a_cursor_and_a_new_entry_ends_the_redo():
    first, second = corrected({(0, 0): "YRBB"}), corrected({(0, 1): None})
    log = log_of(first, second).moved(-1)
    assert infer(table_of(PAIR), log).board == parse_board("YRBB BBBR")
    assert infer(table_of(PAIR), log.moved(1)).board == parse_board("YRBB")
    assert log.plus(first) == Log((first, first))


def test_what_has_a_tiles_shape_and_not_its_sides_is_not_bare_table():
    seen = observation_of("VRVV PPPP", presences={(0, 1): 0.001})
    cup = replace(seen, cells={**seen.cells, (0, 1): replace(seen.cells[0, 1], odds=4, shows_table=False)})
    [question] = infer(Table.of(cup)).questions
    assert (question.kind, question.cells) == ("place", ((0, 1),))


def test_a_cell_is_bare_only_where_the_photo_shows_it_so():
    seen = observation_of(".\n. BRBB BBBR BBBB", presences={(1, 3): 0.001}, unseen=[(0, 1)], hidden={(1, 2): "NESW"})
    found = [Layer(seen).visibility(cell).name for cell in [(1, 1), (1, 3), (2, 1), (1, 2), (0, 1), (7, 7), (-4, 1)]]
    assert found == ["TILE", "BARE", "BARE", "GLIMPSE", "NOTHING", "IN_FRAME", "NOTHING"]


@pytest.mark.parametrize("turns", range(4))
def test_several_observations_make_one_table(turns):
    """The second photo is turned, sees the tile that the first could not, and cannot see one that the first saw."""
    first = hidden(observation_of("BRBB KKKK"), (0, 1))
    right = parse_board("BBBR BYYB").turned(-turns)
    second = observation_of("\n".join(" ".join(str(right[r, c]) for c in right.extent()[1]) for r in right.extent()[0]))
    second = replace(second, size=(100 * len(right.extent()[1]), 100 * len(right.extent()[0])))
    start = next(cell for cell, face in right.items() if "R" in face.letters)
    down, across = Placement(turns).of(start)
    table = Table((Layer(first), Layer(second, Placement(turns, -down, 1 - across))))
    assert infer(table).board == parse_board("BRBB BBBR BYYB")
    assert np.array_equal(table.corners((0, 1)), np.roll(second.cells[start].corners, turns, axis=0))
    assert np.allclose(
        table.layers[1].placed.corners((1, 1)).mean(axis=0),
        second.corners(table.layers[1].placement.back((1, 1))).mean(axis=0),
    )


def test_observations_and_entries_survive_storage():
    def stored(thing):
        return unpack(pack(thing), type(thing))

    flaws = [Flaw(FlawKind.BLUR), Flaw(FlawKind.GLARE, ((0, 0),))]
    seen = observation_of(
        "BRBB BBPR\nVVVV PBBB",
        {(0, 0, 0): {"B": 0.9, "R": 0.1}},
        {(1, 0): 0.3},
        flaws,
        hidden={(0, 2): "NESW"},
        joins=[(Way(((0, 0),), 0, 0.9),)],
    )
    entries = [
        corrected({(1, 1): "PBBB:fish=2", (1, 0): None}),
        marked({(0, 1): "BBPR:fish=1"}),
        named([(0, 0, Side.S)], Terrain.BLUE),
        Entry(Act.GRID, dropped=((5, 5),)),
        Entry(Act.PLACES, present={(0, 2): True}, ruled_out={(0, 2, Side.N): Terrain.RED}),
        check_of(infer(Table.of(seen)), "blur"),
    ]
    assert list(map(stored, entries)) == entries
    assert (
        infer(Table.of(stored(seen)), log_of(*entries)).to_json() == infer(Table.of(seen), log_of(*entries)).to_json()
    )
    with pytest.raises(ValueError, match="size"):
        unpack(pack(entries[0]), Observation)
