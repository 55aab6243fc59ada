"""`moutons backup`: saves all the games and the box as one file."""

import argparse
from pathlib import Path

from moutons.cli.options import add_data_dir_option, data_dir_from
from moutons.cli.output import echo, localize, warn
from moutons.scorer.words import gettext, ngettext


def add_options(parser: argparse.ArgumentParser) -> None:
    summary = gettext("the file to write, such as season.zip")
    parser.add_argument("file", type=Path, metavar=localize(gettext("FILE")), help=localize(summary))
    add_data_dir_option(parser)


def run(args: argparse.Namespace) -> int:
    from moutons.calibration.errors import DataFolderError
    from moutons.games.errors import BackupError
    from moutons.games.storage.backups.archive import back_up

    try:
        count = back_up(data_dir_from(args), args.file).count
    except (BackupError, DataFolderError) as error:
        warn(error)
        return 1
    echo(ngettext("{n} game and the box are in {file}.", "{n} games and the box are in {file}.", count, file=args.file))
    return 0
