"""Matches each side of each tile against the side templates."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from moutons.vision.geometry import Array, squared_distances
from moutons.vision.tiles.templates import TERRAINS, SideTemplates

# A terrain's likelihood falls as this power of its distance. A bell curve would be far too sure of odd sides.
_SHARPNESS = 12
# In spreads from the nearest template. An unusual side is still trusted if it is clearly nearest to one terrain.
_UNUSUAL, _CLEAR = 1.5, 0.97
_FOREIGN = 2.6  # from here on a side is never taken on trust
_STUBBORNNESS = 20  # the sides that it takes to move a template halfway to this photo's inks


@dataclass(frozen=True)
class Matches:
    """Arrays of tiles by sides."""

    likelihoods: Array  # for each terrain; they add up to 1
    misfits: Array  # the distance to the nearest template, in its spreads: about 1 for a usual side
    seen: Array  # whether a template to trust says the same as the nearest one
    strange: Array  # whether it fits no template well


def match_sides(signatures: Array, templates: SideTemplates, trusted: Array) -> Matches:
    """`trusted` says which tiles surely are tiles: only those adapt the templates."""
    sides = signatures.reshape(-1, signatures.shape[-1]) @ templates.whitening
    distances = squared_distances(sides, templates.signatures)
    # Judged before the templates adapt, for in time they would make any ink look usual.
    misfits, certainties = _misfits(distances, templates), _likelihoods(distances, templates).max(axis=1)
    strange = (misfits > _FOREIGN) | ((misfits > _UNUSUAL) & (certainties < _CLEAR))
    for _ in range(2):
        distances = _adapted(sides, distances, templates, np.repeat(trusted, 4))

    misfits = _misfits(distances, templates)
    likelihoods = _likelihoods(distances, templates, anything=_anything(misfits)[:, None])
    figures = (misfits, _seen(distances, templates), strange)
    return Matches(likelihoods.reshape(-1, 4, len(TERRAINS)), *(figure.reshape(-1, 4) for figure in figures))


def plain_misfits(signatures: Array, templates: SideTemplates) -> Array:
    """By tile and side, against the templates as they are."""
    sides = signatures.reshape(-1, signatures.shape[-1]) @ templates.whitening
    return _misfits(squared_distances(sides, templates.signatures), templates).reshape(-1, 4)


def closeness(distances: Array) -> Array:
    """How well each template explains each side, against 1 for the nearest."""
    return np.asarray((distances.min(axis=1, keepdims=True) / distances) ** _SHARPNESS)


def _likelihoods(distances: Array, templates: SideTemplates, anything: Array | float = 0) -> Array:
    likelihoods = closeness(distances) @ np.eye(len(TERRAINS))[templates.terrains] + anything
    return np.asarray(likelihoods / likelihoods.sum(axis=1, keepdims=True))


def _anything(misfits: Array) -> Array:
    """The likelihood that a side is none of the templates. Capped, so that the nearest stays the best guess."""
    return np.asarray(np.minimum((misfits / _FOREIGN) ** _SHARPNESS, 0.2))


def _seen(distances: Array, templates: SideTemplates) -> Array:
    trusted = np.where(templates.seen, distances, np.inf)
    nearest, nearest_trusted = distances.argmin(axis=1), trusted.argmin(axis=1)
    agrees = templates.terrains[nearest] == templates.terrains[nearest_trusted]
    return np.asarray((nearest == nearest_trusted) | (agrees & (_misfits(trusted, templates) < _UNUSUAL)))


def _misfits(distances: Array, templates: SideTemplates) -> Array:
    return np.asarray(distances.min(axis=1) / templates.spreads[distances.argmin(axis=1)])


def _adapted(sides: Array, distances: Array, templates: SideTemplates, trusted: Array) -> Array:
    """The distances once the templates have followed the photo: its sides share one lamp, lens and print run."""
    shares = closeness(distances) ** 2
    shares /= shares.sum(axis=1, keepdims=True)
    errors = sides - shares @ templates.signatures
    common = trusted @ errors / (trusted.sum() + _STUBBORNNESS)
    adapted = np.empty_like(distances)
    for terrain in range(len(TERRAINS)):
        own = templates.terrains == terrain
        votes = (trusted * shares[:, own].sum(axis=1) ** 3)[:, None]
        # A side's own vote is left out, or it would draw the template towards itself.
        pulls = votes * (errors - common)
        drift = (pulls.sum(axis=0) - pulls) / (votes.sum() - votes + _STUBBORNNESS)
        adapted[:, own] = squared_distances(sides - common - drift, templates.signatures[own])
    return adapted
