"""The options that several commands share."""

import argparse
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import platformdirs

from moutons.cli.output import localize, localize_error, message_of
from moutons.scorer import BoardError, Rulings, Setup, SetupError
from moutons.scorer.board.board import Cell
from moutons.scorer.notation.comments import read_adjustments
from moutons.scorer.notation.setup_line import option_for, read_options
from moutons.scorer.rulings import READINGS, RULINGS
from moutons.scorer.words import gettext, quoted, template
from moutons.translations import LANGUAGES

_SETUP_OPTIONS = ("players", "left", "box", "waterproof", *RULINGS)


class UsageError(Exception):
    """Options that cannot be obeyed. `main` prints the cause and exits with status 2."""


def bad_value(text: str) -> argparse.ArgumentTypeError:
    """The error with which an option's `type` refuses its value."""
    return argparse.ArgumentTypeError(localize_error(text))


def add_language_option(parser: argparse.ArgumentParser) -> None:
    summary = gettext("the language (default: the system's in a terminal, else English); JSON is always English")
    parser.add_argument("--lang", choices=LANGUAGES, help=localize(summary))


def language_in(arguments: Sequence[str]) -> str | None:
    """The value of `--lang`, read ahead of the other options, whose help and errors are in that language."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--lang", nargs="?")
    language: str | None = parser.parse_known_args(arguments)[0].lang
    return language if language in LANGUAGES else None


def add_setup_options(parser: argparse.ArgumentParser) -> None:
    game = parser.add_argument_group(localize(gettext("the game")))
    game.add_argument(
        "--players",
        type=_names,
        action="extend",
        metavar=localize(gettext("COLOURS")),
        help=localize(
            gettext("who plays, such as red,blue,yellow; red+blue is one player with two colours (default: all four)")
        ),
    )
    game.add_argument(
        "--left",
        type=_names,
        action="extend",
        metavar=localize(gettext("COLOURS")),
        help=localize(gettext("who stopped playing, in order")),
    )
    game.add_argument(
        "--box",
        type=_names,
        action="extend",
        metavar=localize(gettext("COLOUR")),
        help=localize(gettext("who holds the moo box")),
    )
    game.add_argument(
        "--waterproof", action="store_true", help=localize(gettext("join a colour's enclosures across ponds"))
    )
    house = parser.add_argument_group(
        localize(gettext("house rules")), localize(gettext("Each takes the other reading of a disputed rule."))
    )
    for ruling in RULINGS:
        house.add_argument(option_for(ruling), action="store_true", help=localize(READINGS[ruling][True]))


def setup_from(args: argparse.Namespace) -> Setup:
    """The set-up that the options describe. Raises `UsageError` if they contradict each other."""
    if args.box is not None and len(args.box) != 1:
        raise UsageError(gettext("--box takes one colour: one player holds the moo box"))
    try:
        return Setup(
            players=Setup().players if args.players is None else tuple(args.players),
            left=tuple(args.left or ()),
            box=args.box[0] if args.box else None,
            waterproof=args.waterproof,
            rulings=Rulings(**{ruling: getattr(args, ruling) for ruling in RULINGS}),
        )
    except SetupError as error:
        raise UsageError(message_of(error)) from None


def setup_with_board(args: argparse.Namespace, board: str | bytes) -> Setup:
    """The set-up of a board's own line, overridden by the command's options. Raises `BoardError`."""
    (own, number), adjustments = read_options(board), tuple(read_adjustments(board))
    given = {name: value for name in _SETUP_OPTIONS if (value := getattr(args, name)) not in (None, False)}
    try:
        return replace(setup_from(argparse.Namespace(**vars(args) | own | given)), adjustments=adjustments)
    except (UsageError, SetupError) as error:
        text = (
            template("a set-up that agrees with the command's, but {cause}")
            if given
            else template("a sound set-up, but {cause}")
        )
        raise BoardError(gettext(text, cause=message_of(error)), number) from None


def add_data_dir_option(parser: argparse.ArgumentParser) -> None:
    summary = localize(gettext("the folder of stored data (default: MOUTONS_DATA_DIR, else your own data folder)"))
    parser.add_argument("--data-dir", metavar=localize(gettext("DIR")), help=summary)


def data_dir_from(args: argparse.Namespace) -> Path:
    named = args.data_dir or os.environ.get("MOUTONS_DATA_DIR")
    return Path(named).expanduser() if named else platformdirs.user_data_path("moutons", appauthor=False)


def add_explain_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--explain",
        type=_cell,
        metavar=localize(gettext("ROW,COL")),
        help=localize(gettext("tell the story of one tile's enclosures")),
    )


def _cell(text: str) -> Cell:
    match = re.fullmatch(r"\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*", text)
    if not match:
        raise bad_value(
            gettext("expected a row and a column, counted from 0, such as 2,3, not {text}", text=quoted(text))
        )
    return int(match[1]), int(match[2])


def add_corners_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--corners",
        type=_corners,
        metavar="X,Y,X,Y,X,Y,X,Y",
        help=localize(gettext("the four corners of any one tile, in pixels, when the grid is not found or is wrong")),
    )


def _corners(text: str) -> list[tuple[float, float]]:
    numbers = [float(number) for number in re.findall(r"-?[0-9]+(?:\.[0-9]+)?", text)]
    if len(numbers) != 8 or re.search("[a-zA-Z]", text):
        raise bad_value(gettext("expected eight numbers, the x and y of four corners, not {text}", text=quoted(text)))
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _names(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", "+".join(part.strip() for part in text.split("+")))
