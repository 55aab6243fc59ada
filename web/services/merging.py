"""Two screens that change the seating at once: both changes are kept, unless they are to the same thing."""

from dataclasses import replace
from typing import Any

from moutons.scorer import SetupError
from moutons.scorer.board.terrain import COLOURS
from moutons.web.refusals import RefusalError
from moutons.web.storage.games import Seating

_ORDER = [colour.noun for colour in COLOURS]


def merged(seen: Seating, wanted: Seating, now: Seating) -> Seating:
    """`now`, with what its author changed from `seen` to `wanted`. Raises `RefusalError`."""
    data = _merge(_spread(seen), _spread(wanted), _spread(now))
    data["setup"]["players"] = sorted(data["setup"]["players"], key=lambda player: _ORDER.index(player.split("+")[0]))
    data["setup"]["left"], data["ordered"] = data.pop("leaving")
    if wanted.ordered > seen.ordered and now.setup.players != seen.setup.players:
        raise RefusalError("seating-settled")  # it was an order of other players
    try:
        return Seating.from_json(data)
    except SetupError:  # such as the moo box for a flock that has just been unticked
        raise RefusalError("seating-settled") from None


def following(before: Seating, seating: Seating) -> Seating:
    """Once the players have changed, the order of leaving is asked again."""
    outdated = before.ordered and seating.setup.players != before.setup.players
    return replace(seating, ordered=False) if outdated else seating


def _spread(seating: Seating) -> dict[str, Any]:
    """Whether each flock plays is a thing of its own. The order of leaving, with whether it is whole, is one thing."""
    data = seating.to_json()
    data["setup"]["players"] = dict.fromkeys(seating.setup.players, True)
    data["leaving"] = data["setup"].pop("left"), data.pop("ordered")
    return data


def _merge(seen: dict[str, Any], wanted: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    for key in now | wanted:
        old, ours, theirs = seen.get(key), wanted.get(key), now.get(key)
        if isinstance(theirs, dict):
            parts[key] = _merge(seen[key], wanted[key], theirs)
        elif ours == old:
            parts[key] = theirs
        elif theirs in (old, ours):
            parts[key] = ours
        else:
            raise RefusalError("seating-settled")
    return {key: part for key, part in parts.items() if part is not None}
