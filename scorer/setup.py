"""What the table cannot show: who played, who stopped when, and by which rules."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from moutons.scorer.board.terrain import COLOURS, Terrain
from moutons.scorer.rulings import RULINGS, Rulings
from moutons.scorer.words import flocks_named, gettext, joined, quoted, template

_COLOURS = {colour.noun: colour for colour in COLOURS}
MAX_ADJUSTMENT, MAX_REASON_LENGTH = 999, 80
COLOUR_NAMES = {
    **{name: name for name in _COLOURS},
    **{"rouge": "red", "bleu": "blue", "bleue": "blue", "jaune": "yellow", "noir": "black", "noire": "black"},
    **{"rose": "red", "pink": "red"},  # as the red flock's fields look
}


class SetupError(ValueError):
    """A set-up that names something unknown, or contradicts itself."""


@dataclass(frozen=True)
class Adjustment:
    """Points that a player gains or loses outside the rules, such as a penalty. Raises `SetupError`."""

    player: str
    points: int
    reason: str = ""

    def __post_init__(self) -> None:
        if type(self.points) is not int or not 0 < abs(self.points) <= MAX_ADJUSTMENT:
            raise SetupError(gettext("an adjustment is of 1 to {n} points, more or fewer", n=MAX_ADJUSTMENT))
        if len(self.reason) > MAX_REASON_LENGTH:
            raise SetupError(gettext("a reason has at most {n} letters", n=MAX_REASON_LENGTH))
        object.__setattr__(self, "reason", " ".join(self.reason.split()))


@dataclass(frozen=True)
class Setup:
    """A game's players, their order of leaving, and its rules. Raises `SetupError`.

    A player is named by their colour, "red", or by their two colours, "red+blue". Names may be English or French, in
    any case, and are kept in English. Outside `players`, either colour of a player stands for the player.
    """

    players: tuple[str, ...] = tuple(_COLOURS)
    left: tuple[str, ...] = ()  # in the order in which they stopped
    box: str | None = None  # who holds the moo box
    waterproof: bool = False
    rulings: Rulings = Rulings()  # noqa: RUF009, for it is frozen
    adjustments: tuple[Adjustment, ...] = ()

    def __post_init__(self) -> None:
        players = [_colours_in(name) for name in _names("players", self.players)]
        if not players:
            raise SetupError(gettext("nobody plays: name at least one colour"))
        if twice := _repeated([colour for colours in players for colour in colours]):
            raise SetupError(gettext("{player} is named twice among the players", player=flocks_named(twice)))
        object.__setattr__(self, "players", tuple("+".join(colours) for colours in players))

        object.__setattr__(
            self, "left", tuple(self._player(name, gettext("leave")) for name in _names("left", self.left))
        )
        if twice := _repeated(self.left):
            raise SetupError(gettext("{player} leaves twice", player=flocks_named(twice)))
        if self.box is not None:
            object.__setattr__(self, "box", self._player(self.box, gettext("hold the moo box")))
        adjusted = (
            replace(each, player=self._player(each.player, gettext("be adjusted"))) for each in self.adjustments
        )
        object.__setattr__(self, "adjustments", tuple(adjusted))

    def _player(self, name: object, action: str) -> str:
        colours = _colours_in(name)
        for player in self.players:
            if set(colours) <= set(player.split("+")):
                return player
        text = template("{player} is not playing, so cannot {action} (the players are {players})")
        players = joined(", ", map(flocks_named, self.players))
        raise SetupError(gettext(text, player=flocks_named("+".join(colours)), action=action, players=players))

    @cached_property
    def flocks(self) -> Mapping[str, tuple[Terrain, ...]]:
        """Each player's colours."""
        return {player: tuple(_COLOURS[name] for name in player.split("+")) for player in self.players}

    @cached_property
    def colours(self) -> tuple[Terrain, ...]:
        """The colours that are played."""
        return tuple(colour for colour in COLOURS if any(colour in flocks for flocks in self.flocks.values()))

    def to_json(self) -> dict[str, Any]:
        fields = {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}
        return {name: value for name, value in fields.items() if value or name != "adjustments"}

    @classmethod
    def from_json(cls, data: object) -> "Setup":
        """Read what `to_json` gives. A missing key takes its default; anything else amiss raises `SetupError`."""
        import msgspec  # which scoring does not need

        try:
            given, setup = msgspec.convert(data, dict[str, Any]), msgspec.convert(data, cls)
        except msgspec.ValidationError as error:
            raise error.__cause__ or SetupError(str(error)) from None
        if unknown := [*given.keys() - asdict(setup).keys(), *{*given.get("rulings", ())} - {*RULINGS}]:
            raise SetupError(f"{quoted(min(unknown))} is not known in a set-up")
        return setup


def _names(what: str, names: object) -> list[object]:
    if not isinstance(names, list | tuple):
        raise SetupError(f'{what} must be a list of colours, such as ["red", "blue"]')
    return list(names)


def _colours_in(name: object) -> list[str]:
    words = [word.strip().lower() for word in name.split("+")] if isinstance(name, str) else [""]
    if not all(word in COLOUR_NAMES for word in words):
        text = template("{name} is not a colour: expected red, blue, yellow or black (rouge, bleu, jaune, noir)")
        raise SetupError(gettext(text, name=quoted(name)))
    if len(words) > 2:
        raise SetupError(gettext("a player keeps one colour or two, never more"))
    return [COLOUR_NAMES[word] for word in words]


def _repeated(names: Sequence[str]) -> str | None:
    return next((name for place, name in enumerate(names) if name in names[:place]), None)


DEFAULT_SETUP = Setup()
