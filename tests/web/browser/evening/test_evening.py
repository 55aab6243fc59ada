"""Two people score one game on two screens, with double taps, delays, lost replies, reloads and a restart.

`MOUTONS_SEEDS=200` plays more evenings. A seed fixes the dice, but not how the screens' timing interleaves.
"""

import os
import random
import time
from collections import Counter
from contextlib import ExitStack, closing

import pytest

from moutons.games.storage.box import Box
from moutons.web.net.addresses import AS_A_PHONE
from tests.web.browser.conftest import LAPTOP, PHONE
from tests.web.browser.evening import table
from tests.web.browser.evening.network import Computer, WiFi
from tests.web.browser.evening.player import Player

SEEDS = int(os.environ.get("MOUTONS_SEEDS", "2"))
TIMEOUT = 300  # seconds, after which a screen is taken to be stuck


@pytest.fixture(scope="module")
def computer(tmp_path_factory):
    with closing(Computer(tmp_path_factory.mktemp("evening"))) as computer:
        yield computer


class Evening:
    def __init__(self, seed, computer, browser, opened):
        self.rng, self.computer, self.story, self.errors = random.Random(seed), computer, [], []
        self.wifis = [opened.enter_context(closing(WiFi(computer))) for _ in range(2)]
        self.players, self.touches = [], []
        for wifi in self.wifis:
            self.touches.append(touch := self.rng.random() < 0.75)
            context = browser.new_context(**(PHONE if touch else LAPTOP), locale="en-GB", reduced_motion="reduce")
            opened.enter_context(closing(context)).on("weberror", lambda error: self.errors.append(error.error.stack))
            url = wifi.url.replace("127.0.0.1", AS_A_PHONE) if touch else wifi.url
            self.players.append(Player(context, url, random.Random(self.rng.random())))
            wifi.fate = self._weather(random.Random(self.rng.random()), random.Random(self.rng.random()))
        # By how many taps have been made.
        self.mishaps = [(self.rng.randrange(1, 12), each) for each in (self._restart, self._reload, self._reload)]

    def _weather(self, of_changes, of_looks):
        def fate(changing):
            if not changing:
                return 0, of_looks.choice([0, 0, 0, 0.6]), None
            there, back = (of_changes.choice([0, 0, of_changes.uniform(0, 0.8)]) for _ in range(2))
            if lost := of_changes.choice([None] * 7 + ["reply", "reply", "request"]):
                self.story.append(f"a {lost} is lost")
            return there, back, lost

        return fate

    def _restart(self):
        self.story.append("the computer restarts")
        self.computer.restart()

    def _reload(self):
        player = self.rng.choice(self.players)
        if player.look()["panel"] in (None, "start"):
            return False  # whoever reloads with a photo on its way, and takes another, has asked for two games
        self.story.append("a screen reloads")
        return self.rng.choice([player.reload, player.reload, player.open_tab])()

    def play(self):
        """Until both screens show a final podium, and nothing is on its way. Gives their totals."""
        file = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": table.photo()}
        self.players[0].page.locator("input[type=file]").first.set_input_files(file)
        deadline = time.monotonic() + TIMEOUT
        while time.monotonic() < deadline:
            number = self.rng.randrange(2)
            if deed := self.players[number].act():
                self.story.append(f"{number} {deed}")
            taps = sum(line.endswith("taps") for line in self.story)
            assert not self.players[number].is_thrown_out, f"a screen was thrown out of the game: {self.story}"
            done = not deed and self._podiums()
            due = [each for each in self.mishaps if each[0] <= taps or done]
            if due and due[0][1]() is not False:
                self.mishaps.remove(due[0])
            elif done:
                return done
            elif not deed:
                time.sleep(0.1)
        raise AssertionError(f"no final podium: {[player.look() for player in self.players]} {self.story}")

    def _podiums(self):
        if any(player.is_tapping for player in self.players) or not all(wifi.is_quiet() for wifi in self.wifis):
            return None
        sights = [player.look() for player in self.players]
        settled = all(sight["panel"] == "result.final" and not sight["waiting"] for sight in sights)
        return settled and [sight["totals"] for sight in sights]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_an_evening_ends_with_the_true_podium_one_game_and_no_false_lesson(seed, computer, browser, record_property):
    computer.clear()
    with ExitStack() as opened:
        evening = Evening(seed, computer, browser, opened)
        podiums = evening.play()
        assert ["=small-" in each.page.evaluate("document.cookie") for each in evening.players] == evening.touches
    record_property("events", dict(Counter(line.lstrip("01 ") for line in evening.story)))
    lessons = [taught.lesson for taught in Box(computer.folder).lessons()]
    true_podium = {colour.capitalize(): f"= {total}" for colour, total in table.TOTALS.items()}
    assert podiums == [true_podium] * 2, evening.story
    assert len(computer.games()) == 1, evening.story
    assert computer.totals() == table.TOTALS, evening.story
    assert [lesson.label for lesson in lessons if not table.is_true(lesson)] == [], evening.story
    assert lessons
    assert evening.errors == []
