"""What other programs send and get. docs/openapi.json describes it."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from moutons.games.errors import GameError
from moutons.games.game import Game
from moutons.games.seating import Seating, changed
from moutons.scorer import Adjustment, Setup, SetupError
from moutons.vision.errors import PhotoError
from moutons.vision.inference.scan import with_sources
from moutons.web.schemas.requests import CellFace


class SetupPatch(Struct, forbid_unknown_fields=True):
    players: list[str] | UnsetType = UNSET
    left: list[str] | UnsetType = UNSET
    box: str | UnsetType | None = UNSET
    waterproof: bool | UnsetType = UNSET
    rulings: dict[str, bool] | UnsetType = UNSET
    adjustments: list[Adjustment] | UnsetType = UNSET


class GamePatch(SetupPatch, forbid_unknown_fields=True):
    """The keys of the set-up may also come within `setup`, as a game has them."""

    setup: SetupPatch | UnsetType = UNSET
    names: dict[str, str | None] = {}
    note: str | UnsetType = UNSET
    created: Annotated[datetime, Meta(tz=True)] | UnsetType = UNSET

    def applied_to(self, before: Seating, spelt: Callable[[Seating], Mapping[str, str]]) -> Seating:
        """The seating after it. What it leaves out stays, but for what belonged to a player who is gone."""
        everything = msgspec.to_builtins(self)
        given = {key: value for key, value in everything.items() if key in SetupPatch.__struct_fields__}
        given = everything.get("setup", {}) | given
        try:
            players = Setup.from_json({"players": given.get("players", before.setup.players)}).players
            # The moo box and an adjustment go with a player's first colour, as a name does.
            heirs = {old: new for old in before.setup.players for new in players if old.split("+")[0] in new}
            adjustments = [each for each in before.setup.adjustments if each.player in heirs]
            kept = {
                "left": [player for player in before.setup.left if player in players],
                "box": heirs.get(before.setup.box or ""),
                "adjustments": [asdict(replace(each, player=heirs[each.player])) for each in adjustments],
            }
            rulings = asdict(before.setup.rulings) | given.get("rulings", {})
            seating = replace(
                before,
                setup=Setup.from_json(before.setup.to_json() | kept | given | {"rulings": rulings}),
                names={**before.names, **{colour: name or "" for colour, name in self.names.items()}},
                note=everything.get("note", before.note),
                confirmed=before.confirmed or "players" in given or "left" in given,
                ordered=before.ordered or "left" in given,
            )
            seen = replace(before, setup=seating.setup) if "left" in given else before  # the order is of these players
            return changed(seen, replace(seating, names=spelt(seating)))
        except SetupError as error:
            raise GameError("bad-request", text=str(error)) from None


class Tile(CellFace, forbid_unknown_fields=True):
    row: int
    col: int


class Tiles(Struct, forbid_unknown_fields=True):
    tiles: Annotated[list[Tile], Meta(min_length=1)]
    version: int | None = None  # of the game that the rows and columns were read from


def for_programs(game: Game) -> dict[str, Any]:
    extras: dict[str, Any] = {
        "id": game.id,
        "created": game.created,
        "setup": game.seating.setup.to_json(),
        "names": game.seating.names,
        "note": game.seating.note,
        "final": game.final,
        "confirmed": game.confirmed,
        "by_hand": game.by_hand,
        "version": game.table_version,
    }
    if game.by_hand and (result := game.result):
        return extras | {"totals": result.totals, "winners": list(result.winners)}
    if (scan := game.scan) is None:
        raise PhotoError("no-tiles", "no-grid", "No tiles were found in this game's photo. Retake it on the page.")
    if game.table.layers[1:] or game.table.layers[0].frame is not None:
        scan = with_sources(scan, game.table, [True] * len(game.files))
        extras["photos"] = [{"photo": name, "merged": True} for name in game.files]
    return {"photo": game.files[0], **scan.to_json(), **extras}
