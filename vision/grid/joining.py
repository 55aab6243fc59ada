"""Puts back the parts that are out of line: a knocked tile, or half of a bumped table. A spare tile fits nowhere.

A part's odds of belonging in a place fall with how far it lies from there, and rise with each side that agrees.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import OPPOSITE
from moutons.vision.geometry import beside
from moutons.vision.grid.links import Part, Pose, cell_at, place_of
from moutons.vision.settings import Settings


class Way(NamedTuple):
    """One way in which some loose tiles may belong to the layout."""

    cells: tuple[Cell, ...]  # of each tile, in the same order for all their ways
    turns: int  # clockwise, from how they are turned in their likeliest way
    chance: float


Join = tuple[Way, ...]  # the likeliest first. The chance that is left is that they are not in the game.


class Assembly(NamedTuple):
    placed: Part
    guessed_out: Part  # tiles that are probably spares, in the cells where they would belong
    joins: list[Join]
    aside: list[Pose]  # spares


class _Shift(NamedTuple):
    """A renumbering of cells: quarter turns clockwise, and then a step."""

    turns: int
    step: complex

    @classmethod
    def of(cls, own: Cell, to: Cell, turns: int) -> _Shift:
        return cls(turns, place_of(to) - place_of(own) * 1j**turns)


class _Fit(NamedTuple):
    odds: float  # against 1 for the part not being in the game
    part: Part
    turns: int
    distance: float


def renumbered(join: Join, moved: Callable[[Cell], Cell]) -> Join:
    return tuple(way._replace(cells=tuple(map(moved, way.cells))) for way in join)


def assembled(main: Part, loose: Sequence[Part], settings: Settings) -> Assembly:
    """Join each loose part where it most likely belongs, the surest first, since it may give the next one a hold."""
    placed, left = dict(main), list(loose)
    found = Assembly(placed, {}, [], [])
    while left:
        fits = [sorted(_fits(part, main, found, settings), key=lambda fit: -fit.odds) for part in left]
        number = max(range(len(left)), key=lambda n: fits[n][0].odds if fits[n] else 0)
        part, join = left.pop(number), _join(fits[number], settings)
        if join:
            best = fits[number][0]
            (placed if best.odds > 1 else found.guessed_out).update(best.part)
            found.joins.extend([join] if join[0].chance < 1 - settings.plausible else [])
        else:
            found.aside.extend(part.values())
    return found


def in_line(part: Part, main: Part, settings: Settings) -> Part | None:
    """The part as the main one's rows and columns would number it, if it is in line with those and touches no tile."""
    shift, distance = _in_frame_of(part, main)
    moved = _moved(part, shift)
    apart = main.keys().isdisjoint(other for tile in moved for other in (tile, *beside(tile)))
    return moved if apart and distance < settings.tight else None


def _join(fits: Sequence[_Fit], settings: Settings) -> Join:
    if not fits:
        return ()
    total = sum(fit.odds for fit in fits)
    # From afar, another game's edge may fit by chance, so the players are left the last word.
    total += max(1, 2 * settings.plausible * total if fits[0].distance > 2 * settings.even_distance else 0)
    ways = (Way(tuple(fit.part), (fit.turns - fits[0].turns) % 4, float(fit.odds / total)) for fit in fits)
    return tuple(way for way in ways if way.chance > settings.plausible)


def _fits(part: Part, main: Part, found: Assembly, settings: Settings) -> Iterator[_Fit]:
    """Each way of laying the part against the other tiles that is within reach."""
    others = found.placed | found.guessed_out
    played = min(settings.played, math.prod(_ratio(*seam, settings) for seam in _seams(part, part)) ** 0.5)
    # Two tiles that agree were probably played. More of them, that far off, are offered as a layout.
    reach = settings.reach * (2 if played > 1 and len(part) < settings.min_rival else 1)
    ways = dict.fromkeys(_shifts(part, others, reach), math.inf)
    # A bump moves several parts together, and leaves several behind.
    for shift, distance in (_in_frame_of(part, each) for each in (main, found.placed)):
        ways[shift] = min(distance, ways.get(shift, math.inf))
    for shift, distance in ways.items():
        moved = _moved(part, shift)
        seams = (firm := list(_seams(moved, found.placed))) or list(_seams(moved, others))
        if seams and moved.keys().isdisjoint(others):
            slack = fmean(ours.distance(theirs.moved(-(1j ** (n - 1)))) for ours, n, theirs in seams)
            if (distance := min(distance, slack)) < reach:
                odds = (settings.even_distance / (distance + 1e-3)) ** 3 * played
                odds *= math.prod(_ratio(*seam, settings) for seam in seams)
                # What hangs on a probable spare is one too.
                yield _Fit(odds if firm else min(odds, 1), moved, shift.turns, distance)


def _shifts(part: Part, others: Part, reach: float) -> Iterator[_Shift]:
    """Those that bring one of the part's tiles beside another tile nearby."""
    middles, cells = np.array([pose.middle for pose in others.values()]), list(others)
    for own, pose in part.items():
        for near in (cells[n] for n in np.flatnonzero(np.abs(middles - pose.middle) < 1 + reach)):
            # One tile may have spun round. Several together have not.
            for turns in range(4) if len(part) == 1 else [pose.turns_to(others[near])]:
                yield from (_Shift.of(own, cell, turns) for cell in beside(near) if cell not in others)


def _in_frame_of(part: Part, others: Part) -> tuple[_Shift, float]:
    """The shift that numbers the part as the nearest other tile would, and how far it lies from there."""
    own, near = min(product(part, others), key=lambda two: abs(part[two[0]].middle - others[two[1]].middle))
    ours, theirs = part[own], others[near]
    cell, turns = cell_at(place_of(near) + (ours.middle - theirs.middle) / theirs.straight), ours.turns_to(theirs)
    # One tile's twist says little of where a far one should lie, so the lattice's own direction counts too.
    step, aligned = place_of(cell) - place_of(near), theirs._replace(straight=1, mirror=0)
    distance = min(ours.turned(turns).distance(pose.moved(step)) for pose in (theirs, aligned))
    return _Shift.of(own, cell, turns), distance


def _moved(part: Part, shift: _Shift) -> Part:
    return {
        cell_at(place_of(cell) * 1j**shift.turns + shift.step): pose.turned(shift.turns) for cell, pose in part.items()
    }


def _seams(part: Part, others: Part) -> Iterator[tuple[Pose, int, Pose]]:
    for cell, pose in part.items():
        yield from ((pose, side, others[other]) for side, other in enumerate(beside(cell)) if other in others)


def _ratio(ours: Pose, side: int, theirs: Pose, settings: Settings) -> float:
    """How much likelier two sides make it that they were laid together. In another game, any seam counts a little."""
    if ours.sides is None or theirs.sides is None:
        return math.sqrt(settings.seam_ratios[1])
    agreement = ours.sides[side] @ theirs.sides[OPPOSITE[side]]
    return float(np.interp(agreement, (0, 1), (settings.misplaced, settings.seam_ratios[1])))
