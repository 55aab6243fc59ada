"""Who played which colours, in which order they left, and by which rules."""

import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import msgspec

from moutons.games.errors import GameError
from moutons.scorer import Setup, SetupError
from moutons.scorer.board.terrain import COLOURS
from moutons.scorer.setup import DEFAULT_SETUP

MAX_NAME_LENGTH = 24
_COLOURS = [colour.noun for colour in COLOURS]


@dataclass(frozen=True)
class Seating:
    """What the players say of themselves. Raises `SetupError`."""

    setup: Setup = DEFAULT_SETUP
    names: Mapping[str, str] = field(default_factory=dict)  # by colour; a player of two colours is under the first
    confirmed: bool = False  # until it is, the page asks who played and nothing else
    ordered: bool = False  # whether `setup.left` is the whole order of leaving, even if it is empty

    def __post_init__(self) -> None:
        if not self.names.keys() <= set(_COLOURS):
            raise SetupError("names are given by colour")
        object.__setattr__(self, "names", {colour: n for colour, name in self.names.items() if (n := tidy(name))})

    @property
    def settled(self) -> bool:
        """Whether nothing is left to ask of the players. A lone player has nobody to stop before."""
        return self.confirmed and (self.ordered or len(self.setup.players) == 1)

    @property
    def people(self) -> dict[str, str]:
        """The name of each player who has one. A flock that was unticked keeps its name, but is nobody."""
        named = {player: self.names.get(player.split("+")[0]) for player in self.setup.players}
        return {player: name for player, name in named.items() if name}


class WholeSeating(msgspec.Struct):
    """A seating as it is sent or stored, where no part may be missing."""

    setup: Setup
    names: dict[str, str]
    confirmed: bool
    ordered: bool

    def __post_init__(self) -> None:
        self.seating()

    def seating(self) -> Seating:
        return Seating(self.setup, self.names, self.confirmed, self.ordered)


def tidy(name: str) -> str:
    """A player's name without spare spaces or control characters. Raises `SetupError` if it is too long."""
    if len(name) > MAX_NAME_LENGTH:
        raise SetupError(f"a name is a text of at most {MAX_NAME_LENGTH} letters")
    return "".join(letter for letter in " ".join(name.split()) if unicodedata.category(letter) not in ("Cc", "Cs"))


def folded(name: str) -> str:
    """What is left of a name for comparing it with another."""
    return unicodedata.normalize("NFC", name).lower()


def changed(before: Seating, wanted: Seating) -> Seating:
    """The seating that a change leads to. Other players have their order asked again, and namesakes are refused."""
    if _namesakes(wanted) > _namesakes(before):  # the season would take them for one person
        raise GameError("namesakes")
    if before.ordered and wanted.setup.players != before.setup.players:
        joined = len(wanted.setup.players) > len(before.setup.players)  # a newcomer may have stopped at any time
        return replace(wanted, setup=replace(wanted.setup, left=()) if joined else wanted.setup, ordered=False)
    return wanted


def _namesakes(seating: Seating) -> int:
    return len(seating.people) - len(set(map(folded, seating.people.values())))


def merged(seen: Seating, wanted: Seating, now: Seating) -> Seating:
    """`now`, with what a screen changed from `seen` to `wanted`. Refused if both changed the same thing."""
    data = _merge(_spread(seen), _spread(wanted), _spread(now))
    data["setup"]["players"] = sorted(data["setup"]["players"], key=lambda player: _COLOURS.index(player.split("+")[0]))
    data["setup"]["left"], data["ordered"] = data.pop("leaving")
    if wanted.ordered > seen.ordered and now.setup.players != seen.setup.players:
        raise GameError("seating-settled")  # it was an order of other players
    try:
        return msgspec.convert(data, Seating)
    except msgspec.ValidationError:  # such as the moo box for a flock that has just been unticked
        raise GameError("seating-settled") from None


def _spread(seating: Seating) -> dict[str, Any]:
    """A seating as the things that can change apart: whether each flock plays is one, and the whole order another."""
    data = asdict(seating)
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
            raise GameError("seating-settled")
    return {key: part for key, part in parts.items() if part is not None}
