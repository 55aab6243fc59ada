"""Two screens that change the seating at once: both changes are kept, unless they are to the same thing."""

from typing import Any

from moutons.scorer import SetupError
from moutons.scorer.terrain import COLOURS
from moutons.web.refusals import RefusalError
from moutons.web.storage.games import Seating

_ORDER = [colour.noun for colour in COLOURS]


def merged(seen: Seating, wanted: Seating, now: Seating) -> Seating:
    """`now`, with what its author changed from `seen` to `wanted`. Raises `RefusalError`."""
    data = _merge(_spread(seen), _spread(wanted), _spread(now))
    data["setup"]["players"] = sorted(data["setup"]["players"], key=lambda player: _ORDER.index(player.split("+")[0]))
    try:
        return Seating.from_json(data)
    except SetupError:  # such as the moo box for a flock that has just been unticked
        raise RefusalError("seating-settled") from None


def _spread(seating: Seating) -> dict[str, Any]:
    """Whether each flock plays is a thing of its own. The order of leaving is one thing."""
    data = seating.to_json()
    data["setup"]["players"] = dict.fromkeys(seating.setup.players, True)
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
