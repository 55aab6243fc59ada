"""Boards for the tests: written on one line, or drawn at random."""

import random
from dataclasses import replace

from moutons.scorer import Board, Rulings, Setup, parse_board, parse_face, score
from moutons.scorer.board.board import beyond
from moutons.scorer.board.terrain import SIDES, Side
from moutons.scorer.rulings import RULINGS


def laid(rows):
    """A board whose rows are parted by " | "."""
    return parse_board(rows.replace(" | ", "\n"))


def scored(rows, **settings):
    """Settings are the fields of `Setup` and of `Rulings`."""
    rulings = Rulings(**{name: settings.pop(name) for name in RULINGS if name in settings})
    return score(laid(rows), Setup(**settings, rulings=rulings))


def random_board(rng, unknowns=0, size=5):
    """A layout whose facing sides all agree, rich in closed enclosures, ponds and characters."""
    cells = [(row, col) for row in range(rng.randint(2, size)) for col in range(size) if rng.random() < 0.96]
    cells = Board(dict.fromkeys(cells, parse_face("VVVV"))).groups()[0]
    terrains = rng.choice(["RRBBFPP", "RRRPPV", "RRBBFV", "RBYKFP", "RRBPPFV"])
    seams = {}

    def seam(cell, side):
        return frozenset((cell, beyond(cell, side)))

    for cell in rng.sample(cells, min(len(cells), rng.randint(0, 3))):
        lair = [cell, beyond(cell, Side.E)][: rng.randint(1, 2)]
        seams.update(dict.fromkeys([seam(tile, side) for tile in lair for side in SIDES], rng.choice("FFP")))
    for cell in cells:
        for side in SIDES:
            rim = beyond(cell, side) not in cells and rng.random() < 0.9
            seams.setdefault(seam(cell, side), "V" if rim else rng.choice(terrains))

    faces = {cell: _marked("".join(seams[seam(cell, side)] for side in SIDES), rng) for cell in cells}
    hideable = [cell for cell, face in faces.items() if face.character or face.division.ponds]
    for cell in rng.sample(hideable, min(unknowns, len(hideable))):
        faces[cell] = _hidden(faces[cell], rng)
    return Board(faces)


def _marked(letters, rng):
    if letters in ("FFFF", "PPPP"):
        raider, guard = ("wolf", "hunter") if letters == "FFFF" else ("fisherman", "warden")
        return parse_face(f"{letters}:{rng.choice([raider, raider, guard + ':later', guard + ':first'])}")
    face = parse_face(letters)
    if letters.count("P") == 2 and rng.random() < 0.2:
        face = replace(face, ponds=tuple((side,) for side in SIDES if letters[side] == "P"))
    elif letters[0] == letters[2] and rng.random() < 0.3:
        face = replace(face, joined=Side.N)
    return replace(face, fish=tuple(rng.randint(0, 3) for _ in face.division.ponds))


def _hidden(face, rng):
    if face.came_first is not None and rng.random() < 0.5:
        return replace(face, came_first=None)
    if face.character:
        return parse_face(f"{face.letters}:?")
    return replace(face, fish=(None, *[0] * (len(face.division.ponds) - 1)))


def random_setup(rng):
    players = rng.choice(
        [("red", "blue", "yellow", "black"), ("red", "blue", "black"), ("blue", "red"), ("red+black", "blue+yellow")]
    )
    return Setup(
        players=players,
        left=tuple(rng.sample(players, rng.choice([0, 0, 1, len(players)]))),
        box=rng.choice([None, None, *players]),
        waterproof=rng.random() < 0.5,
        rulings=Rulings(**{name: rng.random() < 0.35 for name in RULINGS}),
    )


def random_games(count, **options):
    for seed in range(count):
        rng = random.Random(seed)
        yield random_board(rng, **options), random_setup(rng)
