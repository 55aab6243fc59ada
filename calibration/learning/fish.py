"""Learns what a fish looks like, and what is none, from tiles of which only the number of fish is known.

The things on those tiles are clustered, and each cluster is called fish or not so that most counts come out right.
One answer proves a cluster only if it agrees with the guess that needs no lesson.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from moutons.calibration import tuning
from moutons.calibration.learning.cache import Cache
from moutons.calibration.teaching.examples import Example, Fetch
from moutons.scorer import Face
from moutons.scorer.board.face import Character
from moutons.vision.arrays import Matrix, Values
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.catalogue import FishTemplates
from moutons.vision.tiles.fish import guesses, looks_of, sightings_of
from moutons.vision.tiles.things import SIGNATURE_SIZE
from moutons.vision.tiles.water import pond_at

_SHAPE, _ODDS, _SIGNATURE = slice(3), 3, slice(4, None)  # the columns of a thing's row
_WIDTH = 4 + SIGNATURE_SIZE


class Portrait(NamedTuple):
    """Where one taught fish is."""

    example: Example
    east: float
    south: float
    length: float


@dataclass(frozen=True)
class LearntFish:
    templates: FishTemplates
    explained: frozenset[Example]  # those whose counts are what is seen on them
    portrait: Portrait | None = None


def learn_fish(examples: Sequence[Example], fetch: Fetch, cache: Cache) -> LearntFish:
    faces = {each: face for each in examples if (face := each.lesson.face) and _is_counted(face)}
    found = {
        each: cache.get(["things", each.name], partial(_things_on, each, face, fetch)) for each, face in faces.items()
    }
    plain = {each: rows[1:].reshape(-1, _WIDTH) for each, rows in found.items() if rows[0]}
    tiles = list(plain)[-tuning.MAX_POND_TILES :]
    if not any(len(plain[each]) for each in tiles):
        return LearntFish(FishTemplates(), frozenset(each for each in tiles if not faces[each].fish))
    things, owners = (
        np.vstack([plain[each] for each in tiles]),
        np.repeat(range(len(tiles)), [len(plain[e]) for e in tiles]),
    )
    counts = np.array([sum(filter(None, faces[each].fish)) for each in tiles])
    solve = partial(_solved, things, owners, counts, [each.fish_witness for each in tiles])
    is_fish, proven = cache.get(["fish", *(each.name for each in tiles)], solve, bool).reshape(2, -1)
    right = np.bincount(owners, is_fish, len(tiles)) == counts
    kept = right[owners] | ~proven  # a wrong count makes no template of a look that others have proven
    best = max(np.flatnonzero(is_fish & right[owners]), key=lambda n: things[n, _ODDS], default=None)
    return LearntFish(
        FishTemplates(things[kept, _SIGNATURE], is_fish[kept], proven[kept]),
        frozenset(plain) - {each for each, fits in zip(tiles, right, strict=True) if not fits},
        None if best is None else Portrait(tiles[owners[best]], *things[best, _SHAPE].tolist()),
    )


def _is_counted(face: Face) -> bool:
    return bool(face.division.ponds) and None not in face.fish and face.character is not Character.FISHERMAN


def _things_on(example: Example, face: Face, fetch: Fetch) -> Values:
    """1 if all its water is clear, and then a row for each thing in it."""
    [seen] = sightings_of(fetch(example).pond_crop[None], DEFAULTS)
    inside = np.array([pond_at((east, south), face) is not None for east, south, _ in seen.shapes.tolist()], bool)
    rows = np.column_stack([seen.shapes, seen.odds, seen.signatures])[seen.firm & inside]
    # What is faint and shaped like a fish may or may not have been counted.
    return np.append(seen.water.is_plain(face) and not (~seen.firm & ~seen.held & (seen.odds > 0)).any(), rows)


def _solved(things: Matrix, owners: Values, counts: Values, witnesses: list[str]) -> Matrix:
    """Whether each thing is a fish, and whether that is proven. Looks are split finer only if that explains more."""
    weights = 1 / np.array(list(map(Counter(witnesses).get, witnesses)), float)  # each answer has one vote
    coarse = looks_of(things[:, _SIGNATURE], DEFAULTS.same_thing)
    guessed, tries = guesses(things[:, _ODDS], coarse, np.ones(len(things)), DEFAULTS), []
    for share in tuning.FINER_LOOKS:
        looks = looks_of(things[:, _SIGNATURE], DEFAULTS.same_thing * share)
        stocks = np.zeros((len(counts), looks.max() + 1), int)  # by tile and look
        np.add.at(stocks, (owners, looks), 1)
        prior = guessed[np.unique(looks, return_index=True)[1]]
        labels = _best_labels(stocks, counts, weights, prior)
        tries.append(
            ((stocks @ labels == counts).sum(), labels[looks], _proven(stocks, counts, witnesses, labels, prior)[looks])
        )
    # One tile more is no reason: a wrong count could be explained so.
    _, is_fish, proven = next(each for each in tries if each[0] + 1 >= max(right for right, *_ in tries))
    return np.array([is_fish, proven])


def _best_labels(stocks: Matrix, counts: Values, weights: Values, prior: Values) -> Values:
    """Which looks are fish, found by changing one or two at a time for as long as more counts come out right."""
    single, labels = np.eye(len(prior) + 1, len(prior), -1, bool), prior  # the first changes nothing
    common = single[1:][np.argsort(-stocks.sum(axis=0), kind="stable")[: tuning.PAIRED_LOOKS]]
    changes = np.vstack([single, (common[:, None] | common).reshape(-1, len(prior))])
    while True:
        tried = labels ^ changes
        merits = (tried @ stocks.T == counts) @ weights - 1e-4 * (tried != prior).sum(axis=1)
        if merits.max() < merits[0] + 1e-9:
            return labels
        labels = tried[merits.argmax()]


def _proven(stocks: Matrix, counts: Values, witnesses: list[str], labels: Values, prior: Values) -> Values:
    """Whether each look's label can be used without a question."""
    by_witness = np.array(witnesses) == np.unique(witnesses)[:, None]
    right, holds = stocks @ labels == counts, stocks > 0
    backing = ((by_witness * right) @ holds).sum(axis=0)
    backed = backing + (backing > 0) * (labels == prior) >= 2
    # A count that is wrong for a new look, such as a shoal, says nothing against the others on its tile.
    wrong = ~right & ~holds[:, ~backed].any(axis=1)
    dissent = ((by_witness * wrong) @ holds).sum(axis=0)
    if wrong.mean() > tuning.WRONG_COUNTS:  # some fish go unseen, or pass for other things
        return np.zeros(len(labels), bool)
    return np.asarray(backed & (backing >= tuning.OUTVOTED * dissent))
