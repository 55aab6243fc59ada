"""The JSON of a scan or of an exported game, as the text of its board."""

import json
from collections.abc import Iterator

from moutons.scorer.notation.comments import comments
from moutons.scorer.notation.setup_line import setup_line
from moutons.scorer.notation.text import MAX_BYTES, BoardError, decode
from moutons.scorer.setup import Setup
from moutons.scorer.words import gettext


def boards_in(data: bytes) -> list[str | bytes]:
    """The boards of a file: itself, or one for each object if it is JSON. Raises `BoardError`."""
    text = decode(data).strip()
    if not text.startswith("{") or len(data) > MAX_BYTES:
        return [data]
    try:
        return list(_boards(text))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BoardError(gettext("the JSON of a scan that found a board, as `moutons scan --json` prints it")) from None


def _boards(text: str) -> Iterator[str]:
    while text:
        game, end = json.JSONDecoder().raw_decode(text)
        text, board, setup = text[end:].lstrip(), game["board"], Setup.from_json(game.get("setup", {}))
        mark = [] if game["certain"] and game.get("final", True) else ["# provisional:"]
        yield "\n".join([board, *mark, setup_line(setup), *comments(setup.adjustments)])
