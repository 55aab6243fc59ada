"""Small drawn tables and made-up observations, for tests that need no real photo."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from moutons.scorer import parse_board, parse_face
from moutons.scorer.board import box
from moutons.vision.geometry import SQUARE, around
from moutons.vision.inference.log import Act, Entry, Log
from moutons.vision.inference.scan import check_of
from moutons.vision.inference.table import Table as ObservedTable
from moutons.vision.tiles.observation import Cause, Observation, ObservedCell
from moutons.vision.tiles.templates import TERRAINS
from training import camera, surfaces
from training.brush import rgb
from training.inks import REAL_INKS
from training.samples import draw_tiles
from training.table import Cardboard, Table

SAMPLES = Path(__file__).parents[1] / "sample_images"
PAIR = "BRBB BBBR"  # red's two sheep, in an open blue field
CARDBOARD = Cardboard(untidiness=0.01, gap=0.012, rim=rgb(30, 30, 30), rim_strength=0.35, rounding=0.01, glared=0)


@cache
def sample_board(name="first-game"):
    return parse_board((SAMPLES / f"{name}.txt").read_text())


def sample_picture(name="first-game"):
    return cv2.imread(str(SAMPLES / f"{name}.jpg"))


def sides_of(board):
    return {cell: face.letters for cell, face in board.items()}


def warnings_of(result):
    return {warning.kind: warning for warning in result.warnings}


def asked(scan):
    return [(question.kind, *question.cells) for question in scan.questions]


def laid(
    board,
    *,
    heading=0.05,
    tilt=0.2,
    fill=0.7,
    surface=surfaces.wood,
    inks=REAL_INKS,
    seed=19,
    size=(1400, 1050),
    copies=False,
    moves=None,
):
    """The table with the board on it, and each tile's corners. With `copies`, equal faces share a drawing."""
    rng = np.random.default_rng(seed)
    outline = (np.array([(col, row) for row, col in board])[:, None] + SQUARE).reshape(-1, 2)
    view = camera.framed(camera.viewpoint(tilt, 20, heading, about=outline.mean(axis=0)), outline, size, fill)
    table = Table(rng, size, view, surface(rng, 768), CARDBOARD)
    tiles = draw_tiles(rng, board, inks)
    by_face = {board[cell]: tile for cell, tile in tiles.items()}
    return table, table.lay({cell: by_face[board[cell]] for cell in tiles} if copies else tiles, moves)


def jpeg_of(picture, blur=0.8):
    taken = camera.captured(np.random.default_rng(0), picture, blur, noise=3, quality=92)
    return cv2.imencode(".jpg", taken)[1].tobytes()


def observation_of(text, doubts=None, presences=None, flaws=(), unseen=(), hidden=None, joins=()):
    """One that is sure of the board, but for `doubts`: {(row, col, side): {letter: likelihood}}.

    The players' box holds it. The table shows all round it, but in the `unseen` cells.
    `hidden` gives the sides that glare hides, as "NE", by cell.
    """
    cells = {}
    for (row, col), face in parse_board(text).items():
        likelihoods = np.full((4, len(TERRAINS)), 1e-7)
        for side, terrain in enumerate(face.sides):
            for letter, likelihood in (doubts or {}).get((row, col, side), {terrain: 1}).items():
                likelihoods[side, TERRAINS.index(letter)] = likelihood
        presence = (presences or {}).get((row, col), 1.0)
        cells[row, col] = ObservedCell(
            (SQUARE + np.array([col, row])) * 100,
            9.0 if presence >= 0.5 else -3.0,
            shows_table=presence < 0.5,
            presence=presence,
            likelihoods=likelihoods,
        )
    for cell, sides in (hidden or {}).items():
        lost, seen = np.array([side in sides for side in "NESW"]), cells.get(cell)
        cells[cell] = ObservedCell(
            (SQUARE + np.array(cell[::-1])) * 100,
            3.0 if seen else -3.0,
            presence=0.1 if not seen else 0.9 if lost.all() else 1.0,
            likelihoods=np.where(
                lost[:, None], 1 / len(TERRAINS), seen.likelihoods if seen else np.zeros((4, len(TERRAINS)))
            ),
            hidden=Cause.GLARE,
            lost_sides=tuple(lost.tolist()),
        )
    for join in joins:
        for cell in join[0].cells:
            chance = sum(way.chance for way in join)
            cells[cell] = replace(cells[cell], presence=chance, belongs=chance, shows_table=True)
    near = {far for tile in cells for cell in around(tile) for far in around(cell)}
    extras = tuple(face.letters for face in (*parse_board(text).values(), *box.FACES) if box.copies(face))
    bare = frozenset(near - cells.keys() - set(unseen))
    return Observation(
        (1000, 1000), np.diag([100.0, 100, 1]), cells, tuple(flaws), bare=bare, joins=tuple(joins), extras=extras
    )


def table_of(*arguments, **options):
    return ObservedTable.of(observation_of(*arguments, **options))


def corrected(faces):
    return Entry(Act.FACES, {cell: face and parse_face(str(face)) for cell, face in faces.items()})


def marked(faces):
    return Entry(Act.MARKS, marks={cell: parse_face(str(face)) for cell, face in faces.items()})


def named(sides, terrain):
    return Entry(Act.TERRAINS, terrains=dict.fromkeys(sides, terrain))


def log_of(*entries):
    return Log(entries)


def true_answer(scan, board):
    """The answer to a scan's first question, from a board whose cells are the table's ids. No photo is added."""
    question = scan.questions[0]
    cells = list(map(scan.origin.of, question.cells))
    if question.kind == "photo":
        return check_of(scan, "photo")
    if question.kind in ("place", "join", "spare"):
        return Entry(Act.PLACES, present={cell: cell in board for cell in cells})
    if question.kind == "side":
        edge, true = (*cells[0], question.side[2]), board[cells[0]].sides[question.side[2]]
        denied = question.terrain not in (None, true)
        return Entry(Act.TERRAINS, ruled_out={edge: question.terrain}) if denied else named([edge], true)
    return corrected({cell: board.get(cell) for cell in cells})
