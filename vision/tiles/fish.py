"""Tells which of the things in the water are fish: by the taught templates, or else by a guess, never trusted."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from moutons.vision.arrays import Map, Matrix, Pictures, Signatures, Values
from moutons.vision.geometry import squared_distances
from moutons.vision.settings import Settings
from moutons.vision.tiles.catalogue import FishTemplates
from moutons.vision.tiles.clustering import cluster
from moutons.vision.tiles.crops import side_zones
from moutons.vision.tiles.things import MAP_SIZE, look_into
from moutons.vision.tiles.water import Thing, Water


class Sighting(NamedTuple):
    """What the networks make of one crop. Its water has no things yet: the arrays have a row for each."""

    water: Water
    shapes: Matrix  # east, south and length
    strengths: Values  # as in `Things`
    firm: Values  # whether it is surely one whole thing
    held: Values  # whether it lies on a figure
    odds: Values  # of a fish, by its shape and colours alone
    signatures: Signatures


def sightings_of(crops: Pictures, settings: Settings) -> list[Sighting]:
    """Look at light-corrected crops of `CROP_SIZE`."""
    seen = look_into(crops)
    things, (cols, rows) = seen.things, ((seen.things.places + 0.5) * MAP_SIZE).astype(int).clip(0, MAP_SIZE - 1).T
    wet = seen.water.reshape(len(crops), -1) @ _zones() > settings.wet_side
    murky, figure = ((each > 0.5).mean(axis=(1, 2)) for each in (seen.murk, seen.figure))
    held = seen.figure[things.tiles, rows, cols] > settings.on_figure
    firm = (things.strengths > settings.firm_thing) & ~things.crowded & ~held
    columns = (
        np.column_stack([things.places, things.lengths]),
        things.strengths,
        firm,
        held,
        seen.fish_odds,
        seen.signatures,
    )
    return [
        Sighting(
            Water((), tuple(wet[n].tolist()), bool(murky[n] > settings.murky), bool(figure[n] > settings.figure)),
            *(column[things.tiles == n] for column in columns),
        )
        for n in range(len(crops))
    ]


def waters_of(sightings: Sequence[Sighting], templates: FishTemplates, settings: Settings) -> list[Water]:
    """Each crop's water, with its things. Those of one photo are judged together."""
    shapes, strengths, firm, held, odds, signatures = (
        np.concatenate([each[column] for each in sightings]) for column in range(1, 7)
    )
    looks = looks_of(signatures, settings.same_thing)
    guessed = guesses(odds, looks, firm, settings)
    is_fish, known = _matched(signatures, looks, guessed, templates, settings)
    # What is faint is a ripple, a bit of shore or a figure's arm, unless it looks like a fish: then it is a doubt.
    kept, known = firm | (is_fish & (known | ~held)), known & firm
    rows = zip(
        *(each.tolist() for each in (shapes.astype(float).round(3), looks, is_fish, known, guessed)), strict=True
    )
    things = [Thing((east, south), length, *rest) for (east, south, length), *rest in rows]
    owners = np.repeat(range(len(sightings)), [len(each.firm) for each in sightings])
    # Where many fish are only just seen, others are not seen at all.
    faint = (kept & is_fish & ~held & (strengths < settings.faint_fish[0])).sum()
    in_sight = faint <= max(1, settings.faint_fish[1] * (kept & is_fish).sum())
    countable = bool(in_sight and (templates.is_fish & templates.proven).any())
    return [
        replace(
            each.water, things=tuple(things[n] for n in np.flatnonzero(kept & (owners == number))), countable=countable
        )
        for number, each in enumerate(sightings)
    ]


def looks_of(signatures: Signatures, limit: float) -> Values:
    """Each thing's cluster, numbered from 0."""
    return np.unique(cluster(squared_distances(signatures, signatures), limit), return_inverse=True)[1]


def guesses(odds: Values, looks: Values, firm: Values, settings: Settings) -> Values:
    """Whether each thing seems a fish, with nothing taught. All of a look go together, and a pond holds mostly fish."""
    shares = np.bincount(looks, firm) / (firm.sum() + 2)
    shapes = np.bincount(looks, odds.clip(-settings.fish_shape, settings.fish_shape)) / np.bincount(looks)
    second, first = sorted([0, 0, *shares.tolist()])[-2:]
    rivals = np.where(shares == first, second, first)  # the commonest other look's share
    own, rival = settings.fish_commonness
    return np.asarray((shapes + own * shares - rival * rivals > 0)[looks])


def _matched(
    signatures: Signatures, looks: Values, guessed: Values, templates: FishTemplates, settings: Settings
) -> tuple[Values, Values]:
    """Whether each thing is a fish, and whether that is known."""
    if not len(templates.is_fish) or not len(signatures):
        return guessed, np.zeros(len(guessed), bool)
    distances = squared_distances(signatures, templates.signatures)
    nearest, least = distances.argmin(axis=1), distances.min(axis=1)
    is_fish, near = templates.is_fish[nearest], least < settings.same_thing
    other = np.where(templates.is_fish != is_fish[:, None], distances, np.inf).min(axis=1)
    clear = near & templates.proven[nearest] & (other > least + settings.thing_lead)
    known = clear & (least < settings.known_thing)
    # One that is a little further off is known by its look-alikes, which share its lamp and lens.
    backers = (looks == looks[:, None]) & (is_fish == is_fish[:, None]) & known
    known |= clear & (2 * backers.sum(axis=1) > np.bincount(looks)[looks])
    return np.where(near, is_fish, guessed), known


@cache
def _zones() -> Map:
    """Weights that average a flattened map over each side's triangle, away from the diagonals and the rim."""
    offsets = np.abs((np.indices((MAP_SIZE, MAP_SIZE)) + 0.5) / MAP_SIZE - 0.5)
    inner = (np.ptp(offsets, axis=0) > 0.17) & (offsets.max(axis=0) < 0.45)
    zones = (side_zones(MAP_SIZE)[..., None] == range(4)) & inner[..., None]
    return np.asarray(zones.reshape(-1, 4) / zones.sum(axis=(0, 1)), np.float32)
