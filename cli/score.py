"""`moutons score`: scores boards written in the notation."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from moutons.cli.drawings import check_output, save_drawing
from moutons.cli.explain import explain, verdicts_about
from moutons.cli.options import UsageError, add_setup_options, bad_value, setup_from, setup_with_board
from moutons.cli.output import echo, echo_json, localize, message_of, warn
from moutons.cli.report import caption, format_score, notable_verdicts
from moutons.cli.streams import read_input
from moutons.scorer import Board, BoardError, Score, parse_board, score
from moutons.scorer.board.board import Cell
from moutons.scorer.drawing.svg import draw_board
from moutons.scorer.notation.text import MAX_BYTES
from moutons.scorer.words import gettext, printable, quoted, reason_of

T = TypeVar("T")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "boards",
        nargs="+",
        metavar=localize(gettext("BOARD")),
        help=localize(gettext("a text file, or - for standard input")),
    )
    parser.add_argument("--json", action="store_true", help=localize(gettext("print one JSON object a line")))
    parser.add_argument(
        "--explain",
        type=_cell,
        metavar=localize(gettext("ROW,COL")),
        help=localize(gettext("tell the story of one tile's enclosures")),
    )
    parser.add_argument(
        "--svg", type=Path, metavar=localize(gettext("FILE")), help=localize(gettext("draw the board and its verdicts"))
    )
    add_setup_options(parser)


def run(args: argparse.Namespace) -> int:
    setup_from(args)  # options that contradict each other are wrong usage, whatever the boards
    if args.svg:
        check_output("--svg", args.svg)
        if len(args.boards) > 1:
            raise UsageError(gettext("--svg draws one board: name only one"))

    done = []
    for number, name in enumerate(args.boards):
        if len(args.boards) > 1 and not args.json:
            echo("\n" * (number > 0) + f"== {printable(name)}")
        if game := load(name, args.json, lambda data: (parse_board(data), setup_with_board(args, data))):
            _print(name, game[0], result := score(*game), args)
        done.append(game is not None and (not args.svg or _draw(game[0], result, args)))
    return 0 if all(done) else 1


def _cell(text: str) -> Cell:
    match = re.fullmatch(r"\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*", text)
    if not match:
        raise bad_value(
            gettext("expected a row and a column, counted from 0, such as 2,3, not {text}", text=quoted(text))
        )
    return int(match[1]), int(match[2])


def load(name: str, as_json: bool, parse: Callable[[bytes], T]) -> T | None:
    """What a board's file holds, or None once the reason has been printed."""
    failure: dict[str, Any]
    try:
        return parse(_read(name))
    except BoardError as error:
        failure = {"error": error.code, "text": message_of(error), "line": error.line, "tile": error.tile}
    except OSError as error:
        text = gettext("cannot read this file ({reason}): check its name", reason=reason_of(error))
        failure = {"error": "unreadable", "text": text}
    if as_json:
        echo_json({"file": name, **failure})
    else:
        warn(failure["text"], about=name)
    return None


def _read(name: str) -> bytes:
    """A file's bytes, or standard input's, up to one past the limit: enough for the board to be refused."""
    if name == "-":
        return read_input(MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _print(name: str, board: Board, result: Score, args: argparse.Namespace) -> None:
    if args.json:
        explained = {"explained": [each.id for each in verdicts_about(result, args.explain)]} if args.explain else {}
        echo_json({"file": name, **result.to_json(), **explained})
    else:
        story = [explain(board, result, args.explain)] if args.explain else []
        echo("\n\n".join([format_score(result, result.questions, result.warnings, result.certain), *story]))


def _draw(board: Board, result: Score, args: argparse.Namespace) -> bool:
    if args.explain:
        verdicts = verdicts_about(result, args.explain)
    else:  # open fields sprawl and would crowd the picture, so they are shown only for a colour with no points
        verdicts = [each for each in notable_verdicts(result) if each.closed or not result.points[each.colour]]
    lines = caption(result)
    return save_drawing(args.svg, draw_board(board, verdicts, lines, title=" ".join(lines)).encode())
