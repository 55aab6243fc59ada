"""A game without its table, as lists and the season need it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from moutons.games.result import PlayerResult, Result
from moutons.games.seating import Seating

Status = Literal["final", "provisional", "sample", "no-tiles", "damaged"]


@dataclass(frozen=True)
class Summary:
    """What is stored of a game beside its table. No photo is decoded for it, and nothing is inferred."""

    id: str
    created: str  # ISO 8601
    versions: tuple[int, int]  # of its seating and its table
    photo: str  # the id of the first
    several: bool  # whether it has other photos
    sample: bool
    seating: Seating | None  # None if the game is damaged
    result: Result | None  # None while no grid has been found

    @property
    def status(self) -> Status:
        if self.seating is None:
            return "damaged"
        if self.sample:
            return "sample"
        return "no-tiles" if self.result is None else "final" if self.result.final else "provisional"

    @property
    def counts(self) -> bool:
        """Whether it is part of the season."""
        return self.status == "final"

    @cached_property
    def players(self) -> list[PlayerResult]:
        return self.result.players if self.result and not self.sample else []

    def name_of(self, player: PlayerResult) -> str | None:
        return self.seating.names.get(player.player.split("+")[0]) if self.seating else None
