"""What the players say of their game: who played which colours, in which order they left, and by which rules."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import msgspec

from moutons.games.errors import GameError
from moutons.scorer import Setup, SetupError
from moutons.scorer.board.terrain import COLOURS
from moutons.scorer.setup import DEFAULT_SETUP

MAX_NAME_LENGTH, MAX_NOTE_LENGTH, MAX_TOTAL = 24, 500, 999
_COLOURS = [colour.noun for colour in COLOURS]
_SHAPING = r"\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f"  # which some scripts and emoji need
_BLANK = r"\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164\ufeff\uffa0"
_INVISIBLE = re.compile(rf"[{_BLANK}]|(?<![\u0600-\U0010ffff])[{_SHAPING}]+")


@dataclass(frozen=True)
class Seating:
    """What the players say of themselves. Raises `SetupError`."""

    setup: Setup = DEFAULT_SETUP
    names: Mapping[str, str] = field(default_factory=dict)  # by colour; a player of two colours is under the first
    confirmed: bool = False  # until it is, the page asks who played and nothing else
    ordered: bool = False  # whether `setup.left` is the whole order of leaving, even if it is empty
    note: str = ""
    counted: Mapping[str, int] = field(default_factory=dict)  # each player's total, in a game counted by hand
    tie_winner: str | None = None  # of such a game, if its tie was broken

    def __post_init__(self) -> None:
        if not self.names.keys() <= set(_COLOURS):
            raise SetupError("names are given by colour")
        object.__setattr__(self, "names", {colour: n for colour, name in self.names.items() if (n := tidy(name))})
        if len(self.note) > MAX_NOTE_LENGTH:
            raise SetupError(f"a note has at most {MAX_NOTE_LENGTH} letters")
        if self.counted and (self.counted.keys() != {*self.setup.players} or not self.settled):
            raise SetupError("a game that was counted by hand has a total for each player")
        if any(abs(total) > MAX_TOTAL for total in self.counted.values()):
            raise SetupError(f"a total is at most {MAX_TOTAL}")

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
    note: str = ""
    counted: dict[str, int] = {}
    tie_winner: str | None = None

    def __post_init__(self) -> None:
        self.seating()

    def seating(self) -> Seating:
        return Seating(**msgspec.structs.asdict(self))


def tidy(name: str) -> str:
    """A player's name without spare spaces or invisible characters. Raises `SetupError` if it is too long."""
    if len(name) > MAX_NAME_LENGTH:
        raise SetupError(f"a name is a text of at most {MAX_NAME_LENGTH} letters")
    letters = (each for each in " ".join(name.split()) if unicodedata.category(each) not in ("Cc", "Cs"))
    return " ".join(_INVISIBLE.sub("", _INVISIBLE.sub("", "".join(letters))).split())


def folded(name: str) -> str:
    """What is left of a name for comparing it with another."""
    return unicodedata.normalize("NFC", re.sub(f"[{_SHAPING}]", "", name)).lower()


def changed(before: Seating, wanted: Seating) -> Seating:
    """The seating that a change leads to. Other players have their order asked again, and namesakes are refused."""
    if _namesakes(wanted) > _namesakes(before):  # the season would take them for one person
        raise GameError("namesakes")
    if before.ordered and wanted.setup.players != before.setup.players:
        joined = len(wanted.setup.players) > len(before.setup.players)  # a newcomer may have stopped at any time
        return replace(wanted, setup=replace(wanted.setup, left=()) if joined else wanted.setup, ordered=False)
    return wanted


def difference(before: Seating, after: Seating) -> str | None:
    """The name of what a change has changed. Of several things, it is the first that can move points."""
    for part in ("players", "left", "box", "adjustments", "waterproof", "rulings"):
        if getattr(before.setup, part) != getattr(after.setup, part):
            return part
    parts = ("counted", "tie_winner", "names", "ordered", "confirmed", "note")
    return next((part for part in parts if getattr(before, part) != getattr(after, part)), None)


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
