"""The one question about ponds: whether this is water, and whether the things that are ringed are its fish."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from moutons.scorer import Face, Remark, Score
from moutons.scorer.board import drafts
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.board.face import MAX_FISH
from moutons.scorer.board.terrain import Side, Terrain
from moutons.scorer.scoring.regions import find_regions
from moutons.scorer.scoring.remark import cells_to_json
from moutons.scorer.words import ngettext
from moutons.vision.inference.log import Act, Entry
from moutons.vision.inference.reading import Reading
from moutons.vision.tiles.water import Spot, Thing, pond_at

_MAX_SAMPLES, _MIN_WATER = 6, 4  # shores that are shown only to be learnt from; and the least that show the water


class Shore(NamedTuple):
    """One tile's part in a pond."""

    cell: Cell
    sides: tuple[Side, ...]

    def edges(self) -> list[Edge]:
        return [(*self.cell, side) for side in self.sides]


class PondAnswer(NamedTuple):
    """What the players say of one pond."""

    rings: Mapping[Shore, Sequence[Spot]]
    typed: int | None = None  # its number of fish, if that is not the rings'


class PondQuestion(Remark):
    """Whether the fish of some `ponds` are those proposed. The `samples` show the table's other new looks.

    The answer also says that all of these are water. `water` are the sides for which that is in doubt.
    """

    def __init__(self, ponds: Sequence[Sequence[Shore]], samples: Sequence[Shore], water: Sequence[Edge]) -> None:
        self.ponds, self.samples, self.water = tuple(map(tuple, ponds)), tuple(samples), tuple(water)
        self.shores = [shore for pond in (*ponds, samples) for shore in pond]
        cells = list(dict.fromkeys(shore.cell for shore in self.shores))
        text = ngettext(
            "[How many fish are on this tile?|Are these the fish?]",
            "[How many fish are on each of these {n} tiles?|Are these the fish?]",
            len(cells),
        )
        own = sum(shore.cell == cells[0] for shore in self.shores)
        super().__init__("fish", *cells[0], text, {"ponds": own, "cells": cells_to_json(cells)}, cells)


def pond_question(
    reading: Reading, score: Score, uncounted: Sequence[Cell], water: Sequence[Edge], with_samples: bool
) -> PondQuestion:
    """The question about the ponds of these tiles, and about these sides that seem to be water."""
    regions = find_regions(reading.board).regions[Terrain.POND]
    everywhere = [sorted(Shore(cell, patch.sides) for cell, patch in region.patches) for region in regions]
    ponds = [pond for pond in everywhere if any(s.cell in uncounted and _count_of(s, reading) is None for s in pond)]
    # Of a tile's two ponds, one may be open or far from any field.
    closed = {pond.sides[0] for each in score.enclosures if each.closed for pond in each.ponds if not pond.gaps}
    ponds = [pond for pond in ponds if any(edge in closed for shore in pond for edge in shore.edges())] or ponds
    shown = [shore for pond in ponds for shore in pond]
    others = [shore for pond in everywhere for shore in pond if shore not in shown]
    samples = list(_new_looks(reading, shown, others)) if with_samples else []
    # Each cluster of the water that is in doubt is shown once, while there is room.
    by_edge = {edge: shore for shore in others if shore not in samples for edge in shore.edges()}
    doubted = [by_edge[edge] for edge in water if edge in by_edge]
    labels = {reading.evidence[shore.cell].outliers[side] for shore in (*shown, *samples) for side in shore.sides}
    for shore in dict.fromkeys(doubted):
        own = {reading.evidence[shore.cell].outliers[side] for side in shore.sides}
        if (not own <= labels and len(samples) <= _MAX_SAMPLES) or len(shown) + len(samples) < _MIN_WATER:
            samples.append(shore)
            labels |= own
    edges = {edge for shore in (*shown, *samples) for edge in shore.edges()}
    return PondQuestion(ponds, samples, [edge for edge in water if edge in edges])


def things_in(shore: Shore, reading: Reading) -> list[Thing]:
    """What is seen in a shore's water. Where the players have ringed its fish, those are the fish."""
    water, face, answer = reading.evidence[shore.cell].water, reading.board[shore.cell], reading.answer(shore.cell)
    things = list(water.things) if water else []
    if (rings := answer.rings) is not None and not answer.queried:
        seen = {each.spot for each in things}
        added = [Thing(spot, 0, -1, True, True) for spot in rings if spot not in seen]
        things = [each._replace(is_fish=each.spot in rings) for each in things] + added
    things = [each for each in things if (pond := pond_at(each.spot, face)) and pond.sides == shore.sides]
    # A count that was typed has no places, so the likeliest things are given it.
    likeliest = sorted(things, key=lambda each: not each.is_fish)[: (count := count_in(shore, face))]
    return things if count is None else [each._replace(is_fish=each in likeliest) for each in things]


