"""What the stored results add up to. A player is a name, since the colours are dealt afresh for each game."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile

from moutons.games.result import PlayerResult
from moutons.games.summary import Summary


@dataclass
class Standing:
    """One player's season."""

    name: str
    games: int = 0
    points: int = 0
    best: int = 0  # enclosure
    won: list[str] = field(default_factory=list)  # when, be it alone or not

    @property
    def average(self) -> float:
        return self.points / self.games

    @property
    def merit(self) -> tuple[int, float]:
        return len(self.won), self.average


def between(games: Iterable[Summary], start: float, end: float) -> list[Summary]:
    """The games from `start` until `end`, in seconds since 1970: only a viewer's device knows when its days begin."""
    return [game for game in games if start <= game.timestamp < end]


def standings(games: Iterable[Summary]) -> list[Standing]:
    """The named players of the games that count, by wins and then by average."""
    players: dict[str, Standing] = {}
    for game in games:
        for name in set(map(game.name_of, game.players)) if game.counts else ():
            if name:
                # A name that was given to two flocks has still played one game.
                own = [each for each in game.players if game.name_of(each) == name]
                player = players.setdefault(name, Standing(name))
                player.games += 1
                player.points += max(each.total for each in own)
                player.best = max(player.best, *(each.best for each in own))
                player.won += [game.created] * any(each.won for each in own)
    by_name = sorted(players.values(), key=lambda player: (player.name.casefold(), player.name))
    return sorted(by_name, key=lambda player: player.merit, reverse=True)


def best_before(games: Iterable[Summary], game_id: str) -> dict[str, int]:
    """Each named player's best enclosure in the games before this one, of games that come oldest first."""
    earlier = takewhile(lambda game: game.id != game_id, games)
    return {player.name: player.best for player in standings(earlier) if player.best}


def record(games: Iterable[Summary]) -> tuple[Summary, PlayerResult] | None:
    """The best enclosure of all, named or not, of games that come oldest first. To equal a record is not to take it."""
    held = [(game, each) for game in games if game.counts for each in game.players if each.best]
    return max(held, key=lambda each: each[1].best, default=None)
