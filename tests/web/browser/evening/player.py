"""Someone who aims at the true answer on the screen, and taps that spot a moment later, whatever is there by then."""

import re
import time
from functools import partial
from urllib.parse import parse_qs, urlsplit

import numpy as np
from playwright.sync_api import Error

from moutons.scorer import parse_face
from tests.web.browser.evening import table
from tests.web.browser.hands import Finger

# So that a player can wait for their own tap to have its effect, or to fail.
_COUNT_CHANGES = """
    window.changes = 0;
    const { open } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.open = function (method, ...more) {
        if (method !== "GET") changes++, this.addEventListener("loadend", () => changes--);
        return open.call(this, method, ...more);
    };"""
LOOK = """() => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const address = (picture) => picture && (picture.getAttribute("src") ?? picture.getAttribute("href"));
    const closeUp = (node) => address(node?.querySelector("[src*=close-up], [href*=close-up]"));
    const panels = ["seating", "leaving", "question", "result.final", "result", "reveal", "start"];
    window.seen = all("button:not(:disabled)");
    return {
        at: Date.now() / 1000,
        waiting: Boolean(window.changes || document.querySelector(".veil, .curtain")),
        panel: panels.find((name) => all(`.${name}`)[0]),
        kind: document.querySelector(".question")?.className.match(/about-(\\S+)/)[1],
        totals: Object.fromEntries(all(".sum").map((sum) => all("b", sum).map((each) => each.textContent))),
        closeUp: closeUp(document.querySelector(".pictures")),
        buttons: seen.map((button, number) => ({
            number,
            name: button.getAttribute("aria-label") ?? (button.querySelector(".unseen, .name") ?? button).textContent,
            group: button.closest(".notices")?.className ?? button.closest("[role=group]")?.getAttribute("aria-label"),
            pressed: button.getAttribute("aria-pressed") === "true",
            closeUp: closeUp(button.closest(".alike")),
            drawing: address(button.querySelector("img.face")),
        })),
    };
}"""
_AIM = """(number) => {
    const button = seen[number];
    if (!button.isConnected) return null;
    const reach = () => {
        const { x, y, width, height } = button.getBoundingClientRect();
        const spot = [x + width / 2, y + height / 2];
        return button.contains(document.elementFromPoint(...spot)) && spot;
    };
    return reach() || (button.scrollIntoView({ block: "center" }), reach());
}"""


class Player:
    """Taps carry their own time, so a slow machine does not make a slow player."""

    def __init__(self, context, url, rng):
        context.add_init_script(_COUNT_CHANGES)
        self._context, self._url, self._rng = context, url, rng
        self._last_tap, self.page, self._panels = 0, None, []
        self.open_tab()

    def open_tab(self):
        old, self.page, self._taps = self.page, self._context.new_page(), []
        self._finger = Finger(self.page)
        self.page.goto(self._url, wait_until="commit")
        if old:
            old.close()

    def reload(self):
        self._taps = []
        self.page.reload(wait_until="commit")

    def look(self):
        try:
            return self.page.evaluate(LOOK)
        except Error:  # it is reloading by itself
            return {"waiting": True, "panel": None, "buttons": []}

    @property
    def is_tapping(self):
        return bool(self._taps)

    @property
    def is_thrown_out(self):
        return self._panels[-1:] == ["start"] and set(self._panels) != {"start"}

    def act(self):
        """One step: the next tap that is on its way, or else a look at the screen. Says what was done."""
        if self._taps:
            return self._tap(*self._taps.pop(0)) if time.time() >= self._taps[0][1] else None
        sight = self.look()
        self._panels += filter(None, [sight["panel"]])
        button = self._choose(sight)
        spot = button and self.page.evaluate(_AIM, button["number"])
        if not spot:
            return None
        at = max(sight["at"] + self._rng.uniform(0.1, 0.7), self._last_tap + 0.01)
        gap = self._rng.uniform(0.1, 0.3)
        self._taps = [(spot, at, None)] + [(spot, at + gap, gap)] * (self._rng.random() < 0.4)
        return f"aims at {button['name']}"

    def _tap(self, spot, at, after):
        self._last_tap = at
        self._finger.tap(spot, after, at)
        return "taps again" if after else "taps"

    def _choose(self, sight):
        if (retry := _named(sight, "Try again", "notices")) and self._rng.random() < 0.7:
            return retry  # also below a curtain, which stays while an answer waits for it
        return None if sight["waiting"] else self._next_step(sight)

    def _next_step(self, sight):
        named = partial(_named, sight)
        if sight["panel"] == "start":
            return named("Game of .*")
        if sight["panel"] == "seating":
            return named("Done")
        if sight["panel"] == "leaving":
            leaver = named(table.FIRST_TO_LEAVE, "Order of leaving")
            return leaver or named("Nobody else stopped early")
        if sight["panel"] == "reveal":
            return named("Skip")
        if sight["panel"] == "result":
            return named("Answer . more question.*")
        if sight["panel"] is None:
            return named("Close")  # a stray tap on the table opens a verdict
        if sight["panel"] != "question":
            return None
        if self._rng.random() < 0.1 and (later := named("Ask me later")):
            return later
        return true_answer(sight)


def _named(sight, name, group=None):
    found = (each for each in sight["buttons"] if re.fullmatch(name, each["name"], re.IGNORECASE))
    return next((each for each in found if group in (None, each.get("group"))), None)


def _shown_in(close_up):
    corners = parse_qs(urlsplit(close_up).query)["corners"][0].split(",")
    return table.face_within(np.array(corners, float).reshape(4, 2))


def true_answer(sight):
    """The next button to press, for the question that `LOOK` saw."""
    named = partial(_named, sight)
    pictured = [(button, _shown_in(button["closeUp"])) for button in sight["buttons"] if button["closeUp"]]
    if sight["kind"] == "fish":
        return named("Yes(, next)?")  # the totals and the lessons show whether the rings were right
    if sight["kind"] in ("face", "tile"):
        face = _shown_in(sight["closeUp"])
        drawn = ((each, parse_qs(urlsplit(each["drawing"]).query)) for each in sight["buttons"] if each["drawing"])
        faces = ((each, parse_face(query["face"][0])) for each, query in drawn)
        same = (each for each, shown in faces if (shown.sides, shown.character) == (face.sides, face.character))
        return next(same) if face else named("No tile")

    def word(face):
        return face.sides[0].noun if sight["kind"] == "terrain" else face.character.value

    meant = [(button, word(face)) for button, face in pictured if button["pressed"]]
    answer = meant[0][1] if meant else word(_shown_in(sight["closeUp"]))
    return next((button for button, own in meant if own != answer), None) or named(f"(Yes, the )?{answer}", "Answers")
