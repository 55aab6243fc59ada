"""`moutons restore`: puts the games and the box of a backup in the data folder."""

import argparse
from pathlib import Path

from moutons.cli.options import add_data_dir_option, data_dir_from
from moutons.cli.output import echo, localize, warn
from moutons.scorer.words import gettext, ngettext


def add_options(parser: argparse.ArgumentParser) -> None:
    summary = gettext("a file that `moutons backup` wrote")
    parser.add_argument("file", type=Path, metavar=localize(gettext("FILE")), help=localize(summary))
    summary = gettext("replace the games and the box that are there; they are kept as a backup")
    parser.add_argument("--replace", action="store_true", help=localize(summary))
    add_data_dir_option(parser)


def run(args: argparse.Namespace) -> int:
    from moutons.calibration.errors import DataFolderError
    from moutons.games.errors import BackupError
    from moutons.games.storage.backups.restoring import restore
    from moutons.games.storage.schema import locked

    try:
        with locked(folder := data_dir_from(args)):
            count, kept = restore(folder, args.file, args.replace)
    except (BackupError, DataFolderError) as error:
        running = isinstance(error, DataFolderError) and error.fault == "running"
        warn(
            gettext("Moutons is running. Stop it, or restore from its page: Past games, Backups.") if running else error
        )
        return 1
    echo(ngettext("{n} game and the box were restored.", "{n} games and the box were restored.", count))
    for path in kept:
        echo(gettext("What was there is kept in {file}.", file=path))
    return 0
