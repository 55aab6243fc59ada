"""`moutons score`: scores boards written in the notation."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from moutons.cli.drawings import check_output, save_drawing
from moutons.cli.explain import explain, explained, verdicts_about
from moutons.cli.options import UsageError, add_explain_option, add_setup_options, setup_from, setup_with_board
from moutons.cli.output import echo, echo_json, localize, message_of, warn
from moutons.cli.report import caption, format_score, notable_verdicts
from moutons.cli.streams import read_input
from moutons.scorer import Board, BoardError, Remark, Score, parse_board, score
from moutons.scorer.drawing.svg import draw_board
from moutons.scorer.notation.comments import is_provisional
from moutons.scorer.notation.from_json import boards_in
from moutons.scorer.notation.text import MAX_BYTES
from moutons.scorer.words import gettext, printable, reason_of

T = TypeVar("T")
_PROVISIONAL = Remark("provisional", None, None, gettext("This board was saved with something still to be settled."))


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "boards",
        nargs="+",
        metavar=localize(gettext("BOARD")),
        help=localize(gettext("a text file or the JSON of a scan, or - for standard input")),
    )
    parser.add_argument("--json", action="store_true", help=localize(gettext("print one JSON object a line")))
    add_explain_option(parser)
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
        scored = load(name, args.json, partial(_scored, args))
        for board, result in scored or ():
            _print(name, board, result, args)
        done.append(scored is not None and (not args.svg or _draw(*scored[-1], args)))
    return 0 if all(done) else 1


def _scored(args: argparse.Namespace, data: bytes) -> list[tuple[Board, Score]]:
    """The boards of a file, with their scores. One that was saved as provisional stays so."""
    scored = []
    for text in boards_in(data):
        result = score(board := parse_board(text), setup_with_board(args, text))
        if is_provisional(text):
            result = replace(result, certain=False, decided=False, warnings=(*result.warnings, _PROVISIONAL))
        scored.append((board, result))
    return scored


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
        echo_json({"file": name, **result.to_json(), **explained(result, args.explain)})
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
