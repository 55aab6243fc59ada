"""The verdict on one enclosure, with its evidence: data for a page to draw and translate."""

from typing import Any, Literal, NamedTuple

from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.scoring.gaps import Gap, edge_to_json
from moutons.scorer.scoring.threats import Threat

PondStatus = Literal[
    "counts",
    "guarded",  # it counts: there is a fisherman, but a warden protects the pond
    "open",
    "fisherman",
]
ForestStatus = Literal[
    "quiet",  # no wolf is known there
    "guarded",  # there is a wolf, but a hunter protects the forest
    "wolf",
]


class Pond(NamedTuple):
    """A pond that borders an enclosure."""

    id: int  # its place in `Score.ponds`
    status: PondStatus
    fish: int  # those counted so far, whether or not anyone gains them
    sides: tuple[Edge, ...]
    gaps: tuple[Edge, ...]
    fishermen: tuple[Cell, ...]
    wardens: tuple[Cell, ...]
    strangers: tuple[Cell, ...]  # characters not yet identified
    uncounted: tuple[Cell, ...]  # tiles whose fish are not yet counted
    first: tuple[Cell, ...] = ()  # the wardens who are known to have come before the fisherman
    later: tuple[Cell, ...] = ()  # and after him


class Forest(NamedTuple):
    """A forest that borders an enclosure."""

    id: int  # its place in `Score.forests`
    status: ForestStatus
    sides: tuple[Edge, ...]
    wolves: tuple[Cell, ...]
    hunters: tuple[Cell, ...]
    strangers: tuple[Cell, ...]
    first: tuple[Cell, ...] = ()  # the hunters who are known to have come before the wolf
    later: tuple[Cell, ...] = ()  # and after him


class Verdict(NamedTuple):
    """What one enclosure is worth, and why."""

    id: int  # its place in `Score.enclosures`
    colour: str
    sheep: int
    fish: int  # those it gains: none while it is open
    sides: tuple[Edge, ...]  # one for each sheep, in reading order
    gaps: tuple[Gap, ...]
    threats: tuple[Threat, ...]  # the nearest first
    forests: tuple[Forest, ...]
    ponds: tuple[Pond, ...]
    parts: tuple[tuple[Edge, ...], ...]  # the sides of each field that waterproof wool joins; empty if it joins none
    joined_by: tuple[Pond, ...]
    best_id: int | None  # its colour's best enclosure; None if the colour has none that counts

    @property
    def closed(self) -> bool:
        return not self.gaps

    @property
    def cancelled(self) -> bool:
        """Whether a wolf borders it, be it open or closed."""
        return bool(self.threats)

    @property
    def best(self) -> bool:
        return self.best_id == self.id

    @property
    def points(self) -> int:
        """What it scores if it is its colour's best."""
        return self.sheep + self.fish if self.closed and not self.cancelled else 0

    @property
    def status(self) -> Literal["best", "beaten", "cancelled", "open"]:
        if not self.closed:
            return "open"
        if self.cancelled:
            return "cancelled"
        return "best" if self.best else "beaten"

    def fences(self) -> list[Edge]:
        """The half diagonals where it ends, each named by the side that starts at its corner."""
        inside = set(self.sides)
        ends = [(row, col, side.turned(n), side.turned(2 * n - 1)) for row, col, side in self.sides for n in (0, 1)]
        return [(row, col, corner) for row, col, corner, beside in ends if (row, col, beside) not in inside]

    def to_json(self) -> dict[str, Any]:
        plain = "id", "colour", "status", "points", "sheep", "fish", "closed", "cancelled", "best", "best_id"
        return {name: getattr(self, name) for name in plain} | {
            "sides": [edge_to_json(side) for side in self.sides],
            "gaps": [edge_to_json(gap.side) for gap in self.gaps],
            "remedies": [gap.to_json() for gap in self.gaps],
            "threats": [threat.to_json() for threat in self.threats],
            # A pond or forest may border many enclosures, so its sides are given once, in the score.
            "forests": [{"id": forest.id, "status": forest.status} for forest in self.forests],
            "ponds": [{"id": pond.id, "status": pond.status, "fish": pond.fish} for pond in self.ponds],
            "parts": [[edge_to_json(side) for side in part] for part in self.parts],
            "joined_by": [pond.id for pond in self.joined_by],
        }


def wild_to_json(wild: Pond | Forest) -> dict[str, Any]:
    data = wild._asdict()
    for name, value in data.items():
        if isinstance(value, tuple):
            data[name] = [edge_to_json(place) if name in ("sides", "gaps") else list(place) for place in value]
    return data
