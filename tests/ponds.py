"""Drawn games of one made-up box, whose ponds hold exactly what a test puts in them."""

from functools import cache, partial

import numpy as np

from moutons.scorer import Board, parse_board
from moutons.scorer.board.terrain import Side
from moutons.vision.geometry import square_to
from moutons.vision.inference.ponds import PondAnswer, pond_entry, things_in
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import observe
from moutons.vision.tiles.water import turned
from tests.tables import CARDBOARD, jpeg_of
from training import camera, figures, surfaces
from training.brush import CENTRE, Brush, blob, oval, project, rgb, shaded
from training.flock_art import draw_face
from training.inks import PEN, REAL_INKS, WHITE
from training.layouts import Tile
from training.table import SQUARE, Table


def _carp(brush, scales=(240, 130, 30), depth=0.2):
    brush.fill([(-0.2, 0), (-0.52, 0.2), (-0.52, -0.2)], rgb(*scales), PEN)
    brush.fill(oval(0.1, 0, 0.38, depth), rgb(*scales), PEN)
    brush.fill(oval(0.32, -0.03, 0.05), PEN)


def _lily(brush):
    brush.fill([(0, 0), *oval(0, 0, 0.45)[2:]], rgb(50, 140, 50), PEN)


def _stone(brush):
    brush.fill(blob(np.random.default_rng(0), 0, 0, 0.42, 0.1), rgb(120, 60, 130), PEN)


# By letter. Capitals are fish.
DRAWINGS = {"C": _carp, "E": partial(_carp, scales=(40, 30, 90), depth=0.13), "l": _lily, "s": _stone}

# Red's 2 sheep border the closed pond on the left, and black's the forest. The pond on the right is open.
BOARD = """
BPPB BYPP .    FKFF RFFK FFFF:{who}
PPKY PRYP YYBR FFFY .    .
.    .    .    FPKB KPPP KBPP
"""
STOCK = {(0, 0): "CC", (0, 1): "C", (1, 0): "Cl", (1, 1): "", (2, 3): "l", (2, 4): "CCC", (2, 5): "Cl"}
OTHER_STOCK = {(0, 0): "l", (0, 1): "CCC", (1, 0): "CC", (1, 1): "Cl", (2, 3): "C", (2, 4): "", (2, 5): "CC"}
_SPOTS = (0.12, -0.35), (-0.15, -0.34)


def board_of(stock=STOCK, who="hunter"):
    faces = dict(parse_board(BOARD.format(who=who)).items())
    counts = {cell: sum(map(str.isupper, things)) for cell, things in stock.items()}
    return Board(faces | {cell: parse_board(f"{faces[cell]}:fish={count}")[0, 0] for cell, count in counts.items()})


def spots_of(face, things):
    """Where each of a tile's things is drawn."""
    sides = [side for side in Side if face.letters[side] == "P"]
    return [turned(spot, side) for spot in _SPOTS for side in sides][: len(things)]


def photographed(stock=STOCK, who="hunter", seed=0, glared=None):
    """The game's JPEG, and each tile's corners. Each seed turns and sizes the things anew, under another lamp."""
    return _photographed(tuple(stock.items()), who, seed, glared)


@cache
def _photographed(stock, who, seed, glared):
    rng, board, tiles = np.random.default_rng(seed), board_of(stock := dict(stock), who), {}
    for cell, face in board.items():
        brush = Brush.over(draw_face(np.random.default_rng(cell), face.letters, 160, REAL_INKS))
        for letter, spot in zip(things := stock.get(cell, ""), spots_of(face, things), strict=True):
            DRAWINGS[letter](brush.at(CENTRE + spot, rng.uniform(0, 6.3), rng.uniform(0.19, 0.24)))
        if face.character:
            brush.fill(oval(0.5, 0.5, 0.2), WHITE)  # a forest with nothing white in it passes for dark water
            figures.wolf(brush.at(CENTRE)) if who == "wolf" else figures.person(brush.at(CENTRE), who)
        if cell == glared:
            spot = np.hypot(*(np.indices((160, 160)) / 160 - np.array([[[0.72]], [[0.72]]])))
            brush.picture[:] = 255 - shaded(255 - brush.picture, (spot / 0.3).clip(0, 1) ** 4)
        tiles[cell] = Tile(brush.picture, face.letters)
    outline, size = (np.array([(col, row) for row, col in board])[:, None] + SQUARE).reshape(-1, 2), (1000, 750)
    view = camera.framed(camera.viewpoint(0.2, 20, 0.05 * seed, about=outline.mean(axis=0)), outline, size, 0.72)
    table = Table(rng, size, view, surfaces.wood(np.random.default_rng(19), 768), CARDBOARD)
    corners = table.lay(tiles)
    return jpeg_of(camera.tinted(table.picture, 0.25 * seed)), corners


def seen(stock=STOCK, **options):
    """The photo, and what the built-in templates make of it."""
    return _seen(photographed(stock, **options)[0])


@cache
def _seen(jpeg):
    return (photo := load_photo(jpeg)), observe(photo)


def fish_in_photo(stock, corners):
    """Where each fish truly is, by cell."""
    board = board_of(stock)
    return {
        cell: project(square_to(corners[cell]), np.reshape(spots_of(board[cell], things), (-1, 2))[fish])
        for cell, things in stock.items()
        if (fish := [n for n, letter in enumerate(things) if letter.isupper()])
    }


def ringed(scan, is_fish=lambda thing: thing.is_fish, typed=None):
    """The answer to a scan's question about ponds. `typed` is the number given to the first."""
    question, reading = next(each for each in scan.questions if each.kind == "fish"), scan.inquiry.reading
    ponds = [
        {shore: [each.spot for each in things_in(shore, reading) if is_fish(each)] for shore in pond}
        for pond in (*question.ponds, question.samples)
    ]
    return pond_entry(reading, [PondAnswer(ponds[0], typed), *map(PondAnswer, ponds[1:])])
