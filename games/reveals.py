"""The reveals that are playing, so that every screen of a game shows the same moment. They are only kept in memory."""

import secrets
import time
from dataclasses import dataclass, field


@dataclass
class Reveal:
    """The count of one game, which begins when its winner is decided."""

    id: str = field(default_factory=lambda: secrets.token_hex(4))
    began: float = field(default_factory=time.monotonic)
    held: bool = False
    skipped: bool = False

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.began


class Reveals:
    def __init__(self) -> None:
        self.seconds: float = 11
        self._by_game: dict[str, Reveal] = {}

    def begin(self, game_id: str, held: bool = False) -> None:
        """One that is `held` waits for an answer to be given again, and is then begun anew."""
        playing = {game: each for game, each in self._by_game.items() if each.held or each.elapsed < self.seconds}
        self._by_game = playing | {game_id: Reveal(held=held)}

    def is_held(self, game_id: str) -> bool:
        reveal = self._by_game.get(game_id)
        return bool(reveal and reveal.held)

    def playing(self, game_id: str) -> Reveal | None:
        reveal = self._by_game.get(game_id)
        return reveal if reveal and reveal.elapsed < self.seconds and not (reveal.skipped or reveal.held) else None

    def skip(self, game_id: str) -> None:
        if reveal := self._by_game.get(game_id):
            reveal.skipped = True

    def skipped(self, game_id: str | None) -> str | None:
        """The id of a game's last reveal, if someone has skipped it."""
        reveal = self._by_game.get(game_id or "")
        return reveal.id if reveal and reveal.skipped else None
