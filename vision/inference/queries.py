"""Holds back an answer that the photo contradicts, or that would teach what nothing else could check.

It is asked about again at once, and counts when the players say the same.
"""

from collections.abc import Iterator
from dataclasses import replace

from moutons.scorer import Face
from moutons.scorer.board import drafts
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import CAST
from moutons.vision.inference.log import Entry
from moutons.vision.inference.reading import Reading
from moutons.vision.tiles.water import counts_of, pond_at


def with_queries(entry: Entry, reading: Reading, teaches: bool = True) -> Entry:
    """The entry, with what must be confirmed moved to its `queried`."""
    said = {cell: face for cell, face in {**entry.marks, **entry.faces}.items() if face and cell not in entry.agreed}
    fish = {cell: face for cell, face in said.items() if _contradicts(cell, face, entry, reading)}
    fish |= (overruled := {cell: said[cell] for cell in _overruled(entry, reading)})
    if any(cell in fish for cell in entry.pooled):
        fish |= {cell: said[cell] for cell in entry.pooled}
    names = {cell: face for cell, face in entry.marks.items() if teaches and _is_lone_name(cell, face, entry, reading)}
    uncounted = {cell: replace(face, fish=(None,) * len(face.division.ponds)) for cell, face in fish.items()}
    return replace(
        entry,
        faces={cell: uncounted.get(cell, face) for cell, face in entry.faces.items()},
        marks={cell: uncounted.get(cell, face) for cell, face in entry.marks.items() if cell not in names},
        rings={cell: rings for cell, rings in entry.rings.items() if cell not in overruled},
        queried=fish | names,
    )


def _contradicts(cell: Cell, face: Face, entry: Entry, reading: Reading) -> bool:
    """Whether a count is news, and is not that of the rings: the players' own, or else those that were proposed."""
    place = reading.origin.back(cell)
    observed, before = reading.evidence.get(place), (reading.board.get(place), reading.answer(place).queried)
    if not (face.division.ponds and observed and observed.water and observed.water.is_plain(face)) or observed.hidden:
        return False
    seen = counts_of(entry.rings.get(cell, observed.water.fish_on(face)), face)
    if len(face.fish) == 1 < len(seen):  # one count for two ponds
        seen = sum(seen), 0
    counts = drafts.stocks(face)
    is_news = not any(each and drafts.stocks(each) == counts for each in before)
    return is_news and any(count not in (None, own) for count, own in zip(counts, seen, strict=True))


def _overruled(entry: Entry, reading: Reading) -> Iterator[Cell]:
    """The tiles whose rings go against a known thing. A tap that was meant to point at a fish takes off every ring."""
    none_left = not any(entry.rings.values())
    for cell, rings in entry.rings.items():
        place = reading.origin.back(cell)
        water, answer = reading.evidence[place].water, reading.answer(place)
        things = [each for each in water.things if pond_at(each.spot, entry.marks[cell])] if water else []
        changed = [each for each in things if each.is_fish != (each.spot in rings)]
        if any(each.known or none_left for each in changed) and not answer.queried and answer.rings is None:
            yield cell


def _is_lone_name(cell: Cell, face: Face, entry: Entry, reading: Reading) -> bool:
    """Whether a character is named while the other of his pair is unknown. A slip would then spoil each later game."""
    place, pair, known = reading.origin.back(cell), CAST.get(face.sides[0], ()), reading.table.cast
    before = reading.board[place], reading.answer(place).queried
    if known is None or reading.evidence[place].hidden:  # it teaches nothing
        return False
    if face.character not in pair or any(each and each.character is face.character for each in before):
        return False
    return not (set(pair) - {face.character}) & {*known, *(each.character for each in entry.marks.values())}
