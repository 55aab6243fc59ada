"""Taps and words from the photo to the winner, for each kind of table: `python -m benchmarks.taps`. It needs Chromium.

The same four people play on a phone. Three stop early, and one holds the moo box. Their taps are real, but a question
is only read there: its true answer goes straight to the game.
"""

import os
import re
import shutil
import tempfile
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.answers import true_answer, true_check
from benchmarks.labels import PHOTOS, label_of
from benchmarks.players import serious_warnings
from benchmarks.truth import Truth, lies_on_the_game
from moutons.games.editor import Seen
from moutons.games.game import Game
from moutons.web.app import Server
from moutons.web.context import AppContext
from moutons.web.net.addresses import AS_A_PHONE

_PEOPLE = {"Red": "One", "Blue": "Two", "Yellow": "Three", "Black": "Four"}
_MAX_SCREENS = 25
_KINDS = {
    "composed/ordinary": "composed/ordinary-*.jpg",
    "composed/hard": "composed/hard-*.jpg",
    "new water, fish and characters": "traps/[wa]*.jpg",
    "new figures": "traps/figures-*.jpg",
    "glare": "traps/burnt-*.jpg",
    "a second layout": "traps/rival-*.jpg",
}
# The labels are in the pixels of the original, and a scene need not fade in.
_SET_UP = """{
    delete window.createImageBitmap;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".curtain { animation-duration: 1ms !important } .unseen { display: none !important }");
    document.adoptedStyleSheets = [sheet];
    addEventListener("click", () => (window.taps = (window.taps ?? 0) + 1), true);
}"""
_IS_UP_TO_DATE = """async (version) => {
    const { state } = await import("/static/js/store/state.js");
    while (state.game?.versions.table < version || document.querySelector(".curtain, .veil, .counting")) {
        await new Promise(requestAnimationFrame);
    }
}"""


@dataclass
class Way:
    """From one photo to its winner. Each list has the words of each screen."""

    taps: int = 0
    steps: list[int] = field(default_factory=list)
    questions: list[int] = field(default_factory=list)
    asking: list[int] = field(default_factory=list)  # of each question, without its buttons
    decided: bool = False


def main() -> None:
    print("| tables | games | winner named | taps besides questions: median, most | questions: median, most |", end="")
    print(" words a question: median, most | with its buttons | words in all: median |\n" + "|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder), "127.0.0.1", range(1))
        threading.Thread(target=server.run, daemon=True).start()
        app, program = server.context, shutil.which(os.environ.get("MOUTONS_BROWSER", "chromium"))
        app.editor.reveals.seconds = 0
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
        page = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True, locale="en")
        page.add_init_script(_SET_UP)
        page.goto(app.site.url(AS_A_PHONE))
        _introduce(page)
        for name, ways in _kinds(page, app):
            print(_row(name, ways), flush=True)


def _kinds(page: Page, app: AppContext) -> Iterator[tuple[str, list[Way]]]:
    def from_an_empty_box(files: Sequence[Path]) -> list[Way]:
        app.amendments.forget()
        return [_play(page, app, file) for file in files]

    for name, pattern in _KINDS.items():
        yield name, [from_an_empty_box([file])[0] for file in sorted(PHOTOS.glob(pattern))]
    boxes = [from_an_empty_box(sorted(PHOTOS.glob(f"boxes/box{number}-*.jpg"))) for number in (1, 2, 3)]
    yield "a box's first game", [games[0] for games in boxes]
    yield "its later games", [game for games in boxes for game in games[1:]]


def _row(name: str, ways: Sequence[Way]) -> str:
    def spread(values: Sequence[int]) -> str:
        return f"{median(values):g}, {max(values)}" if values else ""

    cells = [name, len(ways), sum(way.decided for way in ways), spread([way.taps for way in ways])]
    cells += [spread([len(way.questions) for way in ways]), spread([each for way in ways for each in way.asking])]
    cells += [spread([each for way in ways for each in way.questions])]
    cells += [f"{median(sum(way.steps + way.questions) for way in ways):g}"]
    return f"| {' | '.join(map(str, cells))} |"


def _introduce(page: Page) -> None:
    _press(page, "A first game")
    for flock, name in _PEOPLE.items():
        page.get_by_label(f"Name of the player: {flock}").fill(name)
    _press(page, "Done")
    _press(page, "Nobody stopped early")
    page.wait_for_selector(".podium")


def _play(page: Page, app: AppContext, file: Path) -> Way:
    page.locator("nav").get_by_role("button", name="New game").click()
    page.locator(".start input[capture]").first.set_input_files(file)
    page.wait_for_selector("main.game")
    page.evaluate("taps = 0")
    way, label, game_id = Way(), label_of(file), app.poll()["game"]
    while len(way.questions) < _MAX_SCREENS:
        page.evaluate(_IS_UP_TO_DATE, (game := app.editor.game(game_id)).table_version)
        if page.locator(".podium").count():
            way.decided = True
            break
        shown = page.locator("main .panel, main.question")
        words = _words(shown)
        if page.locator(".rematch, .leaving").count():
            way.steps.append(words)
            _seat(page)
            continue
        way.questions.append(words)
        way.asking.append(words - _words(shown.locator("button, label")))
        if not _answer(page, app, app.editor.game(game.id), label):
            break
    way.taps = page.evaluate("taps")
    return way


def _words(parts: Locator) -> int:
    return len(re.findall(r"\w[\w'\u2019]*", " ".join(parts.all_inner_texts())))


def _seat(page: Page) -> None:
    """Says who had which colour, or else who stopped."""
    dealing, people = page.locator(".rematch").count(), list(_PEOPLE.items())[:3]
    for flock, name in people:
        _press(page, *((flock, name) if dealing else (name, "Order of leaving")))
    if dealing:
        _press(page, "Four", "Moo box")
        _press(page, "Done")
    page.wait_for_selector(".rematch" if dealing else ".leaving", state="detached")


def _answer(page: Page, app: AppContext, game: Game, label: dict[str, object]) -> bool:
    """Settles what the screen asks. Says whether that could be done with no other photo."""
    if (scan := game.scan) is None:
        return False
    if layouts := game.table.layers[0].observation.layouts:
        ours = next(number for number, each in enumerate(layouts) if lies_on_the_game(each.corners, label))
        _press(page, f"Layout {ours + 1}")
        page.wait_for_selector(".at-layouts", state="detached")
        page.evaluate("taps--")
        return True
    truth = Truth(game.table.layers[0], label)
    if page.locator(".question").count():
        entry = true_answer(truth, scan, scan.questions[0])
    elif (later := page.get_by_role("button", name="Ask me later")).count():
        later.click()
        page.evaluate("taps--")
        return True
    else:
        entry = true_check(truth, scan, serious_warnings(scan)[0])
    return bool(entry and app.editor.answer(game.id, Seen(game.table_version), lambda _: entry))


def _press(page: Page, name: str, group: str | None = None) -> None:
    scope = page.get_by_role("group", name=group, exact=True) if group else page.locator("main")
    scope.locator("button", has_text=name).first.click()


if __name__ == "__main__":
    main()
