"""`moutons games`: lists the stored games."""

import argparse
from datetime import datetime
from typing import TYPE_CHECKING

from moutons.cli.options import add_data_dir_option, data_dir_from
from moutons.cli.output import echo, echo_json, localize, warn
from moutons.scorer.words import flocks_named, gettext, printable

if TYPE_CHECKING:
    from moutons.games.summary import Summary

_STATUSES = {
    "final": gettext("final"),
    "confirmed": gettext("confirmed"),
    "provisional": gettext("provisional"),
    "sample": gettext("sample"),
    "no-tiles": gettext("no tiles"),
    "damaged": gettext("damaged"),
}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=localize(gettext("print one JSON object a line")))
    add_data_dir_option(parser)


def run(args: argparse.Namespace) -> int:
    from moutons.calibration.errors import DataFolderError
    from moutons.games.storage.repository import Repository
    from moutons.games.storage.schema import read_games

    try:
        with read_games(data_dir_from(args)) as database:
            games = Repository(database).summaries()
    except DataFolderError as error:
        warn(error)
        return 1
    for game in games:
        if args.json:
            echo_json(game.to_json())
        else:
            echo(_line(game))
    if not games:
        warn(gettext("No games are stored in {folder}.", folder=data_dir_from(args)))
    return 0


def _line(game: "Summary") -> str:
    """A game's id, date, status and totals, the highest first. A winner has a star."""
    when = datetime.fromtimestamp(game.timestamp).strftime("%Y-%m-%d %H:%M")
    totals = [
        f"{printable(game.name_of(each) or localize(flocks_named(each.player)))} {each.total}"
        + "*" * (each.won and game.counts)
        for each in sorted(game.players, key=lambda each: (each.total, each.won), reverse=True)
    ]
    status = localize(_STATUSES["confirmed" if game.confirmed and game.counts else game.status])
    return f"{game.id}  {when}  {status:11}  {', '.join(totals)}".rstrip()
