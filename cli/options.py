"""The options that several commands share."""

import argparse
import os
import re
from pathlib import Path

import platformdirs

from moutons.scorer import Rulings, Setup, SetupError
from moutons.scorer.rulings import READINGS, RULINGS


class UsageError(Exception):
    """Options that cannot be obeyed. `main` prints the cause and exits with status 2."""


def add_setup_options(parser: argparse.ArgumentParser) -> None:
    game = parser.add_argument_group("the game")
    game.add_argument(
        "--players",
        type=_names,
        action="extend",
        metavar="COLOURS",
        help="who plays, such as red,blue,yellow; red+blue is one player with two colours (default: all four)",
    )
    game.add_argument("--left", type=_names, action="extend", metavar="COLOURS", help="who stopped playing, in order")
    game.add_argument("--box", type=_names, action="extend", metavar="COLOUR", help="who holds the moo box")
    game.add_argument("--waterproof", action="store_true", help="join a colour's enclosures across ponds")
    house = parser.add_argument_group("house rules", "Each takes the other reading of a disputed rule.")
    for ruling in RULINGS:
        house.add_argument(option_for(ruling), action="store_true", help=READINGS[ruling][True])


def option_for(ruling: str) -> str:
    return "--" + ruling.replace("_", "-")


def setup_from(args: argparse.Namespace) -> Setup:
    """The set-up that the options describe. Raises `UsageError` if they contradict each other."""
    if args.box is not None and len(args.box) != 1:
        raise UsageError("--box takes one colour: one player holds the moo box")
    try:
        return Setup(
            players=Setup().players if args.players is None else tuple(args.players),
            left=tuple(args.left or ()),
            box=args.box[0] if args.box else None,
            waterproof=args.waterproof,
            rulings=Rulings(**{ruling: getattr(args, ruling) for ruling in RULINGS}),
        )
    except SetupError as error:
        raise UsageError(str(error)) from None


def add_data_dir_option(parser: argparse.ArgumentParser) -> None:
    summary = "the folder of stored data (default: MOUTONS_DATA_DIR, else your own data folder)"
    parser.add_argument("--data-dir", metavar="DIR", help=summary)


def data_dir_from(args: argparse.Namespace) -> Path:
    named = args.data_dir or os.environ.get("MOUTONS_DATA_DIR")
    return Path(named).expanduser() if named else platformdirs.user_data_path("moutons", appauthor=False)


def add_corners_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--corners",
        type=_corners,
        metavar="X,Y,X,Y,X,Y,X,Y",
        help="the four corners of any one tile, in pixels, when the grid is not found or is wrong",
    )


def _corners(text: str) -> list[tuple[float, float]]:
    numbers = [float(number) for number in re.findall(r"-?[0-9]+(?:\.[0-9]+)?", text)]
    if len(numbers) != 8 or re.search("[a-zA-Z]", text):
        raise argparse.ArgumentTypeError(f"expected eight numbers, the x and y of four corners, not {text!r}")
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _names(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", re.sub(r"\s*\+\s*", "+", text))
