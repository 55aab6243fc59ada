"""A check as JSON. It holds no player, total or best enclosure, since colours are secret during play."""

from dataclasses import replace
from typing import Any

from moutons.games import subjects
from moutons.games.game import Game
from moutons.scorer import Score, Verdict, words
from moutons.scorer.explaining import story
from moutons.scorer.explaining.closing import Chance, Closing
from moutons.scorer.explaining.open_rulings import behind_verdict
from moutons.scorer.explaining.surroundings import surroundings
from moutons.scorer.words import Text, gettext
from moutons.vision import Scan
from moutons.vision.inference.reservations import about_closing, about_verdict
from moutons.web.schemas import cards
from moutons.web.schemas.games import card_of, for_page, waiting_on

_OF_A_GAME = ("id", "created", "photo", "versions", "undo", "redo", "vacancies")
_OF_A_FIELD = ("guards_protect", "cross_open_ponds", "join_safe_parts")  # the other rulings touch the podium alone
_OF_A_SCAN = ("tiles", "aside", "doubts", "several", "forests", "ponds")
_OF_A_VERDICT = (
    "id",
    "colour",
    "points",
    "sides",
    "gaps",
    "threats",
    "forests",
    "ponds",
    "holds",
    "catches",
    "sure",
    "questions",
    "warnings",
)
_REASONS = {
    Chance.YES: gettext("Tiles of the base box that are not on the table would close it."),
    Chance.NO: gettext(
        "The tiles of the base box that are not on the table cannot close it. "
        "If you play with the expansion, one of its tiles might: their faces are not known."
    ),
    Chance.BLOCKED: gettext("It faces another terrain, so it stays open unless that tile is moved."),
    Chance.BACKS: gettext(
        "It takes a face that may be on the back of a tile on the table, or on a wolf under a hunter."
    ),
    Chance.EXPANSION: gettext(
        "The base box's tiles that are left cannot be counted on to close it. "
        "Some tiles here seem to be the expansion's, whose faces are not known: one of them might."
    ),
    Chance.UNTOLD: gettext("There are too many ways to try. Check again after a few more tiles."),
}


def for_check(game: Game) -> dict[str, Any]:
    whole = for_page(game, {})
    scan = game.scan and {name: whole["scan"][name] for name in _OF_A_SCAN} | _findings(game, game.scan, whole["scan"])
    setup = game.seating.setup
    check = {"waterproof": setup.waterproof, "rulings": {name: getattr(setup.rulings, name) for name in _OF_A_FIELD}}
    return {name: whole[name] for name in _OF_A_GAME} | {"check": check, "scan": scan}


def closing_of(verdict: Verdict, game: Game, scan: Scan) -> dict[str, Any]:
    found, reservations = about_closing(scan, verdict)
    sure = reservations.sure and about_verdict(scan, verdict).sure
    return waiting_on(reservations, game, scan) | {
        "doubts": [card_of(question, game, scan) for question in reservations.questions],
        "sure": sure,
        "answer": _answer(found, sure),
        "why": _REASONS[found.chance],
        "faces": [str(face) for _, face in sorted(found.plan.items())],
        "dead_ends": found.dead_ends,
    }


def _answer(found: Closing, sure: bool) -> Text:
    if found.chance is Chance.YES:
        return gettext("Yes") if sure else gettext("Probably")
    if found.chance is Chance.NO:
        return gettext("Not with the base box") if sure else gettext("Probably not")
    if found.chance is Chance.BLOCKED:
        return gettext("No") if sure else gettext("Probably not")
    return gettext("Moutons cannot tell")


def _findings(game: Game, scan: Scan, shown: dict[str, Any]) -> dict[str, Any]:
    """A check's warnings and enclosures. It asks nothing until a field is tapped."""
    faults = {warning.kind for warning in scan.score.warnings}
    return {
        "questions": [],
        "warnings": [
            card
            | {
                "about": subjects.of_warning(card["kind"], game, scan),
                "serious": card["serious"] or card["kind"] in faults,
            }
            for card in cards.warning_cards(replace(scan, certain=False))
        ],
        "enclosures": [
            _verdict(verdict, whole, scan.score)
            for verdict, whole in zip(scan.score.enclosures, shown["enclosures"], strict=True)
        ],
    }


def _verdict(verdict: Verdict, whole: dict[str, Any], score: Score) -> dict[str, Any]:
    misplaced = [story.remedy(gap) for gap in verdict.gaps if gap.remedy == "misplaced"]
    return {name: whole[name] for name in _OF_A_VERDICT} | {
        "scores": words.points(verdict.points) if verdict.closed else gettext("Open"),
        "why": list(story.fences(verdict)),
        "notes": [*misplaced, *surroundings(verdict, score), *behind_verdict(verdict, score)],
    }
