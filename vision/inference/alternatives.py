"""The plausible alternatives to a board that was seen: another face, a missed or a false tile, or several of those."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import NamedTuple

from moutons.scorer import Board, Face, Remark
from moutons.scorer.board import box, drafts
from moutons.scorer.board.board import Cell
from moutons.scorer.board.patches import parted
from moutons.scorer.board.terrain import OPPOSITE, SIDES
from moutons.vision.geometry import beside
from moutons.vision.inference.evidence import is_unproven
from moutons.vision.inference.posterior import with_unknowns
from moutons.vision.inference.questions import FaceQuestion, SideQuestion, TileQuestion
from moutons.vision.inference.reading import Reading
from moutons.vision.settings import Settings
from moutons.vision.tiles.templates import TERRAINS

MAX_SCORED = 200  # alternatives, in all
MAX_FACES, _MAX_OPTIONS = 6, 4  # of one tile: scored, and offered
_MAX_COMBINED = 24  # alternatives that are tried in twos and threes

Faces = Mapping[Cell, Face | None]


class Alternative(NamedTuple):
    """Other faces for a few cells, and the question that would tell."""

    faces: Faces
    chance: float
    ask: Callable[[], Remark]


def applied(faces: Faces, board: Board) -> Board:
    """The board with these faces. One that has the same ponds keeps the fish that were counted."""
    tiles = {**dict(board.items()), **faces}
    for cell, face in faces.items():
        if face and None in face.fish and cell in board and board[cell].division.ponds == face.division.ponds:
            tiles[cell] = replace(face, fish=board[cell].fish)
    return Board({cell: face for cell, face in tiles.items() if face is not None})


def misreadings(reading: Reading) -> Iterator[Alternative]:
    """Every plausible way in which one cell, perhaps with its neighbours, may have been misread."""
    board, plausible = reading.board, reading.settings.plausible
    for cell, observed in reading.evidence.items():
        loose = observed.belongs < 1 and not reading.answer(cell).present  # whether it belongs is another question
        if is_unproven(observed, reading.settings) or (loose and cell not in board):
            continue
        posterior, presence = reading.posteriors[cell], 1 if loose else observed.presence
        ask: Callable[[], Remark] = partial(_question, reading, cell, presence)
        if cell in board and 1 - presence >= plausible:
            yield Alternative({cell: None}, 1 - presence, ask)
        if cell in board and not posterior.is_marked:
            yield from (
                Alternative({cell: face}, reading.settings.joined, ask) for face in _joined_versions(posterior.face)
            )
        for face, chance in posterior.likeliest(MAX_FACES, plausible):
            if face != board.get(cell) and (1 if face == posterior.face else chance) * presence >= plausible:
                if cell in board and any(observed.lost_sides):  # its other sides are guesses, so no face is offered
                    side = next(n for n in SIDES if face.sides[n] is not board[cell].sides[n])
                    ask = partial(SideQuestion, (*cell, side), board[cell].sides[side])
                yield Alternative({cell: face}, chance * presence, ask)
                if followers := _followers(reading, cell, face, chance):
                    yield Alternative({cell: face, **followers}, chance * presence, ask)


def combined(alternatives: Sequence[Alternative], settings: Settings) -> Iterator[Alternative]:
    """Pairs and triples of alternatives. Harmless alone, each may close one of an enclosure's two gaps."""
    for count in (2, 3):
        likely = [
            one for one in alternatives if one.chance * alternatives[0].chance ** (count - 1) >= settings.plausible
        ]
        for several in combinations(likely[:_MAX_COMBINED], count):
            faces = {cell: face for alternative in several for cell, face in alternative.faces.items()}
            chance = math.prod(alternative.chance for alternative in several)
            if chance >= settings.plausible and len(faces) == sum(len(alternative.faces) for alternative in several):
                yield Alternative(faces, chance, several[0].ask)


def _joined_versions(face: Face) -> list[Face]:
    """The face with two opposite sides joined, which sides cannot show. No base tile has that, but a pond may."""
    return [with_unknowns(Face(face.sides, joined=side)) for side in parted(face.sides) if not box.copies(face)]


def _followers(reading: Reading, cell: Cell, face: Face, chance: float) -> dict[Cell, Face]:
    """The neighbours that would be misread too: two facing sides are often wrong together."""
    followers, board = {}, reading.board
    for side, neighbour in enumerate(beside(cell)):
        facing, terrain = OPPOSITE[side], face.sides[side]
        if neighbour in board and board[neighbour].sides[facing] is not terrain:
            other, its_chance = reading.posteriors[neighbour].best_showing(facing, TERRAINS.index(terrain))
            if reading.evidence[neighbour].lost_sides[facing]:
                followers[neighbour] = with_unknowns(drafts.with_side(board[neighbour], facing, terrain))
            elif its_chance > chance * reading.settings.follower:
                followers[neighbour] = other
    return followers


def _question(reading: Reading, cell: Cell, presence: float) -> Remark:
    posterior = reading.posteriors[cell]
    likeliest = posterior.likeliest(_MAX_OPTIONS, reading.settings.plausible / _MAX_OPTIONS)
    faces = {face: chance * presence for face, chance in likeliest}
    faces |= dict.fromkeys(_joined_versions(posterior.face), reading.settings.joined * faces[posterior.face])
    if 1 - presence < reading.settings.plausible:
        return FaceQuestion(cell, list(faces))
    ranked = sorted([*faces.items(), (None, 1 - presence)], key=lambda option: -option[1])
    return TileQuestion(cell, [face for face, _ in ranked])
