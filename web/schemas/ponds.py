"""The card of the question about ponds: each tile's water, with the things that lie in it."""

from collections.abc import Sequence
from typing import Any

from moutons.scorer.words import gettext
from moutons.vision.inference.ponds import PondQuestion, Shore, queried_counts, things_in
from moutons.vision.inference.reading import Reading
from moutons.vision.inference.scan import Scan

_AGAIN = gettext("Sure? Count these fish again.")


def pond_card(question: PondQuestion, scan: Scan) -> dict[str, Any]:
    """The page sends back each of the `ponds` with its rings. The last may be `samples`, which are of no one pond."""
    reading = scan.inquiry.reading
    ponds = [_pond(shores, reading) for shores in question.ponds]
    ponds += [_pond(question.samples, reading) | {"samples": True}] if question.samples else []
    if queried := any(pond["said"] is not None for pond in ponds):
        hint = gettext("The rings are what the photo shows.")
    elif any(shore["unclear"] for pond in ponds for shore in pond["shores"]):
        hint = gettext("Check the dashed tiles on the real table.")
    else:
        hint = gettext("Tap a wrong ring, or a missed fish.")
    return {"route": "ponds", "ponds": ponds, "hint": hint} | ({"text": _AGAIN, "again": True} if queried else {})


def _pond(shores: Sequence[Shore], reading: Reading) -> dict[str, Any]:
    """A pond. `said` is the number that the players gave it, while that is queried."""
    cards = {shore: _shore(shore, reading) for shore in shores}
    ringed = {shore: sum(thing["fish"] for thing in card["things"]) for shore, card in cards.items()}
    said = queried_counts(ringed, reading)
    return {"shores": list(cards.values()), "said": sum(said.values()) if said else None}


def _shore(shore: Shore, reading: Reading) -> dict[str, Any]:
    observed, things = reading.evidence[shore.cell], things_in(shore, reading)
    return {
        "id": reading.origin.of(shore.cell),
        "sides": shore.sides,
        "unclear": bool(observed.hidden or (observed.water and observed.water.murky)),
        "things": [
            {"spot": each.spot, "length": each.length, "look": each.look, "fish": each.is_fish} for each in things
        ],
    }
