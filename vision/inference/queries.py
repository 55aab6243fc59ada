"""Holds back an answer that the photo contradicts, or that would teach what nothing else could check.

It is asked about again at once, and counts when the players say the same.
"""

from dataclasses import replace

from moutons.scorer import Face
from moutons.scorer.board import drafts
from moutons.scorer.board.board import Cell
from moutons.scorer.board.face import CAST
from moutons.vision.inference.log import Entry
from moutons.vision.inference.reading import Reading
from moutons.vision.tiles.water import counts_of


def with_queries(entry: Entry, reading: Reading, teaches: bool = True) -> Entry:
    """The entry, with what must be confirmed moved to its `queried`."""
    said = {cell: face for cell, face in {**entry.marks, **entry.faces}.items() if face and cell not in entry.agreed}
    fish = {cell: face for cell, face in said.items() if _contradicts(cell, face, entry, reading)}
    if any(cell in fish for cell in entry.pooled):
        fish |= {cell: said[cell] for cell in entry.pooled}
    names = {cell: face for cell, face in entry.marks.items() if teaches and _is_lone_name(cell, face, entry, reading)}
    uncounted = {cell: drafts.uncounted(face) for cell, face in fish.items()}
    return replace(
        entry,
        faces={cell: uncounted.get(cell, face) for cell, face in entry.faces.items()},
        marks={cell: uncounted.get(cell, face) for cell, face in entry.marks.items() if cell not in names},
        queried=fish | names,
    )


def _contradicts(cell: Cell, face: Face, entry: Entry, reading: Reading) -> bool:
    """Whether a count is news, and is not what the photo plainly shows.

    Rings may correct a guess. But not one about a thing that is known, nor all of them: a tap that was meant to point
    at a fish takes off every ring.
    """
    place, counts = reading.origin.back(cell), drafts.stocks(face)
    observed, before = reading.evidence.get(place), (reading.board.get(place), reading.answer(place).queried)
    if not (observed and (water := observed.water) and water.is_plain(face)) or observed.hidden:
        return False
    if any(each and drafts.stocks(each) == counts for each in before):
        return False
    fish = water.fish_on(face)
    if cell in entry.rings and any(entry.rings.values()):
        fish = [each.spot for each in water.things if (each.is_fish if each.known else each.spot in entry.rings[cell])]
    seen = counts_of(fish, face)
    if len(face.fish) == 1 < len(seen):  # one count for two ponds
        seen = sum(seen), 0
    return any(count not in (None, own) for count, own in zip(counts, seen, strict=True))


def _is_lone_name(cell: Cell, face: Face, entry: Entry, reading: Reading) -> bool:
    """Whether a character is named while the other of his pair is unknown. A slip would then spoil each later game."""
    place, pair, known = reading.origin.back(cell), CAST.get(face.sides[0], ()), reading.table.cast
    before = reading.board[place], reading.answer(place).queried
    if known is None or reading.evidence[place].hidden:  # it teaches nothing
        return False
    if face.character not in pair or any(each and each.character is face.character for each in before):
        return False
    return not (set(pair) - {face.character}) & {*known, *(each.character for each in entry.marks.values())}
