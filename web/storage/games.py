"""A game as the server keeps it: the table that was photographed, and who sat round it."""

from __future__ import annotations

import threading
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from moutons.scorer import Setup, SetupError
from moutons.scorer.board.terrain import COLOURS
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.vision.draw.mosaic import Mosaic
from moutons.vision.inference.log import Log
from moutons.vision.inference.scan import Scan, infer
from moutons.vision.inference.standing_flaws import standing_layouts
from moutons.vision.inference.table import Layer, Table
from moutons.vision.tiles.observation import Observation

MAX_NAME_LENGTH = 24


@dataclass(frozen=True)
class Seating:
    """What the players say of themselves."""

    setup: Setup = DEFAULT_SETUP
    names: Mapping[str, str] = field(default_factory=dict)  # by colour; a player of two colours is under the first
    confirmed: bool = False  # until it is, the page asks who played and nothing else
    ordered: bool = False  # whether `setup.left` is the whole order of leaving, even if it is empty

    @property
    def settled(self) -> bool:
        """A lone player has nobody to stop before."""
        return self.confirmed and (self.ordered or len(self.setup.players) == 1)

    @property
    def people(self) -> dict[str, str]:
        """The name of each player who has one. A flock that was unticked keeps its name, but is nobody."""
        named = {player: self.names.get(player.split("+")[0]) for player in self.setup.players}
        return {player: name for player, name in named.items() if name}

    def to_json(self) -> dict[str, Any]:
        answered = {"confirmed": self.confirmed, "ordered": self.ordered}
        return {"setup": self.setup.to_json(), "names": dict(self.names), **answered}

    @classmethod
    def from_json(cls, data: object) -> Seating:
        """A game of format 1 lacks `ordered`: only an order that was entered shows that it was thought of."""
        match data:
            case {"setup": settings, "names": dict(names), "confirmed": bool(confirmed), **more}:
                if not names.keys() <= {colour.noun for colour in COLOURS}:
                    raise SetupError("names are given by colour")
                setup, tidied = Setup.from_json(settings), {colour: tidy(name) for colour, name in names.items()}
                ordered = more.get("ordered", confirmed and bool(setup.left))
                if isinstance(ordered, bool):
                    return cls(setup, {colour: name for colour, name in tidied.items() if name}, confirmed, ordered)
        raise SetupError("expected setup, names, confirmed and ordered")


def tidy(name: object) -> str:
    """Raises `SetupError`."""
    if not isinstance(name, str) or len(name) > MAX_NAME_LENGTH:
        raise SetupError(f"a name is a text of at most {MAX_NAME_LENGTH} letters")
    return "".join(letter for letter in " ".join(name.split()) if unicodedata.category(letter) not in ("Cc", "Cs"))


@dataclass(frozen=True)
class Upload:
    """A photo that has been observed, ready to be stored. Of a video, it is the first frame that is kept."""

    name: str
    sample: bool
    jpeg: bytes
    observation: Observation
    views: Sequence[tuple[Layer, bytes]] = ()  # if it has several, or a place of its own: each with its JPEG


@dataclass(frozen=True)
class StoredPhoto:
    """Without its pixels."""

    id: str
    name: str  # of the file that was sent
    size: tuple[int, int]  # of the full-size photo
    sample: bool


@dataclass(frozen=True)
class Game:
    """Each version grows with every change. There are two, so that one person can type names while another answers."""

    id: str
    created: str  # ISO 8601
    seating: Seating
    seating_version: int
    photo: StoredPhoto  # the first
    files: tuple[str, ...]  # the names of those that make the table
    table: Table
    log: Log
    table_version: int
    amendments: int  # how many the box had had when the table was observed
    _inferring: AbstractContextManager[object] = field(default_factory=threading.Lock, compare=False, repr=False)

    @property
    def scan(self) -> Scan | None:
        """Every open screen asks for it at the same moment: one works it out. None while no grid has been found."""
        with self._inferring:
            return self._scan

    @property
    def final(self) -> bool:
        """Whether nothing is left to ask, of the table or of the players."""
        return self.scan is not None and self.scan.certain and self.seating.settled

    @cached_property
    def mosaic(self) -> Mosaic | None:
        """What the page shows in place of the photo, once there are several and it is known which layout is meant."""
        return Mosaic(self.table) if self.table.layers[1:] and not standing_layouts(self.table) else None

    @cached_property
    def _scan(self) -> Scan | None:
        return infer(self.table, self.log, self.seating.setup) if self.table.cells else None
