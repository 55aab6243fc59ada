"""Makes side templates of the taught sides that the built-in ones do not explain, such as a pond's."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil

import numpy as np

from moutons.calibration import tuning
from moutons.calibration.learning.cache import Cache
from moutons.calibration.learning.editions import Look
from moutons.calibration.teaching.examples import Example, Fetch
from moutons.calibration.templates.augmentation import augmented_crop
from moutons.calibration.templates.fitting import kmeans_clusters, mean_and_spread
from moutons.vision.arrays import Matrix, Signatures, Values
from moutons.vision.geometry import squared_distances
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.clustering import cluster
from moutons.vision.tiles.editions import recoloured
from moutons.vision.tiles.signatures import signatures
from moutons.vision.tiles.templates import POND, TERRAINS, SideTemplates, built_in_templates


@dataclass(frozen=True, eq=False)
class _Side:
    name: str
    photo: str
    terrain: int
    witnesses: frozenset[str]
    signature: Signatures
    copies: Callable[[], Signatures]  # its own signature, and then those of augmented copies


def learn_side_templates(
    looks: Sequence[Look], transforms: Sequence[Matrix], fetch: Fetch, cache: Cache
) -> SideTemplates:
    """The built-in side templates, with those learnt from the lessons.

    An ink that two witnesses agree on is proven. One that rests on a single answer must not contradict those.
    """
    inks = {-1: ""} | {number: transform.tobytes().hex() for number, transform in enumerate(transforms)}

    @lru_cache(maxsize=tuning.MAX_SIDES)
    def augmented(example: Example, edition: int, count: int) -> Signatures:
        rng, lesson = np.random.default_rng(example.size), fetch(example)
        crop, picture = (
            each if edition < 0 else recoloured(each[None], transforms[edition])[0]
            for each in (lesson.crop, lesson.picture)
        )
        return signatures(np.stack([crop, *(augmented_crop(rng, picture) for _ in range(count))]))

    def side_of(look: Look, side: int, terrain: int) -> _Side:
        example, edition = look.example, look.edition
        name = f"{example.picture_name} {side} {inks[edition]}"
        plain = cache.get(["signature", name], lambda: augmented(example, edition, 0)[0, side])
        varied = partial(augmented, example, edition, tuning.VARIATIONS)
        # The built-in ponds prove nothing by themselves, but they do bear out an answer that agrees with them.
        witnesses = frozenset([example.witness(side), *["built-in"] * (terrain == POND == look.terrains[side])])
        return _Side(name, example.photo, terrain, witnesses, plain, lambda: varied()[:, side])

    groups = [
        members
        for terrain, sides in sorted(_unexplained(looks).items())
        for members in _clustered([side_of(*each, terrain) for each in sides[-tuning.MAX_SIDES :]], cache)
    ]
    proven = list(filter(_is_proven, groups))
    templates = _extended(built_in_templates(), proven, cache, seen=True)
    lone = [members for members in groups if not _is_proven(members)]
    claimed = _claimed(templates, [side for members in lone for side in members])
    lone = [[side for side in members if side not in claimed] for members in lone]
    return _extended(templates, lone, cache, seen=False)


def _is_proven(sides: Sequence[_Side]) -> bool:
    return len({witness for side in sides for witness in side.witnesses}) > 1


def _unexplained(looks: Sequence[Look]) -> dict[int, list[tuple[Look, int]]]:
    """The taught sides that the built-in templates misread or fit poorly, by terrain."""
    found = defaultdict(list)
    for look in looks:
        for side, said in enumerate(look.example.lesson.sides):
            if said is not None and not (look.known[side] and TERRAINS[look.terrains[side]] is said):
                found[TERRAINS.index(said)].append((look, side))
    return found


def _claimed(templates: SideTemplates, sides: Sequence[_Side]) -> set[_Side]:
    """The sides that fit a proven template well, or contradict one which is a usual fit. Water may be any blue."""
    if not sides:
        return set()
    found = np.array([side.signature for side in sides])
    distances = squared_distances(found @ templates.whitening, templates.signatures)
    nearest = distances.argmin(axis=1)
    said = np.array([side.terrain for side in sides])
    reach = np.where(
        (said == templates.terrains[nearest]) | (said == POND), tuning.KNOWN_MISFIT, DEFAULTS.unusual_misfit
    )
    fits = templates.seen[nearest] & (distances.min(axis=1) < reach * templates.spreads[nearest])
    return {side for side, fit in zip(sides, fits, strict=True) if fit}


def _clustered(sides: list[_Side], cache: Cache) -> list[list[_Side]]:
    def grouped() -> Values:
        found = np.array([side.signature for side in sides])
        return cluster(squared_distances(found, found), DEFAULTS.alike_sides)

    groups = defaultdict(list)
    for side, label in zip(
        sides, cache.get(["alike", *(each.name for each in sides)], grouped, int).tolist(), strict=True
    ):
        groups[label].append(side)
    return list(groups.values())


def _extended(templates: SideTemplates, groups: list[list[_Side]], cache: Cache, seen: bool) -> SideTemplates:
    """The templates, with more for each cluster. Each photo's share makes its own, so a new side redoes no other's."""
    shares = defaultdict(list)
    for number, members in enumerate(groups):
        for side in members:
            shares[number, side.photo].append(side)
    if not shares:
        return templates
    width = templates.signatures.shape[1] + 1
    made = [
        cache.get(["templates", *(side.name for side in sides)], partial(_templates_of, sides)).reshape(-1, width)
        for sides in shares.values()
    ]
    added, terrains = np.vstack(made), [sides[0].terrain for sides in shares.values()]
    return SideTemplates(
        whitening=templates.whitening,
        signatures=np.vstack([templates.signatures, added[:, :-1]]),
        terrains=np.append(templates.terrains, np.repeat(terrains, list(map(len, made)))),
        # A few lessons cannot show how much the other tiles of the box differ from them.
        spreads=np.append(templates.spreads, np.maximum(added[:, -1], np.median(built_in_templates().spreads))),
        seen=np.append(templates.seen, [seen] * len(added)),
    )


def _templates_of(sides: Sequence[_Side]) -> Matrix:
    """Fit templates to the sides and their augmented copies. Each row is a signature, and then its spread."""
    clusters = kmeans_clusters(np.vstack([side.copies() for side in sides]), ceil(len(sides) / tuning.SIDES_EACH))
    summaries = (mean_and_spread(each @ built_in_templates().whitening) for each in clusters)
    return np.array([[*mean, spread] for mean, spread in summaries])
