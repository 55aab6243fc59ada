"""A game without its table, as lists and the season need it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timezone
from functools import cached_property
from typing import Any, Literal

from moutons.games.result import PlayerResult, Result
from moutons.games.seating import Seating

Status = Literal["final", "provisional", "sample", "no-tiles", "damaged"]


def dated(moment: datetime | None = None) -> str:
    """A moment as it is stored, by default this one."""
    return (moment or datetime.now()).astimezone(timezone.utc).isoformat(timespec="seconds")


def timestamp_of(created: str) -> float:
    """A stored date in seconds since 1970. A damaged one is 0."""
    with suppress(ValueError, TypeError):
        return datetime.fromisoformat(created).timestamp()
    return 0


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
    confirmed: bool

    @property
    def timestamp(self) -> float:
        return timestamp_of(self.created)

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

    def to_json(self) -> dict[str, Any]:
        """The game in a list, for other programs."""
        seating, result = self.seating or Seating(), self.result
        return {
            "id": self.id,
            "created": self.created,
            "status": self.status,
            "final": bool(result and result.final),
            "confirmed": self.confirmed,
            "by_hand": bool(seating.counted),
            "setup": seating.setup.to_json(),
            "names": dict(seating.names),
            "note": seating.note,
            "totals": result.totals if result else None,
            "winners": list(result.winners) if result else None,
        }
