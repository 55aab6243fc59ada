"""A game's history, in words for the page."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from moutons.games.storage.history import FINAL, Event
from moutons.scorer.words import Text, gettext, template
from moutons.web.schemas.games import ACTS

_CHANGES = {
    **{act.value: text for act, text in ACTS.items()},
    "undo": gettext("Undo"),
    "redo": gettext("Redo"),
    **dict.fromkeys(("players", "confirmed"), gettext("who played")),
    **dict.fromkeys(("left", "ordered"), gettext("the order of leaving")),
    **dict.fromkeys(("waterproof", "rulings"), gettext("the house rules")),
    **dict.fromkeys(("counted", "tie_winner"), gettext("the totals counted by hand")),
    "box": gettext("the moo box"),
    "adjustments": gettext("an adjustment"),
    "names": gettext("the names"),
    "date": gettext("the date"),
}
_OTHERS = {  # which leave the result as it is
    FINAL: gettext("The result turned final"),
    "note": gettext("the note"),
    "renaming": gettext("a name, in every game"),
    "confirmation": gettext("Confirmed"),
    "unlocking": gettext("Unlocked"),
    "deletion": gettext("Deleted"),
    "return": gettext("Brought back"),
}
_DEVICES = {"phone": template("phone {n}"), "laptop": template("laptop {n}"), "program": template("program {n}")}


def count_changes(events: Sequence[Event]) -> int:
    return sum(event.act not in _OTHERS for event in events)


def history_of(events: Sequence[Event], asking: str) -> dict[str, Any]:
    """The last event first, each with the result before it. `asking` is the device that is to read it."""
    return {
        "events": [
            {
                "at": event.at,
                "device": _device(event.device, asking),
                "what": (_CHANGES | _OTHERS).get(event.act, event.act),
                "before": before and _totals(before),
                "after": _totals(event),
            }
            for before, event in pairwise([None, *events])
            if event
        ][::-1]
    }


def _totals(event: Event) -> dict[str, Any]:
    final, winners = event.outcome.final, event.outcome.winners
    seats = [
        {"player": player, "name": event.names.get(player.split("+")[0]) or None, "total": total}
        | {"won": final and player in winners}
        for player, total in event.outcome.totals.items()
    ]
    return {"final": final, "played": event.outcome.played, "seats": seats}


def _device(device: str, asking: str) -> Text | None:
    kind, _, number = device.partition(" ")
    if not number:
        return {"computer": gettext("the computer"), "program": gettext("a program on the computer")}.get(kind)
    name = gettext(_DEVICES[kind], n=number)
    return gettext("{device}, which is this one", device=name) if device == asking else name
