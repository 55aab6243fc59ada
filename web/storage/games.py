"""A game as the server keeps it: the table that was photographed, and who sat round it."""

from __future__ import annotations

import threading
import unicodedata
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from moutons.scorer import Setup, SetupError
from moutons.scorer.setup import DEFAULT_SETUP
from moutons.scorer.terrain import COLOURS
from moutons.vision.inference.reading import Reading
from moutons.vision.pipeline import Scan, judge

LONGEST_NAME = 24


@dataclass(frozen=True)
class Seating:
    """What the players say of themselves."""

    setup: Setup = DEFAULT_SETUP
    names: Mapping[str, str] = field(default_factory=dict)  # by colour; a player of two colours is under the first
    confirmed: bool = False  # until it is, the page asks who played and nothing else

    def to_json(self) -> dict[str, Any]:
        return {"setup": self.setup.to_json(), "names": dict(self.names), "confirmed": self.confirmed}

    @classmethod
    def from_json(cls, data: object) -> Seating:
        """Raises `SetupError`."""
        match data:
            case {"setup": setup, "names": dict(names), "confirmed": bool(confirmed)}:
                if not names.keys() <= {colour.noun for colour in COLOURS}:
                    raise SetupError("names are given by colour")
                tidied = {colour: _tidy(name) for colour, name in names.items()}
                return cls(Setup.from_json(setup), {colour: name for colour, name in tidied.items() if name}, confirmed)
        raise SetupError("expected setup, names and confirmed")


def _tidy(name: object) -> str:
    if not isinstance(name, str) or len(name) > LONGEST_NAME:
        raise SetupError(f"a name is a text of at most {LONGEST_NAME} letters")
    return "".join(letter for letter in " ".join(name.split()) if unicodedata.category(letter) not in ("Cc", "Cs"))


@dataclass(frozen=True)
class Snapshot:
    """A stored photo, without its pixels."""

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
    photo: Snapshot
    reading: Reading | None  # None while no grid has been found
    table_version: int
    can_undo: bool
    _judging: AbstractContextManager[object] = field(default_factory=threading.Lock, compare=False, repr=False)

    @property
    def scan(self) -> Scan | None:
        """Every open screen asks for it at the same moment: one works it out, and the others wait."""
        with self._judging:
            return self._scan

    @cached_property
    def _scan(self) -> Scan | None:
        return None if self.reading is None else judge(self.reading, self.seating.setup)
