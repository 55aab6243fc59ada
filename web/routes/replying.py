"""What the page's routes share in replying: the type of each reply, and a game as the asking screen is to see it."""

from collections.abc import Callable
from typing import Any, TypeVar

from moutons.games.checks import is_check
from moutons.games.game import Game
from moutons.games.season import best_before
from moutons.games.storage.history import events_of
from moutons.web.context import context
from moutons.web.routes.devices import is_the_computer
from moutons.web.routes.forms import this_screen
from moutons.web.schemas.checks import for_check
from moutons.web.schemas.games import for_page
from moutons.web.schemas.history import count_changes

View = TypeVar("View", bound=Callable[..., object])

REPLY_TYPES: dict[Callable[..., object], object] = {}


def gives(reply: object) -> Callable[[View], View]:
    """Declares which of `schemas.replies` a route gives."""

    def declare(view: View) -> View:
        REPLY_TYPES[view] = reply
        return view

    return declare


def pulse() -> dict[str, Any]:
    return context().poll(this_screen()) | {"computer": is_the_computer()}


def for_screen(game: Game) -> dict[str, Any]:
    """A game or a check as the page gets it."""
    if is_check(game.id):
        return for_check(game)
    app, named = context(), game.final and game.seating.people and not game.sample
    stamp, reveal = app.database.revision, app.editor.reveals.playing(game.id)
    return for_page(game, best_before(reversed(app.repository.summaries()), game.id) if named else {}) | {
        "stamp": stamp,
        "changes": count_changes(events_of(app.database, game.id)),
        "names": list(app.players.games(but=game.id)),
        "party": None if game.seating.confirmed else _party(game.id),
        "reveal": reveal and {"id": reveal.id, "elapsed": reveal.elapsed, "seconds": app.editor.reveals.seconds},
    }


def _party(game_id: str) -> dict[str, Any] | None:
    """All that is not dealt afresh of the last game at this table, or else of the last game anywhere."""
    players, own = context().players, context().evening.past_of(this_screen(), game_id).own
    last = players.last_seating(own.__contains__) or players.last_seating(lambda other: other != game_id)
    if last is None:
        return None
    setup = last.setup.to_json()
    return {
        "people": {player: last.people.get(player) for player in last.setup.players},
        "paired": any("+" in player for player in last.setup.players),
        "waterproof": setup["waterproof"],
        "rulings": setup["rulings"],
    }
