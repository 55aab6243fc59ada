"""Learns what a fish looks like, and what is none, from tiles of which only the number of fish is known.

The things on those tiles are clustered, and each cluster is called fish or not so that most counts come out right.
A template needs two witnesses: two answers, or one and the guess that was made before any lesson.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from moutons.calibration import tuning
from moutons.calibration.learning.cache import Cache
from moutons.calibration.teaching.examples import Example, Fetch
from moutons.scorer import Face
from moutons.scorer.board.face import Character
from moutons.vision.arrays import Matrix, Signatures, Values
from moutons.vision.geometry import squared_distances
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
    explained: frozenset[Example]  # those whose counts are what the proven templates see on them
    portrait: Portrait | None = None


def learn_fish(examples: Sequence[Example], fetch: Fetch, cache: Cache) -> LearntFish:
    faces = {each: face for each in examples if (face := each.lesson.face) and _is_counted(face)}
    found = {
        each: cache.get(["things", each.name], partial(_things_on, each, face, fetch)) for each, face in faces.items()
    }
    plain = {each: rows[1:].reshape(-1, _WIDTH) for each, rows in found.items() if rows[0]}
    tiles = list(plain)[-tuning.MAX_POND_TILES :]
    if not any(len(plain[each]) for each in tiles):
        return LearntFish(FishTemplates(), frozenset())
    things = np.vstack([plain[each] for each in tiles])
    owners = np.repeat(range(len(tiles)), [len(plain[each]) for each in tiles])
    counts = np.array([sum(filter(None, faces[each].fish)) for each in tiles])
    names = [f"{each.name} {each.fish_witness} {each.lesson.borne_out}" for each in tiles]
    is_fish, proven = cache.get(["fish", *names], partial(_solved, things, owners, counts, tiles), bool).reshape(2, -1)
    right = np.bincount(owners, is_fish, len(tiles)) == counts
    kept = right[owners] | ~proven  # a wrong count makes no template of a look that others have proven
    best = max(np.flatnonzero(is_fish & right[owners]), key=lambda n: things[n, _ODDS], default=None)
    portrait = None if best is None else Portrait(tiles[owners[best]], *things[best, _SHAPE].tolist())
    odd = set(compress(tiles, ~right | (np.bincount(owners, ~proven, len(tiles)) > 0)))
    explained = frozenset(plain.keys() - odd if (is_fish & proven).any() else ())
    return LearntFish(FishTemplates(things[kept, _SIGNATURE], is_fish[kept], proven[kept]), explained, portrait)


def _is_counted(face: Face) -> bool:
    return bool(face.division.ponds) and None not in face.fish and face.character is not Character.FISHERMAN


def _things_on(example: Example, face: Face, fetch: Fetch) -> Values:
    """1 if all its water is clear, and then a row for each thing in it."""
    [seen] = sightings_of(fetch(example).pond_crop[None], DEFAULTS)
    inside = np.array([pond_at((east, south), face) is not None for east, south, _ in seen.shapes.tolist()], bool)
    rows = np.column_stack([seen.shapes, seen.odds, seen.signatures])[seen.firm & inside]
    # What is faint and shaped like a fish may or may not have been counted.
    return np.append(seen.water.is_plain(face) and not (~seen.firm & ~seen.held & (seen.odds > 0)).any(), rows)


def _solved(things: Matrix, owners: Values, counts: Values, tiles: list[Example]) -> Matrix:
    """Whether each thing is a fish, and whether that is proven. Looks are split finer only if that explains more."""
    answers, signatures = Counter(each.fish_witness for each in tiles), things[:, _SIGNATURE]
    weights = 1 / np.array([answers[each.fish_witness] for each in tiles])  # each answer has one vote
    clusterings = [looks_of(signatures, DEFAULTS.same_thing * share) for share in tuning.FINER_LOOKS]
    guessed, tries = guesses(things[:, _ODDS], clusterings[0], np.ones(len(things)), DEFAULTS), []
    for looks in clusterings:
        stocks = np.zeros((len(counts), looks.max() + 1), int)  # by tile and look
        np.add.at(stocks, (owners, looks), 1)
        labels = _best_labels(stocks, counts, weights, guessed[np.unique(looks, return_index=True)[1]])
        tries.append((stocks @ labels == counts, labels[looks]))
    # One tile more is no reason: a wrong count could be explained so.
    right, is_fish = next(each for each in tries if each[0].sum() + 1 >= max(fits.sum() for fits, _ in tries))
    return np.array([is_fish, _proven(signatures, is_fish, owners, right, tiles)])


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


def _proven(signatures: Signatures, is_fish: Values, owners: Values, right: Values, tiles: list[Example]) -> Values:
    """Whether each thing can be a template that needs no question. Those that are just like it vouch for it."""
    answers = np.array([each.fish_witness for each in tiles])[owners]
    alike = (squared_distances(signatures, signatures) < DEFAULTS.known_thing) & (is_fish == is_fish[:, None])
    backing, dissent = (((answers == np.unique(answers)[:, None]) & (right[owners] == fits)) @ alike for fits in (1, 0))
    borne_out = 2 * (alike & np.array([each.lesson.borne_out for each in tiles])[owners]).sum(axis=1) > alike.sum(
        axis=1
    )
    backed = backing.sum(axis=0) + borne_out >= 2
    # A count that is wrong for a new look, such as a shoal, says nothing of how well the others are seen.
    if (~right & (np.bincount(owners, ~backed, len(right)) == 0)).mean() > tuning.WRONG_COUNTS:
        return np.zeros(len(is_fish), bool)
    return np.asarray(backed & (backing.sum(axis=0) >= tuning.OUTVOTED * (dissent & ~backing).sum(axis=0)))
