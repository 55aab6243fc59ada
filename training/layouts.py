"""Plays a random legal game with a deck of pictures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import STEPS
from training.brush import Array, Rng


@dataclass(frozen=True)
class Tile:
    picture: Array
    sides: str  # one letter a side: north, east, south, west
    marks: str = ""  # as in the notation, such as ":wolf"

    def turned(self) -> Tile:
        return Tile(cv2.rotate(self.picture, cv2.ROTATE_90_CLOCKWISE), self.sides[3] + self.sides[:3], self.marks)

    def mirrored(self) -> Tile:
        return Tile(cv2.flip(self.picture, 1), self.sides[0] + self.sides[:0:-1], self.marks)


def every_way_up(deck: Sequence[Tile]) -> list[Tile]:
    """Each tile in its four turns, and mirrored too, so that a small deck fills most gaps."""
    ways = [way for tile in deck for way in (tile, tile.mirrored())]
    for _ in range(3):
        ways += [tile.turned() for tile in ways[-2 * len(deck) :]]
    return ways


def play(rng: Rng, deck: Sequence[Tile], count: int, different: int = 0) -> dict[Cell, Tile]:
    """Lay up to `count` tiles so that touching sides agree. A cell that no tile fits stays a hole.

    If the deck is so many `different` tiles every way up, each is laid once at most.
    """
    left = np.ones(len(deck), bool)
    letters = np.array([list(tile.sides) for tile in deck]).T
    huddle = rng.uniform(0.6, 4)  # how much players prefer a cell with many neighbours
    layout: dict[Cell, Tile] = {}
    free: dict[Cell, dict[int, str]] = {(0, 0): {}}  # with the sides that the neighbours ask for
    tried = set()
    while free and len(layout) < count:
        appeal = np.cumsum([huddle ** len(asked) for asked in free.values()])
        row, col = cell = list(free)[int(np.searchsorted(appeal, rng.random() * appeal[-1]))]
        tried.add(cell)
        fits = left.copy()
        for side, letter in free.pop(cell).items():
            fits &= letters[side] == letter
        if not fits.any():
            continue
        layout[cell] = tile = deck[number := rng.choice(np.flatnonzero(fits))]
        if different:
            left &= np.arange(len(deck)) // 2 % different != number // 2 % different
        for side, (down, right) in enumerate(STEPS):
            if (row + down, col + right) not in tried:
                free.setdefault((row + down, col + right), {})[(side + 2) % 4] = tile.sides[side]
    return layout
