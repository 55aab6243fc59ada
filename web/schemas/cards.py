"""Warnings as the page's cards, with all that it needs to show and settle them."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from moutons.games.game import Game
from moutons.scorer import Remark
from moutons.scorer.board.board import Cell
from moutons.scorer.board.terrain import OPPOSITE, Side
from moutons.scorer.scoring.faults import Misplaced
from moutons.scorer.scoring.gaps import edge_to_json
from moutons.scorer.words import gettext
from moutons.vision.inference.log import Log
from moutons.vision.inference.scan import Scan
from moutons.vision.inference.warnings import Changed, Hidden, PhotoWarning, Recognised, SeveralLayouts
from moutons.vision.tiles.observation import Layout

_MADE_GOOD = ("glare", "blur", "too-small")  # by another photo of the place
_MAX_TILES = 6  # in one card of warnings
_PUSH_TOGETHER = gettext("All one game? Push them together, and retake.")
_FILM_HIGHER = gettext("All one game? Film from higher up.")


def layouts_card(game: Game, scan: Scan) -> dict[str, Any] | None:
    """The choice of a layout, before which nothing else is asked. A video's are shown side by side, in the mosaic."""
    for warning in (warning for warning in scan.warnings if isinstance(warning, SeveralLayouts)):
        layouts = warning.layouts
        if mosaic := game.mosaic:
            tiles = (
                [c for each in game.table.layers if each.layout == n for c in each.tiles] for n in range(len(layouts))
            )
            layouts = tuple(Layout.of(np.array(list(map(mosaic.corners, cells)))) for cells in tiles)
        hint = _PUSH_TOGETHER if warning.layouts[0].frame is None else _FILM_HIGHER
        return {"text": warning.text, "hint": hint, "layouts": [each._asdict() for each in layouts]}
    return None


def warning_cards(scan: Scan) -> Iterator[dict[str, Any]]:
    """A card for each kind of warning. A `serious` one keeps the score from being certain, and comes first."""
    shown = [each for each in scan.warnings if not isinstance(each, SeveralLayouts | Hidden)]  # those are asked about
    for kind in dict.fromkeys(warning.kind for warning in shown):
        warnings = [warning for warning in shown if warning.kind == kind]
        flaws = [warning for warning in warnings if isinstance(warning, PhotoWarning)]
        taught = isinstance(warnings[0], Recognised)
        if flaws and scan.certain and not isinstance(warnings[0], Recognised | Changed):
            continue  # mild glare or blur, which has been found to change nothing
        # A bad photo is worth retaking before any question is answered. A fault may go with an answer, or not matter.
        serious = any(flaw.serious for flaw in flaws) if flaws else not (scan.questions or scan.certain)
        cells = list(dict.fromkeys(cell for warning in warnings for cell in warning.cells))
        tiles = [] if flaws else [warning.cells[0] for warning in warnings[:_MAX_TILES]]
        clashes = clashes_in(warnings)
        yield {
            "kind": kind,
            "texts": [warning.text for warning in (flaws[-1:] or warnings[:_MAX_TILES])],
            "cells": cells,
            "tiles": [scan.origin.of(cell) for cell in (cells if taught else tiles)],
            "clashes": [
                {"id": scan.origin.of(cell), "sides": [side.name for side in sides]} for cell, sides in clashes.items()
            ],
            "seams": [edge_to_json((*cell, side)) for cell, sides in clashes.items() for side in sides],
            "serious": serious,
            "retake": serious and bool(flaws),
            "add": bool(flaws and cells) and kind in _MADE_GOOD,
        }


def suspects(scan: Scan, log: Log) -> set[Cell]:
    """The tiles that the players may want to count as what they are not: those that clash, or did."""
    agreed = {scan.origin.back(cell) for cell, answer in log.answers.items() if answer.agreed}
    return agreed.union(clashes_in(scan.score.warnings))


def clashes_in(warnings: Sequence[Remark]) -> dict[Cell, list[Side]]:
    """The clashing sides of both tiles of each seam, the one that is blamed first."""
    sides: dict[Cell, list[Side]] = {}
    for warning in warnings:
        for seam in warning.seams if isinstance(warning, Misplaced) else ():
            sides.setdefault(warning.cells[0], []).append(seam.side)
            sides.setdefault(seam.neighbour, []).append(OPPOSITE[seam.side])
    return sides