def fish_on(cell: Cell, reading: Reading) -> list[Spot]:
    """Where a tile's fish are, or are proposed to be. A number that was typed may leave some with no place."""
    shores = (Shore(cell, pond.sides) for pond in reading.board[cell].division.ponds)
    return [each.spot for shore in shores for each in things_in(shore, reading) if each.is_fish]


def pond_entry(reading: Reading, answers: Iterable[PondAnswer]) -> Entry:
    """The entry for an answer about some ponds. A typed number cannot be shared among tiles, so it teaches no fish."""
    faces: dict[Cell, Face] = {}
    rings: dict[Cell, tuple[Spot, ...]] = {}
    terrains, typed, ids = dict[Edge, Terrain](), list[Cell](), reading.origin.of
    for pond in answers:
        ringed = {shore: len(spots) for shore, spots in pond.rings.items()}
        counts = ringed if pond.typed is None else _shared(pond.typed, ringed)
        pooled = counts != ringed and len(counts) > 1
        said = queried_counts(ringed, reading)
        if insisted := bool(said) and sum(said.values()) == pond.typed:
            counts, pooled = said, any(reading.answer(shore.cell).pooled for shore in said)
        for shore, spots in pond.rings.items():
            cell, face = shore.cell, faces.get(shore.cell, reading.board[shore.cell])
            stocks = zip(face.division.ponds, drafts.stocks(face), strict=True)
            faces[cell] = replace(face, fish=tuple(counts[shore] if p.sides == shore.sides else n for p, n in stocks))
            before = rings.get(cell, fish_on(cell, reading))
            rings[cell] = (*(s for s in before if (p := pond_at(s, face)) and p.sides != shore.sides), *spots)
            if insisted and (own := reading.answer(cell).rings) is not None:
                rings[cell] = own
            lost = reading.evidence[cell].lost_sides  # nobody is shown those
            terrains |= {(*ids(cell), side): Terrain.POND for side in shore.sides if not lost[side]}
            typed += [ids(cell)] * pooled
    marks, spots_by_id = {ids(cell): face for cell, face in faces.items()}, {ids(c): each for c, each in rings.items()}
    return Entry(Act.MARKS, marks=marks, terrains=terrains, rings=spots_by_id, pooled=tuple(typed))


def queried_counts(ringed: Mapping[Shore, int], reading: Reading) -> dict[Shore, int]:
    """The counts that the players gave to a pond's shores, while any of them is queried."""
    said = {shore: count_in(shore, face) for shore in ringed if (face := reading.answer(shore.cell).queried)}
    counts = {shore: count for shore, count in said.items() if count is not None}
    return {**ringed, **counts} if counts else {}


def _shared(total: int, counts: Mapping[Shore, int]) -> dict[Shore, int]:
    """Counts that add up to the total, and are otherwise like these."""
    shared, missing = {}, total - sum(counts.values())
    for shore, count in counts.items():
        shared[shore] = min(max(count + missing, 0), MAX_FISH)
        missing -= shared[shore] - count
    return shared


def _count_of(shore: Shore, reading: Reading) -> int | None:
    return count_in(shore, reading.board[shore.cell])


def count_in(shore: Shore, face: Face) -> int | None:
    stocks = zip(face.division.ponds, drafts.stocks(face), strict=True)
    return next((count for pond, count in stocks if pond.sides == shore.sides), None)


def _new_looks(reading: Reading, shown: Sequence[Shore], others: Sequence[Shore]) -> Iterator[Shore]:
    """A few shores that hold the commonest looks which are neither known nor shown, so that one game teaches them."""

    def looks(shore: Shore) -> list[int]:
        return [each.look for each in things_in(shore, reading) if not each.known]

    def is_plain(cell: Cell) -> bool:
        water, face = reading.evidence[cell].water, reading.board[cell]
        return bool(water and water.is_plain(face) and not face.character and not reading.evidence[cell].hidden)

    plain = {shore: looks(shore) for shore in others if is_plain(shore.cell) and _count_of(shore, reading) is None}
    seen, room = Counter(look for shore in shown for look in looks(shore)), _MAX_SAMPLES
    for wanted in (1, 2):  # a second picture of a look makes it easier to know again
        for look, _ in Counter(look for each in plain.values() for look in each).most_common():
            if room and seen[look] < wanted and (holders := [shore for shore in plain if look in plain[shore]]):
                yield (best := max(holders, key=lambda shore: reading.evidence[shore.cell].clarity))
                seen.update(plain.pop(best))
                room -= 1
